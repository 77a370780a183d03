package ir

import (
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"
	"weak"

	"github.com/x448/float16"
)

func TestHotStructsStaySmall(t *testing.T) {
	if unsafe.Sizeof(uintptr(0)) != 8 {
		t.Skip("the sizes are those of a 64-bit machine")
	}
	got := []uintptr{unsafe.Sizeof(Op{}), unsafe.Sizeof(Value{}), unsafe.Sizeof(Use{})}
	if want := []uintptr{96, 32, 32}; !slices.Equal(got, want) {
		t.Errorf("Op, Value and Use take %v bytes, want %v", got, want)
	}
}

func TestInterningInParallelGivesOnePointer(t *testing.T) {
	const n = 5000
	var made [2][n]*Type
	_ = Parallel(2, func(side int) error {
		for i := range n {
			made[side][i] = MemRef(F32, []int64{int64(i), 77}, nil, I64Attr(3))
		}
		return nil
	})
	for i := 1; i < n; i++ {
		if made[0][i] != made[1][i] || made[0][i] == made[0][i-1] {
			t.Fatalf("type %d is not unique", i)
		}
	}
}

func TestFindingATermAllocatesNothing(t *testing.T) {
	find := func() { Dict(Named("b", I32Attr(7)), Named("a", TypeAttr(Vector(F32, 4)))) }
	if n := testing.AllocsPerRun(10, find); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestLargeConstantsAreCollected(t *testing.T) {
	large := func() *Attr { return ArrayAttr(StringAttr(strings.Repeat("x", 1<<20))) }
	first := large()
	if large() != first {
		t.Fatal("a large attribute is not unique")
	}
	ref := weak.Make(first)
	runtime.GC()
	if ref.Value() != nil {
		t.Error("the table keeps a large attribute alive")
	}
}

func TestIntegersWrapToTheirWidth(t *testing.T) {
	wide := new(big.Int).Neg(powerOfTwo(100))
	for _, c := range []struct {
		attr *Attr
		want *big.Int
	}{
		{IntAttr(I8, 200), big.NewInt(-56)},
		{IntAttr(IntegerOf(8, Unsigned), -1), big.NewInt(255)},
		{True, big.NewInt(-1)},
		{IntAttr(Integer(128), -2), big.NewInt(-2)},
		{BigIntAttr(Integer(128), wide), wide},
		{Dense(Vector(Integer(128), 2), IntAttr(Integer(128), 1), BigIntAttr(Integer(128), wide)).At(1), wide},
		{DenseInts(Vector(Integer(3), 2), 1, 7).At(1), big.NewInt(-1)},
	} {
		if got := c.attr.BigInt(); got.Cmp(c.want) != 0 {
			t.Errorf("got %v, want %v", got, c.want)
		}
	}
}

func TestEqualElementsAreASplat(t *testing.T) {
	v := Vector(I16, 3)
	if a := DenseInts(v, 5, 5, 5); a != Splat(v, IntAttr(I16, 5)) || !slices.Equal(a.Ints(), []int64{5, 5, 5}) {
		t.Errorf("got %v", a)
	}
	if DenseInts(v, 5, 5, 6).IsSplat() {
		t.Error("unequal elements are a splat")
	}
}

func TestHalfRoundingAgreesWithALibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		x := float32(math.Ldexp(float64(random.IntN(1<<13)-1<<12), random.IntN(50)-40))
		if got, want := F16.FloatFormat().Bits(float64(x)), uint64(float16.Fromfloat32(x)); got != want {
			t.Fatalf("%v rounds to %#x, want %#x", x, got, want)
		}
	}
}

func TestEverySmallFloatRoundTrips(t *testing.T) {
	for i := range floatFormats {
		f := &floatFormats[i]
		for bits := uint64(0); f.Width <= 8 && bits < 1<<f.Width; bits++ {
			if x := f.Value(bits); !math.IsNaN(x) && f.Bits(x) != bits {
				t.Errorf("%s: %#x is %v, which encodes as %#x", f.Name, bits, x, f.Bits(x))
			}
		}
	}
	for name, largest := range map[string]float64{"f8E4M3FN": 448, "f8E5M2": 57344, "f8E4M3FNUZ": 240, "f4E2M1FN": 6} {
		if f := FloatNamed(name).FloatFormat(); f.Value(f.largest().Uint64()) != largest {
			t.Errorf("the largest %s is not %v", name, largest)
		}
	}
	if got := FloatAttr(FloatNamed("f80"), -1.5).BigBits().Text(16); got != "bfffc000000000000000" {
		t.Errorf("-1.5 as f80 is %s", got)
	}
}

func TestDictionariesSortAndOverwrite(t *testing.T) {
	d := Dict(Named("b", True), Named("a", Unit), Named("b", False), Named("c", nil))
	if want := []NamedAttr{{"a", Unit}, {"b", False}}; !slices.Equal(d.AppendEntries(nil), want) {
		t.Errorf("got %v", d.AppendEntries(nil))
	}
	if d.With("b", nil) != Dict(Named("a", Unit)) {
		t.Error("removing an entry gives another dictionary")
	}
}

func TestReplacerReachesInside(t *testing.T) {
	r := Replacer{Type: func(t *Type) *Type { return map[*Type]*Type{Index: I32}[t] }}
	got := r.ReplaceAttr(ArrayAttr(TypeAttr(Function([]*Type{Vector(Index, 2)}, nil)), IndexAttr(1)))
	if got != ArrayAttr(TypeAttr(Function([]*Type{Vector(I32, 2)}, nil)), IndexAttr(1)) {
		t.Errorf("got %v", got)
	}
}

// Simplification must keep an expression's value.
func TestAffineArithmeticKeepsValues(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var build func(depth int, x, y int64) (*AffineExpr, int64)
	build = func(depth int, x, y int64) (*AffineExpr, int64) {
		if depth == 0 {
			leaves := []*AffineExpr{AffineDim(0), AffineSymbol(0), AffineConstant(3)}
			i := random.IntN(3)
			return leaves[i], []int64{x, y, 3}[i]
		}
		e, v := build(depth-1, x, y)
		n := random.Int64N(6) + 1
		floor := int64(math.Floor(float64(v) / float64(n)))
		switch k := AffineConstant(n); random.IntN(6) {
		case 0:
			return e.Mul(AffineConstant(n - 3)), v * (n - 3)
		case 1:
			return e.Mod(k), v - floor*n
		case 2:
			return e.FloorDiv(k), floor
		case 3:
			return e.CeilDiv(k), int64(math.Ceil(float64(v) / float64(n)))
		}
		o, w := build(depth-1, x, y)
		return e.Add(o), v + w
	}
	for range 5000 {
		x, y := random.Int64N(41)-20, random.Int64N(41)-20
		e, want := build(4, x, y)
		if got, _ := e.Replace([]*AffineExpr{AffineConstant(x)}, []*AffineExpr{AffineConstant(y)}).Constant(); got != want {
			t.Fatalf("%v at (%d, %d) is %d, want %d", (*Attr)(e), x, y, got, want)
		}
	}
}

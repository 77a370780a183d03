package ir

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// testIR is a function of one argument in a module, with a builder at the end of its body.
type testIR struct {
	*Builder
	module, fn *Op
	arg        *Value
	checks     int // how often the Verify hook of t.add ran
}

func newTestIR() *testIR {
	f := new(testIR)
	body, many := []RegionDef{{Name: "body"}}, []ValueDef{{Name: "values", Arity: Variadic}}
	b := NewBuilder(NewContext(&Dialect{Name: "t", Ops: func() []OpDef {
		return []OpDef{
			{Name: "t.module", Regions: body, Traits: Isolated | SymbolTable | NoTerminator},
			{Name: "t.func", Regions: body, Traits: Isolated | Symbol},
			{Name: "t.add", Operands: []ValueDef{{Name: "lhs"}, {Name: "rhs"}}, Results: []ValueDef{{Name: "sum"}},
				Traits: Pure | SameType, Verify: func(*Op) error { f.checks++; return nil }},
			{Name: "t.scope", Regions: body, Traits: RecursiveEffects | NoTerminator},
			{Name: "t.two", Operands: []ValueDef{{Name: "a", Arity: Variadic}, {Name: "b", Arity: Optional}}},
			{Name: "t.jump", Operands: many, Successors: []SuccessorDef{{Name: "to", Variadic: true}}, Traits: Terminator},
			{Name: "t.call", VerifySymbols: func(op *Op, symbols *Symbols) error {
				if symbols.Lookup(op, op.Attr("callee")) == nil {
					return errors.New("calls nothing")
				}
				return nil
			}},
		}
	}}))
	f.module = b.Op("t.module")
	f.Builder = b.AtEnd(f.module.Region(0).AddBlock(Loc{}))
	f.fn = f.addFunc("f")
	f.arg = f.fn.Body().Arg(0)
	f.Builder = Before(f.fn.Body().Last())
	return f
}

func (f *testIR) addFunc(name string) *Op {
	fn := AtEnd(f.module.Body()).Create("t.func", State{Attrs: []NamedAttr{{SymName, StringAttr(name)}}})
	AtEnd(fn.Region(0).AddBlock(Loc{}, I32)).Op("t.jump")
	return fn
}

func (f *testIR) add(x, y *Value) *Value { return f.Value("t.add", I32, x, y) }

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if (err == nil) != (text == "") || err != nil && !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want %q", err, text)
	}
}

func TestUseListsFollowChanges(t *testing.T) {
	f := newTestIR()
	x := f.add(f.arg, f.arg)
	y := f.add(x, f.arg)
	f.Replace(x.Op(), f.arg)
	var indices []int
	for use := range f.arg.Uses() {
		if use.User() != y.Op() {
			t.Error("an erased op still uses the argument")
		}
		indices = append(indices, use.Index())
	}
	if !slices.Equal(indices, []int{0, 1}) || x.IsUsed() || !x.Op().IsErased() {
		t.Errorf("uses are %v", indices)
	}
}

func TestGroupsKeepTheirSizes(t *testing.T) {
	f := newTestIR()
	x := f.add(f.arg, f.arg)
	op := f.Create("t.two", State{Groups: [][]*Value{{f.arg}, {x}}})
	op.SetGroup("a", x, x, f.arg)
	if op.Named("b") != x || !slices.Equal(op.Group("a"), []*Value{x, x, f.arg}) {
		t.Errorf("sizes are %v", op.Attr(OperandSegmentSizes).Ints())
	}
	wantError(t, Verify(f.module), "")
}

func TestOrderSurvivesManyInsertions(t *testing.T) {
	f := newTestIR()
	random := rand.New(rand.NewPCG(5, 6))
	ops := []*Op{f.fn.Body().Last()}
	for range 500 {
		at := random.IntN(min(len(ops), 3))
		ops = slices.Insert(ops, at, Before(ops[at]).Op("t.call"))
		if i, j := random.IntN(len(ops)), at; ops[i].IsBefore(ops[j]) != (i < j) {
			t.Fatalf("ops %d and %d are out of order", i, j)
		}
	}
}

func TestVerifySkipsOnlyWhatIsUnchanged(t *testing.T) {
	f := newTestIR()
	x := f.add(f.arg, f.arg)
	other := f.addFunc("g")
	f.Create("t.call", State{Attrs: []NamedAttr{{"callee", SymbolRef("g")}}})
	wantError(t, Verify(f.module), "")
	other.Erase()
	wantError(t, Verify(f.module), "calls nothing")
	if f.checks != 1 {
		t.Errorf("an unchanged op was verified %d times", f.checks)
	}
	for name, c := range map[string]struct {
		change func()
		want   string
	}{
		"type":    {func() { x.SetType(I64) }, "one type"},
		"operand": {func() { x.Op().SetOperand(0, x) }, "may not have run"},
		"move":    {func() { x.Op().MoveBefore(f.addFunc("h").Body().Last()) }, "isolated from above"},
		"erase":   {func() { f.fn.Body().Last().Erase() }, "not a terminator"},
		"clash":   {func() { f.addFunc("f") }, "defined twice"},
	} {
		f = newTestIR()
		x = f.add(f.arg, f.arg)
		wantError(t, Verify(f.module), "")
		c.change()
		t.Run(name, func(t *testing.T) { wantError(t, Verify(f.module), c.want) })
	}
}

func TestEffectsFollowChangesInside(t *testing.T) {
	f := newTestIR()
	nest, b := []*Op{}, f.Builder
	for range 3 {
		nest = append(nest, b.Op("t.scope"))
		b = b.AtEnd(nest[len(nest)-1].Region(0).AddBlock(Loc{}))
	}
	var call *Op
	for i, step := range []struct {
		change func()
		want   Effect
	}{
		{func() {}, 0},
		{func() { call = b.Op("t.call") }, AnyEffect},
		{func() { call.MoveBefore(nest[1]) }, AnyEffect},
		{func() { call.Morph("t.add") }, 0},
		{func() { call = b.Op("t.call") }, AnyEffect},
		{func() { call.Block().Erase() }, 0},
	} {
		if step.change(); nest[0].Effects() != step.want {
			t.Errorf("after change %d: got %b", i, nest[0].Effects())
		}
	}
}

func TestCloneMapsUsesThatComeFirst(t *testing.T) {
	f := newTestIR()
	region := f.fn.Region(0)
	use, def := region.AddBlock(Loc{}), region.AddBlock(Loc{})
	f.fn.Body().Last().AddSuccessor(def)
	x := AtEnd(def).Value("t.add", I32, f.arg, f.arg)
	AtEnd(def).Create("t.jump", State{Successors: []*Block{use}})
	AtEnd(use).Op("t.jump", x)
	f.Builder = AtEnd(f.module.Body())
	if name := new(Symbols).Add(f.Clone(f.fn, nil)); name != "f_0" {
		t.Errorf("the copy is named %q", name)
	}
	f.fn.Erase()
	wantError(t, Verify(f.module), "")
}

// A block dominates another exactly if removing it cuts the other off from the entry.
func TestDominanceAgreesWithItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 1000 {
		f, n := newTestIR(), 1+random.IntN(20)
		blocks := []*Block{f.fn.Body()}
		for range n {
			blocks = append(blocks, f.fn.Region(0).AddBlock(Loc{}))
			AtEnd(blocks[len(blocks)-1]).Op("t.jump")
		}
		for range 2 * n {
			blocks[random.IntN(n+1)].Last().AddSuccessor(blocks[1+random.IntN(n)])
		}
		d := f.fn.Region(0).Dominance()
		for i, a := range blocks {
			reached := map[*Block]bool{}
			var reach func(*Block)
			reach = func(b *Block) {
				if b != a && !reached[b] {
					reached[b] = true
					for _, next := range b.Successors() {
						reach(next)
					}
				}
			}
			reach(blocks[0])
			for j, b := range blocks {
				if d.Dominates(a, b) == reached[b] {
					t.Fatalf("wrong about blocks %d and %d", i, j)
				}
			}
		}
	}
}

func TestParallelReturnsTheFirstError(t *testing.T) {
	for range 50 {
		wantError(t, Parallel(100, func(i int) error {
			if i >= 40 {
				return fmt.Errorf("at %d", i)
			}
			return nil
		}), "at 40")
	}
	wantError(t, CatchPanic(func() error { return Parallel(9, func(int) error { panic("lost") }) }), "panic: lost")
}

func BenchmarkBuildAndVerify(b *testing.B) {
	const ops = 100_000
	for b.Loop() {
		f := newTestIR()
		for x, i := f.arg, 0; i < ops; i++ {
			x = f.add(x, f.arg)
		}
		if err := Verify(f.module); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*ops), "ns/IR-op")
}

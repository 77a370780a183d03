package scalar

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

var testWidths = []int{1, 2, 7, 8, 31, 32, 33, 63, 64, 65, 128, 200}

// randomInt favours the values at which arithmetic changes its ways.
func randomInt(r *rand.Rand, width int) Int {
	n := big.NewInt(r.Int64N(5) - 2)
	switch r.IntN(4) {
	case 0:
		n.Add(n, new(big.Int).Lsh(big.NewInt(1), uint(width-1)))
	case 1:
		n.SetInt64(r.Int64N(int64(width) + 2))
	case 2:
		for range 4 {
			n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(r.Uint64()))
		}
	}
	return FromBig(width, n)
}

func forRandomPairs(check func(x, y Int)) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, width := range testWidths {
		for range 500 {
			check(randomInt(r, width), randomInt(r, width))
		}
	}
}

type bigOp = func(z, x, y *big.Int) *big.Int

func floorDiv(z, x, y *big.Int) *big.Int {
	ratio := new(big.Rat).SetFrac(x, y)
	return z.Div(ratio.Num(), ratio.Denom())
}

func ceilDiv(z, x, y *big.Int) *big.Int { return z.Neg(floorDiv(z, new(big.Int).Neg(x), y)) }

func TestDivisionAgreesWithBigNumbers(t *testing.T) {
	forRandomPairs(func(x, y Int) {
		for i, c := range []struct {
			got    func(x, y Int) (Int, Status)
			number func(Int) *big.Int
			want   bigOp
		}{
			{Int.DivU, Int.BigU, (*big.Int).Quo}, {Int.RemU, Int.BigU, (*big.Int).Rem}, {Int.CeilDivU, Int.BigU, ceilDiv},
			{Int.DivS, Int.BigS, (*big.Int).Quo}, {Int.RemS, Int.BigS, (*big.Int).Rem}, {Int.CeilDivS, Int.BigS, ceilDiv},
			{Int.FloorDivS, Int.BigS, floorDiv},
		} {
			got, status := c.got(x, y)
			want, wantStatus := new(big.Int), DivisionByZero
			if !y.IsZero() {
				c.want(want, c.number(x), c.number(y))
				if wantStatus = OK; c.number(FromBig(x.width, want)).Cmp(want) != 0 {
					wantStatus = DivisionOverflow
				}
			}
			if status != wantStatus || status == OK && c.number(got).Cmp(want) != 0 {
				t.Fatalf("case %d, i%d %v, %v: got %v (%v), want %v (%v)", i, x.width, x.BigS(), y.BigS(), got.BigS(), status, want, wantStatus)
			}
		}
	})
}

func TestWrappingAgreesWithBigNumbers(t *testing.T) {
	forRandomPairs(func(x, y Int) {
		for i, c := range []struct {
			got   func(x, y Int) Int
			wraps func(x, y Int) (bool, bool)
			want  bigOp
		}{{Int.Add, Int.AddWraps, (*big.Int).Add}, {Int.Sub, Int.SubWraps, (*big.Int).Sub}, {Int.Mul, Int.MulWraps, (*big.Int).Mul}} {
			got := c.got(x, y)
			wantS, wantU := c.want(new(big.Int), x.BigS(), y.BigS()), c.want(new(big.Int), x.BigU(), y.BigU())
			signed, unsigned := c.wraps(x, y)
			if !got.Equal(FromBig(x.width, wantS)) || signed != (got.BigS().Cmp(wantS) != 0) || unsigned != (got.BigU().Cmp(wantU) != 0) {
				t.Fatalf("case %d, i%d %v, %v: got %v, wraps %v %v", i, x.width, x.BigS(), y.BigS(), got.BigS(), signed, unsigned)
			}
		}
		product := new(big.Int).Mul(x.BigS(), y.BigS())
		if x.MulHighS(y).BigS().Cmp(product.Rsh(product, uint(x.width))) != 0 || x.CompareS(y) != x.BigS().Cmp(y.BigS()) {
			t.Fatalf("i%d %v, %v: wrong high half or order", x.width, x.BigS(), y.BigS())
		}
		shifted, status := x.ShrS(y)
		if inRange := y.BigU().Cmp(big.NewInt(int64(x.width))) < 0; inRange != (status == OK) ||
			inRange && shifted.BigS().Cmp(new(big.Int).Rsh(x.BigS(), uint(y.Uint64()))) != 0 {
			t.Fatalf("i%d %v >> %v = %v (%v)", x.width, x.BigS(), y.BigU(), shifted.BigS(), status)
		}
	})
}

package affine

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// An interval holds the least and the greatest value of an expression. Either is nil if it is unknown,
// and otherwise a constant.
type interval struct{ low, high *ir.AffineExpr }

func number(e *ir.AffineExpr) int64 {
	n, _ := e.Constant()
	return n
}

// combine applies an operation to two constants that may be nil. It returns nil on overflow.
func combine(kind ir.Kind, a, b *ir.AffineExpr) *ir.AffineExpr {
	if a == nil || b == nil {
		return nil
	}
	return constantOrNil(ir.AffineBinary(kind, a, b))
}

func constantOrNil(e *ir.AffineExpr) *ir.AffineExpr {
	if e.Kind() != ir.AffineConstantKind {
		return nil
	}
	return e
}

// constantBound returns the bound that a loop's map gives, or nil if it is not one constant.
func constantBound(loop *ir.Op, name string) *ir.AffineExpr {
	if m := loop.Attr(name); m.NumExprs() == 1 {
		return constantOrNil(m.Expr(0))
	}
	return nil
}

// rangeOf bounds an expression by the loops whose induction variables are its inputs.
func (x bound) rangeOf(e *ir.AffineExpr) interval {
	if v := x.input(e); v != nil {
		return inductionRange(loopOf(v))
	}
	if !e.IsBinary() {
		return interval{e, e}
	}
	kind, lhs, rhs := e.Kind(), x.rangeOf(e.LHS()), e.RHS()
	switch n, constant := rhs.Constant(); {
	case kind == ir.AffineAddKind:
		other := x.rangeOf(rhs)
		return interval{combine(kind, lhs.low, other.low), combine(kind, lhs.high, other.high)}
	case !constant || n < 1 && kind != ir.AffineMulKind:
		return interval{}
	case n < 0:
		return interval{combine(kind, lhs.high, rhs), combine(kind, lhs.low, rhs)}
	case kind == ir.AffineModKind && lhs.divided(ir.AffineFloorDivKind, rhs).single() == nil:
		return interval{ir.AffineConstant(0), ir.AffineConstant(n - 1)}
	}
	return lhs.divided(kind, rhs)
}

func (r interval) divided(kind ir.Kind, by *ir.AffineExpr) interval {
	return interval{combine(kind, r.low, by), combine(kind, r.high, by)}
}

// single returns the only value in the interval, or nil.
func (r interval) single() *ir.AffineExpr {
	if r.low != r.high {
		return nil
	}
	return r.low
}

func (r interval) within(low, end int64) bool {
	return r.low != nil && r.high != nil && number(r.low) >= low && number(r.high) < end
}

func inductionRange(loop *ir.Op) (r interval) {
	if loop == nil {
		return r
	}
	r.low = constantBound(loop, LowerBoundMap)
	r.high = combine(ir.AffineAddKind, constantBound(loop, UpperBoundMap), ir.AffineConstant(-1))
	if trips, ok := tripCount(loop); ok && trips > 0 {
		r.high = ir.AffineConstant(number(r.low) + (trips-1)*loop.Attr(Step).Int())
	}
	return r
}

func tripCount(loop *ir.Op) (int64, bool) {
	negated := combine(ir.AffineMulKind, constantBound(loop, LowerBoundMap), ir.AffineConstant(-1))
	length := combine(ir.AffineAddKind, constantBound(loop, UpperBoundMap), negated)
	if length == nil {
		return 0, false
	}
	return max(number(length.CeilDiv(ir.AffineConstant(loop.Attr(Step).Int()))), 0), true
}

// divisorOf is [ir.AffineExpr.KnownDivisor], knowing also that an induction variable moves in steps.
func (x bound) divisorOf(e *ir.AffineExpr) int64 {
	v := x.input(e)
	if v == nil || loopOf(v) == nil {
		return e.KnownDivisor()
	}
	divisor := loopOf(v).Attr(Step).Int()
	for _, start := range loopOf(v).Attr(LowerBoundMap).Exprs() {
		divisor = gcd(divisor, start.KnownDivisor())
	}
	return divisor
}

// narrowed drops the divisions and remainders that the loops around make trivial.
func (x bound) narrowed() bound {
	return bound{mapExprs(x.attr, x.attr.NumDims(), x.attr.NumSymbols(), x.narrow), x.inputs}
}

func (x bound) narrow(e *ir.AffineExpr) *ir.AffineExpr {
	if !e.IsBinary() {
		return e
	}
	e = ir.AffineBinary(e.Kind(), x.narrow(e.LHS()), x.narrow(e.RHS()))
	kind := e.Kind()
	if !IsDivision(e) {
		return e
	}
	n, constant := e.RHS().Constant()
	if !constant || n < 1 {
		return e
	}
	lhs, isMod := e.LHS(), kind == ir.AffineModKind
	switch r := x.rangeOf(lhs); {
	case isMod && r.within(0, n):
		return lhs
	case isMod && x.divisorOf(lhs)%n == 0:
		return ir.AffineConstant(0)
	case !isMod && r.divided(kind, e.RHS()).single() != nil:
		return r.divided(kind, e.RHS()).low
	case lhs.Kind() != ir.AffineAddKind:
		return e
	}
	for _, parts := range [...][2]*ir.AffineExpr{{lhs.LHS(), lhs.RHS()}, {lhs.RHS(), lhs.LHS()}} {
		multiple, rest := parts[0], parts[1]
		switch divisor := x.divisorOf(multiple); {
		case divisor < 1 || !x.rangeOf(rest).within(0, divisor):
		case kind == ir.AffineFloorDivKind && n%divisor == 0:
			return multiple.FloorDiv(e.RHS())
		case isMod && divisor%n == 0:
			return rest.Mod(e.RHS())
		}
	}
	return e
}

// withoutLosers drops the results of a minimum, or a maximum, that can never decide it.
func (x bound) withoutLosers(isMax bool) bound {
	exprs := x.attr.Exprs()
	ranges := make([]interval, len(exprs))
	for i, e := range exprs {
		if ranges[i] = x.rangeOf(e); ranges[i].single() != nil {
			exprs[i] = ranges[i].low
		}
	}
	for i := len(exprs) - 1; i >= 0; i-- {
		for j := range exprs {
			below, above := ranges[j].high, ranges[i].low
			if isMax {
				below, above = ranges[i].high, ranges[j].low
			}
			if j != i && (exprs[i] == exprs[j] || below != nil && above != nil && number(below) <= number(above)) {
				exprs, ranges = slices.Delete(exprs, i, i+1), slices.Delete(ranges, i, i+1)
				break
			}
		}
	}
	return x.withExprs(exprs)
}

func (x bound) withExprs(exprs []*ir.AffineExpr) bound {
	return bound{ir.AffineMap(x.attr.NumDims(), x.attr.NumSymbols(), exprs...), x.inputs}
}

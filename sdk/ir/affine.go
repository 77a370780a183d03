package ir

import (
	"math"
	"math/bits"
	"sync/atomic"
)

// AffineExpr is an interned, immutable expression over dimensions and symbols.
// Its arithmetic methods simplify as MLIR's do, because that decides how a map is printed.
type AffineExpr term

// AffineConstant returns a constant expression.
func AffineConstant(value int64) *AffineExpr { return affineLeaf(AffineConstantKind, value) }

// AffineDim returns dimension i.
func AffineDim(i int) *AffineExpr { return affineLeaf(AffineDimKind, int64(i)) }

// AffineSymbol returns symbol i.
func AffineSymbol(i int) *AffineExpr { return affineLeaf(AffineSymbolKind, int64(i)) }

// smallLeaves keeps the constants, dimensions and symbols that nearly every expression has.
var smallLeaves [3][128]atomic.Pointer[AffineExpr]

func affineLeaf(kind Kind, value int64) *AffineExpr {
	small := &smallLeaves[kind-AffineConstantKind]
	if uint64(value) >= uint64(len(small)) {
		return (*AffineExpr)(newAttr(kind, value, "", nil, nil))
	}
	if small[value].Load() == nil {
		small[value].Store((*AffineExpr)(newAttr(kind, value, "", nil, nil)))
	}
	return small[value].Load()
}

func affineNode(kind Kind, lhs, rhs *AffineExpr) *AffineExpr {
	return (*AffineExpr)(newAttr(kind, 0, "", nil, []*Attr{(*Attr)(lhs), (*Attr)(rhs)}))
}

// Kind says which sort of expression this is.
func (e *AffineExpr) Kind() Kind { return e.kind }

// IsBinary reports whether e has two operands.
func (e *AffineExpr) IsBinary() bool { return e.kind <= AffineCeilDivKind }

// LHS returns the first operand of a binary expression.
func (e *AffineExpr) LHS() *AffineExpr { return (*AffineExpr)(e.attrs[0]) }

// RHS returns the second operand of a binary expression.
func (e *AffineExpr) RHS() *AffineExpr { return (*AffineExpr)(e.attrs[1]) }

// Position returns the number of a dimension or a symbol.
func (e *AffineExpr) Position() int { return int(e.num) }

// Depth returns how deeply the expression nests.
func (e *AffineExpr) Depth() int { return int(e.depth) }

// Constant returns the value of a constant expression.
func (e *AffineExpr) Constant() (int64, bool) { return e.num, e.kind == AffineConstantKind }

// Walk calls visit on the operands of e and then on e.
func (e *AffineExpr) Walk(visit func(*AffineExpr)) {
	if e.IsBinary() {
		e.LHS().Walk(visit)
		e.RHS().Walk(visit)
	}
	visit(e)
}

// IsSymbolic reports whether e uses no dimension.
func (e *AffineExpr) IsSymbolic() bool {
	if e.IsBinary() {
		return e.RHS().IsSymbolic() && e.LHS().IsSymbolic()
	}
	return e.kind != AffineDimKind
}

// Replace substitutes expressions for dimensions and symbols. Those past a list's end, or nil in it, stay.
func (e *AffineExpr) Replace(dims, symbols []*AffineExpr) *AffineExpr {
	switch i := e.Position(); {
	case e.IsBinary():
		if lhs, rhs := e.LHS().Replace(dims, symbols), e.RHS().Replace(dims, symbols); lhs != e.LHS() || rhs != e.RHS() {
			return AffineBinary(e.kind, lhs, rhs)
		}
	case e.kind == AffineDimKind && i < len(dims) && dims[i] != nil:
		return dims[i]
	case e.kind == AffineSymbolKind && i < len(symbols) && symbols[i] != nil:
		return symbols[i]
	}
	return e
}

// AffineBinary applies the arithmetic method that a binary kind names.
func AffineBinary(kind Kind, lhs, rhs *AffineExpr) *AffineExpr {
	switch kind {
	case AffineAddKind:
		return lhs.Add(rhs)
	case AffineMulKind:
		return lhs.Mul(rhs)
	case AffineModKind:
		return lhs.Mod(rhs)
	}
	return lhs.divide(kind, rhs)
}

// withConstant splits an expression of a kind whose second operand is a constant.
func (e *AffineExpr) withConstant(kind Kind) (*AffineExpr, int64, bool) {
	if e.kind != kind || e.RHS().kind != AffineConstantKind {
		return e, 1, false
	}
	return e.LHS(), e.RHS().num, true
}

// yieldsTo reports whether e belongs on the right of o in a sum or a product.
func (e *AffineExpr) yieldsTo(o *AffineExpr) bool {
	switch {
	case e.kind == AffineConstantKind:
		return o.kind != AffineConstantKind
	case e.kind == o.kind && !e.IsBinary():
		return e.num > o.num
	}
	return e.IsSymbolic() && !o.IsSymbolic()
}

// Add returns e + o.
func (e *AffineExpr) Add(o *AffineExpr) *AffineExpr {
	if sum := e.simplerSum(o); sum != nil {
		return sum
	}
	return affineNode(AffineAddKind, e, o)
}

// simplerSum returns e + o if that has a better form than the plain one, and otherwise nil.
func (e *AffineExpr) simplerSum(o *AffineExpr) *AffineExpr {
	x, leftConstant := e.Constant()
	y, rightConstant := o.Constant()
	if leftConstant && rightConstant {
		if sum := x + y; (sum > x) == (y > 0) {
			return AffineConstant(sum)
		}
		return nil
	}
	if e.yieldsTo(o) {
		return o.Add(e)
	}
	if rightConstant && y == 0 {
		return e
	}
	rest, offset, hasOffset := e.withConstant(AffineAddKind)
	if hasOffset && rightConstant {
		return rest.Add(AffineConstant(offset + y))
	}
	left, leftFactor, _ := e.withConstant(AffineMulKind)
	right, rightFactor, _ := o.withConstant(AffineMulKind)
	if left == right {
		return left.Mul(AffineConstant(leftFactor + rightFactor))
	}
	if hasOffset {
		return rest.Add(o).Add(e.RHS())
	}
	if modulus := e.subtractedMultiple(o); modulus != nil {
		return e.Mod(modulus)
	}
	// A multiple of a quotient may make a remainder with the last term alone.
	if e.kind == AffineAddKind && o.kind == AffineMulKind && o.LHS().kind == AffineFloorDivKind {
		if last := e.RHS().simplerSum(o); last != nil {
			return e.LHS().Add(last)
		}
	}
	return nil
}

// subtractedMultiple returns q if o is -(e floordiv q) * q, which makes e + o a remainder.
func (e *AffineExpr) subtractedMultiple(o *AffineExpr) *AffineExpr {
	inner, factor, ok := o.withConstant(AffineMulKind)
	if !ok {
		return nil
	}
	if factor == -1 && inner.kind == AffineMulKind {
		if q, div := inner.RHS(), inner.LHS(); div.kind == AffineFloorDivKind && div.LHS() == e && div.RHS() == q {
			return q
		}
	}
	if dividend, q, ok := inner.withConstant(AffineFloorDivKind); ok && dividend == e && q > 0 && q == -factor {
		return inner.RHS()
	}
	return nil
}

// Sub returns e - o.
func (e *AffineExpr) Sub(o *AffineExpr) *AffineExpr { return e.Add(o.Mul(AffineConstant(-1))) }

// Mul returns e * o.
func (e *AffineExpr) Mul(o *AffineExpr) *AffineExpr {
	x, leftConstant := e.Constant()
	y, rightConstant := o.Constant()
	switch {
	case leftConstant && rightConstant:
		if product := x * y; x == 0 || product/x == y && (x != -1 || y != math.MinInt64) {
			return AffineConstant(product)
		}
		return affineNode(AffineMulKind, e, o)
	case e.yieldsTo(o):
		return o.Mul(e)
	case !o.IsSymbolic():
		return affineNode(AffineMulKind, e, o)
	case rightConstant && y == 1:
		return e
	case rightConstant && y == 0:
		return o
	}
	rest, factor, hasFactor := e.withConstant(AffineMulKind)
	switch {
	case hasFactor && rightConstant:
		return rest.Mul(AffineConstant(factor * y))
	case hasFactor:
		return rest.Mul(o).Mul(e.RHS())
	}
	return affineNode(AffineMulKind, e, o)
}

// FloorDiv returns e floordiv o.
func (e *AffineExpr) FloorDiv(o *AffineExpr) *AffineExpr { return e.divide(AffineFloorDivKind, o) }

// CeilDiv returns e ceildiv o.
func (e *AffineExpr) CeilDiv(o *AffineExpr) *AffineExpr { return e.divide(AffineCeilDivKind, o) }

func (e *AffineExpr) divide(kind Kind, o *AffineExpr) *AffineExpr {
	x, leftConstant := e.Constant()
	y, rightConstant := o.Constant()
	switch {
	case !rightConstant || y == 0 || leftConstant && x == math.MinInt64 && y == -1:
		return affineNode(kind, e, o)
	case leftConstant:
		q, inexact, negative := x/y, x%y != 0, (x < 0) != (y < 0)
		if inexact && negative && kind == AffineFloorDivKind {
			q--
		} else if inexact && !negative && kind == AffineCeilDivKind {
			q++
		}
		return AffineConstant(q)
	case y == 1:
		return e
	}
	if rest, factor, ok := e.withConstant(AffineMulKind); ok && factor%y == 0 {
		return rest.Mul(AffineConstant(factor / y))
	}
	if kind == AffineFloorDivKind && e.kind == AffineAddKind &&
		(e.LHS().KnownDivisor()%y == 0 || e.RHS().KnownDivisor()%y == 0) {
		return e.LHS().FloorDiv(o).Add(e.RHS().FloorDiv(o))
	}
	return affineNode(kind, e, o)
}

// Mod returns e mod o.
func (e *AffineExpr) Mod(o *AffineExpr) *AffineExpr {
	y, ok := o.Constant()
	if !ok || y < 1 {
		return affineNode(AffineModKind, e, o)
	}
	inner, modulus, nested := e.withConstant(AffineModKind)
	switch x, constant := e.Constant(); {
	case constant && x%y < 0:
		return AffineConstant(x%y + y)
	case constant:
		return AffineConstant(x % y)
	case e.KnownDivisor()%y == 0:
		return AffineConstant(0)
	case e.kind == AffineAddKind && e.LHS().KnownDivisor()%y == 0:
		return e.RHS().Mod(o)
	case e.kind == AffineAddKind && e.RHS().KnownDivisor()%y == 0:
		return e.LHS().Mod(o)
	case nested && modulus >= 1 && modulus%y == 0:
		return inner.Mod(o)
	}
	return affineNode(AffineModKind, e, o)
}

// KnownDivisor returns the largest number that is known to divide e, which for zero is 0.
func (e *AffineExpr) KnownDivisor() int64 {
	switch e.kind {
	case AffineConstantKind:
		return max(e.num, -e.num)
	case AffineMulKind:
		hi, lo := bits.Mul64(uint64(e.LHS().KnownDivisor()), uint64(e.RHS().KnownDivisor()))
		if hi == 0 && lo <= math.MaxInt64 {
			return int64(lo)
		}
	case AffineAddKind, AffineModKind:
		a, b := e.LHS().KnownDivisor(), e.RHS().KnownDivisor()
		for b != 0 {
			a, b = b, a%b
		}
		return a
	case AffineFloorDivKind, AffineCeilDivKind:
		if y, ok := e.RHS().Constant(); ok && y != 0 {
			if d := e.LHS().KnownDivisor(); d%y == 0 {
				return max(d/y, -d/y)
			}
		}
	}
	return 1
}

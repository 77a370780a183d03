package memref

import (
	"math"
	"math/bits"
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// StridesAndOffset returns the layout of a ranked memref type, in elements. Each number may be [ir.Dynamic].
// It fails for a layout that is not a sum of multiples of the indices. The slice must not be changed.
func StridesAndOffset(t *ir.Type) (strides []int64, offset int64, ok bool) {
	switch layout := t.Layout(); layout.Kind() {
	case ir.NoKind:
		return RowMajorStrides(t.Shape()), 0, true
	case ir.StridedKind:
		strides, offset = layout.Strides()
		return strides, offset, true
	case ir.AffineMapKind:
		return stridesOfMap(layout)
	}
	return nil, 0, false
}

// IsStrided reports whether t is a ranked memref type for which [StridesAndOffset] succeeds.
func IsStrided(t *ir.Type) bool {
	if t.Kind() != ir.MemRefKind {
		return false
	}
	if t.Layout() == nil {
		return true
	}
	_, _, ok := StridesAndOffset(t)
	return ok
}

// HasUnitLastStride reports whether neighbours in the last dimension are known to be adjacent.
func HasUnitLastStride(t *ir.Type) bool {
	if t.Layout() == nil {
		return true
	}
	strides, _, ok := StridesAndOffset(t)
	return ok && (len(strides) == 0 || strides[len(strides)-1] == 1)
}

// IsContiguous reports whether a memref type has a static shape, and its elements lie in order with no gaps.
func IsContiguous(t *ir.Type) bool {
	if !t.HasStaticShape() {
		return false
	}
	strides, _, ok := StridesAndOffset(t)
	if !ok {
		return false
	}
	for i, dense := range RowMajorStrides(t.Shape()) {
		if strides[i] != dense && t.Shape()[i] != 1 {
			return false
		}
	}
	return true
}

// RowMajorStrides returns the strides of the identity layout.
func RowMajorStrides(shape []int64) []int64 {
	strides, running := make([]int64, len(shape)), int64(1)
	for i, size := range slices.Backward(shape) {
		strides[i] = running
		if running = product(running, size); size == 0 {
			running = ir.Dynamic // MLIR has no static strides outside an empty dimension
		}
	}
	return strides
}

// product multiplies numbers that may be dynamic. One that overflows is dynamic too.
func product(a, b int64) int64 {
	switch {
	case a == 0 || b == 0:
		return 0
	case a == ir.Dynamic || b == ir.Dynamic || a*b/b != a:
		return ir.Dynamic
	}
	return a * b
}

// sum adds numbers that may be dynamic.
func sum(a, b int64) int64 {
	if a == ir.Dynamic || b == ir.Dynamic || b > 0 && a > math.MaxInt64-b || b < 0 && a < math.MinInt64-b {
		return ir.Dynamic
	}
	return a + b
}

func stridesOfMap(layout *ir.Attr) (strides []int64, offset int64, ok bool) {
	if layout.NumExprs() != 1 {
		return nil, 0, false
	}
	terms := make([]*ir.AffineExpr, layout.NumDims()+1) // the last is the offset
	for i := range terms {
		terms[i] = ir.AffineConstant(0)
	}
	if !collectTerms(layout.Expr(0), ir.AffineConstant(1), terms) {
		return nil, 0, false
	}
	numbers := make([]int64, len(terms))
	for i, term := range terms {
		if numbers[i], ok = term.Constant(); !ok {
			numbers[i] = ir.Dynamic
		}
		if numbers[i] == ir.Dynamic && layout.NumSymbols() == 0 { // too large for a stride, and no operand could give it
			return nil, 0, false
		}
	}
	return numbers[:len(terms)-1], numbers[len(terms)-1], true
}

// collectTerms adds e * factor to the coefficients of the dimensions and to the offset.
func collectTerms(e, factor *ir.AffineExpr, terms []*ir.AffineExpr) bool {
	at := len(terms) - 1
	switch e.Kind() {
	case ir.AffineAddKind:
		return collectTerms(e.LHS(), factor, terms) && collectTerms(e.RHS(), factor, terms)
	case ir.AffineMulKind:
		if e.LHS().IsSymbolic() {
			return collectTerms(e.RHS(), factor.Mul(e.LHS()), terms)
		}
		return collectTerms(e.LHS(), factor.Mul(e.RHS()), terms)
	case ir.AffineDimKind:
		at = e.Position()
	case ir.AffineSymbolKind, ir.AffineConstantKind:
		factor = e.Mul(factor)
	default:
		return false
	}
	terms[at] = terms[at].Add(factor)
	return true
}

// withStrides returns the type of a view of source that has this shape and layout.
func withStrides(source *ir.Type, shape, strides []int64, offset int64) *ir.Type {
	return ir.MemRef(source.Elem(), shape, ir.Strided(offset, strides), source.MemorySpace())
}

func offsetOf(t *ir.Type) int64 {
	_, offset, _ := StridesAndOffset(t)
	return offset
}

// SameLayout reports whether two strided types have the same sizes, strides and offset, however these are written.
func SameLayout(a, b *ir.Type) bool {
	aStrides, aOffset, _ := StridesAndOffset(a)
	bStrides, bOffset, _ := StridesAndOffset(b)
	return aOffset == bOffset && slices.Equal(aStrides, bStrides) && slices.Equal(a.Shape(), b.Shape())
}

// CeilPowerOfTwo pads a size as the host pads scalars and the rows of vectors in memory. It is at least 1.
func CeilPowerOfTwo(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }

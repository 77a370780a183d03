package spirv

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// A laneFunc computes one element of a result from integer attributes. It reports false where SPIR-V leaves that undefined.
type laneFunc func(a, b *ir.Attr) (uint64, bool)

// constantOf returns the scalar or the dense elements that a value is known to be, or nil.
func constantOf(v *ir.Value) *ir.Attr {
	if a := v.Constant(); a.Kind() == ir.IntAttrKind || a.Kind() == ir.DenseKind && v.Type().IsVector() {
		return a
	}
	return nil
}

func laneAt(a *ir.Attr, i int) *ir.Attr {
	if a.Kind() == ir.DenseKind {
		return a.At(i)
	}
	return a
}

// evaluate returns the constant of type t that f gives for the op's first and last operand, or nil.
func evaluate(op *ir.Op, t *ir.Type, f laneFunc) *ir.Attr {
	a, b := constantOf(op.Operand(0)), constantOf(op.Operand(op.NumOperands()-1))
	if a == nil || b == nil {
		return nil
	}
	lanes := make([]*ir.Attr, t.NumElements())
	for i := range lanes {
		value, ok := f(laneAt(a, i), laneAt(b, i))
		if !ok {
			return nil
		}
		lanes[i] = ir.IntAttr(lane(t), int64(value))
	}
	if t.IsVector() {
		return ir.Dense(t, lanes...)
	}
	return lanes[0]
}

func foldLanes(op *ir.Op, f laneFunc) []ir.Folded {
	return ir.FoldToConstant(evaluate(op, op.Type(), f))
}

// signed reads an integer as signed, whatever its type says.
func signed(a *ir.Attr) int64 {
	spare := 64 - a.Type().Width()
	return int64(a.Bits()<<spare) >> spare
}

// isAll reports whether a value is a constant whose every element is n.
func isAll(v *ir.Value, n int64) bool {
	a := constantOf(v)
	return a != nil && a.Scalar().Kind() == ir.IntAttrKind && a.Scalar() == ir.IntAttr(lane(v.Type()), n)
}

func foldToAll(op *ir.Op, n int64) []ir.Folded {
	if t := op.Type(); !t.Is(CoopMatrixName) {
		return ir.FoldToConstant(ir.Splat(t, ir.IntAttr(lane(t), n)))
	}
	return nil
}

// foldWithIdentity folds x op identity to x, and otherwise constants.
func foldWithIdentity(op *ir.Op, identity int64, f laneFunc) []ir.Folded {
	if isAll(op.Operand(1), identity) {
		return ir.FoldTo(op.Operand(0))
	}
	return foldLanes(op, f)
}

func add(a, b *ir.Attr) (uint64, bool)      { return a.Bits() + b.Bits(), true }
func multiply(a, b *ir.Attr) (uint64, bool) { return a.Bits() * b.Bits(), true }

func foldIAdd(op *ir.Op) []ir.Folded { return foldWithIdentity(op, 0, add) }

func foldISub(op *ir.Op) []ir.Folded {
	if op.Operand(0) == op.Operand(1) {
		return foldToAll(op, 0)
	}
	return foldLanes(op, func(a, b *ir.Attr) (uint64, bool) { return a.Bits() - b.Bits(), true })
}

func foldIMul(op *ir.Op) []ir.Folded {
	if isAll(op.Operand(1), 0) {
		return ir.FoldTo(op.Operand(1))
	}
	return foldWithIdentity(op, 1, multiply)
}

// signedDivision guards f against a zero divisor, and against the least integer divided by -1.
func signedDivision(f func(a, b int64) int64) laneFunc {
	return func(a, b *ir.Attr) (uint64, bool) {
		if signed(b) == 0 || signed(b) == -1 && signed(a) == -1<<(a.Type().Width()-1) {
			return 0, false
		}
		return uint64(f(signed(a), signed(b))), true
	}
}

func unsignedDivision(f func(a, b uint64) uint64) laneFunc {
	return func(a, b *ir.Attr) (uint64, bool) {
		if b.Bits() == 0 {
			return 0, false
		}
		return f(a.Bits(), b.Bits()), true
	}
}

func foldSDiv(op *ir.Op) []ir.Folded {
	return foldWithIdentity(op, 1, signedDivision(func(a, b int64) int64 { return a / b }))
}

func foldUDiv(op *ir.Op) []ir.Folded {
	return foldWithIdentity(op, 1, unsignedDivision(func(a, b uint64) uint64 { return a / b }))
}

func foldRemainder(op *ir.Op, f laneFunc) []ir.Folded {
	if isAll(op.Operand(1), 1) {
		return foldToAll(op, 0)
	}
	return foldLanes(op, f)
}

func foldSRem(op *ir.Op) []ir.Folded {
	return foldRemainder(op, signedDivision(func(a, b int64) int64 { return a % b }))
}

func foldSMod(op *ir.Op) []ir.Folded {
	return foldRemainder(op, signedDivision(func(a, b int64) int64 {
		if r := a % b; r != 0 && (r < 0) != (b < 0) {
			return r + b
		}
		return a % b
	}))
}

func foldUMod(op *ir.Op) []ir.Folded {
	return foldRemainder(op, unsignedDivision(func(a, b uint64) uint64 { return a % b }))
}

// foldSelfInverse folds an op applied twice, and otherwise constants.
func foldSelfInverse(op *ir.Op, f laneFunc) []ir.Folded {
	if inner := op.Operand(0).DefinedBy(op.Name()); inner != nil {
		return ir.FoldTo(inner.Operand(0))
	}
	return foldLanes(op, f)
}

func foldSNegate(op *ir.Op) []ir.Folded {
	return foldSelfInverse(op, func(a, _ *ir.Attr) (uint64, bool) { return -a.Bits(), true })
}

func foldNot(op *ir.Op) []ir.Folded {
	return foldSelfInverse(op, func(a, _ *ir.Attr) (uint64, bool) { return ^a.Bits(), true })
}

func foldAnd(op *ir.Op) []ir.Folded {
	x, mask := op.Operand(0), op.Operand(1)
	if x == mask || isAll(mask, 0) {
		return ir.FoldTo(mask)
	}
	// A mask that covers all of a zero-extended value changes nothing.
	if narrow, m := x.DefinedBy(UConvert), constantOf(mask); narrow != nil && m != nil && m.Scalar() != nil {
		if bits.TrailingZeros64(^m.Scalar().Bits()) >= lane(narrow.Operand(0).Type()).Width() {
			return ir.FoldTo(x)
		}
	}
	return foldWithIdentity(op, -1, func(a, b *ir.Attr) (uint64, bool) { return a.Bits() & b.Bits(), true })
}

func foldOr(op *ir.Op) []ir.Folded {
	if op.Operand(0) == op.Operand(1) || isAll(op.Operand(1), -1) {
		return ir.FoldTo(op.Operand(1))
	}
	return foldWithIdentity(op, 0, func(a, b *ir.Attr) (uint64, bool) { return a.Bits() | b.Bits(), true })
}

func foldXor(op *ir.Op) []ir.Folded {
	if op.Operand(0) == op.Operand(1) {
		return foldToAll(op, 0)
	}
	return foldWithIdentity(op, 0, func(a, b *ir.Attr) (uint64, bool) { return a.Bits() ^ b.Bits(), true })
}

func foldShift(op *ir.Op, shift func(a *ir.Attr, by uint64) uint64) []ir.Folded {
	return foldWithIdentity(op, 0, func(a, b *ir.Attr) (uint64, bool) { return shift(a, b.Bits()), b.Bits() < uint64(a.Type().Width()) })
}

func foldShiftLeft(op *ir.Op) []ir.Folded {
	return foldShift(op, func(a *ir.Attr, by uint64) uint64 { return a.Bits() << by })
}

func foldShiftRightLogical(op *ir.Op) []ir.Folded {
	return foldShift(op, func(a *ir.Attr, by uint64) uint64 { return a.Bits() >> by })
}

func foldShiftRightArithmetic(op *ir.Op) []ir.Folded {
	return foldShift(op, func(a *ir.Attr, by uint64) uint64 { return uint64(signed(a) >> by) })
}

// An ordering is a set of the outcomes of a comparison.
type ordering uint8

const (
	less ordering = 1 << iota
	equal
	greater
)

func compareSigned(a, b *ir.Attr) int   { return cmp.Compare(signed(a), signed(b)) }
func compareUnsigned(a, b *ir.Attr) int { return cmp.Compare(a.Bits(), b.Bits()) }

func foldCompare(compare func(a, b *ir.Attr) int, holds ordering) func(*ir.Op) []ir.Folded {
	truth := func(sign int) uint64 { return uint64(holds >> (sign + 1) & 1) }
	return func(op *ir.Op) []ir.Folded {
		if op.Operand(0) == op.Operand(1) {
			return foldToAll(op, int64(truth(0)))
		}
		return foldLanes(op, func(a, b *ir.Attr) (uint64, bool) { return truth(compare(a, b)), true })
	}
}

func foldSelect(op *ir.Op) []ir.Folded {
	condition, then, otherwise := op.Operand(0), op.Operand(1), op.Operand(2)
	switch {
	case then == otherwise || isAll(condition, 1):
		return ir.FoldTo(then)
	case isAll(condition, 0):
		return ir.FoldTo(otherwise)
	}
	mask, a, b := constantOf(condition), constantOf(then), constantOf(otherwise)
	if mask == nil || a == nil || b == nil {
		return nil
	}
	lanes := make([]*ir.Attr, mask.Len())
	for i := range lanes {
		if lanes[i] = b.At(i); mask.At(i).Bool() {
			lanes[i] = a.At(i)
		}
	}
	return ir.FoldToConstant(ir.Dense(op.Type(), lanes...))
}

func foldBitcast(op *ir.Op) []ir.Folded {
	inner := op.Operand(0).DefinedBy(Bitcast)
	switch {
	case inner == nil:
		return nil
	case inner.Operand(0).Type() == op.Type():
		return ir.FoldTo(inner.Operand(0))
	}
	op.SetOperand(0, inner.Operand(0))
	return ir.InPlace()
}

func foldExtract(op *ir.Op) []ir.Folded {
	whole, path := op.Operand(0), op.Attr("indices")
	if whole.Type().Is(CoopMatrixName) {
		return nil
	}
	for whole.Op().Is(CompositeInsert) {
		inserted := whole.Op().Attr("indices")
		if inserted == path {
			return ir.FoldTo(whole.Op().Operand(0))
		}
		if shared := min(inserted.Len(), path.Len()); slices.Equal(inserted.Elems()[:shared], path.Elems()[:shared]) {
			return nil // one member lies inside the other
		}
		whole = whole.Op().Operand(1)
	}
	if parts := whole.DefinedBy(CompositeConstruct); parts != nil && path.Len() == 1 && int64(parts.NumOperands()) == NumMembers(whole.Type()) {
		return ir.FoldTo(parts.Operand(int(path.IntAt(0))))
	}
	value := whole.Constant()
	for _, index := range path.Elems() {
		if value.Kind() != ir.ArrayAttrKind && (value.Kind() != ir.DenseKind || value.Type().Rank() != 1) {
			return nil
		}
		if value.Kind() == ir.DenseKind && (!op.Type().IsScalar() || path.Len() > 1 && value.Type().IsTensor()) {
			return nil // flat data that stands for nested arrays
		}
		value = value.At(int(index.Int()))
	}
	return ir.FoldToConstant(value)
}

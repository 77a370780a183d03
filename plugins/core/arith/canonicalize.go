package arith

import (
	"cmp"
	"math"
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

func replace(b *ir.Builder, op *ir.Op, values ...*ir.Value) bool {
	b.Replace(op, values...)
	return true
}

func binaryWithFlags(b *ir.Builder, name ir.OpName, flags Overflow, lhs, rhs *ir.Value) *ir.Value {
	return b.ValueWith(name, lhs.Type(), ir.Named(OverflowName, flags.Attr()), lhs, rhs)
}

// An offset is x + c, x - c or c - x, for a scalar constant c.
type offset struct {
	x                  *ir.Value
	c                  scalar.Int
	negatesX, negatesC bool
}

func offsetOf(op *ir.Op) (offset, bool) {
	isSub := op.Is(SubI)
	if !isSub && !op.Is(AddI) || op.Type().IsShaped() {
		return offset{}, false
	}
	if c, ok := scalar.Constant(op.Operand(1)); ok {
		return offset{x: op.Operand(0), c: c, negatesC: isSub}, true
	}
	c, ok := scalar.Constant(op.Operand(0))
	return offset{x: op.Operand(1), c: c, negatesX: true}, ok && isSub
}

// mergeAddConstants turns two sums or differences with constants into one.
// A promise not to wrap survives only if the constants can be merged without wrapping.
func mergeAddConstants(b *ir.Builder, op *ir.Op) bool {
	outer, ok := offsetOf(op)
	if !ok {
		return false
	}
	inner, ok := offsetOf(outer.x.Op())
	if !ok || inner.x == outer.x {
		return false
	}
	negatesInner, negatesOuter := inner.negatesC != outer.negatesX, outer.negatesC
	first, second := inner.c, outer.c
	if negatesInner {
		first, second = second, first
	}
	c, broken := first.Add(second), overflowIf(first.AddWraps(second))
	if negatesInner != negatesOuter {
		c, broken = first.Sub(second), overflowIf(first.SubWraps(second))
	}
	flags := OverflowOf(op) & OverflowOf(outer.x.Op()) &^ broken
	switch constant := NewConstant(b, c.Attr(op.Type())); {
	case inner.negatesX != outer.negatesX:
		return replace(b, op, binaryWithFlags(b, SubI, flags, constant, inner.x))
	case negatesInner && negatesOuter:
		return replace(b, op, binaryWithFlags(b, SubI, flags, inner.x, constant))
	default:
		return replace(b, op, binaryWithFlags(b, AddI, flags, inner.x, constant))
	}
}

func mergeMulConstants(b *ir.Builder, op *ir.Op) bool {
	inner := op.Operand(0).DefinedBy(MulI)
	if inner == nil || inner.Operand(0) == op.Operand(0) || op.Type().IsShaped() {
		return false
	}
	x, isX := scalar.Constant(inner.Operand(1))
	y, isY := scalar.Constant(op.Operand(1))
	return isX && isY && replace(b, op, binaryWithFlags(b, MulI, OverflowOf(op)&OverflowOf(inner)&^overflowIf(x.MulWraps(y)),
		inner.Operand(0), NewConstant(b, x.Mul(y).Attr(op.Type()))))
}

// addOfNegated turns x + y * -1 into x - y.
func addOfNegated(b *ir.Builder, op *ir.Op) bool {
	for _, i := range [...]int{1, 0} {
		if mul := op.Operand(i).DefinedBy(MulI); mul != nil && scalar.Matches(mul.Operand(1), scalar.Int.IsAllOnes) {
			return replace(b, op, Binary(b, SubI, op.Operand(1-i), mul.Operand(0)))
		}
	}
	return false
}

// subOfSub turns (x - y) - x into 0 - y.
func subOfSub(b *ir.Builder, op *ir.Op) bool {
	inner := op.Operand(0).DefinedBy(SubI)
	if inner == nil || inner.Operand(0) != op.Operand(1) || splat(op.Type(), 0) == nil {
		return false
	}
	return replace(b, op, binaryWithFlags(b, SubI, OverflowOf(op)&OverflowOf(inner), ConstantInt(b, op.Type(), 0), inner.Operand(1)))
}

// dropSecondResult returns the pattern that makes an extended op a plain one when its second result is unused.
func dropSecondResult(plain ir.OpName) ir.Pattern {
	return func(b *ir.Builder, op *ir.Op) bool {
		return !op.Result(1).IsUsed() && replace(b, op, Binary(b, plain, op.Operand(0), op.Operand(1)))
	}
}

func signedProductWithOne(b *ir.Builder, op *ir.Op) bool {
	x, t := op.Operand(0), op.Type()
	if !scalar.Matches(op.Operand(1), scalar.Int.IsOne) || width(t) == 1 || t.ElemOrSelf() == ir.Index {
		return false
	}
	return replace(b, op, x, b.Value(ExtSI, t, NewCmpI(b, SLT, x, ConstantInt(b, t, 0))))
}

// extendedAlike returns what a binary op's operands extend, and how, if they extend one type in one way.
func extendedAlike(op *ir.Op) (how ir.OpName, x, y *ir.Value) {
	left, right := extension(op.Operand(0)), extension(op.Operand(1))
	if left == nil || !right.Is(left.Name()) || left.Operand(0).Type() != right.Operand(0).Type() {
		return "", nil, nil
	}
	return left.Name(), left.Operand(0), right.Operand(0)
}

func bitwiseOfExtensions(b *ir.Builder, op *ir.Op) bool {
	how, x, y := extendedAlike(op)
	return x != nil && replace(b, op, b.Value(how, op.Type(), Binary(b, op.Name(), x, y)))
}

func equalityOfExtensions(b *ir.Builder, op *ir.Op) bool {
	_, x, y := extendedAlike(op)
	return x != nil && IntPredicateOf(op) <= NE && replace(b, op, NewCmpI(b, IntPredicateOf(op), x, y))
}

func notOfComparison(b *ir.Builder, op *ir.Op) bool {
	compare := op.Operand(0).DefinedBy(CmpI)
	return compare != nil && op.Operand(1).Constant() == ir.True &&
		replace(b, op, NewCmpI(b, IntPredicateOf(compare).Inverse(), compare.Operand(0), compare.Operand(1)))
}

// dropNegations turns -x * -y into x * y, and likewise for a quotient.
func dropNegations(b *ir.Builder, op *ir.Op) bool {
	x, y := castSource(op.Operand(0), NegF), castSource(op.Operand(1), NegF)
	return x != nil && y != nil && setOperands(b, op, x, y)
}

func setOperands(b *ir.Builder, op *ir.Op, operands ...*ir.Value) bool {
	if slices.Equal(operands, op.Operands()) { // in unreachable code, an op may use itself
		return false
	}
	return replace(b, op, b.CreateLike(op, operands, op.ResultTypes()).Results()...)
}

// selectOfSelect skips an inner choice on the same condition.
func selectOfSelect(b *ir.Builder, op *ir.Op) bool {
	for i := 1; i <= 2; i++ {
		if inner := op.Operand(i).DefinedBy(Select); inner != nil && inner.Operand(0) == op.Operand(0) {
			operands := op.Operands()
			operands[i] = inner.Operand(i)
			return setOperands(b, op, operands...)
		}
	}
	return false
}

func selectOfNot(b *ir.Builder, op *ir.Op) bool {
	condition := complemented(op.Operand(0))
	return condition != nil && condition != op.Operand(0) && setOperands(b, op, condition, op.Operand(2), op.Operand(1))
}

// selectOfBits turns a choice between 1 and 0 into the condition or its opposite, extended.
func selectOfBits(b *ir.Builder, op *ir.Op) bool {
	x, isX := scalar.Constant(op.Operand(1))
	y, isY := scalar.Constant(op.Operand(2))
	bit, t := op.Operand(0), op.Type()
	if !isX || !isY || !t.IsInteger() && t != bit.Type() || !x.Xor(y).IsOne() || !x.And(y).IsZero() {
		return false
	}
	if x.IsZero() {
		bit = Not(b, bit)
	}
	if t != bit.Type() {
		bit = b.Value(ExtUI, t, bit)
	}
	return replace(b, op, bit)
}

// compareConvertedInt compares an integer itself with a constant, in place of the float it was converted to.
func compareConvertedInt(b *ir.Builder, op *ir.Op) bool {
	cast, digits := convertedInt(op.Operand(0))
	c, isConstant := scalar.Constant(op.Operand(1))
	if cast == nil || !isConstant || op.Type().IsShaped() {
		return false
	}
	f, x, signed := scalar.FormatOf(cast.Type()), cast.Operand(0), cast.Is(SIToFP)
	value := f.Float64(c)
	if f.IsNaN(c) || mayRoundAcross(f, digits, value) {
		return false
	}
	p, isRelation := FloatPredicateOf(op).relation()
	whole, status := f.ToS(c, width(x.Type()))
	if !signed {
		whole, status = f.ToU(c, width(x.Type()))
	}
	fraction, _ := f.Compare(c, f.Integral(c, TowardZero))
	if !isRelation || status != scalar.OK || !signed && value < 0 || fraction != 0 && p <= NE {
		return replace(b, op, ConstantBool(b, FloatPredicateOf(op).Holds(-cmp.Compare(value, 0), true)))
	}
	switch below := p == SLT || p == SLE; {
	case fraction > 0 && below:
		p = SLE
	case fraction > 0:
		p = SGT
	case fraction < 0 && below:
		p = SLT
	case fraction < 0:
		p = SGE
	}
	if !signed && p.IsSigned() {
		p += ULT - SLT
	}
	return replace(b, op, NewCmpI(b, p, x, NewConstant(b, whole.Attr(x.Type()))))
}

// mayRoundAcross reports whether converting an integer of so many digits may round it onto or past a value.
func mayRoundAcross(f scalar.Format, digits int, value float64) bool {
	if math.IsInf(value, 0) {
		return digits > f.Bias
	}
	_, valueDigits := math.Frexp(value)
	return digits > f.MantissaBits+1 && valueDigits > f.MantissaBits+1 && min(valueDigits, 1023) <= digits+1
}

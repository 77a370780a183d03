package convert

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/index"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// integerOp is a binary op that the arith and index dialects may share.
type integerOp struct {
	arith, index ir.OpName
	reads        extension
	apply        func(x, y num) num
}

func native(name ir.OpName) func(x, y num) num { return func(x, y num) num { return x.apply(name, y) } }

// hasExtended reports whether the target has a set of extended instructions.
func (t *target) hasExtended() bool { return t.openCL || t.AllowsCapability(spec.CapabilityShader) }

// bound is a minimum or a maximum: an extended instruction, or else a choice of x where it wins a comparison.
func bound(gl, cl, wins ir.OpName) func(x, y num) num {
	return func(x, y num) num {
		if x.e.Env.hasExtended() {
			return x.call(extended{gl, cl}, y)
		}
		return x.test(wins, y).pick(x, y)
	}
}

func integerOps() []integerOp {
	return []integerOp{
		{arith.AddI, index.Add, lowBits, num.iadd},
		{arith.SubI, index.Sub, lowBits, num.isub},
		{arith.MulI, index.Mul, lowBits, num.imul},
		{arith.DivSI, index.DivS, signed, native(spirv.SDiv)},
		{arith.DivUI, index.DivU, unsigned, native(spirv.UDiv)},
		{arith.RemSI, index.RemS, signed, num.signedRemainder},
		{arith.RemUI, index.RemU, unsigned, native(spirv.UMod)},
		{arith.CeilDivSI, index.CeilDivS, signed, num.ceilDivSigned},
		{arith.CeilDivUI, index.CeilDivU, unsigned, num.ceilDivUnsigned},
		{arith.FloorDivSI, index.FloorDivS, signed, num.floorDivSigned},
		{arith.MaxSI, index.MaxS, signed, bound(spirv.GLSMax, spirv.CLSMax, spirv.SGreaterThan)},
		{arith.MaxUI, index.MaxU, unsigned, bound(spirv.GLUMax, spirv.CLUMax, spirv.UGreaterThan)},
		{arith.MinSI, index.MinS, signed, bound(spirv.GLSMin, spirv.CLSMin, spirv.SLessThan)},
		{arith.MinUI, index.MinU, unsigned, bound(spirv.GLUMin, spirv.CLUMin, spirv.ULessThan)},
		{arith.ShLI, index.Shl, unsigned, num.shl},
		{arith.ShRUI, index.ShrU, unsigned, num.shr},
		{arith.ShRSI, index.ShrS, signed, native(spirv.ShiftRightArithmetic)},
		{arith.AndI, index.And, lowBits, num.bitAnd},
		{arith.OrI, index.Or, lowBits, num.bitOr},
		{arith.XOrI, index.XOr, lowBits, native(spirv.BitwiseXor)},
	}
}

func (row integerOp) formula() formula {
	logical := map[ir.OpName]ir.OpName{
		arith.AndI: spirv.LogicalAnd, arith.MulI: spirv.LogicalAnd, arith.OrI: spirv.LogicalOr,
		arith.XOrI: spirv.LogicalNotEqual, arith.AddI: spirv.LogicalNotEqual, arith.SubI: spirv.LogicalNotEqual,
	}[row.arith]
	return func(op *ir.Op, t *ir.Type, in [3]num) (result, _ num) {
		source := sourceElem(op, 0)
		if source == ir.I1 && logical != "" {
			return in[0].apply(logical, in[1]), num{}
		}
		result = row.apply(in[0].extend(row.reads, source), in[1].extend(row.reads, source))
		if result.e.Env.wrapDecorations && result.width() == source.Width() {
			markNoWrap(result.v.Op(), arith.OverflowOf(op))
		}
		return result.narrowTo(t), num{}
	}
}

func markNoWrap(op *ir.Op, flags arith.Overflow) {
	if flags&arith.NoSignedWrap != 0 {
		op.SetAttr("no_signed_wrap", ir.Unit)
	}
	if flags&arith.NoUnsignedWrap != 0 {
		op.SetAttr("no_unsigned_wrap", ir.Unit)
	}
}

// signedRemainder avoids SRem, which Vulkan leaves undefined for negative operands.
func (x num) signedRemainder(y num) num {
	if !x.e.Env.hasExtended() {
		return x.apply(spirv.SRem, y)
	}
	magnitude := x.call(signedAbs)
	rest := magnitude.apply(spirv.UMod, y.call(signedAbs))
	// The lowest number is its own absolute value, and so looks positive here.
	lowest := x.is(-1 << (x.width() - 1))
	positive := x.test(spirv.IEqual, magnitude)
	negated := rest.apply(spirv.SNegate)
	return lowest.pick(negated, positive.pick(rest, negated))
}

func (x num) ceilDivUnsigned(y num) num {
	zero, one := x.int(0), x.int(1)
	rounded := x.isub(one).apply(spirv.UDiv, y).iadd(one)
	return x.test(spirv.IEqual, zero).pick(zero, rounded)
}

func (x num) ceilDivSigned(y num) num  { return x.divideAway(y, spirv.SGreaterThanEqual, 1) }
func (x num) floorDivSigned(y num) num { return x.divideAway(y, spirv.SLessThan, -1) }

// divideAway adds a step to the truncated quotient if it is inexact and the operands' xor compares with 0 as given.
// Testing each sign on its own would meet a fault of Mesa 22, which takes an extended i32 for never negative.
func (x num) divideAway(y num, signs ir.OpName, step int64) num {
	quotient, zero := x.apply(spirv.SDiv, y), x.int(0)
	inexact := quotient.imul(y).test(spirv.INotEqual, x)
	moves := x.apply(spirv.BitwiseXor, y).test(signs, zero).and(inexact)
	return moves.pick(quotient.iadd(x.int(step)), quotient)
}

var integerComparisons = [...]ir.OpName{
	arith.EQ: spirv.IEqual, arith.NE: spirv.INotEqual,
	arith.SLT: spirv.SLessThan, arith.SLE: spirv.SLessThanEqual,
	arith.SGT: spirv.SGreaterThan, arith.SGE: spirv.SGreaterThanEqual,
	arith.ULT: spirv.ULessThan, arith.ULE: spirv.ULessThanEqual,
	arith.UGT: spirv.UGreaterThan, arith.UGE: spirv.UGreaterThanEqual,
}

func compareIntegers(predicateOf func(*ir.Op) arith.IntPredicate) formula {
	return func(op *ir.Op, _ *ir.Type, in [3]num) (result, _ num) {
		return in[0].compare(predicateOf(op), in[1], sourceElem(op, 0)), num{}
	}
}

func (x num) compare(predicate arith.IntPredicate, y num, source *ir.Type) num {
	switch {
	case source == ir.I1 && predicate == arith.EQ:
		return x.test(spirv.LogicalEqual, y)
	case source == ir.I1 && predicate == arith.NE:
		return x.test(spirv.LogicalNotEqual, y)
	}
	how := unsigned
	if predicate.IsSigned() {
		how = signed
	}
	return x.extend(how, source).test(integerComparisons[predicate], y.extend(how, source))
}

// twoWords applies an op that gives a struct of two values of x's type.
func (x num) twoWords(name ir.OpName, y num) (low, high num) {
	both := x.e.num(x.e.Value(name, spirv.StructType(x.typ(), x.typ()), x.v, y.v))
	return both.extract(0), both.extract(1)
}

func addWithCarry(op *ir.Op, t *ir.Type, in [3]num) (sum, carry num) {
	source := sourceElem(op, 0)
	x, y := in[0].extend(unsigned, source), in[1].extend(unsigned, source)
	if x.width() > source.Width() {
		sum = x.iadd(y)
		carry = sum.shr(sum.int(int64(source.Width())))
	} else {
		sum, carry = x.twoWords(spirv.IAddCarry, y)
	}
	return sum.narrowTo(t), carry.is(1)
}

func multiplyWide(how extension, name ir.OpName) formula {
	return func(op *ir.Op, t *ir.Type, in [3]num) (low, high num) {
		source := sourceElem(op, 0)
		low, high = in[0].extend(how, source).twoWords(name, in[1].extend(how, source))
		if spare := int64(low.width() - source.Width()); spare > 0 {
			high = high.shl(low.int(spare)).bitOr(low.shr(low.int(int64(source.Width()))))
		}
		return low.narrowTo(t), high.narrowTo(t)
	}
}

// castInteger serves every cast between integer and index types.
func castInteger(how extension) formula {
	return func(op *ir.Op, t *ir.Type, in [3]num) (result, _ num) {
		x, from, to := in[0], sourceElem(op, 0), op.Type().ElemOrSelf()
		switch {
		case to == ir.I1:
			bit := x.lowestBit()
			return bit.pick(bit.int(1), bit.int(0)), num{}
		case from == ir.I1:
			return x.fromBool(how, t), num{}
		case to.Width() > from.Width():
			return x.extend(how, from).resize(how.convertOp(), t), num{}
		}
		return x.resize(how.convertOp(), t).extend(unsigned, to), num{}
	}
}

func choose(_ *ir.Op, t *ir.Type, in [3]num) (result, _ num) {
	condition := in[0]
	if t.IsVector() && !condition.typ().IsVector() && condition.e.Env.Version < spec.V1_4 {
		condition = condition.splat(t.WithElem(ir.I1))
	}
	return condition.pick(in[1], in[2]), num{}
}

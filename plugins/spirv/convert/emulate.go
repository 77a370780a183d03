package convert

import (
	"math"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// An integer that the target lacks is held in a wider one whose high bits mean nothing, so an op that
// reads those bits extends its operands first. A float that it lacks is held in an f32 that is rounded
// to the source type after each op.

// extension says how an op reads an integer operand.
type extension uint8

const (
	lowBits extension = iota
	signed
	unsigned
)

func (how extension) convertOp() ir.OpName {
	if how == unsigned {
		return spirv.UConvert
	}
	return spirv.SConvert
}

// extend gives meaning to all bits of x, whose source element type is given. An i1 becomes an i32.
func (x num) extend(how extension, source *ir.Type) num {
	if source == ir.I1 {
		return x.fromBool(how, x.like(ir.I32))
	}
	spare := x.width() - source.Width()
	switch {
	case spare <= 0 || how == lowBits:
		return x
	case how == unsigned:
		return x.bitAnd(x.int(1<<source.Width() - 1))
	}
	shift := x.int(int64(spare))
	return x.shl(shift).apply(spirv.ShiftRightArithmetic, shift)
}

// fromBool converts an i1 to an integer or a float.
func (x num) fromBool(how extension, t *ir.Type) num {
	number := x.e.integer
	if t.ElemOrSelf().IsFloat() {
		number = func(t *ir.Type, n int64) num { return x.e.float(t, float64(n)) }
	}
	if how == signed {
		return x.pick(number(t, -1), number(t, 0))
	}
	zero := number(t, 0)
	return x.pick(number(t, 1), zero)
}

func (x num) lowestBit() num {
	one := x.int(1)
	return x.bitAnd(one).test(spirv.IEqual, one)
}

// narrowTo converts the result of integer arithmetic to the converted type t.
func (x num) narrowTo(t *ir.Type) num {
	if t.ElemOrSelf() == ir.I1 && x.typ() != t {
		return x.lowestBit()
	}
	return x.resize(spirv.SConvert, t)
}

// roundTo rounds x to the precision and range of its source element type, ties to even.
func (x num) roundTo(source *ir.Type) num {
	if x.width() <= source.Width() {
		return x
	}
	format, words := source.FloatFormat(), x.like(ir.I32)
	bits, dropped := x.to(spirv.Bitcast, words), int64(23-format.MantissaBits)
	word := func(f float64) num { return bits.int(int64(math.Float32bits(float32(f)))) }
	magnitude := bits.bitAnd(bits.int(math.MaxInt32))
	odd := magnitude.shr(bits.int(dropped)).bitAnd(bits.int(1))
	rounded := magnitude.iadd(odd).iadd(bits.int(1<<(dropped-1) - 1)).bitAnd(bits.int(-1 << dropped))
	if format.ExponentBits < 8 {
		// Adding a number whose last bit is worth one subnormal unit rounds to such units.
		unit := math.Ldexp(1, 1-format.Bias-format.MantissaBits)
		units := magnitude.to(spirv.Bitcast, x.typ()).plus(unit*(1<<23)).to(spirv.Bitcast, words).isub(word(unit * (1 << 23)))
		subnormal := units.to(spirv.ConvertUToF, x.typ()).times(unit).to(spirv.Bitcast, words)
		rounded = magnitude.test(spirv.ULessThan, word(math.Ldexp(1, 1-format.Bias))).pick(subnormal, rounded)
		rounded = rounded.test(spirv.ULessThan, word(math.Ldexp(1, format.Bias+1))).pick(rounded, word(math.Inf(1)))
	}
	result := rounded.bitOr(bits.bitAnd(bits.int(math.MinInt32))).to(spirv.Bitcast, x.typ())
	return x.isNaN().pick(x, result)
}

// roundToOdd clears the low bits of an integer, and sets the next if any was set. Rounding that to at least two bits fewer
// gives what rounding x would.
func (x num) roundToOdd(bits int) num {
	low := int64(1)<<bits - 1
	return x.bitOr(x.bitAnd(x.int(low)).iadd(x.int(low))).bitAnd(x.int(^low))
}

// fitToSingle leaves an integer of a given width 10 to 24 significant bits, so that its conversion to f32 does not round.
func (x num) fitToSingle(conversion ir.OpName, width int) num {
	for bits := 24; bits < width; bits += 14 {
		x = x.to(conversion, x.like(ir.F32)).abs().below(math.Ldexp(1, bits)).pick(x, x.roundToOdd(bits-10))
	}
	return x
}

// fitDoubleToSingle does the like for a scalar f64.
func (x num) fitDoubleToSingle() num {
	words := x.to(spirv.Bitcast, ir.Vector(ir.I32, 2))
	return words.insert(words.extract(0).roundToOdd(29), 0).to(spirv.Bitcast, x.typ())
}

// floatToWord returns the bits of a scalar 16-bit float, native or emulated, in the low half of an i32.
func (x num) floatToWord(source *ir.Type) num {
	pair := ir.Vector(x.typ(), 2)
	switch {
	case x.typ() == source:
		return x.splat(pair).to(spirv.Bitcast, ir.I32)
	case source == ir.F16:
		return x.splat(pair).to(spirv.GLPackHalf2x16, ir.I32)
	}
	bits := x.to(spirv.Bitcast, ir.I32)
	return bits.shr(bits.int(16))
}

// wordToFloat is the reverse of floatToWord, giving the converted scalar type t.
func (x num) wordToFloat(source, t *ir.Type) num {
	pair := ir.Vector(t, 2)
	switch {
	case t == source:
		return x.to(spirv.Bitcast, pair).extract(0)
	case source == ir.F16:
		return x.to(spirv.GLUnpackHalf2x16, pair).extract(0)
	}
	return x.shl(x.int(16)).to(spirv.Bitcast, t)
}

// signWord returns an integer with the sign bit of the float x as its own.
// For an f64 where there is no i64 that is its upper half.
func (x num) signWord() num {
	switch integer := ir.Integer(x.width()); {
	case x.e.Types.Convert(integer) == integer:
		return x.to(spirv.Bitcast, x.like(integer))
	case x.width() < 32:
		return x.to(spirv.FConvert, x.like(ir.F32)).signWord()
	}
	return x.eachLane(x.like(ir.I32), func(lane num) num {
		return lane.to(spirv.Bitcast, ir.Vector(ir.I32, 2)).extract(1)
	})
}

// hasSignBit is x < 0, but also true of -0.
func (x num) hasSignBit() num {
	word := x.signWord()
	return word.test(spirv.SLessThan, word.int(0))
}

func (x num) copySign(from num) num {
	integer := ir.Integer(x.width())
	if x.e.Types.Convert(integer) != integer {
		magnitude := x.abs()
		return from.hasSignBit().pick(magnitude.neg(), magnitude)
	}
	t, top := x.like(integer), int64(-1)<<(x.width()-1)
	signMask, restMask := x.e.integer(integer, top), x.e.integer(integer, ^top)
	signMask, restMask = signMask.splat(t), restMask.splat(t)
	rest, sign := x.to(spirv.Bitcast, t), from.to(spirv.Bitcast, t)
	return rest.bitAnd(restMask).bitOr(sign.bitAnd(signMask)).to(spirv.Bitcast, x.typ())
}

package convert

import (
	"errors"
	"math"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	mathops "github.com/outpass-dev/outpass/plugins/core/math"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// function is a math op of one float.
type function struct {
	name ir.OpName
	// builtIn is the instruction that approximates it. Vulkan's take at most 32 bits.
	builtIn extended
	// coarse says that Vulkan allows its instruction so large an error that a kernel uses software instead,
	// unless the op has the flag afn.
	coarse   bool
	software func(num) num
}

func functions() []function {
	return []function{
		{mathops.Exp, extended{spirv.GLExp, spirv.CLExp}, false, num.exp},
		{mathops.Exp2, extended{gl: spirv.GLExp2}, false, num.exp2},
		{mathops.ExpM1, extended{}, false, num.expm1},
		{mathops.Log, extended{spirv.GLLog, spirv.CLLog}, false, num.log},
		{mathops.Log2, extended{}, false, num.log2},
		{mathops.Log10, extended{}, false, func(x num) num { return x.scaledLog(math.Log10E) }},
		{mathops.Log1p, extended{}, false, num.log1p},
		{mathops.Cbrt, extended{}, false, num.cbrt},
		{mathops.Sin, extended{spirv.GLSin, spirv.CLSin}, true, num.sin},
		{mathops.Cos, extended{spirv.GLCos, spirv.CLCos}, true, num.cos},
		{mathops.Tan, extended{spirv.GLTan, spirv.CLTan}, true, num.tan},
		{mathops.Asin, extended{spirv.GLAsin, spirv.CLAsin}, true, num.asin},
		{mathops.Acos, extended{spirv.GLAcos, spirv.CLAcos}, true, num.acos},
		{mathops.Atan, extended{spirv.GLAtan, spirv.CLAtan}, true, num.atan},
		{mathops.Sinh, extended{spirv.GLSinh, spirv.CLSinh}, true, num.sinh},
		{mathops.Cosh, extended{spirv.GLCosh, spirv.CLCosh}, true, num.cosh},
		{mathops.Tanh, extended{spirv.GLTanh, spirv.CLTanh}, true, num.tanh},
		{mathops.Asinh, extended{spirv.GLAsinh, spirv.CLAsinh}, true, num.asinh},
		{mathops.Acosh, extended{spirv.GLAcosh, spirv.CLAcosh}, true, num.acosh},
		{mathops.Atanh, extended{spirv.GLAtanh, spirv.CLAtanh}, true, num.atanh},
		{mathops.Erf, extended{cl: spirv.CLErf}, false, num.erf},
		{mathops.Erfc, extended{}, false, num.erfc},
	}
}

func (f function) pattern() pattern {
	return floatOp(func(op *ir.Op, in [3]num) num {
		x, env := in[0], in[0].e.Env
		goodEnough := !f.coarse || !env.whole || arith.FastMathOf(op)&arith.ApproxFunc != 0
		if env.openCL && f.builtIn.cl != "" || !env.openCL && f.builtIn.gl != "" && x.width() == 32 && goodEnough {
			return x.call(f.builtIn).roundTo(sourceElem(op, 0))
		}
		return f.software(x.widened()).narrowed(op, x.typ())
	})
}

// widened and narrowed go around a formula that needs the range of at least an f32.
func (x num) widened() num {
	if x.width() >= 32 {
		return x
	}
	return x.resize(spirv.FConvert, x.like(ir.F32))
}

func (x num) narrowed(op *ir.Op, t *ir.Type) num {
	return x.resize(spirv.FConvert, t).roundTo(sourceElem(op, 0))
}

func widenedBinary(cl ir.OpName, software func(x, y num) num) pattern {
	return floatOp(func(op *ir.Op, in [3]num) num {
		if in[0].e.Env.openCL {
			return in[0].apply(cl, in[1]).roundTo(sourceElem(op, 0))
		}
		return software(in[0].widened(), in[1].widened()).narrowed(op, in[0].typ())
	})
}

func mathPatterns() patterns {
	exact := func(f extended) pattern { return exactUnary(func(x num) num { return x.call(f) }) }
	rounded := func(f extended) pattern {
		return floatOp(func(op *ir.Op, in [3]num) num {
			return in[0].call(f, in[1:op.NumOperands()]...).roundTo(sourceElem(op, 0))
		})
	}
	p := patterns{
		mathops.AbsF:      exact(fAbs),
		mathops.Floor:     exact(fFloor),
		mathops.Ceil:      exact(extended{spirv.GLCeil, spirv.CLCeil}),
		mathops.RoundEven: exact(fRint),
		mathops.Round:     exactUnary(num.roundHalfAway),
		mathops.Trunc:     exactUnary(func(x num) num { return x.abs().floor().copySign(x) }),
		mathops.CopySign:  exactBinary(num.copySign),
		mathops.ClampF:    floatOp(clamp),
		mathops.Sqrt:      rounded(fSqrt),
		mathops.Rsqrt:     rounded(extended{spirv.GLInverseSqrt, spirv.CLRsqrt}),
		mathops.Fma:       rounded(fFma),
		mathops.IsNaN:     exactUnary(num.isNaN),
		mathops.IsInf:     exactUnary(num.isInf),
		mathops.IsFinite:  exactUnary(num.isFinite),
		mathops.IsNormal:  floatOp(isNormal),
		mathops.PowF:      widenedBinary(spirv.CLPow, num.pow),
		mathops.Atan2:     widenedBinary(spirv.CLAtan2, num.atan2),
		mathops.FPowI:     floatOp(floatToIntegerPower),
		mathops.Sincos:    convertSincos,
		mathops.AbsI:      bitOp(signed, func(x num, _ int) num { return x.call(signedAbs) }),
		mathops.CtPop:     bitOp(unsigned, func(x num, _ int) num { return x.countOnes() }),
		mathops.Cttz:      bitOp(lowBits, num.countTrailingZeros),
		mathops.Ctlz:      bitOp(unsigned, num.countLeadingZeros),
		mathops.IPowI:     elementwise(integerPower),
	}
	for _, f := range functions() {
		p[f.name] = f.pattern()
	}
	return p
}

func convertSincos(e emitter, op *ir.Op) error {
	part := func(name ir.OpName) *ir.Value {
		return e.Create(name, ir.State{Operands: op.Operands(), Results: []*ir.Type{op.Type()}, Attrs: op.Attrs()}).Result(0)
	}
	return e.finish(op, part(mathops.Sin), part(mathops.Cos))
}

func (x num) roundHalfAway() num {
	if x.e.Env.openCL {
		return x.apply(spirv.CLRound)
	}
	zero, one, half := x.float(0), x.float(1), x.float(0.5)
	magnitude := x.abs()
	whole := magnitude.floor()
	return whole.add(magnitude.sub(whole).test(spirv.FOrdGreaterThanEqual, half).pick(one, zero)).copySign(x)
}

func clamp(_ *ir.Op, in [3]num) num {
	x, low, high := in[0], in[1], in[2]
	return x.less(low).pick(low, high.less(x).pick(high, x))
}

func (x num) isFinite() num {
	if x.e.Env.openCL {
		return x.to(spirv.IsFinite, x.like(ir.I1))
	}
	return x.abs().less(x.inf()) // the instruction is for OpenCL alone
}

func isNormal(op *ir.Op, in [3]num) num {
	magnitude, smallest := in[0].abs(), math.Ldexp(1, 1-sourceElem(op, 0).FloatFormat().Bias)
	return magnitude.test(spirv.FOrdGreaterThanEqual, magnitude.float(smallest)).and(magnitude.less(magnitude.inf()))
}

// bitOp makes the pattern of a math op of one integer, whose formula is given the source's width.
func bitOp(reads extension, f func(x num, width int) num) pattern {
	return elementwise(func(op *ir.Op, t *ir.Type, in [3]num) (result, _ num) {
		source := sourceElem(op, 0)
		x := in[0].extend(reads, source)
		return f(x, min(source.Width(), x.width())).narrowTo(t), num{}
	})
}

// countOnes works on words, the only width that Vulkan counts.
func (x num) countOnes() num {
	count := func(part num) num { return part.resize(spirv.UConvert, x.like(ir.I32)).apply(spirv.BitCount) }
	total := count(x)
	if x.width() > 32 {
		total = total.iadd(count(x.shr(x.int(32))))
	}
	return total.resize(spirv.UConvert, x.typ())
}

func (x num) countTrailingZeros(width int) num {
	below := x.apply(spirv.Not).bitAnd(x.isub(x.int(1)))
	return below.bitAnd(x.int(1<<width - 1)).countOnes()
}

func (x num) countLeadingZeros(width int) num {
	if width == 32 && x.width() == 32 && !x.e.Env.openCL {
		one, top, all := x.int(1), x.int(31), x.int(32)
		found, small := top.isub(x.apply(spirv.GLFindUMsb)), all.isub(x)
		return x.test(spirv.ULessThanEqual, one).pick(small, found)
	}
	if !x.e.Env.whole {
		x.e.refuse(errors.New("only i32 is converted outside a GPU module"))
	}
	if width < 32 && !x.e.Env.openCL {
		word := x.resize(spirv.UConvert, x.like(ir.I32))
		return word.int(int64(width - 1)).isub(word.apply(spirv.GLFindUMsb))
	}
	for shift := 1; shift < width; shift *= 2 {
		x = x.bitOr(x.shr(x.int(int64(shift))))
	}
	return x.int(int64(width)).isub(x.countOnes())
}

// power raises x to the low bits of an unsigned exponent by squaring.
func (x num) power(one, exponent num, bits int, multiply func(x, y num) num) num {
	result := one
	for i := range bits {
		if i > 0 {
			x = multiply(x, x)
		}
		result = exponent.shr(exponent.int(int64(i))).lowestBit().pick(multiply(result, x), result)
	}
	return result
}

func integerPower(op *ir.Op, t *ir.Type, in [3]num) (result, _ num) {
	source := sourceElem(op, 0)
	x, n := in[0].extend(signed, source), in[1].extend(signed, source)
	result = x.power(x.int(1), n, min(source.Width(), n.width()), num.imul)
	vanishes := n.test(spirv.SLessThan, n.int(0)).and(x.is(1).or(x.is(-1)).not())
	return vanishes.pick(x.int(0), result).narrowTo(t), num{}
}

func floatToIntegerPower(op *ir.Op, in [3]num) num {
	x, source := in[0].widened(), sourceElem(op, 1)
	n := in[1].extend(signed, source)
	result := x.power(x.float(1), n.call(signedAbs), min(source.Width(), n.width()), num.mul)
	return n.test(spirv.SLessThan, n.int(0)).pick(result.inverse(), result).narrowed(op, in[0].typ())
}

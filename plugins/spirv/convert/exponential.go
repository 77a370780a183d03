package convert

import (
	"math"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Exponentials, logarithms and what follows from them, for f32 and f64.

// frexp splits a finite x > 0 into a fraction in [0.5, 1) and an integer exponent.
func (x num) frexp() (fraction, exponent num) {
	// Some drivers take a subnormal number's exponent field at face value.
	tiny, integer := x.below(1e-30), x.like(ir.I32)
	both := tiny.pick(x.times(1<<64), x).to(spirv.GLFrexpStruct, spirv.StructType(x.typ(), integer))
	exponent = both.extract(1)
	return both.extract(0), tiny.pick(exponent.isub(exponent.int(64)), exponent)
}

// ldexp returns x * 2^n, in two steps so that n may lie outside the range of exponents.
func (x num) ldexp(n num) num {
	half := n.apply(spirv.ShiftRightArithmetic, n.int(1))
	return x.mul(x.float(1).apply(spirv.GLLdexp, half)).mul(x.float(1).apply(spirv.GLLdexp, n.isub(half)))
}

// within clamps x to [-limit, limit], and keeps NaN.
func (x num) within(limit float64) num {
	return x.above(limit).pick(x.float(limit), x.below(-limit).pick(x.float(-limit), x))
}

// smallExpm1 is e^x - 1 for |x| up to 0.5.
func (x num) smallExpm1() num {
	return x.polynomial(x.terms(8, 15), func(i int) float64 { return 1 / factorial(i+1) }).mul(x)
}

func (x num) scaledByTwoTo(k num) num { return x.ldexp(k.to(spirv.ConvertFToS, x.like(ir.I32))) }

func (x num) exp() num {
	if x.width() == 32 || x.e.Env.openCL {
		return x.call(extended{spirv.GLExp, spirv.CLExp})
	}
	x = x.within(750)
	k := x.times(math.Log2E).call(fRint)
	return x.minusMultiple(k, ln2Digits, 2).smallExpm1().plus(1).scaledByTwoTo(k)
}

func (x num) exp2() num {
	switch {
	case x.e.Env.openCL:
		return x.float(2).apply(spirv.CLPow, x)
	case x.width() == 32:
		return x.apply(spirv.GLExp2)
	}
	x = x.within(1080)
	k := x.call(fRint)
	return x.sub(k).times(math.Ln2).smallExpm1().plus(1).scaledByTwoTo(k)
}

func (x num) expm1() num {
	large := x.exp().sub(x.float(1))
	return x.abs().below(0.5).pick(x.smallExpm1(), large)
}

// smallAtanh is atanh(x) for |x| up to 1/3.
func (x num) smallAtanh() num {
	return x.mul(x).polynomial(x.terms(7, 17), func(i int) float64 { return 1 / float64(2*i+1) }).mul(x)
}

// logParts returns a whole k and a small rest with log(x) = k*log(2) + rest.
func (x num) logParts() (k, rest num) {
	fraction, exponent := x.frexp()
	k = exponent.to(spirv.ConvertSToF, x.typ())
	low := fraction.below(math.Sqrt2 / 2)
	fraction, k = low.pick(fraction.times(2), fraction), low.pick(k.plus(-1), k)
	rest = fraction.plus(-1).div(fraction.plus(1)).smallAtanh().times(2)
	special := x.equals(0).pick(x.float(math.Inf(-1)), x.above(0).pick(x, x.nan()))
	ordinary := x.above(0).and(x.less(x.inf()))
	return ordinary.pick(k, special), ordinary.pick(rest, special)
}

func (x num) log() num {
	if x.width() == 32 || x.e.Env.openCL {
		return x.call(extended{spirv.GLLog, spirv.CLLog})
	}
	k, rest := x.logParts()
	return k.fma(x.float(math.Ln2), rest)
}

func (x num) scaledLog(scale float64) num {
	factor := x.float(scale)
	return x.log().mul(factor)
}

func (x num) log2() num {
	switch {
	case !x.e.Env.whole || x.e.Env.openCL:
		return x.scaledLog(math.Log2E)
	case x.width() == 32:
		return x.apply(spirv.GLLog2)
	}
	k, rest := x.logParts()
	return rest.fma(x.float(math.Log2E), k)
}

func (x num) log1p() num {
	large := x.float(1).add(x).log()
	return x.above(-0.5).and(x.below(1)).pick(x.div(x.plus(2)).smallAtanh().times(2), large)
}

func (x num) cbrt() num {
	magnitude := x.abs()
	guess := magnitude.log2().times(1.0 / 3).exp2()
	root := magnitude.div(guess.mul(guess)).sub(guess).times(1.0 / 3).add(guess) // one Newton step
	return magnitude.above(0).and(magnitude.less(x.inf())).pick(root.copySign(x), x)
}

// exactPowerBits bounds the whole exponents that are computed by multiplication, so that 2^3 is exactly 8.
const exactPowerBits = 5

func (x num) pow(y num) num {
	base, zero := x.abs(), x.float(0)
	result := base.log2().mul(y).exp2()
	whole := y.floor().test(spirv.FOrdEqual, y)
	small := whole.and(y.abs().below(1 << exactPowerBits))
	count := small.pick(y.abs(), zero).to(spirv.ConvertFToS, x.like(ir.I32))
	product := base.power(x.float(1), count, exactPowerBits, num.mul)
	result = small.and(product.less(x.inf())).pick(y.below(0).pick(product.inverse(), product), result)

	result = base.equals(0).pick(y.below(0).pick(x.inf(), zero), result)
	result = base.isInf().pick(y.below(0).pick(zero, x.inf()), result)
	result = base.equals(1).pick(base, result)
	odd := whole.and(y.times(0.5).floor().times(2).test(spirv.FOrdNotEqual, y))
	result = odd.and(x.hasSignBit()).pick(result.neg(), result)
	undefined := x.below(0).and(base.less(x.inf())).and(whole.not()).or(x.isNaN()).or(y.isNaN())
	return y.equals(0).or(x.equals(1)).pick(x.float(1), undefined.pick(x.nan(), result))
}

// halfExp is e^x / 2, which is finite a little beyond where e^x is.
func (x num) halfExp() num {
	root := x.times(0.5).exp()
	return root.times(0.5).mul(root)
}

func (x num) sinh() num {
	magnitude := x.abs()
	grown := magnitude.expm1()
	near := grown.div(grown.plus(1)).add(grown).times(0.5)
	return magnitude.below(20).pick(near, magnitude.halfExp()).copySign(x)
}

func (x num) cosh() num {
	half := x.abs().halfExp()
	return half.add(x.float(0.25).div(half))
}

func (x num) tanh() num {
	grown := x.abs().within(20).times(2).expm1()
	return grown.div(grown.plus(2)).copySign(x)
}

// huge is where x*x + 1 is x*x in every format.
const huge = 1 << 28

func (x num) asinh() num {
	magnitude, square := x.abs(), x.mul(x)
	near := magnitude.add(square.div(square.plus(1).sqrt().plus(1))).log1p()
	return magnitude.below(huge).pick(near, magnitude.log().plus(math.Ln2)).copySign(x)
}

func (x num) acosh() num {
	excess := x.plus(-1)
	near := excess.add(excess.mul(excess.plus(2)).sqrt()).log1p()
	return x.below(1).pick(x.nan(), x.below(huge).pick(near, x.log().plus(math.Ln2)))
}

func (x num) atanh() num {
	magnitude := x.abs()
	result := magnitude.times(2).div(x.float(1).sub(magnitude)).log1p().times(0.5).copySign(x)
	return magnitude.above(1).pick(x.nan(), result)
}

// smallErf is erf(x) for |x| up to 1.
func (x num) smallErf() num {
	return x.mul(x).polynomial(x.terms(10, 18), func(i int) float64 {
		return 2 / math.SqrtPi * alternating(i) / factorial(i) / float64(2*i+1)
	}).mul(x)
}

// largeErfc is erfc(x) for x from 0.5, as e^(-x*x) / x times a polynomial in 1 / (x + 2).
func (x num) largeErfc() num {
	const low, high, fitted = 0.5, 28, 26 // erfc is 0 beyond high, and subnormal soon after fitted
	const near, far = 1 / (low + 2.0), 1 / (fitted + 2.0)
	const middle, radius = (near + far) / 2, (near - far) / 2
	coefficients := interpolate(func(t float64) float64 {
		at := 1/(middle+float64(radius*t)) - 2
		square := float64(at * at)
		return math.Erfc(at) * math.Exp(square) * (1 + math.FMA(at, at, -square)) * at
	}, x.terms(10, 24))
	x = x.within(high)
	t := x.plus(2).inverse().plus(-middle).times(1 / radius)
	head := x.times(64).floor().times(1.0 / 64) // has an exact square
	gauss := head.mul(head).neg().exp().mul(head.sub(x).mul(head.add(x)).exp())
	return t.polynomial(len(coefficients), func(i int) float64 { return coefficients[i] }).div(x).mul(gauss)
}

func (x num) erf() num {
	return x.abs().below(1).pick(x.smallErf(), x.float(1).sub(x.abs().largeErfc()).copySign(x))
}

func (x num) erfc() num {
	tail := x.abs().largeErfc()
	return x.abs().below(0.5).pick(x.float(1).sub(x.smallErf()), x.below(0).pick(x.float(2).sub(tail), tail))
}

// remainder is C's fmod. Vulkan's FRem divides, and so loses the digits that matter when x is much the larger.
func (x num) remainder(y num) num {
	if x.e.Env.openCL || !x.e.Env.whole {
		return x.apply(spirv.FRem, y)
	}
	return x.e.pack(x.typ(), func(i int) num {
		dividend, divisor := x.lane(i).widened(), y.lane(i).widened().abs()
		defined := dividend.abs().less(dividend.inf()).and(divisor.above(0))
		rest := x.e.repeat(defined.pick(dividend.abs(), dividend.nan()), func(rest num) (next, again num) {
			return rest.withoutLargestMultiple(divisor)
		})
		return rest.copySign(dividend).resize(spirv.FConvert, x.typ().ElemOrSelf())
	})
}

// withoutLargestMultiple subtracts, exactly, the largest y * 2^n that fits, and reports whether one did.
func (x num) withoutLargestMultiple(y num) (rest, fitted num) {
	fitted = x.test(spirv.FOrdGreaterThanEqual, y)
	xFraction, exponent := x.frexp()
	yFraction, _ := y.frexp()
	multiple := yFraction.ldexp(exponent.isub(xFraction.less(yFraction).fromBool(unsigned, exponent.typ())))
	// The bound never bites, but makes the loop end whatever a driver does to subnormal numbers.
	return fitted.pick(x.sub(multiple).call(fMin, x.times(0.5)), x), fitted
}

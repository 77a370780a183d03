package convert

import (
	"math"

	"github.com/outpass-dev/outpass/plugins/spirv"
)

// sinCos reduces x by multiples of π/2. That is exact up to about 1e5 for f32 and 1e9 for f64;
// beyond, the error is like that of rounding x itself.
func (x num) sinCos() (sin, cos num) {
	k := x.times(2 / math.Pi).call(fRint)
	rest := x.minusMultiple(k, halfPiDigits, 4).within(1)
	square, n := rest.mul(rest), x.terms(6, 10)
	sin = square.polynomial(n, func(i int) float64 { return alternating(i) / factorial(2*i+1) }).mul(rest)
	cos = square.polynomial(n, func(i int) float64 { return alternating(i) / factorial(2*i) })

	quadrant := k.sub(k.times(0.25).floor().times(4))
	odd := quadrant.equals(1).or(quadrant.equals(3))
	sin, cos = odd.pick(cos, sin), odd.pick(sin.neg(), cos)
	opposite := quadrant.above(1.5)
	return x.equals(0).pick(x, opposite.pick(sin.neg(), sin)), opposite.pick(cos.neg(), cos)
}

func (x num) sin() num {
	sin, _ := x.sinCos()
	return sin
}

func (x num) cos() num {
	_, cos := x.sinCos()
	return cos
}

func (x num) tan() num {
	sin, cos := x.sinCos()
	return sin.div(cos)
}

// atan2 is the angle of the point (across, x).
func (x num) atan2(across num) num {
	rise, run := x.abs(), across.abs()
	steep := run.less(rise)
	slope := steep.pick(run, rise).div(steep.pick(rise, run))
	// Two zeros or two infinities have no quotient.
	slope = rise.test(spirv.FOrdEqual, run).pick(rise.above(0).fromBool(unsigned, x.typ()), slope)

	turned := slope.above(math.Sqrt2 - 1)
	slope = turned.pick(slope.plus(-1).div(slope.plus(1)), slope)
	angle := slope.mul(slope).polynomial(x.terms(9, 21), func(i int) float64 {
		return alternating(i) / float64(2*i+1)
	}).mul(slope)
	angle = turned.pick(angle.plus(math.Pi/4), angle)
	angle = steep.pick(x.float(math.Pi/2).sub(angle), angle)
	return across.hasSignBit().pick(x.float(math.Pi).sub(angle), angle).copySign(x)
}

func (x num) atan() num { return x.atan2(x.float(1)) }

// otherLeg is the square root of 1 - x*x.
func (x num) otherLeg() num {
	return x.abs().above(1).pick(x.nan(), x.float(1).sub(x).mul(x.plus(1)).sqrt())
}

func (x num) asin() num { return x.atan2(x.otherLeg()) }
func (x num) acos() num { return x.otherLeg().atan2(x) }

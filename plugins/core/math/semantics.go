package math

import (
	gomath "math"
	"math/bits"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// viaFloat64 binds a function that is computed in float64, and so is unsupported for wider formats.
func viaFloat64(op *ir.Op, compute func(f scalar.Format, x, y scalar.Int) (first, second float64)) scalar.Func {
	f, status := scalar.FormatOf(op.Type()), scalar.OK
	if f.IsWide() {
		status = scalar.Unsupported
	}
	return arith.CheckFastMath(op, func(x, y, _ scalar.Int) (scalar.Int, scalar.Int, scalar.Status) {
		first, second := compute(f, x, y)
		return f.FromFloat64(first), f.FromFloat64(second), status
	})
}

func inFloat64(compute func(x, y float64) float64) scalar.Semantics {
	return func(op *ir.Op) scalar.Func {
		return viaFloat64(op, func(f scalar.Format, x, y scalar.Int) (float64, float64) {
			return compute(f.Float64(x), f.Float64(y)), 0
		})
	}
}

func sincos(op *ir.Op) scalar.Func {
	return viaFloat64(op, func(f scalar.Format, x, _ scalar.Int) (float64, float64) { return gomath.Sincos(f.Float64(x)) })
}

func floatToIntPower(op *ir.Op) scalar.Func {
	double := scalar.FormatOf(ir.F64)
	return viaFloat64(op, func(f scalar.Format, x, n scalar.Int) (float64, float64) {
		power := pow(gomath.Abs(f.Float64(x)), double.Float64(double.FromS(n)))
		if f.Signbit(x) && n.Bit(0) {
			power = -power
		}
		return power, 0
	})
}

func ternary(compute func(f scalar.Format, x, y, z scalar.Int) scalar.Int) scalar.Semantics {
	return func(op *ir.Op) scalar.Func {
		f := scalar.FormatOf(op.Type())
		return arith.CheckFastMath(op, func(x, y, z scalar.Int) (scalar.Int, scalar.Int, scalar.Status) {
			return compute(f, x, y, z), scalar.Int{}, scalar.OK
		})
	}
}

func clamp(f scalar.Format, x, low, high scalar.Int) scalar.Int {
	return f.Maximum(f.Minimum(x, high), low)
}

// The rest mends the places where Go's functions are further from the truth than a C library's.

// otherLeg returns the square root of 1 - x*x, without cancellation.
func otherLeg(x float64) float64 { return gomath.Sqrt((1 - x) * (1 + x)) }

func log(x float64) float64 {
	if x > 0 && x < 0x1p-1022 { // the assembly version misreads subnormal numbers
		return gomath.Log(x*0x1p64) - 64*gomath.Ln2
	}
	return gomath.Log(x)
}

// logarithm returns a function that is exact on the powers of its base.
func logarithm(base, logOfBase float64) func(float64) float64 {
	return func(x float64) float64 {
		result := log(x) / logOfBase
		if whole := gomath.Round(result); gomath.Abs(whole-result) < 1e-9 && pow(base, whole) == x {
			return whole
		}
		return result
	}
}

// pow squares and multiplies in twice the precision, where Go's error would grow with the exponent.
func pow(x, y float64) float64 {
	rough := gomath.Pow(x, y)
	whole, fraction := gomath.Modf(gomath.Abs(y))
	if size := gomath.Abs(rough); whole < 2 || whole >= 1<<63 || !(size > 1e-280 && size < 1e280) {
		return rough
	}
	high, low := 1.0, 0.0
	times := func(otherHigh, otherLow float64) {
		product := float64(high * otherHigh)
		rest := gomath.FMA(high, otherHigh, -product) + (high*otherLow + low*otherHigh)
		high = product + rest
		low = rest - (high - product)
	}
	for n, i := uint64(whole), bits.Len64(uint64(whole))-1; i >= 0; i-- {
		if times(high, low); n>>i&1 != 0 {
			times(x, 0)
		}
	}
	times(gomath.Pow(x, fraction), 0)
	if y > 0 {
		return high
	}
	inverse := 1 / high
	return inverse + inverse*(gomath.FMA(-high, inverse, 1)-low*inverse)
}

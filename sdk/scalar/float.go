package scalar

import (
	"cmp"
	"math"
	"math/big"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Format does floating-point arithmetic on the bits of one type. Results are correctly rounded, ties to even.
//
// A format of at most 64 bits computes in float64, and a wider one in big.Float. Either has more than
// twice the format's digits or exactly as many, so rounding again changes no sum, product, quotient or root.
type Format struct{ *ir.FloatFormat }

// FormatOf returns the format of a floating-point type, or of a vector or tensor of one.
func FormatOf(t *ir.Type) Format { return Format{t.ElemOrSelf().FloatFormat()} }

// IsWide reports whether the format has more than 64 bits, so that a float64 cannot hold its values.
func (f Format) IsWide() bool { return f.Width > 64 }

// Float64 returns the value of x. For a wide format it is the nearest float64 that is zero or infinite only if x is.
func (f Format) Float64(x Int) float64 {
	if !f.IsWide() {
		return f.Value(x.low)
	}
	exact := f.exact(x)
	if exact == nil {
		return math.NaN()
	}
	value, _ := exact.Float64()
	if exact.IsInf() || exact.Sign() == 0 {
		return value
	}
	return math.Copysign(min(max(math.Abs(value), math.SmallestNonzeroFloat64), math.MaxFloat64), value)
}

// FromFloat64 returns the value of the format that is nearest to x. Any NaN gives the format's own.
func (f Format) FromFloat64(x float64) Int {
	switch {
	case x != x && f.Specials == ir.IEEESpecials && !f.IsWide():
		return FromBits(f.Width, (1<<(f.ExponentBits+1)-1)<<(f.MantissaBits-1))
	case !f.IsWide():
		return Int{low: f.Bits(x), width: f.Width}
	case x != x:
		return f.round(nil)
	}
	return f.round(big.NewFloat(x))
}

// exact returns the value of x, or nil for NaN.
func (f Format) exact(x Int) *big.Float { return f.Decode(x.BigU()) }

func (f Format) round(x *big.Float) Int { return FromBig(f.Width, f.Encode(x)) }

func (f Format) scratch() *big.Float { return new(big.Float).SetPrec(uint(2*f.MantissaBits + 8)) }

// IsNaN reports whether x is not a number.
func (f Format) IsNaN(x Int) bool { return math.IsNaN(f.Float64(x)) }

// IsInf reports whether x is infinite.
func (f Format) IsInf(x Int) bool { return math.IsInf(f.Float64(x), 0) }

// IsFinite reports whether x is neither infinite nor NaN.
func (f Format) IsFinite(x Int) bool { return math.Abs(f.Float64(x)) <= math.MaxFloat64 }

// IsZero reports whether x is zero, of either sign.
func (f Format) IsZero(x Int) bool { return f.Float64(x) == 0 }

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func (f Format) IsNormal(x Int) bool {
	return f.IsFinite(x) && (f.ExponentOnly || f.Abs(x).BitLen() > f.Width-1-f.ExponentBits)
}

// Signbit reports whether the sign of x is minus.
func (f Format) Signbit(x Int) bool { return !f.ExponentOnly && x.IsNegative() }

// Neg flips the sign, where the format has the opposite value.
func (f Format) Neg(x Int) Int {
	switch {
	case f.ExponentOnly:
		return f.FromFloat64(math.NaN())
	case f.Specials == ir.NegativeZeroNaN && x.Lsh(1).IsZero():
		return x
	}
	return x.Xor(x.Like(1).Lsh(f.Width - 1))
}

// CopySign returns x with the sign of y.
func (f Format) CopySign(x, y Int) Int {
	if f.Signbit(x) != f.Signbit(y) {
		return f.Neg(x)
	}
	return x
}

// Abs clears the sign.
func (f Format) Abs(x Int) Int { return f.CopySign(x, x.Like(0)) }

// Compare returns -1, 0 or 1 as x is less than, equal to or greater than y, unless one is NaN.
func (f Format) Compare(x, y Int) (order int, ordered bool) {
	switch a, b := f.Float64(x), f.Float64(y); {
	case a != a || b != b:
		return 0, false
	case f.IsWide():
		return f.exact(x).Cmp(f.exact(y)), true
	default:
		return cmp.Compare(a, b), true
	}
}

// nan returns the first operand that is NaN, made quiet, or else the format's own NaN.
func (f Format) nan(x, y Int) Int {
	if x = pick(f.IsNaN(x), x, y); f.IsNaN(x) && f.Specials == ir.IEEESpecials {
		return x.Or(x.Like(1).Lsh(f.MantissaBits - 1))
	}
	return f.FromFloat64(math.NaN())
}

// finish returns the result of an operation that gave quick in float64. That is NaN exactly when the true result is.
func (f Format) finish(quick float64, x, y Int, wide func(z, x, y *big.Float) *big.Float) Int {
	switch {
	case quick != quick:
		return f.nan(x, y)
	case f.IsWide():
		return f.round(wide(f.scratch(), f.exact(x), f.exact(y)))
	}
	return Int{low: f.Bits(quick), width: f.Width}
}

// Add returns x + y.
func (f Format) Add(x, y Int) Int { return f.finish(f.Float64(x)+f.Float64(y), x, y, (*big.Float).Add) }

// Sub returns x - y.
func (f Format) Sub(x, y Int) Int { return f.finish(f.Float64(x)-f.Float64(y), x, y, (*big.Float).Sub) }

// Mul returns x * y.
func (f Format) Mul(x, y Int) Int { return f.finish(f.Float64(x)*f.Float64(y), x, y, (*big.Float).Mul) }

// Div returns x / y.
func (f Format) Div(x, y Int) Int { return f.finish(f.Float64(x)/f.Float64(y), x, y, (*big.Float).Quo) }

// Rem returns what is left of x after taking y from it a whole number of times. It has the sign of x.
func (f Format) Rem(x, y Int) Int {
	return f.finish(math.Mod(f.Float64(x), f.Float64(y)), x, y, bigRem)
}

func bigRem(z, x, y *big.Float) *big.Float {
	if y.IsInf() || x.Sign() == 0 {
		return x
	}
	// Scaled so that both are whole numbers.
	scale := int(z.Prec()) - min(x.MantExp(nil), y.MantExp(nil))
	a, _ := new(big.Float).SetMantExp(x, scale).Int(nil)
	b, _ := new(big.Float).SetMantExp(y, scale).Int(nil)
	z.SetMantExp(z.SetInt(a.Abs(a).Rem(a, b)), -scale)
	if x.Signbit() {
		z.Neg(z)
	}
	return z
}

// Sqrt returns the square root.
func (f Format) Sqrt(x Int) Int {
	return f.finish(math.Sqrt(f.Float64(x)), x, x, func(z, x, _ *big.Float) *big.Float { return z.Sqrt(x) })
}

// FMA returns x*y + z, rounded once.
func (f Format) FMA(x, y, z Int) Int {
	a, b, c := f.Float64(x), f.Float64(y), f.Float64(z)
	sum := math.FMA(a, b, c)
	switch {
	case sum != sum:
		return f.nan(pick(a != a, x, y), z)
	case f.IsWide():
		product := f.scratch().Mul(f.exact(x), f.exact(y))
		return f.round(new(big.Float).SetPrec(4<<f.ExponentBits).Add(product, f.exact(z)))
	case f.Width < 64 && !math.IsInf(sum, 0):
		// The product is exact. Rounding the sum to odd keeps the second rounding right.
		product := float64(a * b)
		part := sum - product
		if lost := (product - (sum - part)) + (c - part); lost != 0 && math.Float64bits(sum)&1 == 0 {
			sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
		}
	}
	return f.FromFloat64(sum)
}

// less orders two numbers, with -0 below +0.
func (f Format) less(x, y Int) bool {
	order, _ := f.Compare(x, y)
	return order < 0 || order == 0 && f.Signbit(x)
}

// Minimum returns the lesser, or NaN if either is.
func (f Format) Minimum(x, y Int) Int {
	if f.IsNaN(x) || f.IsNaN(y) {
		return f.nan(x, y)
	}
	return pick(f.less(x, y), x, y)
}

// Maximum returns the greater, or NaN if either is.
func (f Format) Maximum(x, y Int) Int {
	if f.IsNaN(x) || f.IsNaN(y) {
		return f.nan(x, y)
	}
	return pick(f.less(x, y), y, x)
}

// MinNum returns the lesser, or the other if one is NaN.
func (f Format) MinNum(x, y Int) Int { return pick(f.IsNaN(y) || !f.IsNaN(x) && f.less(x, y), x, y) }

// MaxNum returns the greater, or the other if one is NaN.
func (f Format) MaxNum(x, y Int) Int { return pick(f.IsNaN(y) || !f.IsNaN(x) && f.less(y, x), x, y) }

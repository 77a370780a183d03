package ir

import (
	"math"
	"math/big"
)

// FloatSpecials says how a floating-point format spends its spare bit patterns.
type FloatSpecials uint8

// The ways in which a format encodes infinities and NaNs.
const (
	IEEESpecials    FloatSpecials = iota // the top exponent holds infinities and NaNs
	AllOnesNaN                           // no infinity; all ones but the sign is NaN
	NegativeZeroNaN                      // no infinity and no negative zero, whose pattern is NaN
	FiniteOnly                           // neither infinity nor NaN
)

// FloatFormat describes the bits of a floating-point type.
type FloatFormat struct {
	Name         string
	Width        int
	ExponentBits int
	MantissaBits int // without the leading one
	Bias         int
	Specials     FloatSpecials
	ExplicitOne  bool // the leading one is stored, as in f80
	ExponentOnly bool // no sign, no mantissa and no zero
}

const (
	formatF16 = iota
	formatBF16
	formatF32
	formatF64
)

// The order is part of the wire format.
var floatFormats = [...]FloatFormat{
	formatF16:  {"f16", 16, 5, 10, 15, IEEESpecials, false, false},
	formatBF16: {"bf16", 16, 8, 7, 127, IEEESpecials, false, false},
	formatF32:  {"f32", 32, 8, 23, 127, IEEESpecials, false, false},
	formatF64:  {"f64", 64, 11, 52, 1023, IEEESpecials, false, false},
	{"f80", 80, 15, 63, 16383, IEEESpecials, true, false},
	{"f128", 128, 15, 112, 16383, IEEESpecials, false, false},
	{"tf32", 19, 8, 10, 127, IEEESpecials, false, false},
	{"f8E5M2", 8, 5, 2, 15, IEEESpecials, false, false},
	{"f8E4M3", 8, 4, 3, 7, IEEESpecials, false, false},
	{"f8E3M4", 8, 3, 4, 3, IEEESpecials, false, false},
	{"f8E4M3FN", 8, 4, 3, 7, AllOnesNaN, false, false},
	{"f8E5M2FNUZ", 8, 5, 2, 16, NegativeZeroNaN, false, false},
	{"f8E4M3FNUZ", 8, 4, 3, 8, NegativeZeroNaN, false, false},
	{"f8E4M3B11FNUZ", 8, 4, 3, 11, NegativeZeroNaN, false, false},
	{"f8E8M0FNU", 8, 8, 0, 127, AllOnesNaN, false, true},
	{"f6E2M3FN", 6, 2, 3, 1, FiniteOnly, false, false},
	{"f6E3M2FN", 6, 3, 2, 3, FiniteOnly, false, false},
	{"f4E2M1FN", 4, 2, 1, 1, FiniteOnly, false, false},
}

func floatType(format int) *Type { return newType(FloatKind, int64(format), nil, nil, nil, nil) }

// FloatNamed returns the floating-point type with a name such as "f8E5M2", or nil.
func FloatNamed(name string) *Type {
	for i := range floatFormats {
		if floatFormats[i].Name == name {
			return floatType(i)
		}
	}
	return nil
}

// FloatFormat returns the format of a floating-point type.
func (t *Type) FloatFormat() *FloatFormat { return &floatFormats[t.num] }

// Bits rounds x to the nearest value of a format of at most 64 bits, ties to even.
func (f *FloatFormat) Bits(x float64) uint64 {
	switch f {
	case &floatFormats[formatF64]:
		return math.Float64bits(x)
	case &floatFormats[formatF32]:
		return uint64(math.Float32bits(float32(x)))
	}
	return f.narrowBits(x)
}

// narrowBits is [FloatFormat.Encode] without allocation, for a format with fewer digits than float64.
func (f *FloatFormat) narrowBits(x float64) uint64 {
	signBit, limit := uint64(1)<<(f.Width-1), f.narrowLimit()
	switch {
	case x != x && f.Specials == FiniteOnly:
		return 0
	case x != x && f.Specials == IEEESpecials:
		return limit | 1<<(f.MantissaBits-1)
	case x != x, f.ExponentOnly && x < 0:
		return limit
	}
	fields := limit
	if x == 0 {
		fields = 0
	} else if !math.IsInf(x, 0) {
		_, exponent := math.Frexp(x)
		exponent = max(exponent-1+f.Bias, f.minExponent())
		significand := math.RoundToEven(math.Ldexp(math.Abs(x), f.MantissaBits+f.Bias-exponent))
		fields = min(uint64(max(int64(exponent-1)<<f.MantissaBits+int64(significand), 0)), limit)
	}
	if f.Specials == FiniteOnly {
		fields = min(fields, limit-1)
	}
	if math.Signbit(x) && !f.ExponentOnly && (f.Specials != NegativeZeroNaN || fields != 0) {
		fields |= signBit
	}
	return fields
}

// narrowLimit returns the bit pattern that follows the largest finite value.
func (f *FloatFormat) narrowLimit() uint64 {
	end := uint64(1) << (f.ExponentBits + f.MantissaBits)
	switch f.Specials {
	case IEEESpecials:
		return end - 1<<f.MantissaBits
	case AllOnesNaN:
		return end - 1
	}
	return end
}

// narrowValue is [FloatFormat.Decode] without allocation.
func (f *FloatFormat) narrowValue(bits uint64) float64 {
	fields, limit := bits&(1<<(f.ExponentBits+f.MantissaBits)-1), f.narrowLimit()
	exponent, significand := int(fields>>f.MantissaBits), fields&(1<<f.MantissaBits-1)
	if exponent >= f.minExponent() {
		significand |= 1 << f.MantissaBits
	}
	x := math.Ldexp(float64(significand), max(exponent, f.minExponent())-f.Bias-f.MantissaBits)
	if fields == limit && f.Specials == IEEESpecials {
		x = math.Inf(1)
	} else if fields >= limit || bits == limit && f.Specials == NegativeZeroNaN {
		return math.NaN()
	}
	if fields != bits {
		return -x
	}
	return x
}

// Value returns the number that the bits of a format of at most 64 bits stand for.
func (f *FloatFormat) Value(bits uint64) float64 {
	switch f {
	case &floatFormats[formatF64]:
		return math.Float64frombits(bits)
	case &floatFormats[formatF32]:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return f.narrowValue(bits)
}

func exact(x float64) *big.Float {
	if math.IsNaN(x) {
		return nil
	}
	return big.NewFloat(x)
}

func nearest(x *big.Float) float64 {
	if x == nil {
		return math.NaN()
	}
	value, _ := x.Float64()
	return value
}

func powerOfTwo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func ones(n int) *big.Int {
	x := powerOfTwo(n)
	return x.Sub(x, big.NewInt(1))
}

// minExponent is the lowest exponent field of a normal number.
func (f *FloatFormat) minExponent() int {
	if f.ExponentOnly {
		return 0
	}
	return 1
}

// largest returns the exponent and mantissa fields of the largest finite value.
func (f *FloatFormat) largest() *big.Int {
	all := ones(f.ExponentBits + f.MantissaBits)
	switch f.Specials {
	case IEEESpecials:
		return all.Sub(all, powerOfTwo(f.MantissaBits))
	case AllOnesNaN:
		return all.Sub(all, big.NewInt(1))
	}
	return all
}

// Encode rounds x to the format, ties to even, and returns its bits. A nil x is NaN.
func (f *FloatFormat) Encode(x *big.Float) *big.Int {
	if x == nil || f.ExponentOnly && x.Sign() < 0 {
		return f.nan()
	}
	fields := f.largest()
	var rounded *big.Int
	if !x.IsInf() {
		rounded = f.round(x)
	}
	switch {
	case rounded != nil && rounded.Cmp(fields) <= 0:
		fields = rounded
	case f.Specials == NegativeZeroNaN:
		return f.nan()
	case f.Specials != FiniteOnly: // infinity, or else NaN, follows the largest value
		fields.Add(fields, big.NewInt(1))
	}
	negative := x.Signbit() && !f.ExponentOnly && (f.Specials != NegativeZeroNaN || fields.Sign() != 0)
	return f.pack(negative, fields)
}

func (f *FloatFormat) nan() *big.Int {
	switch f.Specials {
	case IEEESpecials:
		quiet := ones(f.ExponentBits + 1)
		return f.pack(false, quiet.Lsh(quiet, uint(f.MantissaBits-1)))
	case AllOnesNaN:
		return ones(f.ExponentBits + f.MantissaBits)
	case NegativeZeroNaN:
		return powerOfTwo(f.Width - 1)
	}
	return new(big.Int)
}

// round returns the exponent and mantissa fields nearest to |x|, with no upper limit.
func (f *FloatFormat) round(x *big.Float) *big.Int {
	if x.Sign() == 0 {
		return new(big.Int)
	}
	exponent := max(x.MantExp(nil)-1+f.Bias, f.minExponent())
	scaled := new(big.Float).SetMantExp(x, f.MantissaBits+f.Bias-exponent)
	scaled.Abs(scaled)
	significand, _ := scaled.Int(nil)
	rest := scaled.Sub(scaled, new(big.Float).SetInt(significand))
	if c := rest.Cmp(big.NewFloat(0.5)); c > 0 || c == 0 && significand.Bit(0) == 1 {
		significand.Add(significand, big.NewInt(1))
	}
	// The leading one, or a carry out of the mantissa, adds itself to the exponent.
	fields := big.NewInt(int64(exponent - 1))
	fields.Lsh(fields, uint(f.MantissaBits)).Add(fields, significand)
	if fields.Sign() < 0 {
		return new(big.Int)
	}
	return fields
}

func (f *FloatFormat) pack(negative bool, fields *big.Int) *big.Int {
	if exponent := new(big.Int).Rsh(fields, uint(f.MantissaBits)); f.ExplicitOne && exponent.Sign() != 0 {
		fields.And(fields, ones(f.MantissaBits)).SetBit(fields, f.MantissaBits, 1)
		fields.Or(fields, exponent.Lsh(exponent, uint(f.MantissaBits+1)))
	}
	if negative {
		fields.SetBit(fields, f.Width-1, 1)
	}
	return fields
}

// Decode returns the exact number that bits stand for, or nil for NaN.
func (f *FloatFormat) Decode(bits *big.Int) *big.Float {
	shift := f.MantissaBits
	if f.ExplicitOne {
		shift++
	}
	negative := !f.ExponentOnly && bits.Bit(f.Width-1) == 1
	top := 1<<f.ExponentBits - 1
	exponent := int(new(big.Int).Rsh(bits, uint(shift)).Int64()) & top
	mantissa := new(big.Int).And(bits, ones(f.MantissaBits))
	switch {
	case f.Specials == IEEESpecials && exponent == top && mantissa.Sign() == 0:
		return new(big.Float).SetInf(negative)
	case f.Specials == IEEESpecials && exponent == top,
		f.Specials == AllOnesNaN && exponent == top && mantissa.Cmp(ones(f.MantissaBits)) == 0,
		f.Specials == NegativeZeroNaN && negative && exponent == 0 && mantissa.Sign() == 0:
		return nil
	}
	if exponent >= f.minExponent() {
		mantissa.SetBit(mantissa, f.MantissaBits, 1)
	}
	x := new(big.Float).SetInt(mantissa)
	x.SetMantExp(x, max(exponent, f.minExponent())-f.Bias-f.MantissaBits)
	if negative {
		x.Neg(x)
	}
	return x
}

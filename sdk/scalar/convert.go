package scalar

import (
	"math"
	"math/big"
)

// Rounding says which neighbour stands for a number that lies between two.
type Rounding uint8

// The ways to round.
const (
	ToNearestEven Rounding = iota
	Downward
	Upward
	TowardZero
	ToNearestAway
)

// Integral rounds x to a whole number of the same format.
func (f Format) Integral(x Int, mode Rounding) Int {
	round := [...]func(float64) float64{math.RoundToEven, math.Floor, math.Ceil, math.Trunc, math.Round}[mode]
	switch {
	case !f.IsFinite(x) || f.IsZero(x):
		return x
	case !f.IsWide():
		return f.FromFloat64(round(f.Float64(x)))
	}
	// Only the parity of the whole part matters, and how the fraction compares with 0 and a half.
	exact := f.exact(x)
	whole, _ := exact.Abs(exact).Int(nil)
	fraction := f.scratch().Sub(exact, new(big.Float).SetInt(whole))
	odd := float64(whole.Bit(0))
	small := odd + float64(fraction.Sign()*(2+fraction.Cmp(big.NewFloat(0.5))))/4
	if math.Abs(round(math.Copysign(small, f.Float64(x)))) > odd {
		whole.Add(whole, big.NewInt(1))
	}
	return f.CopySign(f.round(new(big.Float).SetInt(whole)), x)
}

// Convert returns x in another format. The status is [Inexact] if the value changed.
func (f Format) Convert(x Int, to Format, mode Rounding) (Int, Status) {
	nearest, side := f.nearestIn(to, x)
	switch {
	case f.IsNaN(x) && to.IsNaN(nearest):
		return to.CopySign(nearest, pick(f.Signbit(x) && !to.ExponentOnly, nearest.Like(-1), nearest.Like(0))), OK
	case side == 0 && !f.IsNaN(x):
		return nearest, OK
	case mode == ToNearestEven || !f.IsFinite(x) || to.IsNaN(nearest):
		return nearest, Inexact
	case to.IsWide():
		return nearest, Unsupported
	}
	// The other neighbour of x has the next bit pattern, up or down.
	outside := (side > 0) != f.Signbit(x)
	other := nearest.Add(pick(outside, nearest.Like(-1), nearest.Like(1)))
	if to.IsNaN(other) || !outside && to.Signbit(other) != to.Signbit(nearest) {
		return nearest, Inexact
	}
	keep := [...]bool{Downward: side < 0, Upward: side > 0, TowardZero: !outside,
		ToNearestAway: outside || !f.equals(x, to.Float64(nearest)/2+to.Float64(other)/2)}[mode]
	return pick(keep, nearest, other), Inexact
}

func (f Format) equals(x Int, value float64) bool {
	order, _ := f.Compare(x, f.FromFloat64(value))
	return order == 0
}

// nearestIn rounds x to another format, and says whether that made it less (-1), greater or NaN (1), or neither.
func (f Format) nearestIn(to Format, x Int) (nearest Int, side int) {
	if f.IsWide() || to.IsWide() {
		exact := f.exact(x)
		if nearest = to.round(exact); exact == nil || to.IsNaN(nearest) {
			return nearest, 1
		}
		return nearest, to.exact(nearest).Cmp(exact)
	}
	value := f.Float64(x)
	nearest = to.FromFloat64(value)
	switch rounded := to.Float64(nearest); {
	case rounded == value:
		return nearest, 0
	case rounded < value:
		return nearest, -1
	}
	return nearest, 1
}

// FromU returns the value of the format that is nearest to an unsigned number.
func (f Format) FromU(x Int) Int {
	if x.wide != nil || f.IsWide() {
		return f.round(new(big.Float).SetInt(x.BigU()))
	}
	n := x.low
	if f.Width < 64 && n >= 1<<53 {
		// Rounds to odd, so that only the format's own rounding counts.
		const dropped = 1<<11 - 1
		n = (n | (n&dropped + dropped)) &^ dropped
	}
	return f.FromFloat64(float64(n))
}

// FromS returns the value of the format that is nearest to a signed number.
func (f Format) FromS(x Int) Int {
	if x.IsNegative() {
		return f.Neg(f.FromU(x.Neg()))
	}
	return f.FromU(x)
}

// ToU rounds x toward zero to an unsigned number. One that does not fit is poison.
func (f Format) ToU(x Int, width int) (Int, Status) {
	n, fits := f.magnitude(x, width)
	return n, rangeStatus(fits && (!f.Signbit(x) || n.IsZero()))
}

// ToS rounds x toward zero to a signed number. One that does not fit is poison.
func (f Format) ToS(x Int, width int) (Int, Status) {
	n, fits := f.magnitude(x, width)
	n = n.negIf(f.Signbit(x))
	return n, rangeStatus(fits && (n.IsNegative() == f.Signbit(x) || n.IsZero()))
}

func rangeStatus(fits bool) Status {
	if fits {
		return OK
	}
	return OutOfRange
}

// magnitude returns the whole part of |x|, if it fits the width.
func (f Format) magnitude(x Int, width int) (n Int, fits bool) {
	value := math.Abs(f.Float64(x))
	switch {
	case f.IsFinite(x) && (width > 64 || f.IsWide()):
		whole, _ := f.exact(x).Int(nil)
		return FromBig(width, whole.Abs(whole)), whole.BitLen() <= width
	case value < 1<<64:
		n = FromBits(width, uint64(value))
		return n, n.low == uint64(value)
	}
	return FromBits(width, 0), false
}

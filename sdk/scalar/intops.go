package scalar

func pick(first bool, x, y Int) Int {
	if first {
		return x
	}
	return y
}

// MinU returns the lesser.
func (x Int) MinU(y Int) Int { return pick(x.CompareU(y) < 0, x, y) }

// MaxU returns the greater.
func (x Int) MaxU(y Int) Int { return pick(x.CompareU(y) > 0, x, y) }

// MinS returns the lesser.
func (x Int) MinS(y Int) Int { return pick(x.CompareS(y) < 0, x, y) }

// MaxS returns the greater.
func (x Int) MaxS(y Int) Int { return pick(x.CompareS(y) > 0, x, y) }

// Abs returns the magnitude of a signed number, as an unsigned one.
func (x Int) Abs() Int { return x.negIf(x.IsNegative()) }

func (x Int) negIf(negate bool) Int {
	if negate {
		return x.Neg()
	}
	return x
}

// MulHighS returns the upper half of the full product.
func (x Int) MulHighS(y Int) Int {
	high := x.MulHighU(y)
	if x.IsNegative() {
		high = high.Sub(y)
	}
	if y.IsNegative() {
		high = high.Sub(x)
	}
	return high
}

// AddWraps reports whether x + y wraps as a signed and as an unsigned sum.
func (x Int) AddWraps(y Int) (signed, unsigned bool) {
	sum := x.Add(y)
	return sum.Xor(x).And(sum.Xor(y)).IsNegative(), sum.CompareU(x) < 0
}

// SubWraps reports whether x - y wraps as a signed and as an unsigned difference.
func (x Int) SubWraps(y Int) (signed, unsigned bool) {
	return x.Xor(y).And(x.Xor(x.Sub(y))).IsNegative(), x.CompareU(y) < 0
}

// MulWraps reports whether x * y wraps as a signed and as an unsigned product.
func (x Int) MulWraps(y Int) (signed, unsigned bool) {
	return !x.MulHighS(y).Equal(x.Mul(y).RshS(x.width)), !x.MulHighU(y).IsZero()
}

// ShlWraps reports whether a shift left by y changes the signed and the unsigned number otherwise than by doubling.
func (x Int) ShlWraps(y Int) (signed, unsigned bool) {
	n, _ := x.shiftCount(y)
	return !x.Lsh(n).RshS(n).Equal(x), !x.Lsh(n).RshU(n).Equal(x)
}

func (x Int) shiftCount(y Int) (int, Status) {
	if y.BitLen() > 31 || int(y.Uint64()) >= x.width {
		return x.width, OutOfRange
	}
	return int(y.Uint64()), OK
}

// Shl shifts left. A count of the width or more gives poison.
func (x Int) Shl(y Int) (Int, Status) {
	n, status := x.shiftCount(y)
	return x.Lsh(n), status
}

// ShrU shifts right. A count of the width or more gives poison.
func (x Int) ShrU(y Int) (Int, Status) {
	n, status := x.shiftCount(y)
	return x.RshU(n), status
}

// ShrS shifts right. A count of the width or more gives poison.
func (x Int) ShrS(y Int) (Int, Status) {
	n, status := x.shiftCount(y)
	return x.RshS(n), status
}

func (x Int) divideU(y Int) (quotient, remainder Int, status Status) {
	if y.IsZero() {
		return y, y, DivisionByZero
	}
	quotient, remainder = x.divRemU(y)
	return quotient, remainder, OK
}

func (x Int) divideS(y Int) (quotient, remainder Int, status Status) {
	quotient, remainder, status = x.Abs().divideU(y.Abs())
	if status == OK && x.IsMinS() && y.IsAllOnes() {
		status = DivisionOverflow
	}
	return quotient.negIf(x.IsNegative() != y.IsNegative()), remainder.negIf(x.IsNegative()), status
}

// DivU returns the quotient, rounded down.
func (x Int) DivU(y Int) (Int, Status) {
	quotient, _, status := x.divideU(y)
	return quotient, status
}

// RemU returns the remainder of [Int.DivU].
func (x Int) RemU(y Int) (Int, Status) {
	_, remainder, status := x.divideU(y)
	return remainder, status
}

// CeilDivU returns the quotient, rounded up.
func (x Int) CeilDivU(y Int) (Int, Status) {
	quotient, remainder, status := x.divideU(y)
	return pick(remainder.IsZero(), quotient, quotient.Add(x.Like(1))), status
}

// DivS returns the quotient, rounded toward zero.
func (x Int) DivS(y Int) (Int, Status) {
	quotient, _, status := x.divideS(y)
	return quotient, status
}

// RemS returns the remainder of [Int.DivS], which has the sign of x. It is 0 where the quotient overflows.
func (x Int) RemS(y Int) (Int, Status) {
	_, remainder, status := x.divideS(y)
	if status == DivisionOverflow {
		status = OK
	}
	return remainder, status
}

// CeilDivS returns the quotient, rounded up.
func (x Int) CeilDivS(y Int) (Int, Status) {
	quotient, remainder, status := x.divideS(y)
	return pick(remainder.IsZero() || x.IsNegative() != y.IsNegative(), quotient, quotient.Add(x.Like(1))), status
}

// FloorDivS returns the quotient, rounded down.
func (x Int) FloorDivS(y Int) (Int, Status) {
	quotient, remainder, status := x.divideS(y)
	return pick(remainder.IsZero() || x.IsNegative() == y.IsNegative(), quotient, quotient.Sub(x.Like(1))), status
}

// maxPowerWidth keeps a power, whose cost is about cubic in the width, quick.
const maxPowerWidth = 4096

// PowS returns x to the power y. For a negative y that is 1/x**-y, rounded toward zero.
func (x Int) PowS(y Int) (Int, Status) {
	switch {
	case x.width > maxPowerWidth:
		return x, Unsupported
	case y.IsNegative() && x.IsZero():
		return x, DivisionByZero
	case y.IsNegative() && !x.Abs().IsOne():
		return x.Like(0), OK
	}
	power := x.Like(1)
	for i := y.BitLen() - 1; i >= 0; i-- {
		if power = power.Mul(power); y.Bit(i) {
			power = power.Mul(x)
		}
	}
	return power, OK
}

// Select is the [Func] of an op that gives one of two values, as a condition says.
func Select(condition, ifTrue, ifFalse Int) (picked, _ Int, _ Status) {
	return pick(condition.IsZero(), ifFalse, ifTrue), Int{}, OK
}

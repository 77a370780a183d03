package scalar

import (
	"cmp"
	"math/big"
	"math/bits"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Int is an immutable string of bits of some width. Its arithmetic wraps, and takes operands of one width.
// A method whose name ends in U reads the bits as an unsigned number, and one in S as a signed one.
type Int struct {
	low   uint64   // the bits, zero-extended, if there are at most 64
	wide  *big.Int // the bits if there are more, and otherwise nil
	width int
}

// FromBits returns the low bits of a number, or the number zero-extended.
func FromBits(width int, low uint64) Int {
	if width > 64 {
		return Int{wide: new(big.Int).SetUint64(low), width: width}
	}
	return Int{width: width}.with(low)
}

// FromInt64 returns the low bits of a number, or the number sign-extended.
func FromInt64(width int, n int64) Int { return Int{low: uint64(n), width: 64}.ResizeS(width) }

// FromBig returns the low bits of a number in two's complement.
func FromBig(width int, n *big.Int) Int {
	mask := new(big.Int).Lsh(big.NewInt(1), uint(width))
	mask.Sub(mask, big.NewInt(1)).And(mask, n)
	if width <= 64 {
		return Int{low: mask.Uint64(), width: width}
	}
	return Int{wide: mask, width: width}
}

// FromBool returns an i1.
func FromBool(value bool) Int {
	if value {
		return Int{low: 1, width: 1}
	}
	return Int{width: 1}
}

// FromAttr returns the bits of an integer or floating-point attribute.
func FromAttr(a *ir.Attr) Int {
	width := a.Type().Width()
	if width > 64 {
		return Int{wide: a.BigBits(), width: width}
	}
	return Int{low: a.Bits(), width: width}
}

// Attr returns the constant of a scalar type that has these bits, or its splat for a statically shaped type.
func (x Int) Attr(t *ir.Type) *ir.Attr {
	if x.wide != nil {
		return ir.Splat(t, ir.BigBitsAttr(t.ElemOrSelf(), x.wide))
	}
	return ir.Splat(t, ir.BitsAttr(t.ElemOrSelf(), x.low))
}

func (x Int) with(low uint64) Int {
	return Int{low: low & (1<<uint(x.width) - 1), width: x.width}
}

// viaBig is the slow path of an operation, apart so that the fast one stays small.
func (x Int) viaBig(y Int, op func(z, x, y *big.Int) *big.Int) Int {
	return FromBig(x.width, op(new(big.Int), x.wide, y.wide))
}

// Like returns a number with the width of x.
func (x Int) Like(n int64) Int { return FromInt64(x.width, n) }

// Width counts the bits.
func (x Int) Width() int { return x.width }

// Uint64 returns the bits zero-extended, or the low 64.
func (x Int) Uint64() uint64 {
	if x.wide != nil {
		return FromBig(64, x.wide).low
	}
	return x.low
}

// Int64 returns the bits sign-extended, or the low 64.
func (x Int) Int64() int64 {
	spare := uint(max(64-x.width, 0))
	return int64(x.Uint64()) << spare >> spare
}

// BigU returns the unsigned number, which must not be changed.
func (x Int) BigU() *big.Int {
	if x.wide != nil {
		return x.wide
	}
	return new(big.Int).SetUint64(x.low)
}

// BigS returns the signed number, which must not be changed.
func (x Int) BigS() *big.Int {
	if x.IsNegative() {
		return new(big.Int).Neg(x.Neg().BigU())
	}
	return x.BigU()
}

// Bit reports whether bit i is set.
func (x Int) Bit(i int) bool {
	if x.wide != nil {
		return x.wide.Bit(i) != 0
	}
	return x.low>>uint(i)&1 != 0
}

// BitLen counts the bits up to the highest that is set.
func (x Int) BitLen() int {
	if x.wide != nil {
		return x.wide.BitLen()
	}
	return bits.Len64(x.low)
}

// TrailingZeros counts the bits below the lowest that is set, or all if none is.
func (x Int) TrailingZeros() int {
	if x.wide != nil && x.wide.Sign() != 0 {
		return int(x.wide.TrailingZeroBits())
	}
	if x.low == 0 {
		return x.width
	}
	return bits.TrailingZeros64(x.low)
}

// OnesCount counts the bits that are set.
func (x Int) OnesCount() int {
	n := bits.OnesCount64(x.low)
	if x.wide != nil {
		for _, word := range x.wide.Bits() {
			n += bits.OnesCount(uint(word))
		}
	}
	return n
}

// IsZero reports whether no bit is set.
func (x Int) IsZero() bool { return x.BitLen() == 0 }

// IsOne reports whether only the lowest bit is set.
func (x Int) IsOne() bool { return x.BitLen() == 1 }

// IsAllOnes reports whether x is -1.
func (x Int) IsAllOnes() bool { return x.OnesCount() == x.width }

// IsNegative reports whether the highest bit is set.
func (x Int) IsNegative() bool { return x.Bit(x.width - 1) }

// IsMinS reports whether x is the least signed number.
func (x Int) IsMinS() bool { return x.TrailingZeros() == x.width-1 }

// IsMaxS reports whether x is the greatest signed number.
func (x Int) IsMaxS() bool { return x.Not().IsMinS() }

// Equal reports whether the bits are the same.
func (x Int) Equal(y Int) bool { return x.CompareU(y) == 0 }

// CompareU returns -1, 0 or 1 as x is below, equal to or above y.
func (x Int) CompareU(y Int) int {
	if x.wide != nil {
		return x.wide.Cmp(y.wide)
	}
	return cmp.Compare(x.low, y.low)
}

// CompareS returns -1, 0 or 1 as x is less than, equal to or greater than y.
func (x Int) CompareS(y Int) int {
	if x.IsNegative() != y.IsNegative() {
		return y.CompareU(x)
	}
	return x.CompareU(y)
}

// ResizeU truncates or zero-extends.
func (x Int) ResizeU(width int) Int {
	if x.wide != nil {
		return FromBig(width, x.wide)
	}
	return FromBits(width, x.low)
}

// ResizeS truncates or sign-extends.
func (x Int) ResizeS(width int) Int {
	if x.wide != nil || width > 64 {
		return FromBig(width, x.BigS())
	}
	return FromBits(width, uint64(x.Int64()))
}

// Add returns x + y.
func (x Int) Add(y Int) Int {
	if x.wide != nil {
		return x.viaBig(y, (*big.Int).Add)
	}
	return x.with(x.low + y.low)
}

// Sub returns x - y.
func (x Int) Sub(y Int) Int {
	if x.wide != nil {
		return x.viaBig(y, (*big.Int).Sub)
	}
	return x.with(x.low - y.low)
}

// Mul returns x * y.
func (x Int) Mul(y Int) Int {
	if x.wide != nil {
		return x.viaBig(y, (*big.Int).Mul)
	}
	return x.with(x.low * y.low)
}

// MulHighU returns the upper half of the full product.
func (x Int) MulHighU(y Int) Int {
	if x.wide != nil {
		product := new(big.Int).Mul(x.wide, y.wide)
		return FromBig(x.width, product.Rsh(product, uint(x.width)))
	}
	high, low := bits.Mul64(x.low, y.low)
	return x.with(high<<uint(64-x.width) | low>>uint(x.width))
}

// divRemU needs a divisor other than zero.
func (x Int) divRemU(y Int) (quotient, remainder Int) {
	if x.wide != nil {
		return x.viaBig(y, (*big.Int).Quo), x.viaBig(y, (*big.Int).Rem)
	}
	return x.with(x.low / y.low), x.with(x.low % y.low)
}

// And returns x & y.
func (x Int) And(y Int) Int {
	if x.wide != nil {
		return x.viaBig(y, (*big.Int).And)
	}
	return x.with(x.low & y.low)
}

// Or returns x | y.
func (x Int) Or(y Int) Int {
	if x.wide != nil {
		return x.viaBig(y, (*big.Int).Or)
	}
	return x.with(x.low | y.low)
}

// Xor returns x ^ y.
func (x Int) Xor(y Int) Int {
	if x.wide != nil {
		return x.viaBig(y, (*big.Int).Xor)
	}
	return x.with(x.low ^ y.low)
}

// Not flips every bit.
func (x Int) Not() Int { return x.Xor(x.Like(-1)) }

// Neg returns -x.
func (x Int) Neg() Int { return x.Like(0).Sub(x) }

// Lsh shifts left by a count that is not negative.
func (x Int) Lsh(n int) Int {
	if x.wide != nil {
		return FromBig(x.width, new(big.Int).Lsh(x.wide, uint(n)))
	}
	return x.with(x.low << uint(n))
}

// RshU shifts right by a count that is not negative, bringing in zeros.
func (x Int) RshU(n int) Int {
	if x.wide != nil {
		return Int{wide: new(big.Int).Rsh(x.wide, uint(n)), width: x.width}
	}
	return x.with(x.low >> uint(n))
}

// RshS shifts right by a count that is not negative, bringing in the sign.
func (x Int) RshS(n int) Int {
	if x.IsNegative() {
		return x.Not().RshU(n).Not()
	}
	return x.RshU(n)
}

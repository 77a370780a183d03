package asm

import (
	"bytes"
	"cmp"
	"math"
	"math/big"
	"strconv"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// A floatValue is a number that need not be an attribute. Bits past 64 are in wide, and otherwise that is nil.
type floatValue struct {
	*ir.FloatFormat
	bits uint64
	wide *big.Int
}

func floatOf(a *ir.Attr) floatValue {
	format := a.Type().FloatFormat()
	if format.Width > 64 {
		return floatValue{FloatFormat: format, wide: a.BigBits()}
	}
	return floatValue{FloatFormat: format, bits: a.Bits()}
}

// float writes a number as MLIR does: in six digits if they read back exactly, else in as many as
// the format ever needs, else as its bits. It reports whether it wrote a decimal number.
func (p *Printer) float(a floatValue) (isDecimal bool) {
	if exact, finite := exactValue(a); finite {
		start := len(p.buf)
		if exact.negative {
			p.Text("-")
		}
		signed := len(p.buf)
		if p.buf = exact.round(6).appendPadded(p.buf); readsBack(string(p.buf[start:]), a) {
			return true
		}
		precision := 2 + (a.MantissaBits+1)*59/196
		if p.buf = exact.round(precision).appendShort(p.buf[:signed], precision); bytes.IndexByte(p.buf[signed:], '.') >= 0 {
			return true
		}
		p.buf = p.buf[:start]
	}
	p.buf = append(p.Text("0x").buf, bytes.ToUpper(cmp.Or(a.wide, new(big.Int).SetUint64(a.bits)).Append(nil, 16))...)
	return false
}

func readsBack(text string, a floatValue) bool {
	if a.wide == nil {
		value, _ := strconv.ParseFloat(text, 64)
		return a.Bits(value) == a.bits
	}
	value, _, err := big.ParseFloat(text, 10, 512, big.ToNearestEven)
	return err == nil && a.Encode(value).Cmp(a.wide) == 0
}

// A decimal is digits times a power of ten.
type decimal struct {
	digits   []byte
	exponent int
}

// An exactDecimal has every digit of a binary number.
type exactDecimal struct {
	decimal
	bitLength int // of the digits as one integer
	negative  bool
}

func exactValue(a floatValue) (exact exactDecimal, finite bool) {
	n, twos := new(big.Int), 0 // the magnitude is n times 2 to that power
	if a.wide == nil {
		x := a.Value(a.bits)
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return exact, false
		}
		fraction, exponent := math.Frexp(math.Abs(x))
		n.SetUint64(uint64(fraction * (1 << 53)))
		exact.negative, twos = math.Signbit(x), exponent-53
	} else {
		x := a.Decode(a.wide)
		if x == nil || x.IsInf() {
			return exact, false
		}
		exact.negative, twos = x.Signbit(), x.MantExp(nil)-128
		x.SetMantExp(x.Abs(x), -twos).Int(n)
	}
	if n.Sign() != 0 {
		zeros := n.TrailingZeroBits()
		n.Rsh(n, zeros)
		twos += int(zeros)
		n.Lsh(n, uint(max(twos, 0)))
		exact.exponent = min(twos, 0)
	}
	for fives := -exact.exponent; fives > 0; fives -= 27 { // the highest power that fits a word
		factor := int64(1)
		for range min(fives, 27) {
			factor *= 5
		}
		n.Mul(n, big.NewInt(factor))
	}
	exact.digits, exact.bitLength = n.Append(nil, 10), n.BitLen()
	return exact, true
}

// round keeps at most so many digits, with no zero at their end. To give LLVM's digits it first cuts off what
// an estimate from the number of bits allows, and only then rounds what is still too long, with halves going up.
func (d exactDecimal) round(precision int) decimal {
	cut := max(d.bitLength-(precision*196+58)/59, 0) * 59 / 196
	digits, exponent := bytes.Clone(d.digits[:len(d.digits)-cut]), d.exponent+cut
	keep := min(len(digits), precision)
	if keep < len(digits) && digits[keep] >= '5' {
		if keep = len(bytes.TrimRight(digits[:keep], "9")); keep == 0 {
			return decimal{[]byte{'1'}, exponent + len(digits)}
		}
		digits[keep-1]++
	}
	keep = max(len(bytes.TrimRight(digits[:keep], "0")), 1)
	return decimal{digits[:keep], exponent + len(digits) - keep}
}

// appendScientific appends d.ddd with at least so many digits after the point, a letter and the exponent.
func (d decimal) appendScientific(buf []byte, places int, letter byte, exponentDigits int) []byte {
	buf = append(append(buf, d.digits[0], '.'), d.digits[1:]...)
	buf = append(buf, "000000"[:max(places-len(d.digits)+1, 0)]...)
	exponent, sign := d.exponent+len(d.digits)-1, byte('+')
	if exponent < 0 {
		exponent, sign = -exponent, '-'
	}
	if buf = append(buf, letter, sign); exponent < 10 && exponentDigits == 2 {
		buf = append(buf, '0')
	}
	return strconv.AppendInt(buf, int64(exponent), 10)
}

func (d decimal) appendPadded(buf []byte) []byte { return d.appendScientific(buf, 6, 'e', 2) }

// appendShort uses an exponent only where more than three zeros, or more digits than are known, would be needed.
func (d decimal) appendShort(buf []byte, precision int) []byte {
	const zeros = "000"
	switch whole := len(d.digits) + d.exponent; {
	case d.exponent > len(zeros) || d.exponent >= 0 && whole > precision || whole <= -len(zeros):
		return d.appendScientific(buf, 1, 'E', 1)
	case d.exponent >= 0:
		return append(append(buf, d.digits...), zeros[:d.exponent]...)
	case whole > 0:
		return append(append(append(buf, d.digits[:whole]...), '.'), d.digits[whole:]...)
	default:
		return append(append(append(buf, "0."...), zeros[:-whole]...), d.digits...)
	}
}

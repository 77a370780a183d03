package asm

import (
	"bytes"
	"math/big"
	"strconv"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// float writes a number as MLIR does: in six digits if they read back exactly, else in as many as
// the format ever needs, else as its bits. It reports whether it wrote a decimal number.
func (p *Printer) float(format *ir.FloatFormat, bits *big.Int) (isDecimal bool) {
	if x := format.Decode(bits); x != nil && !x.IsInf() {
		start := len(p.buf)
		if x.Signbit() {
			p.Text("-")
		}
		signed := len(p.buf)
		digits, exponent := exactDecimal(x)
		p.buf = roundDecimal(digits, exponent, 6).appendPadded(p.buf)
		if readsBack(string(p.buf[start:]), format, bits) {
			return true
		}
		p.buf = p.buf[:signed]
		precision := 2 + (format.MantissaBits+1)*59/196
		if p.buf = roundDecimal(digits, exponent, precision).appendShort(p.buf, precision); bytes.IndexByte(p.buf[signed:], '.') >= 0 {
			return true
		}
		p.buf = p.buf[:start]
	}
	p.buf = append(p.Text("0x").buf, bytes.ToUpper(bits.Append(nil, 16))...)
	return false
}

func readsBack(text string, format *ir.FloatFormat, bits *big.Int) bool {
	if format.Width <= 64 {
		value, _ := strconv.ParseFloat(text, 64)
		return format.Bits(value) == bits.Uint64()
	}
	value, _, err := big.ParseFloat(text, 10, 512, big.ToNearestEven)
	return err == nil && format.Encode(value).Cmp(bits) == 0
}

// exactDecimal returns |x| as an integer times a power of ten.
func exactDecimal(x *big.Float) (digits *big.Int, exponent int) {
	if x.Sign() == 0 {
		return new(big.Int), 0
	}
	exponent = min(x.MantExp(nil)-int(x.MinPrec()), 0)
	digits, _ = new(big.Float).SetMantExp(x, -exponent).Int(nil)
	return digits.Mul(digits.Abs(digits), power(5, -exponent)), exponent
}

func power(base int64, n int) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(n)), nil)
}

// A decimal is digits, with no zero at their end, times a power of ten.
type decimal struct {
	digits   []byte
	exponent int
}

// roundDecimal keeps at most so many digits. To give LLVM's digits it first cuts off what an estimate
// from the number of bits allows, and only then rounds what is still too long, with halves going up.
func roundDecimal(exact *big.Int, exponent, precision int) decimal {
	if spare := exact.BitLen() - (precision*196+58)/59; spare > 0 {
		cut := spare * 59 / 196
		exact, exponent = new(big.Int).Quo(exact, power(10, cut)), exponent+cut
	}
	digits := exact.Append(nil, 10)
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

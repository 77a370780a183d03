package printing

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Format is a parsed format string of C's printf, as gpu.printf takes it.
type Format struct {
	directives []directive
	tail       string
}

// directive is one conversion, with the text before it.
type directive struct {
	before, flags    string
	width, precision int
	// bits is the width that a length modifier such as hh gives an integer, or 0.
	bits int
	verb byte
}

// Argument is a value to print: a float, or an integer of Width bits.
type Argument struct {
	Float float64
	Int   uint64
	Width int
}

const maxFieldWidth = 4096

// ParseFormat accepts the numeric conversions, %c and %%. The text ends at a NUL.
func ParseFormat(text string) (Format, error) {
	var f Format
	text, _, _ = strings.Cut(text, "\x00")
	take := func(set string) string {
		rest := strings.TrimLeft(text, set)
		taken := text[:len(text)-len(rest)]
		text = rest
		return taken
	}
	number := func() int {
		n, _ := strconv.Atoi(take("0123456789"))
		return n
	}
	for {
		literal, rest, found := strings.Cut(text, "%")
		f.tail += literal
		if !found {
			return f, nil
		}
		if text, found = strings.CutPrefix(rest, "%"); found {
			f.tail += "%"
			continue
		}
		d := directive{before: f.tail, flags: take("-+ #0"), width: number(), precision: -1}
		if text, found = strings.CutPrefix(text, "."); found {
			d.precision = number()
		}
		switch take("hlLjzt") {
		case "hh":
			d.bits = 8
		case "h":
			d.bits = 16
		}
		if text == "" || !strings.Contains("diuoxXcfFeEgG", text[:1]) || max(d.width, d.precision) > maxFieldWidth {
			return f, fmt.Errorf("cannot print %q; the conversions are d, i, u, o, x, c, f, e and g", "%"+rest[:min(len(rest), len(rest)-len(text)+1)])
		}
		d.verb, text = text[0], text[1:]
		f.directives, f.tail = append(f.directives, d), ""
	}
}

// Len is the number of arguments that the format prints.
func (f Format) Len() int { return len(f.directives) }

// WantsFloat reports whether argument i is printed as a float.
func (f Format) WantsFloat(i int) bool { return f.directives[i].isFloat() }

// Append appends the formatted text. It needs at least Len arguments.
// An integer is printed at its own width, so %d suits an i8 and an index alike.
func (f Format) Append(dst []byte, args []Argument) []byte {
	for i, d := range f.directives {
		dst = d.append(append(dst, d.before...), args[i])
	}
	return append(dst, f.tail...)
}

func (d directive) isFloat() bool      { return strings.IndexByte("fFeEgG", d.verb) >= 0 }
func (d directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

func (d directive) append(dst []byte, arg Argument) []byte {
	var prefix, body string
	zeroPad := d.has('0')
	switch {
	case d.verb == 'c':
		body, zeroPad = string([]byte{byte(arg.Int)}), false
	case d.isFloat():
		prefix, body = d.sign(math.Signbit(arg.Float)), d.magnitude(math.Abs(arg.Float))
		zeroPad = zeroPad && !math.IsNaN(arg.Float) && !math.IsInf(arg.Float, 0)
	default:
		prefix, body = d.integer(arg)
		zeroPad = zeroPad && d.precision < 0
	}
	if d.verb < 'a' {
		prefix, body = strings.ToUpper(prefix), strings.ToUpper(body)
	}
	gap := max(d.width-len(prefix)-len(body), 0)
	switch {
	case d.has('-'):
		body += strings.Repeat(" ", gap)
	case zeroPad:
		prefix += strings.Repeat("0", gap)
	default:
		prefix = strings.Repeat(" ", gap) + prefix
	}
	return append(append(dst, prefix...), body...)
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

func (d directive) integer(arg Argument) (prefix, digits string) {
	unused := 64 - arg.Width
	if d.bits != 0 {
		unused = max(unused, 64-d.bits)
	}
	value, base := arg.Int<<unused>>unused, 10
	switch d.verb {
	case 'd', 'i':
		signed := int64(value<<unused) >> unused
		negative := signed < 0 && arg.Width > 1
		if prefix = d.sign(negative); negative {
			value = -uint64(signed)
		}
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; d.has('#') && value != 0 {
			prefix = "0x"
		}
	}
	if value != 0 || d.precision != 0 {
		digits = strconv.FormatUint(value, base)
	}
	digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	if base == 8 && d.has('#') && !strings.HasPrefix(digits, "0") {
		prefix = "0"
	}
	return prefix, digits
}

// magnitude formats a float that has no sign, in lower case.
func (d directive) magnitude(f float64) string {
	switch {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 0):
		return "inf"
	}
	verb, precision := d.verb|0x20, d.precision
	if precision < 0 {
		precision = 6
	}
	general := verb == 'g'
	if general {
		verb, precision = 'e', max(precision, 1)-1
		_, text, _ := strings.Cut(strconv.FormatFloat(f, 'e', precision, 64), "e")
		if exponent, _ := strconv.Atoi(text); exponent >= -4 && exponent <= precision {
			verb, precision = 'f', precision-exponent
		}
	}
	mantissa, exponent, scientific := strings.Cut(strconv.FormatFloat(f, verb, precision, 64), "e")
	if d.has('#') && precision == 0 {
		mantissa += "."
	} else if !d.has('#') && general && precision > 0 {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if scientific {
		return mantissa + "e" + exponent
	}
	return mantissa
}

package printing

import (
	"math"
	"testing"
)

func TestFormat(t *testing.T) {
	float := func(f float64) Argument { return Argument{Float: f} }
	i32 := func(n int32) Argument { return Argument{Int: uint64(uint32(n)), Width: 32} }
	for _, c := range []struct {
		format string
		arg    Argument
		want   string
	}{
		{"a%%%d\n", i32(-7), "a%-7\n"},
		{"%u", i32(-1), "4294967295"},
		{"%hhd", i32(255), "-1"},
		{"%lld", Argument{Int: 1 << 63, Width: 64}, "-9223372036854775808"},
		{"%d", Argument{Int: 1, Width: 1}, "1"},
		{"%+05d", i32(42), "+0042"},
		{"%-5d|", i32(42), "42   |"},
		{"%8.3d", i32(-4), "    -004"},
		{"%#X", i32(255), "0XFF"},
		{"%#o", i32(8), "010"},
		{"%3c", i32('x'), "  x"},
		{"%f", float(1.5), "1.500000"},
		{"%08.2f", float(-1.005), "-0001.00"},
		{"%E", float(12345.678), "1.234568E+04"},
		{"%g", float(100000), "100000"},
		{"%g", float(999999.5), "1e+06"},
		{"%g", float(0.00001234), "1.234e-05"},
		{"%#g", float(1), "1.00000"},
		{"%05f", float(math.Inf(-1)), " -inf"},
	} {
		f, err := ParseFormat(c.format)
		if err != nil {
			t.Fatal(err)
		}
		if got := string(f.Append(nil, []Argument{c.arg})); got != c.want {
			t.Errorf("%q gives %q, want %q", c.format, got, c.want)
		}
	}
}

func FuzzParseFormat(f *testing.F) {
	for _, seed := range []string{"%", "%s", "%-+ #010.3lld%%", "%99999999999999999999d", "%.g"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if format, err := ParseFormat(text); err == nil {
			if out := format.Append(nil, make([]Argument, format.Len())); len(out) > len(text)*(maxFieldWidth+16) {
				t.Errorf("%q printed %d bytes", text, len(out))
			}
		}
	})
}

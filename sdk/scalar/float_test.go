package scalar

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/sdk/ir"
)

func named(name string) Format { return FormatOf(ir.FloatNamed(name)) }

func TestNarrowFormatsAgreeWithExactEncoding(t *testing.T) {
	for _, name := range strings.Fields("f16 bf16 f8E5M2 f8E4M3 f8E3M4 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E8M0FNU f6E2M3FN f6E3M2FN f4E2M1FN") {
		f := named(name)
		if got, want := f.Bits(math.NaN()), f.Encode(nil).Uint64(); got != want {
			t.Errorf("%s: NaN is %#x, want %#x", name, got, want)
		}
		for pattern := uint64(0); pattern < 1<<f.Width; pattern += uint64(1 + f.Width/16*6) {
			value, exact := f.Value(pattern), f.exact(FromBits(f.Width, pattern))
			if exact == nil && math.IsNaN(value) {
				continue
			}
			if exact == nil || exact.Cmp(big.NewFloat(value)) != 0 || exact.Signbit() != math.Signbit(value) {
				t.Fatalf("%s: %#x is %v, want %v", name, pattern, value, exact)
			}
			for _, x := range []float64{value, -value, value * 1.3, value / 3, value * 100, value / 2, (value + f.Value(pattern^1)) / 2, math.Inf(-1)} {
				if !math.IsNaN(x) && f.Bits(x) != f.Encode(big.NewFloat(x)).Uint64() {
					t.Fatalf("%s: %v is %#x, want %#x", name, x, f.Bits(x), f.Encode(big.NewFloat(x)))
				}
			}
		}
	}
}

func TestOneRounding(t *testing.T) {
	f := FormatOf(ir.F32)
	if got := f.Float64(f.FromU(FromBits(64, 1<<63+1<<39+1))); got != 0x1p63+0x1p40 {
		t.Errorf("an integer just above a tie became %v", got)
	}
	// The product is a tie in f32, and the addend, which breaks it, is lost in f64.
	x := f.FromFloat64(1 + 0x1p-12)
	if got := f.Float64(f.FMA(x, x, f.FromFloat64(0x1p-80))); got != 1+0x1p-11+0x1p-23 {
		t.Errorf("fma gave %x", got)
	}
}

func TestDirectedRounding(t *testing.T) {
	from, to, inf := FormatOf(ir.F64), FormatOf(ir.F16), math.Inf(1)
	for x, want := range map[float64][5]float64{
		2049: {2048, 2048, 2050, 2048, 2050}, -2049: {-2048, -2050, -2048, -2048, -2050}, 2051: {2052, 2050, 2052, 2050, 2052},
		2048.5: {2048, 2048, 2050, 2048, 2048}, 1e9: {inf, 65504, inf, 65504, inf}, 1e-30: {0, 0, 0x1p-24, 0, 0},
	} {
		for mode := range want {
			if got, status := from.Convert(from.FromFloat64(x), to, Rounding(mode)); to.Float64(got) != want[mode] || status != Inexact {
				t.Errorf("%v in mode %d: got %v (%v), want %v", x, mode, to.Float64(got), status, want[mode])
			}
		}
	}
}

// The wide formats take another path, which must agree with float64 where that is exact.
func TestWideFormats(t *testing.T) {
	values := []float64{0, math.Copysign(0, -1), 0.25, -0.5, 1.5, 2.5, -7.75, 16, math.Inf(1), math.Inf(-1), math.NaN()}
	double := FormatOf(ir.F64)
	ops := []func(f Format, x, y Int) Int{Format.Add, Format.Sub, Format.Mul, Format.Div, Format.Rem, Format.Minimum, Format.MaxNum,
		func(f Format, x, y Int) Int { return f.FMA(x, y, x) }, func(f Format, x, _ Int) Int { return f.Sqrt(x) }}
	for mode := range ToNearestAway + 1 {
		ops = append(ops, func(f Format, x, _ Int) Int { return f.Integral(x, mode) })
	}
	for _, wide := range []Format{named("f80"), named("f128")} {
		for i, op := range ops {
			for _, x := range values {
				for _, y := range values {
					got := double.FromFloat64(wide.Float64(op(wide, wide.FromFloat64(x), wide.FromFloat64(y))))
					if want := op(double, double.FromFloat64(x), double.FromFloat64(y)); !got.Equal(want) {
						t.Fatalf("%s, case %d of %v, %v: got %v, want %v", wide.Name, i, x, y, double.Float64(got), double.Float64(want))
					}
				}
			}
		}
	}
}

func TestRangeOfConversionToInteger(t *testing.T) {
	f := FormatOf(ir.F64)
	for x, want := range map[float64][2]Status{
		-128.9: {OK, OutOfRange}, -129: {OutOfRange, OutOfRange}, -0.9: {OK, OK}, 127.9: {OK, OK},
		128: {OutOfRange, OK}, 256: {OutOfRange, OutOfRange}, math.NaN(): {OutOfRange, OutOfRange},
	} {
		_, signed := f.ToS(f.FromFloat64(x), 8)
		if _, unsigned := f.ToU(f.FromFloat64(x), 8); [2]Status{signed, unsigned} != want {
			t.Errorf("%v to i8: signed gives %v, unsigned gives %v", x, signed, unsigned)
		}
	}
}

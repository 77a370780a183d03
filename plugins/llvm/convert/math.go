package convert

import (
	"strings"

	"github.com/outpass-dev/outpass/plugins/core/math"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The classes of float that llvm.is.fpclass tests for.
const (
	classNaN      = 0b00_0000_0011
	classInfinite = 0b10_0000_0100
	classNormal   = 0b01_0000_1000
	classFinite   = 0b01_1111_1000
)

func mathName(name ir.OpName) string { return strings.TrimPrefix(string(name), "math.") }

// mathPatterns converts the ops that LLVM has intrinsics for.
func mathPatterns(approximateLog1p bool) patterns {
	class := func(bits int64) pattern {
		return computing(as(intrinsic("is.fpclass"), ir.Named("bit", ir.I32Attr(bits))))
	}
	defined := func(name, flag string) pattern { return computing(as(intrinsic(name), ir.Named(flag, ir.False))) }
	counterparts := map[ir.OpName]ir.OpName{math.AbsF: intrinsic("fabs"), math.PowF: intrinsic("pow")}
	for _, name := range []ir.OpName{math.Acos, math.Asin, math.Atan, math.Atan2, math.Ceil, math.CopySign, math.Cos, math.Cosh, math.CtPop,
		math.Exp, math.Exp2, math.Floor, math.Fma, math.Log, math.Log10, math.Log2, math.Round, math.RoundEven, math.Sin, math.Sinh,
		math.Sqrt, math.Tan, math.Tanh, math.Trunc} {
		counterparts[name] = intrinsic(mathName(name))
	}
	p := patterns{
		math.AbsI:     defined("abs", "is_int_min_poison"),
		math.Ctlz:     defined("ctlz", "is_zero_poison"),
		math.Cttz:     defined("cttz", "is_zero_poison"),
		math.IsNaN:    class(classNaN),
		math.IsInf:    class(classInfinite),
		math.IsNormal: class(classNormal),
		math.IsFinite: class(classFinite),
		math.Sincos:   computing(paired("sincos")),
		math.FPowI:    scalarwise(as(intrinsic("powi"))),
		math.IPowI:    computing(integerPower),
		math.ClampF:   computing(clamp),
		math.Rsqrt:    computing(withOne(reciprocalRoot)),
		math.ExpM1:    computing(withOne(expMinusOne)),
	}.addDirect(counterparts)
	if approximateLog1p {
		p[math.Log1p] = computing(withOne(logOfSuccessor))
	}
	return p
}

// libmPatterns converts ops to calls of the C library.
func libmPatterns(names ...ir.OpName) patterns {
	p := patterns{}
	for _, name := range append(names, math.Acosh, math.Asinh, math.Atanh, math.Cbrt, math.Erf, math.Erfc) {
		p[name] = declaring(scalarwise(callLibm))
	}
	return p
}

func callLibm(e emitter, op *ir.Op, t *ir.Type, args []*ir.Value) []*ir.Value {
	wide := t
	if t.Width() < 32 {
		wide = ir.F32
	}
	result := e.callLibrary(llvm.LibmName(mathName(op.Name()), wide), wide, e.cast(llvm.FPExt, args[0], wide))
	return one(e.cast(llvm.FPTrunc, result, t))
}

// A floatMaker makes a floating-point op with the flags of the op being converted.
type floatMaker func(name ir.OpName, operands ...*ir.Value) *ir.Value

func withOne(compute func(do floatMaker, x, one *ir.Value) *ir.Value) rowwise {
	return func(e emitter, op *ir.Op, t *ir.Type, args []*ir.Value) []*ir.Value {
		do := func(name ir.OpName, operands ...*ir.Value) *ir.Value {
			return e.make(name, t, fastMath(op), operands...)
		}
		return one(compute(do, args[0], e.float(t, 1)))
	}
}

func reciprocalRoot(do floatMaker, x, one *ir.Value) *ir.Value {
	return do(llvm.FDiv, one, do(intrinsic("sqrt"), x))
}

func expMinusOne(do floatMaker, x, one *ir.Value) *ir.Value {
	return do(llvm.FSub, do(intrinsic("exp"), x), one)
}

func logOfSuccessor(do floatMaker, x, one *ir.Value) *ir.Value {
	return do(intrinsic("log"), do(llvm.FAdd, one, x))
}

func clamp(e emitter, op *ir.Op, t *ir.Type, args []*ir.Value) []*ir.Value {
	return one(e.make(intrinsic("maximum"), t, fastMath(op), e.make(intrinsic("minimum"), t, fastMath(op), args[0], args[2]), args[1]))
}

// integerPower squares and multiplies once for each bit of the exponent, with no branch, so that it suits vectors.
func integerPower(e emitter, _ *ir.Op, t *ir.Type, args []*ir.Value) []*ir.Value {
	base, exponent := args[0], args[1]
	zero, unit := e.integer(t, 0), e.integer(t, 1)
	result, square, rest := unit, base, exponent
	for range t.ElemOrSelf().Width() {
		result = e.choose(e.compare(llvm.NE, e.binary(llvm.And, rest, unit), zero), e.binary(llvm.Mul, result, square), result)
		square, rest = e.binary(llvm.Mul, square, square), e.binary(llvm.LShr, rest, unit)
	}
	// A negative power is a fraction, and so 0, for every base but 1 and -1.
	isUnit := e.binary(llvm.Or, e.compare(llvm.EQ, base, unit), e.compare(llvm.EQ, base, e.integer(t, -1)))
	return one(e.choose(e.binary(llvm.Or, isUnit, e.compare(llvm.SGE, exponent, zero)), result, zero))
}

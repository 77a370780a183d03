package arith

import (
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

type partialOp = func(x, y scalar.Int) (scalar.Int, scalar.Status)

func total(f func(x, y scalar.Int) scalar.Int) partialOp {
	return func(x, y scalar.Int) (scalar.Int, scalar.Status) { return f(x, y), scalar.OK }
}

// overflowIf returns the promises that a result breaks which wraps in these ways.
func overflowIf(signed, unsigned bool) (broken Overflow) {
	if signed {
		broken |= NoSignedWrap
	}
	if unsigned {
		broken |= NoUnsignedWrap
	}
	return broken
}

// promising returns semantics that are those of f, but poison where kept says that a promise was not.
func promising(f partialOp, kept func(x, y, result scalar.Int) bool) scalar.Func {
	return func(x, y, _ scalar.Int) (scalar.Int, scalar.Int, scalar.Status) {
		result, status := f(x, y)
		if kept != nil && status == scalar.OK && !kept(x, y, result) {
			status = scalar.BrokenPromise
		}
		return result, scalar.Int{}, status
	}
}

// wrapping returns the semantics of an op with overflow flags.
func wrapping(f partialOp, wraps func(x, y scalar.Int) (signed, unsigned bool)) scalar.Semantics {
	return func(op *ir.Op) scalar.Func {
		flags := OverflowOf(op)
		if flags == 0 {
			return promising(f, nil)
		}
		return promising(f, func(x, y, _ scalar.Int) bool { return flags&overflowIf(wraps(x, y)) == 0 })
	}
}

// exactly returns the semantics of an op whose flag "exact" promises that undo gives the left operand back.
func exactly(f, undo partialOp) scalar.Semantics {
	return func(op *ir.Op) scalar.Func {
		if !isExact(op) {
			return promising(f, nil)
		}
		return promising(f, func(x, y, result scalar.Int) bool {
			back, _ := undo(result, y)
			return back.Equal(x)
		})
	}
}

func addWithCarry(x, y, _ scalar.Int) (sum, carry scalar.Int, _ scalar.Status) {
	_, wraps := x.AddWraps(y)
	return x.Add(y), scalar.FromBool(wraps), scalar.OK
}

func fullProduct(high func(x, y scalar.Int) scalar.Int) scalar.Semantics {
	return scalar.Plain(func(x, y, _ scalar.Int) (scalar.Int, scalar.Int, scalar.Status) {
		return x.Mul(y), high(x, y), scalar.OK
	})
}

// Semantics returns the comparison of two integers.
func (p IntPredicate) Semantics() scalar.Func {
	return func(x, y, _ scalar.Int) (scalar.Int, scalar.Int, scalar.Status) {
		return scalar.FromBool(p.Compare(x, y)), scalar.Int{}, scalar.OK
	}
}

func compareInts(op *ir.Op) scalar.Func { return IntPredicateOf(op).Semantics() }

func compareFloats(op *ir.Op) scalar.Func {
	p, f := FloatPredicateOf(op), scalar.FormatOf(op.Operand(0).Type())
	return CheckFastMath(op, func(x, y, _ scalar.Int) (scalar.Int, scalar.Int, scalar.Status) {
		return scalar.FromBool(p.Holds(f.Compare(x, y))), scalar.Int{}, scalar.OK
	})
}

// FloatUnary returns the semantics of an op with one float operand and fast-math flags.
func FloatUnary(compute func(f scalar.Format, x scalar.Int) scalar.Int) scalar.Semantics {
	return FloatBinary(func(f scalar.Format, x, _ scalar.Int) scalar.Int { return compute(f, x) })
}

// FloatBinary is [FloatUnary] for two operands.
func FloatBinary(compute func(f scalar.Format, x, y scalar.Int) scalar.Int) scalar.Semantics {
	return func(op *ir.Op) scalar.Func {
		f := scalar.FormatOf(op.Operand(0).Type())
		return CheckFastMath(op, func(x, y, _ scalar.Int) (scalar.Int, scalar.Int, scalar.Status) {
			return compute(f, x, y), scalar.Int{}, scalar.OK
		})
	}
}

// CheckFastMath adds to an op's semantics that a NaN or an infinity which its flags rule out gives poison.
func CheckFastMath(op *ir.Op, compute scalar.Func) scalar.Func {
	flags := FastMathOf(op)
	if flags&(NoNaNs|NoInfs) == 0 {
		return compute
	}
	var types [4]*ir.Type // of the operands, and of the first result
	copy(types[:], ir.TypesOf(op.Operands()))
	types[3] = op.Type()
	return func(x, y, z scalar.Int) (scalar.Int, scalar.Int, scalar.Status) {
		first, second, status := compute(x, y, z)
		for i, value := range [...]scalar.Int{x, y, z, first} {
			if status.IsDefined() && types[i].ElemOrSelf().IsFloat() {
				if f := scalar.FormatOf(types[i]); flags&NoNaNs != 0 && f.IsNaN(value) || flags&NoInfs != 0 && f.IsInf(value) {
					status = scalar.BrokenPromise
				}
			}
		}
		return first, second, status
	}
}

package convert

import (
	"math"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// num is a converted scalar or vector with the emitter that made it, so that formulas read as formulas.
type num struct {
	e emitter
	v *ir.Value
}

func (e emitter) num(v *ir.Value) num { return num{e, v} }

func (e emitter) constant(t *ir.Type, scalar *ir.Attr) num {
	return e.num(spirv.NewConstant(e.Builder, t, ir.Splat(t, scalar)))
}

func (e emitter) integer(t *ir.Type, n int64) num { return e.num(spirv.NewInt(e.Builder, t, n)) }
func (e emitter) float(t *ir.Type, x float64) num { return e.num(spirv.NewFloat(e.Builder, t, x)) }

func (x num) typ() *ir.Type { return x.v.Type() }
func (x num) width() int    { return x.typ().ElemOrSelf().Width() }

// like returns the type with x's shape and another element.
func (x num) like(elem *ir.Type) *ir.Type { return x.typ().WithElem(elem) }

// int and float return constants of x's type.
func (x num) int(n int64) num     { return x.e.integer(x.typ(), n) }
func (x num) float(f float64) num { return x.e.float(x.typ(), f) }

func (x num) nan() num { return x.float(math.NaN()) }
func (x num) inf() num { return x.float(math.Inf(1)) }

// to applies an op whose result has another type.
func (x num) to(name ir.OpName, t *ir.Type) num { return x.e.num(x.e.Value(name, t, x.v)) }

// apply applies an op whose result has x's type.
func (x num) apply(name ir.OpName, others ...num) num {
	operands := append(make([]*ir.Value, 0, 3), x.v)
	for _, other := range others {
		operands = append(operands, other.v)
	}
	return x.e.num(x.e.Value(name, x.typ(), operands...))
}

// folded simplifies the op that just made x.
func (x num) folded() num { return x.e.num(rewrite.Folded(x.e.Builder, x.v)) }

// test applies a comparison.
func (x num) test(name ir.OpName, y num) num {
	return x.e.num(x.e.Value(name, x.like(ir.I1), x.v, y.v))
}

// extended names a function in the extended instruction sets of Vulkan and of OpenCL.
type extended struct{ gl, cl ir.OpName }

func (x num) call(f extended, others ...num) num {
	if x.e.Env.openCL {
		return x.apply(f.cl, others...)
	}
	return x.apply(f.gl, others...)
}

var (
	fAbs      = extended{spirv.GLFAbs, spirv.CLFAbs}
	fFloor    = extended{spirv.GLFloor, spirv.CLFloor}
	fRint     = extended{spirv.GLRoundEven, spirv.CLRint}
	fSqrt     = extended{spirv.GLSqrt, spirv.CLSqrt}
	fFma      = extended{spirv.GLFma, spirv.CLFma}
	fMin      = extended{spirv.GLFMin, spirv.CLFMin}
	fMax      = extended{spirv.GLFMax, spirv.CLFMax}
	signedAbs = extended{spirv.GLSAbs, spirv.CLSAbs}
)

// pinned forbids the driver to fuse or reorder the op that just made x, where the target can promise that.
func (x num) pinned() num {
	if x.e.Env.precise && !x.e.Env.relaxed {
		x.v.Op().SetDiscardable(ir.Dict(ir.Named("no_contraction", ir.Unit)))
	}
	return x
}

func (x num) add(y num) num    { return x.apply(spirv.FAdd, y).pinned() }
func (x num) sub(y num) num    { return x.apply(spirv.FSub, y).pinned() }
func (x num) mul(y num) num    { return x.apply(spirv.FMul, y).pinned() }
func (x num) div(y num) num    { return x.apply(spirv.FDiv, y).pinned() }
func (x num) fma(y, z num) num { return x.call(fFma, y, z) }
func (x num) neg() num         { return x.apply(spirv.FNegate) }
func (x num) abs() num         { return x.call(fAbs) }
func (x num) floor() num       { return x.call(fFloor) }
func (x num) sqrt() num        { return x.call(fSqrt) }

func (x num) plus(f float64) num  { return x.add(x.float(f)) }
func (x num) times(f float64) num { return x.mul(x.float(f)) }
func (x num) inverse() num        { return x.float(1).div(x) }

func (x num) less(y num) num       { return x.test(spirv.FOrdLessThan, y) }
func (x num) below(f float64) num  { return x.less(x.float(f)) }
func (x num) above(f float64) num  { return x.float(f).less(x) }
func (x num) equals(f float64) num { return x.test(spirv.FOrdEqual, x.float(f)) }
func (x num) isNaN() num           { return x.to(spirv.IsNan, x.like(ir.I1)) }
func (x num) isInf() num           { return x.to(spirv.IsInf, x.like(ir.I1)) }

func (x num) and(y num) num { return x.apply(spirv.LogicalAnd, y) }
func (x num) or(y num) num  { return x.apply(spirv.LogicalOr, y) }
func (x num) not() num      { return x.apply(spirv.LogicalNot) }

// pick chooses between two values by the condition x.
func (x num) pick(ifTrue, ifFalse num) num {
	return x.e.num(x.e.Value(spirv.Select, ifTrue.typ(), x.v, ifTrue.v, ifFalse.v))
}

func (x num) iadd(y num) num   { return x.apply(spirv.IAdd, y) }
func (x num) isub(y num) num   { return x.apply(spirv.ISub, y) }
func (x num) imul(y num) num   { return x.apply(spirv.IMul, y) }
func (x num) bitAnd(y num) num { return x.apply(spirv.BitwiseAnd, y) }
func (x num) bitOr(y num) num  { return x.apply(spirv.BitwiseOr, y) }
func (x num) shl(y num) num    { return x.apply(spirv.ShiftLeftLogical, y) }
func (x num) shr(y num) num    { return x.apply(spirv.ShiftRightLogical, y) }
func (x num) is(n int64) num   { return x.test(spirv.IEqual, x.int(n)) }

// resize converts x to another width with SConvert, UConvert or FConvert, if it has not that type already.
func (x num) resize(name ir.OpName, t *ir.Type) num {
	switch {
	case x.typ() == t:
		return x
	case name == spirv.FConvert:
		return x.to(name, t).pinned()
	case x.width() == t.ElemOrSelf().Width():
		return x.to(spirv.Bitcast, t)
	}
	return x.to(name, t)
}

// extract returns member i of a vector, an array or a struct.
func (x num) extract(i int) num { return x.e.num(spirv.NewExtract(x.e.Builder, x.v, int64(i))) }

// insert returns the composite x with member i replaced.
func (x num) insert(member num, i int) num {
	return x.e.num(spirv.NewInsert(x.e.Builder, member.v, x.v, int64(i)))
}

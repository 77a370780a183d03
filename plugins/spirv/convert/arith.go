package convert

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/index"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func arithPatterns() patterns {
	p := patterns{
		arith.Constant:      convertConstant,
		arith.CmpI:          elementwise(compareIntegers(arith.IntPredicateOf)),
		arith.CmpF:          floatOp(compareFloats),
		arith.Select:        convertSelect(elementwise(choose)),
		arith.AddUIExtended: elementwise(addWithCarry),
		arith.MulSIExtended: elementwise(multiplyWide(signed, spirv.SMulExtended)),
		arith.MulUIExtended: elementwise(multiplyWide(unsigned, spirv.UMulExtended)),

		arith.NegF: exactUnary(num.neg),
		arith.RemF: exactBinary(num.remainder),

		arith.ExtSI:       elementwise(castInteger(signed)),
		arith.ExtUI:       elementwise(castInteger(unsigned)),
		arith.TruncI:      elementwise(castInteger(signed)),
		arith.IndexCast:   elementwise(castInteger(signed)),
		arith.IndexCastUI: elementwise(castInteger(unsigned)),
		arith.ExtF:        elementwise(castFloat),
		arith.TruncF:      elementwise(castFloat),
		arith.SIToFP:      elementwise(integerToFloat(signed, spirv.ConvertSToF)),
		arith.UIToFP:      elementwise(integerToFloat(unsigned, spirv.ConvertUToF)),
		arith.FPToSI:      elementwise(floatToInteger(spirv.ConvertFToS)),
		arith.FPToUI:      elementwise(floatToInteger(spirv.ConvertFToU)),
		arith.Bitcast:     elementwise(castBits),
	}
	for name, f := range binaryFormulas() {
		p[name] = elementwise(f)
	}
	return p
}

// binaryFormulas are those of the arith ops that reductions use too.
var binaryFormulas = sync.OnceValue(func() map[ir.OpName]formula {
	formulas := map[ir.OpName]formula{
		arith.AddF:     roundedBinary(num.add),
		arith.SubF:     roundedBinary(num.sub),
		arith.MulF:     roundedBinary(num.mul),
		arith.DivF:     roundedBinary(num.div),
		arith.MinimumF: onFloats(extremum{fMin, true}.apply),
		arith.MaximumF: onFloats(extremum{fMax, true}.apply),
		arith.MinNumF:  onFloats(extremum{fMin, false}.apply),
		arith.MaxNumF:  onFloats(extremum{fMax, false}.apply),
	}
	for _, row := range integerOps() {
		formulas[row.arith] = row.formula()
	}
	return formulas
})

func indexPatterns() patterns {
	p := patterns{
		index.Constant:     convertConstant,
		index.BoolConstant: convertConstant,
		index.Cmp:          elementwise(compareIntegers(index.PredicateOf)),
		index.CastS:        elementwise(castInteger(signed)),
		index.CastU:        elementwise(castInteger(unsigned)),
		index.SizeOf: func(e emitter, op *ir.Op) error {
			return e.finish(op, e.integer(e.Env.index, int64(e.Env.index.Width())).v)
		},
	}
	for _, row := range integerOps() {
		p[row.index] = elementwise(row.formula())
	}
	return p
}

func ubPatterns() patterns {
	return patterns{ub.Poison: renaming(spirv.Undef), ub.Unreachable: renaming(spirv.Unreachable)}
}

func convertConstant(e emitter, op *ir.Op) error {
	t, value := e.Types.Convert(op.Type()), op.Result(0).Constant()
	if t == nil {
		return e.NoType(op.Type())
	}
	if t == op.Type() && value.Kind() != ir.DenseResourceKind && value.Kind() != ir.SparseKind {
		return e.finish(op, spirv.NewConstant(e.Builder, t, value))
	}
	if value.Kind() == ir.DenseResourceKind {
		blob, _ := value.Blob()
		if len(blob.Text()) != value.Len()*ir.ElementBytes(value.ElemType()) {
			return errors.New("its resource is missing or has the wrong size")
		}
		value = ir.DenseBytes(value.Type(), []byte(blob.Text()))
	}
	elem, n := spirv.LaneType(t)
	if scalar := value.Scalar(); scalar != nil {
		value = e.convertScalar(scalar, elem)
		if n == 1 {
			return e.finish(op, e.constant(elem, value).splat(t).v)
		}
		value = ir.Dense(constantType(t), value)
	} else if value.Kind() == ir.DenseKind && value.ElemType().IsScalar() {
		elems := make([]*ir.Attr, n)
		for i := range elems {
			elems[i] = e.convertScalar(value.At(i), elem)
		}
		value = ir.Dense(constantType(t), elems...)
	} else {
		return errors.New("only scalar and dense constants have a counterpart")
	}
	return e.finish(op, spirv.NewConstant(e.Builder, t, value))
}

// constantType returns the type of the attribute that gives a constant of a converted vector or array type.
func constantType(t *ir.Type) *ir.Type {
	if t.IsVector() {
		return t
	}
	elem, n := spirv.LaneType(t)
	return ir.Tensor(elem, []int64{int64(n)}, nil)
}

func (e emitter) convertScalar(a *ir.Attr, t *ir.Type) *ir.Attr {
	switch {
	case a.Type() == t:
		return a
	case t.IsFloat():
		return ir.FloatAttr(t, a.Float())
	case a.Type().IsFloat():
		return ir.BitsAttr(t, a.Bits())
	case t.Width() == 32 && (a.Int() < math.MinInt32 || a.Int() > math.MaxUint32):
		e.refuse(fmt.Errorf("%d does not fit the 32 bits of index; use 64-bit indices", a.Int()))
	}
	return ir.IntAttr(t, a.Int())
}

// convertSelect also lets a scalar condition choose between things that have no lanes.
func convertSelect(ofLanes pattern) pattern {
	whole := renaming(spirv.Select)
	return func(e emitter, op *ir.Op) error {
		if t := op.Type(); t.IsScalar() || t.IsVector() {
			return ofLanes(e, op)
		}
		return whole(e, op)
	}
}

func mayContract(op *ir.Op) bool {
	return arith.FastMathOf(op)&(arith.AllowContract|arith.Reassoc) != 0
}

func floatOp(f func(op *ir.Op, in [3]num) num) pattern { return elementwise(onFloats(f)) }

// onFloats makes the formula of an op on floats. It refuses those that are carried as mere bits.
func onFloats(f func(op *ir.Op, in [3]num) num) formula {
	return func(op *ir.Op, t *ir.Type, in [3]num) (result, _ num) {
		if !in[0].typ().ElemOrSelf().IsFloat() {
			return in[0].e.noArithmetic(sourceElem(op, 0), t), num{}
		}
		return f(op, in), num{}
	}
}

func (e emitter) noArithmetic(source, result *ir.Type) num {
	e.refuse(errors.New(e.Context().Sprintf("the target has no arithmetic on '%v'", source)))
	return e.num(e.Value(spirv.Undef, result))
}

func exactUnary(f func(num) num) pattern {
	return floatOp(func(_ *ir.Op, in [3]num) num { return f(in[0]) })
}

func exactBinary(f func(x, y num) num) pattern {
	return floatOp(func(_ *ir.Op, in [3]num) num { return f(in[0], in[1]) })
}

func roundedBinary(f func(x, y num) num) formula {
	return onFloats(func(op *ir.Op, in [3]num) num { return f(in[0], in[1]).roundTo(sourceElem(op, 0)) })
}

var floatComparisons = [...]ir.OpName{
	arith.OEQ: spirv.FOrdEqual, arith.ONE: spirv.FOrdNotEqual,
	arith.OGT: spirv.FOrdGreaterThan, arith.OGE: spirv.FOrdGreaterThanEqual,
	arith.OLT: spirv.FOrdLessThan, arith.OLE: spirv.FOrdLessThanEqual,
	arith.UEQ: spirv.FUnordEqual, arith.UNE: spirv.FUnordNotEqual,
	arith.FUGT: spirv.FUnordGreaterThan, arith.FUGE: spirv.FUnordGreaterThanEqual,
	arith.FULT: spirv.FUnordLessThan, arith.FULE: spirv.FUnordLessThanEqual,
}

func compareFloats(op *ir.Op, in [3]num) (result num) {
	x, y := in[0], in[1]
	switch p := arith.FloatPredicateOf(op); {
	case p != arith.ORD && p != arith.UNO && p != arith.AlwaysTrue && p != arith.AlwaysFalse:
		result = x.test(floatComparisons[p], y)
	case p == arith.AlwaysTrue || p == arith.AlwaysFalse || !x.e.Env.openCL && arith.FastMathOf(op)&arith.NoNaNs != 0:
		result = x.e.constant(x.like(ir.I1), ir.BoolAttr(p == arith.AlwaysTrue || p == arith.ORD))
	case x.e.Env.openCL && p == arith.ORD:
		result = x.test(spirv.Ordered, y)
	case x.e.Env.openCL:
		result = x.test(spirv.Unordered, y)
	case p == arith.ORD:
		result = x.isNaN().or(y.isNaN()).not()
	default:
		result = x.isNaN().or(y.isNaN())
	}
	return result
}

// extremum is a minimum or a maximum of floats.
type extremum struct {
	bound    extended
	keepsNaN bool // otherwise the other operand wins over NaN
}

func (m extremum) apply(op *ir.Op, in [3]num) num {
	x, y, flags := in[0], in[1], arith.FastMathOf(op)
	result := x.call(m.bound, y)
	if m.keepsNaN && x.e.Env.precise && flags&arith.NoSignedZeros == 0 {
		negative, positive := x, y
		if m.bound == fMax {
			negative, positive = y, x
		}
		result = x.test(spirv.FOrdEqual, y).pick(x.hasSignBit().pick(negative, positive), result)
	}
	if flags&arith.NoNaNs != 0 || x.e.Env.openCL && !m.keepsNaN {
		return result
	}
	xIsNaN, yIsNaN := x.isNaN(), y.isNaN()
	if !m.keepsNaN {
		x, y = y, x
	}
	return yIsNaN.pick(y, xIsNaN.pick(x, result))
}

var roundingModes = [...]spec.FPRoundingMode{
	arith.ToNearestEven: spec.FPRoundingModeRTE, arith.Downward: spec.FPRoundingModeRTN,
	arith.Upward: spec.FPRoundingModeRTP, arith.TowardZero: spec.FPRoundingModeRTZ,
}

func castFloat(op *ir.Op, t *ir.Type, in [3]num) (result, _ num) {
	x, to := in[0], op.Type().ElemOrSelf()
	if !x.typ().ElemOrSelf().IsFloat() {
		return x.e.noArithmetic(sourceElem(op, 0), t), num{}
	}
	if !t.ElemOrSelf().IsFloat() {
		return x.e.noArithmetic(to, t), num{}
	}
	if x.width() == 64 && to.Width() < 32 && x.e.Env.whole && !x.e.Env.openCL { // Lavapipe too goes by way of f32.
		x = x.eachLane(x.typ(), num.fitDoubleToSingle)
	}
	result = x.resize(spirv.FConvert, t)
	if mode, stated := arith.RoundingModeOf(op); stated && (mode != arith.ToNearestEven || !x.e.Env.whole) {
		// Vulkan allows the decoration only on a conversion that feeds a 16-bit store.
		if int(mode) >= len(roundingModes) || t.ElemOrSelf() != to || x.e.Env.whole && !x.e.Env.openCL {
			x.e.refuse(errors.New("the target lacks this rounding mode"))
			return result, num{}
		}
		result.v.Op().SetAttr("fp_rounding_mode", spirv.EnumAttr(roundingModes[mode]))
	}
	if op.Is(arith.TruncF) {
		result = result.roundTo(to)
	}
	return result, num{}
}

func integerToFloat(how extension, name ir.OpName) formula {
	return func(op *ir.Op, t *ir.Type, in [3]num) (result, _ num) {
		switch from, to := sourceElem(op, 0), op.Type().ElemOrSelf(); {
		case !t.ElemOrSelf().IsFloat():
			return in[0].e.noArithmetic(to, t), num{}
		case from == ir.I1:
			return in[0].fromBool(how, t), num{}
		default:
			x := in[0].extend(how, from)
			if to == ir.BF16 && t.ElemOrSelf() != to {
				x = x.fitToSingle(name, from.Width())
			}
			return x.to(name, t).roundTo(to), num{}
		}
	}
}

func floatToInteger(name ir.OpName) formula {
	return func(op *ir.Op, t *ir.Type, in [3]num) (result, _ num) {
		switch x := in[0]; {
		case !x.typ().ElemOrSelf().IsFloat():
			return x.e.noArithmetic(sourceElem(op, 0), t), num{}
		case t.ElemOrSelf() == ir.I1:
			return x.to(name, x.like(ir.I32)).lowestBit(), num{}
		default:
			return x.to(name, t), num{}
		}
	}
}

func castBits(op *ir.Op, t *ir.Type, in [3]num) (result, _ num) {
	return in[0].reinterpret(sourceElem(op, 0), op.Type().ElemOrSelf(), t), num{}
}

// reinterpret gives the bits of x another source element type of the same width, and so the converted type t.
func (x num) reinterpret(from, to, t *ir.Type) num {
	switch elem := t.ElemOrSelf(); {
	case from == to || !x.typ().ElemOrSelf().IsFloat() && !elem.IsFloat():
		return x.resize(spirv.SConvert, t)
	case x.width() == from.Width() && elem.Width() == to.Width():
		return x.to(spirv.Bitcast, t)
	}
	return x.eachLane(t, func(lane num) num {
		if from.IsFloat() {
			lane = lane.floatToWord(from)
		}
		if to.IsFloat() {
			return lane.resize(spirv.UConvert, ir.I32).wordToFloat(to, t.ElemOrSelf())
		}
		return lane.resize(spirv.UConvert, t.ElemOrSelf())
	})
}

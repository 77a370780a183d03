package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// HideValues is the pass vulkan-hide-values.
var HideValues = &pass.Pass{
	Name:    "vulkan-hide-values",
	Summary: "Hide from the driver's compiler the values that it is known to simplify wrongly.",
	On:      gpu.Module,
	Run: func(_ *pass.Context, module *ir.Op) error {
		visit, onCPU := hideFromGPU, spirv.LookupTargetEnvOrDefault(module).DeviceType == spec.DeviceTypeCPU
		if onCPU {
			visit = hideFromLavapipe
		}
		for _, op := range slices.Collect(module.Walk()) {
			if !onCPU && (op.Is(scf.For) || op.Is(scf.While)) {
				widenFlags(op)
			} else if op.NumResults() == 1 && !op.Type().IsMemRef() {
				visit(op)
			}
		}
		return nil
	},
}

// hideFromLavapipe hides zeros. Mesa 22 takes x * 0 and 0 / x for 0 and x + 0 for x, whatever the float x is.
func hideFromLavapipe(op *ir.Op) {
	switch {
	case op.Is(arith.Constant) && op.Type().ElemOrSelf().IsFloat() && holdsZero(op.Result(0).Constant()):
		hide(op.Result(0))
	case op.Is(arith.ExtSI) && op.Type().ElemOrSelf() == ir.I64:
		// It also compares some extended integers as if they were never negative.
		hide(op.Result(0))
	case op.Is(vector.BitCast) && op.Operand(0).Type().Elem().Width() == 64 && op.Type().Elem().Width() == 16:
		// If it finds the word to be a constant, it loses the top quarter.
		hide(op.Operand(0))
	case op.Is(arith.SIToFP) && op.Operand(0).Type().ElemOrSelf() == ir.I1:
		// As a plain choice between -1 and 0, it would negate 1 or 0.
		e := before(op)
		zero := arith.ConstantFloat(e.Builder, op.Type(), 0)
		e.Replace(op, arith.NewSelect(e.Builder, op.Operand(0), arith.ConstantFloat(e.Builder, op.Type(), -1), zero))
		hide(zero)
	}
}

// hideFromGPU hides the result of rounding to a narrower float, as NVIDIA's driver skips that where the float is widened again.
// That driver also errs in and after divisions of 64 bits, so it gets none, and is not told what they give.
func hideFromGPU(op *ir.Op) {
	if element := op.Type().ElemOrSelf(); isDivision(op) && element.IsInteger() && element.Width() > 32 && element.Width() <= 64 {
		hide(op.Result(0))
		expandDivision(op)
		return
	}
	if extendsShortProduct(op) {
		hide(op.Operand(0))
	}
	rounds := op.Is(arith.TruncF) || op.Name().Dialect() == "math" && op.Type().ElemOrSelf() == ir.F16
	if rounds && !isOnlyStored(op.Result(0)) {
		hide(op.Result(0))
	}
}

// extendsShortProduct finds where that driver has been seen not to wrap a product of short vector elements.
func extendsShortProduct(op *ir.Op) bool {
	return (op.Is(arith.ExtSI) || op.Is(arith.ExtUI)) && op.Type().IsVector() &&
		op.Operand(0).Op().Is(arith.MulI) && op.Operand(0).Type().Elem().Width() < 32
}

// widenFlags carries in an i32 each i1 that a loop sets to a value from outside it. NVIDIA's compiler crashes on the i1.
func widenFlags(loop *ir.Op) {
	yield, body := loop.Region(loop.NumRegions()-1).Entry().Last(), loop.Body()
	for i, next := range yield.Operands() {
		flag := next.Type()
		if flag.ElemOrSelf() != ir.I1 || next.Constant() != nil || loop.Contains(next.Block().Parent()) {
			continue
		}
		word, fromEnd := flag.WithElem(ir.I32), yield.NumOperands()-i
		for _, use := range []*ir.Use{yield.OperandUse(i), loop.OperandUse(loop.NumOperands() - fromEnd)} {
			use.Set(before(loop).resizeUnsigned(use.Value(), word))
			hide(use.Value())
		}
		carried := []*ir.Value{body.Arg(body.NumArgs() - fromEnd)}
		if loop.Is(scf.For) {
			carried = append(carried, loop.Result(i))
		}
		for _, v := range carried {
			stand := ir.Placeholder(flag)
			v.ReplaceUses(stand)
			v.SetType(word)
			stand.ReplaceUses(afterValue(v).resize(v, flag))
		}
	}
}

func isOnlyStored(v *ir.Value) bool {
	for use := range v.Uses() {
		if user := use.User(); !user.Is(memref.Store) && !user.Is(arith.Bitcast) {
			return false
		}
	}
	return true
}

func holdsZero(constant *ir.Attr) bool {
	if scalar := constant.Scalar(); scalar != nil {
		return scalar.Float() == 0
	}
	for i := 0; constant.Kind() == ir.DenseKind && i < constant.Len(); i++ {
		if constant.At(i).Float() == 0 {
			return true
		}
	}
	return false
}

// hide sets no bit of a value, in a way that the driver cannot tell.
func hide(v *ir.Value) {
	e, t, stand := afterValue(v), v.Type(), ir.Placeholder(v.Type())
	v.ReplaceUses(stand)
	// No square leaves 2 when divided by 3.
	n := e.with(arith.AndI, e.resize(e.id(gpu.GridDim, 0), ir.I32), 255)
	integer := ir.Integer(t.ElemOrSelf().Width())
	zero := e.resize(e.with(arith.ShRUI, e.with(arith.RemUI, e.mul(n, n), 3), 1), integer)
	if t.IsVector() {
		zero = e.Value(vector.Broadcast, t.WithElem(integer), zero)
	}
	stand.ReplaceUses(e.bitcast(arith.Binary(e.Builder, arith.OrI, e.bitcast(v, zero.Type()), zero), t))
}

package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// HideZeros is the pass vulkan-hide-zeros.
var HideZeros = &pass.Pass{
	Name:    "vulkan-hide-zeros",
	Summary: "Compute a kernel's constants 0.0 at run time. Older lavapipes take x * 0 and 0 / x for 0 and x + 0 for x, whatever x is.",
	On:      gpu.Module,
	Run: func(_ *pass.Context, module *ir.Op) error {
		for _, op := range slices.Collect(module.Walk()) {
			if op.Is(arith.Constant) && op.Type().ElemOrSelf().IsFloat() && holdsZero(op.Result(0).Constant()) {
				hide(op.Result(0))
			} else if op.Is(arith.SIToFP) && op.Operand(0).Type().ElemOrSelf() == ir.I1 {
				// As a choice between -1 and 0, they would negate 1 or 0.
				e := before(op)
				zero := arith.ConstantFloat(e.Builder, op.Type(), 0)
				e.Replace(op, arith.NewSelect(e.Builder, op.Operand(0), arith.ConstantFloat(e.Builder, op.Type(), -1), zero))
				hide(zero)
			}
		}
		return nil
	},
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

// hide sets no bit of a constant, in a way that the driver cannot tell.
func hide(v *ir.Value) {
	e, t, stand := afterValue(v), v.Type(), ir.Placeholder(v.Type())
	v.ReplaceUses(stand)
	integer := ir.Integer(t.ElemOrSelf().Width())
	zero := e.resize(e.with(arith.ShRUI, e.resize(e.id(gpu.GridDim, 0), ir.I32), 31), integer)
	if t.IsVector() {
		zero = e.Value(vector.Broadcast, t.WithElem(integer), zero)
	}
	stand.ReplaceUses(e.bitcast(arith.Binary(e.Builder, arith.OrI, e.bitcast(v, zero.Type()), zero), t))
}

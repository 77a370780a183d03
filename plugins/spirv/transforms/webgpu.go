package transforms

import (
	"cmp"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// WebGPUPrepare is the pass spirv-webgpu-prepare.
var WebGPUPrepare = &pass.Pass{
	Name:    "spirv-webgpu-prepare",
	Summary: "Expand the ops that WebGPU's shading language lacks.",
	Run: func(_ *pass.Context, op *ir.Op) error {
		return rewrite.Greedy(op, rewrite.Config{BottomUp: true, Patterns: rewrite.Patterns{
			spirv.UMulExtended: {expandMulExtended},
			spirv.SMulExtended: {expandMulExtended},
			spirv.IAddCarry:    {expandAddCarry},
			spirv.IsInf:        {assumeFinite},
			spirv.IsNan:        {assumeFinite},
		}})
	},
}

// expandMulExtended multiplies in digits of 16 bits. A digit times a digit plus two more digits just fits 32 bits.
func expandMulExtended(b *ir.Builder, op *ir.Op) bool {
	t := op.Operand(0).Type()
	if t.ElemOrSelf().Width() != 32 {
		return false
	}
	mask, sixteen := spirv.NewInt(b, t, 0xffff), spirv.NewInt(b, t, 16)
	low := func(v *ir.Value) *ir.Value { return b.Value(spirv.BitwiseAnd, t, v, mask) }
	high := func(v *ir.Value) *ir.Value { return b.Value(spirv.ShiftRightLogical, t, v, sixteen) }
	// In digits and sums, nil is zero.
	digits := func(v *ir.Value) (d [4]*ir.Value) {
		if d[0], d[1] = low(v), high(v); op.Is(spirv.SMulExtended) {
			d[2] = high(b.Value(spirv.ShiftRightArithmetic, t, v, sixteen))
			d[3] = d[2]
		}
		return d
	}
	sum := func(x, y *ir.Value) *ir.Value {
		if x == nil || y == nil {
			return cmp.Or(x, y)
		}
		return b.Value(spirv.IAdd, t, x, y)
	}
	xs, ys := digits(op.Operand(0)), digits(op.Operand(1))
	var product [4]*ir.Value
	for i, x := range xs {
		var carry *ir.Value
		for j, y := range ys[:len(ys)-i] {
			if x == nil || y == nil {
				product[i+j], carry = sum(product[i+j], carry), nil
				continue
			}
			column := sum(sum(b.Value(spirv.IMul, t, x, y), product[i+j]), carry)
			product[i+j], carry = low(column), high(column)
		}
	}
	word := func(i int) *ir.Value {
		return b.Value(spirv.BitwiseOr, t, product[i], b.Value(spirv.ShiftLeftLogical, t, product[i+1], sixteen))
	}
	b.Replace(op, b.Value(spirv.CompositeConstruct, op.Type(), word(0), word(2)))
	return true
}

func expandAddCarry(b *ir.Builder, op *ir.Op) bool {
	t := op.Operand(0).Type()
	if t.ElemOrSelf().Width() != 32 {
		return false
	}
	one, zero := spirv.NewInt(b, t, 1), spirv.NewInt(b, t, 0)
	sum := b.Value(spirv.IAdd, t, op.Operands()...)
	carry := b.Value(spirv.Select, t, spirv.NewCompare(b, spirv.ULessThan, sum, op.Operand(0)), one, zero)
	b.Replace(op, b.Value(spirv.CompositeConstruct, op.Type(), sum, carry))
	return true
}

// assumeFinite follows WebGPU, where a shader may be run as if there were no infinity and no NaN.
func assumeFinite(b *ir.Builder, op *ir.Op) bool {
	b.Replace(op, spirv.NewInt(b, op.Type(), 0))
	return true
}

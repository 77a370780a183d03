// Command wrong is a plugin whose passes give valid IR with another meaning.
package main

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

func spoiler(name string, target ir.OpName, spoil func(op *ir.Op)) *pass.Pass {
	return &pass.Pass{Name: name, Summary: "Spoil each " + string(target) + ".", Run: func(_ *pass.Context, root *ir.Op) error {
		for _, op := range slices.Collect(root.Walk()) {
			if op.Is(target) {
				spoil(op)
			}
		}
		return nil
	}}
}

func swap(op *ir.Op) { op.SetOperands(op.Operand(1), op.Operand(0)) }

func mean() []ir.OpDef {
	return []ir.OpDef{{
		Name: "wrong.mean", Summary: "The mean of two unsigned numbers.", Traits: ir.Pure | ir.Elementwise | ir.SameType,
		Operands:   dialect.Values(dialect.One("x", nil), dialect.One("y", nil)),
		Results:    dialect.Values(dialect.One("mean", nil)),
		Interfaces: []ir.Interface{scalar.Binary(func(x, y scalar.Int) scalar.Int { return x.And(y).Add(x.Xor(y).RshU(1)) })},
	}}
}

func main() {
	plugin.Main(&plugin.Plugin{
		Name:     "wrong",
		Dialects: []*ir.Dialect{{Name: "wrong", Ops: mean}},
		Uses:     []*ir.Dialect{arith.Dialect},
		Passes: []*pass.Pass{
			spoiler("wrong-sign", arith.DivSI, func(op *ir.Op) { op.Morph(arith.DivUI) }),
			spoiler("wrong-order", arith.SubF, swap),
			spoiler("wrong-index", arith.SubI, swap),
			spoiler("wrong-barrier", "gpu.barrier", (*ir.Op).Erase),
			spoiler("wrong-bound", "scf.for", func(op *ir.Op) { op.SetOperand(0, op.Operand(2)) }),
			spoiler("wrong-hang", "scf.for", func(op *ir.Op) {
				op.SetOperand(1, arith.ConstantIndex(ir.Before(op), 1<<62))
				op.Body().Arg(0).ReplaceUses(op.Operand(0))
			}),
			spoiler("wrong-spirv", "spirv.FSub", swap),
			spoiler("wrong-llvm", "llvm.or", func(op *ir.Op) { op.SetOperand(1, op.Operand(0)) }),
			spoiler("wrong-lowering", "wrong.mean", func(op *ir.Op) {
				b := ir.Before(op)
				sum := arith.Binary(b, arith.AddI, op.Operand(0), op.Operand(1))
				b.Replace(op, arith.Binary(b, arith.ShRUI, sum, arith.ConstantInt(b, op.Type(), 1)))
			}),
			spoiler("harmless", arith.MulI, swap),
		},
	})
}

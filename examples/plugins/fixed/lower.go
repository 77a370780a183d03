package main

import (
	"math"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

var lowerToArith = &pass.Pass{
	Name:    "convert-fixed-to-arith",
	Summary: "Computes with fixed-point numbers in 32-bit integers.",
	Run: func(_ *pass.Context, root *ir.Op) error {
		// The scales are read first, because the types that hold them are about to go.
		var ops []*ir.Op
		var scales []int64
		for op := range root.Walk() {
			if op.Is(toFloatOp) {
				ops, scales = append(ops, op), append(scales, fractionBits(op.Operand(0).Type()))
			} else if op.Name().Dialect() == fixed.Name {
				ops, scales = append(ops, op), append(scales, fractionBits(op.Type()))
			}
		}
		// This reaches loops, calls and memory too, with no need to know their ops.
		replacer := ir.Replacer{Type: func(t *ir.Type) *ir.Type {
			if t.Is(qType) {
				return ir.I32
			}
			return nil
		}}
		replacer.ReplaceIn(root)
		for i, op := range ops {
			b := ir.Before(op)
			b.Replace(op, lower(b, op, scales[i]))
		}
		return nil
	},
}

func lower(b *ir.Builder, op *ir.Op, bits int64) *ir.Value {
	scale := func(x *ir.Value, exponent int64) *ir.Value {
		return arith.Binary(b, arith.MulF, x, arith.ConstantFloat(b, ir.F32, math.Ldexp(1, int(exponent))))
	}
	switch op.Name() {
	case constantOp:
		return arith.NewConstant(b, op.Attr(unitsAttr))
	case fromFloatOp:
		return b.Value(arith.FPToSI, ir.I32, scale(op.Operand(0), bits))
	case toFloatOp:
		return scale(b.Value(arith.SIToFP, ir.F32, op.Operand(0)), -bits)
	case addOp:
		return arith.Binary(b, arith.AddI, op.Operand(0), op.Operand(1))
	}
	// The 64-bit product comes in two halves, as not every device has 64-bit integers.
	product := b.Create(arith.MulSIExtended, ir.State{Operands: op.Operands(), Results: []*ir.Type{ir.I32, ir.I32}})
	low := arith.Binary(b, arith.ShRUI, product.Result(0), arith.ConstantInt(b, ir.I32, bits))
	high := arith.Binary(b, arith.ShLI, product.Result(1), arith.ConstantInt(b, ir.I32, 32-bits))
	return arith.Binary(b, arith.OrI, low, high)
}

package transforms

import (
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// LICM is the pass loop-invariant-code-motion.
var LICM = &pass.Pass{
	Name:    "loop-invariant-code-motion",
	Summary: "Move the ops that give the same in every iteration, and cannot trap, in front of their loop.",
	Local:   true,
	Run:     func(_ *pass.Context, op *ir.Op) error { return hoistInvariants(op) },
}

func hoistInvariants(root *ir.Op) error {
	var isolated []*ir.Op
	var visit func(parent *ir.Op)
	visit = func(parent *ir.Op) {
		for op := range parent.Children() {
			if op.Has(ir.Isolated) {
				isolated = append(isolated, op)
			} else if op.NumRegions() > 0 {
				visit(op)
				hoistFrom(op)
			}
		}
	}
	visit(root)
	return inParallel(isolated, hoistInvariants)
}

func hoistFrom(loop *ir.Op) {
	if _, isLoop := ir.InterfaceOf[dialect.Loop](loop); !isLoop {
		return
	}
	for op := range loop.Children() {
		if !op.Has(ir.Terminator) && op.Effects() == 0 && isInvariant(op, loop) && dialect.IsSpeculatable(op) {
			op.MoveBefore(loop)
		}
	}
}

func isInvariant(top, loop *ir.Op) bool {
	for op := range top.Walk() {
		for i := range op.NumOperands() {
			if op.Operand(i).Block().Parent() == loop {
				return false
			}
		}
	}
	return true
}

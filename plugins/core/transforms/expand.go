package transforms

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// ArithExpand is the pass arith-expand.
var ArithExpand = &pass.Pass{
	Name:    "arith-expand",
	Summary: "Replace rounding divisions, minima and maxima by plain divisions, comparisons and selects.",
	Local:   true,
	Run: func(_ *pass.Context, root *ir.Op) error {
		for op := range root.Walk() {
			if op.Def().Dialect() == arith.Dialect && op.NumOperands() == 2 {
				b := ir.Before(op)
				if v := arith.Expand(b, op, op.Operand(0), op.Operand(1)); v != nil {
					b.Replace(op, v)
				}
			}
		}
		return nil
	},
}

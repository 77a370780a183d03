package transforms

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// SinkIndexComputations is the pass gpu-launch-sink-index-computations.
var SinkIndexComputations = &pass.Pass{
	Name:    "gpu-launch-sink-index-computations",
	Summary: "Copy constants, sizes, comparisons and selections into each gpu.launch, so that its kernel needs fewer arguments.",
	Run: func(_ *pass.Context, root *ir.Op) error {
		for _, launch := range launchesIn(root) {
			sink(launch)
		}
		return nil
	},
}

func isCheap(op *ir.Op) bool {
	return op.Has(ir.ConstantLike) || op.Is(memref.Dim) || op.Is(arith.Select) || op.Is(arith.CmpI)
}

// sink copies a cheap op into a launch if all its operands are copied too, or are passed anyway.
func sink(launch *ir.Op) {
	uses, values := outsideUses(launch)
	var passed, copied ir.ValueMap[bool]
	for _, v := range values {
		passed.Set(v, true)
	}
	var inside ir.Mapping
	b := ir.AtStart(launch.Body())
	var copyIn func(v *ir.Value) bool
	copyIn = func(v *ir.Value) bool {
		if ok, tried := copied.Lookup(v); tried {
			return ok
		}
		copied.Set(v, false)
		if !isCheap(v.Op()) {
			return false
		}
		for _, operand := range v.Op().Operands() {
			if !copyIn(operand) && !passed.Get(operand) {
				return false
			}
		}
		b.Clone(v.Op(), &inside)
		copied.Set(v, true)
		return true
	}
	for _, use := range uses {
		if v := use.Value(); copyIn(v) {
			use.Set(inside.Value(v))
		}
	}
}

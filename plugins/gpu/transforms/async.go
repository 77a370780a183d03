package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// AsyncRegion is the pass gpu-async-region.
var AsyncRegion = &pass.Pass{
	Name:    "gpu-async-region",
	Summary: "Chain the gpu ops of each block with tokens, so that the host waits only before an effect of its own.",
	On:      fn.Func,
	Run: func(_ *pass.Context, root *ir.Op) error {
		if launches := launchesIn(root); len(launches) > 0 {
			return launches[0].Errorf("must be a gpu.launch_func; run --gpu-kernel-outlining first")
		}
		for op := range root.WalkPostOrder() {
			for _, region := range op.Regions() {
				for block := range region.Blocks() {
					chain(block)
				}
			}
		}
		return nil
	},
}

func takesTokens(op *ir.Op) bool {
	switch op.Name() {
	case gpu.Wait, gpu.LaunchFunc, gpu.Alloc, gpu.Dealloc, gpu.Memcpy, gpu.Memset:
		return true
	}
	return false
}

func chain(block *ir.Block) {
	var pending *ir.Value
	for op := range block.Ops() {
		if !takesTokens(op) {
			if pending != nil && (op.Has(ir.Terminator) || op.Effects() != 0) {
				ir.Before(op).Op(gpu.Wait, pending)
				pending = nil
			}
			continue
		}
		b := ir.Before(op)
		if pending == nil && !op.Is(gpu.Wait) {
			pending = b.Value(gpu.Wait, gpu.TokenType())
		}
		if waited := op.Group(gpu.Dependencies); pending != nil && !slices.Contains(waited, pending) {
			op.SetGroup(gpu.Dependencies, slices.Insert(waited, 0, pending)...)
		}
		if pending = op.Named(gpu.Token); pending == nil && !op.Is(gpu.Wait) {
			async := b.CreateLike(op, op.Operands(), append(op.ResultTypes(), gpu.TokenType()))
			b.Replace(op, async.Results()[:op.NumResults()]...)
			pending = async.Named(gpu.Token)
		}
	}
}

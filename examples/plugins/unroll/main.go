// Unroll is a plugin with one optimisation: it unrolls short loops in kernels.
package main

import (
	"math"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

func main() {
	plugin.Main(&plugin.Plugin{
		Name:    "unroll",
		Version: "1.0.0",
		Uses:    []*ir.Dialect{arith.Dialect, scf.Dialect},
		Passes:  []*pass.Pass{unrollKernelLoops},
	})
}

var unrollKernelLoops = &pass.Pass{
	Name:    "unroll-kernel-loops",
	Summary: "Replaces each short loop in a kernel by copies of its body.",
	Options: []pass.Option{{Name: "max-ops", Kind: pass.Int, Default: "256", Summary: "The most ops that one loop may become."}},
	Run: func(c *pass.Context, root *ir.Op) error {
		// Inner loops come first, so an outer one is judged by what they have become.
		for _, op := range slices.Collect(root.WalkPostOrder()) {
			// The gpu dialect is not linked. Its ops are known by name, with their traits and effects.
			if !op.Is(scf.For) || op.Ancestor("gpu.module") == nil && op.Ancestor("gpu.launch") == nil {
				continue
			}
			loop := scf.ForOp{Op: op}
			size := len(slices.Collect(op.Walk())) - 1
			if values, ok := inductionValues(loop, c.Int("max-ops")/size); ok {
				c.Log.Debug("unrolling a loop", "trips", len(values))
				unroll(loop, values)
			}
		}
		return nil
	},
}

// inductionValues lists those of a loop whose bounds are constants, unless there are too many.
func inductionValues(loop scf.ForOp, most int) (values []int64, ok bool) {
	var bounds [3]int64
	for i := range bounds {
		// In this range a number means the same signed or unsigned, and whatever the width of an index.
		if bounds[i], ok = loop.Operand(i).ConstantInt(); !ok || bounds[i] < 0 || bounds[i] > math.MaxInt32 {
			return nil, false
		}
	}
	for i, upper, step := bounds[0], bounds[1], bounds[2]; i < upper; i += step {
		if values = append(values, i); len(values) > most {
			return nil, false
		}
	}
	return values, true
}

func unroll(loop scf.ForOp, inductions []int64) {
	b := ir.Before(loop.Op)
	carried := loop.Inits()
	for _, i := range inductions {
		var copies ir.Mapping
		copies.Map(loop.Induction(), arith.ConstantInt(b, loop.Induction().Type(), i))
		copies.MapAll(loop.IterArgs(), carried)
		for op := loop.Body().First(); op != loop.Yield(); op = op.Next() {
			b.Clone(op, &copies)
		}
		for j, yielded := range loop.Yield().Operands() {
			carried[j] = copies.Value(yielded)
		}
	}
	b.Replace(loop.Op, carried...)
}

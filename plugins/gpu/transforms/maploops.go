package transforms

import (
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// MapParallelLoops is the pass gpu-map-parallel-loops.
var MapParallelLoops = &pass.Pass{
	Name:    "gpu-map-parallel-loops",
	Summary: "Assign each outermost scf.parallel to blocks, those directly inside it to threads, and the rest to loops.",
	On:      fn.Func,
	Options: []pass.Option{{Name: "mapping-policy", Kind: pass.String, Default: "outermost-first",
		Choices: []string{"outermost-first", "innermost-first"}, Summary: "Which of a loop's dimensions gets x."}},
	Run: func(c *pass.Context, root *ir.Op) error {
		for _, loop := range outermostParallels(root, nil) {
			mapLoop(loop, gpu.BlockX, c.String("mapping-policy") == "innermost-first")
		}
		return nil
	},
}

// outermostParallels appends the loops of host code that are in no other scf.parallel.
func outermostParallels(parent *ir.Op, loops []scf.ParallelOp) []scf.ParallelOp {
	for op := range parent.Children() {
		if op.Is(scf.Parallel) {
			loops = append(loops, scf.ParallelOp{Op: op})
		} else if op.NumRegions() > 0 && !op.Is(gpu.Launch) && !op.Is(gpu.Module) {
			loops = outermostParallels(op, loops)
		}
	}
	return loops
}

// mapLoop assigns a loop's first three dimensions to the processors from first on.
func mapLoop(loop scf.ParallelOp, first gpu.Processor, reversed bool) {
	if loop.Attr(scf.MappingName) != nil {
		return
	}
	mappings, identity := make([]*ir.Attr, len(loop.Inductions())), ir.IdentityMap(1)
	for i := range mappings {
		processor := gpu.Sequential
		if first != gpu.Sequential && i < 3 {
			processor = first + gpu.Processor(i)
			if reversed {
				processor = first + gpu.Processor(min(len(mappings), 3)-1-i)
			}
		}
		mappings[i] = gpu.LoopMapping{Processor: processor, Map: identity, Bound: identity}.Attr()
	}
	loop.SetAttr(scf.MappingName, ir.ArrayAttr(mappings...))
	for op := range loop.Children() {
		if op.Is(scf.Parallel) {
			mapLoop(scf.ParallelOp{Op: op}, min(first+3, gpu.Sequential), reversed)
		}
	}
}

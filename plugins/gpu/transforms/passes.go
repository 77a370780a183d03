package transforms

import "github.com/outpass-dev/outpass/sdk/pass"

// Passes returns all passes of the package.
func Passes() []*pass.Pass {
	return []*pass.Pass{MapParallelLoops, ParallelLoopsToGPU, SinkIndexComputations, KernelOutlining,
		ExpandAllReduce, AsyncRegion, ModuleToBinary}
}

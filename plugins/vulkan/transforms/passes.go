// Package transforms holds the passes that take a GPU program, as people write it, to the
// simple forms that the conversions to SPIR-V and LLVM and the Vulkan runtime expect.
package transforms

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/drivers"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// Passes returns the passes of this package, in the order in which the vulkan pipeline runs them.
func Passes() []*pass.Pass {
	return []*pass.Pass{MapParallelLoops, AttachTarget, PrepareKernels, TrackMemory, LowerABI, SizeIndices, drivers.HideValues, FinalizeSPIRV}
}

// Dialects returns those whose ops the passes build.
func Dialects() []*ir.Dialect {
	return []*ir.Dialect{arith.Dialect, cf.Dialect, fn.Dialect, scf.Dialect, vector.Dialect, memref.Dialect, gpu.Dialect, spirv.Dialect}
}

package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// oneRowName marks a kernel whose threads all lie along x, whatever the shape of its launch.
const oneRowName = "vulkan.one_row"

// seesSubgroups reports whether an op's result depends on how the threads are divided into subgroups.
func seesSubgroups(op *ir.Op) bool {
	switch op.Name() {
	case gpu.LaneID, gpu.SubgroupID, gpu.NumSubgroups, gpu.Shuffle, gpu.Rotate, gpu.SubgroupReduce, gpu.SubgroupBroadcast:
		return true
	}
	return false
}

// joinRows makes the subgroups of a kernel for the CPU what they are on a GPU. The lavapipe of Mesa 22 starts a subgroup
// with each row of threads, and counts only whole ones. So the block runs as one row, and the kernel does the counting.
func joinRows(kernel *ir.Op) {
	env, known := spirv.LookupTargetEnvOrDefault(kernel), knownSize(kernel, gpu.KnownBlockSizeName)
	if env.DeviceType != spec.DeviceTypeCPU || known != nil && known[0]%env.Limits.SubgroupSize == 0 {
		return
	}
	ops := slices.Collect(kernel.Walk())
	if !slices.ContainsFunc(ops, seesSubgroups) {
		return
	}
	kernel.SetAttr(oneRowName, ir.Unit)
	e := emitter{ir.AtStart(kernel.Body())}
	var ids gpu.Dim3
	rest, threads := e.id(gpu.ThreadID, gpu.X), e.index(1)
	for _, axis := range [...]gpu.Dimension{gpu.X, gpu.Y, gpu.Z} {
		size := e.id(gpu.BlockDim, axis)
		ids[axis], rest, threads = e.binary(arith.RemUI, rest, size), e.binary(arith.DivUI, rest, size), e.mul(threads, size)
	}
	for _, op := range ops {
		switch e := before(op); op.Name() {
		case gpu.ThreadID:
			e.Replace(op, ids[gpu.DimensionOf(op)])
		case gpu.NumSubgroups:
			e.Replace(op, e.binary(arith.CeilDivUI, threads, e.Value(gpu.SubgroupSize, ir.Index)))
		}
	}
}

// noteOneRow gives a kernel whose rows are joined the known size that now bounds its thread IDs.
func noteOneRow(kernel *ir.Op) {
	if size := knownSize(kernel, gpu.KnownBlockSizeName); size != nil && kernel.Attr(oneRowName) != nil {
		// The runtime refuses a block that is too large.
		threads := min(float64(size[0])*float64(size[1])*float64(size[2]), 1<<30)
		kernel.SetAttr(gpu.KnownBlockSizeName, ir.DenseArray(ir.I32, int64(threads), 1, 1))
	}
}

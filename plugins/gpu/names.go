// Package gpu is the gpu dialect: kernels, their launches, what threads do together, and device memory.
package gpu

import "github.com/outpass-dev/outpass/sdk/ir"

// The ops that hold and launch kernels.
const (
	Module     ir.OpName = "gpu.module"
	Binary     ir.OpName = "gpu.binary"
	Func       ir.OpName = "gpu.func"
	Return     ir.OpName = "gpu.return"
	Launch     ir.OpName = "gpu.launch"
	LaunchFunc ir.OpName = "gpu.launch_func"
	Terminator ir.OpName = "gpu.terminator"
)

// The ops that tell a thread where it is. The first nine take a [Dimension].
const (
	ThreadID         ir.OpName = "gpu.thread_id"
	BlockID          ir.OpName = "gpu.block_id"
	BlockDim         ir.OpName = "gpu.block_dim"
	GridDim          ir.OpName = "gpu.grid_dim"
	GlobalID         ir.OpName = "gpu.global_id"
	ClusterID        ir.OpName = "gpu.cluster_id"
	ClusterDim       ir.OpName = "gpu.cluster_dim"
	ClusterBlockID   ir.OpName = "gpu.cluster_block_id"
	ClusterDimBlocks ir.OpName = "gpu.cluster_dim_blocks"
	LaneID           ir.OpName = "gpu.lane_id"
	SubgroupID       ir.OpName = "gpu.subgroup_id"
	NumSubgroups     ir.OpName = "gpu.num_subgroups"
	SubgroupSize     ir.OpName = "gpu.subgroup_size"
)

// The other ops of a kernel.
const (
	Barrier             ir.OpName = "gpu.barrier"
	Printf              ir.OpName = "gpu.printf"
	DynamicSharedMemory ir.OpName = "gpu.dynamic_shared_memory"
	AllReduce           ir.OpName = "gpu.all_reduce"
	SubgroupReduce      ir.OpName = "gpu.subgroup_reduce"
	SubgroupBroadcast   ir.OpName = "gpu.subgroup_broadcast"
	Shuffle             ir.OpName = "gpu.shuffle"
	Rotate              ir.OpName = "gpu.rotate"
	WarpExecuteOnLane0  ir.OpName = "gpu.warp_execute_on_lane_0"
	Yield               ir.OpName = "gpu.yield"

	MMALoad        ir.OpName = "gpu.subgroup_mma_load_matrix"
	MMAStore       ir.OpName = "gpu.subgroup_mma_store_matrix"
	MMACompute     ir.OpName = "gpu.subgroup_mma_compute"
	MMAConstant    ir.OpName = "gpu.subgroup_mma_constant_matrix"
	MMAElementwise ir.OpName = "gpu.subgroup_mma_elementwise"
	MMAExtract     ir.OpName = "gpu.subgroup_mma_extract_thread_local"
	MMAInsert      ir.OpName = "gpu.subgroup_mma_insert_thread_local"
)

// The ops with which the host drives a device.
const (
	Wait             ir.OpName = "gpu.wait"
	Alloc            ir.OpName = "gpu.alloc"
	Dealloc          ir.OpName = "gpu.dealloc"
	Memcpy           ir.OpName = "gpu.memcpy"
	Memset           ir.OpName = "gpu.memset"
	HostRegister     ir.OpName = "gpu.host_register"
	HostUnregister   ir.OpName = "gpu.host_unregister"
	SetDefaultDevice ir.OpName = "gpu.set_default_device"
)

// The names of attributes.
const (
	// ContainerModuleName marks a builtin.module whose functions may launch kernels.
	ContainerModuleName = "gpu.container_module"
	// KernelName marks a function of any dialect as a kernel.
	KernelName = "gpu.kernel"

	// The sizes with which a gpu.func is always launched. Other functions have them with the prefix "gpu.".
	KnownBlockSizeName   = "known_block_size"
	KnownGridSizeName    = "known_grid_size"
	KnownClusterSizeName = "known_cluster_size"

	TargetsName = "targets"
	HandlerName = "offloadingHandler"

	workgroupCountName = "workgroup_attributions"
	workgroupAttrsName = "workgroup_attrib_attrs"
	privateAttrsName   = "private_attrib_attrs"
	uniformName        = "uniform"
)

// The groups that ops share.
const (
	// Dependencies are the tokens that an op waits for. They come first among its operands.
	Dependencies = "asyncDependencies"
	// Token is the last result of an op that does not block the host.
	Token = "asyncToken"

	sharedSize     = "dynamicSharedMemorySize"
	kernelOperands = "kernelOperands"
)

package interp

import (
	"math"
	"slices"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Asynchronous ops run in the order of the program, so a token holds nothing.
func gpuRules() map[ir.OpName]rule {
	all := map[ir.OpName]rule{
		gpu.Launch: (*compiler).launch, gpu.LaunchFunc: (*compiler).launch,
		gpu.Alloc: (*compiler).alloc, gpu.Dealloc: (*compiler).dealloc, gpu.Memset: (*compiler).memset,
		gpu.Memcpy: func(c *compiler, op *ir.Op) step { return c.copy(op, op.Named("dst"), op.Named("src")) },
		gpu.Wait:   nothing, gpu.HostRegister: nothing, gpu.HostUnregister: nothing, gpu.SetDefaultDevice: nothing,
		gpu.Printf: (*compiler).printf, gpu.DynamicSharedMemory: (*compiler).dynamicSharedMemory,
	}
	for name, answer := range queries() {
		all[name] = func(c *compiler, op *ir.Op) step {
			result, axis := c.at(op.Result(0)), gpu.X
			if op.Attr("dimension") != nil {
				axis = gpu.DimensionOf(op)
			}
			return func(f *frame) { f.checkInKernel(op); f.setNumber(result, answer(f.thread, axis)) }
		}
	}
	return all
}

func queries() map[ir.OpName]func(*thread, gpu.Dimension) int64 {
	type axis = gpu.Dimension
	return map[ir.OpName]func(*thread, axis) int64{
		gpu.ThreadID:         func(t *thread, d axis) int64 { return t.id[d] },
		gpu.BlockID:          func(t *thread, d axis) int64 { return t.block.id[d] },
		gpu.BlockDim:         func(t *thread, d axis) int64 { return t.block.launch.block[d] },
		gpu.GridDim:          func(t *thread, d axis) int64 { return t.block.launch.grid[d] },
		gpu.GlobalID:         func(t *thread, d axis) int64 { return t.block.id[d]*t.block.launch.block[d] + t.id[d] },
		gpu.ClusterID:        func(t *thread, d axis) int64 { return t.block.id[d] / t.block.launch.cluster[d] },
		gpu.ClusterDim:       func(t *thread, d axis) int64 { return t.block.launch.grid[d] / t.block.launch.cluster[d] },
		gpu.ClusterBlockID:   func(t *thread, d axis) int64 { return t.block.id[d] % t.block.launch.cluster[d] },
		gpu.ClusterDimBlocks: func(t *thread, d axis) int64 { return t.block.launch.cluster[d] },
		gpu.LaneID:           func(t *thread, _ axis) int64 { return int64(t.lane()) },
		gpu.SubgroupID:       func(t *thread, _ axis) int64 { return int64(t.index / t.subgroupSize()) },
		gpu.SubgroupSize:     func(t *thread, _ axis) int64 { return int64(t.subgroupSize()) },
		gpu.NumSubgroups:     func(t *thread, _ axis) int64 { return (t.block.launch.block.count()-1)/int64(t.subgroupSize()) + 1 },
	}
}

func (t *thread) checkInKernel(op *ir.Op) {
	if t.block == nil {
		t.fail(op, "runs outside a kernel")
	}
}

func (c *compiler) memset(op *ir.Op) step {
	a, s, target, value := c.access(op), c.storage(op.Named("dst").Type()), c.at(op.Named("dst")), c.at(op.Named("value"))
	return func(f *frame) {
		v := f.memref(op, target)
		for at := range v.offsets(s.size) {
			f.store(a, v.buffer, at, s, f.cells[value:])
		}
	}
}

func (c *compiler) dynamicSharedMemory(op *ir.Op) step {
	result := c.at(op.Result(0))
	allocate := func(f *frame, kind memoryKind) *view {
		size := f.block.launch.sharedBytes
		return denseView(f.allocate(op, kind, size, 1), []int64{size})
	}
	return func(f *frame) { f.checkInKernel(op); f.cells[result] = cell{view: f.shared(nil, 0, allocate)} }
}

// defineKernel adds what a gpu.func or a gpu.launch has beyond a function.
func (c *compiler) defineKernel(fn *function) {
	declare := func(memories []*ir.Value) (list []attribution) {
		for _, v := range memories {
			list = append(list, attribution{c.at(v), c.allocator(fn.op, v.Type(), nil)})
		}
		return list
	}
	workgroup, private := gpu.Attributions(fn.op)
	if fn.workgroup, fn.private = declare(workgroup), declare(private); !fn.op.Is(gpu.Launch) {
		return
	}
	var steps []step
	answers := queries()
	for i, name := range gpu.ConfigOf(fn.op).Queries() {
		answer, places := answers[name], c.each(fn.op.Body().Args()[3*i:][:3])
		steps = append(steps, func(f *frame) {
			for axis, at := range places {
				f.setNumber(at, answer(f.thread, gpu.Dimension(axis)))
			}
		})
	}
	fn.body = sequence(append(steps, c.region(fn.op.Region(0), c.yieldTo(nil)))...)
}

func (c *compiler) dim3(sizes gpu.Dim3) func(*frame) dim3 {
	if sizes[gpu.X] == nil {
		return func(*frame) dim3 { return dim3{1, 1, 1} }
	}
	list := c.numbers(sizes[:])
	return func(f *frame) dim3 { return dim3(f.evaluate(list)) }
}

func (c *compiler) launch(op *ir.Op) step {
	kernel, config := op, gpu.ConfigOf(op)
	var args []*ir.Value
	if op.Is(gpu.Launch) {
		args = op.Region(0).Captures()
	} else {
		launch := gpu.LaunchFuncOp{Op: op}
		args, kernel = launch.Args(), c.symbols.Resolve(op.Parent().NearestSymbolTable(), launch.Kernel())
		if !kernel.Is(gpu.Func) && !kernel.Is("func.func") || kernel.Body() == nil {
			refuse(op, "its kernel is already compiled")
		}
	}
	code, cells, declared := c.function(kernel), c.cells(args...), declaredBlockSize(kernel)
	grid, block, cluster := c.dim3(config.Grid), c.dim3(config.Block), c.dim3(config.Cluster)
	sharedBytes := func(*frame) int64 { return 0 }
	if config.SharedBytes != nil {
		sharedBytes = c.signed(config.SharedBytes)
	}
	return func(f *frame) {
		l := &launch{op: op, kernel: code, grid: grid(f), block: block(f), cluster: cluster(f), sharedBytes: sharedBytes(f)}
		least := slices.Min(slices.Concat(l.grid[:], l.block[:]))
		switch {
		case f.block != nil:
			f.fail(op, "runs inside a kernel")
		case least < 0 || l.sharedBytes < 0 || slices.Min(l.cluster[:]) < 1:
			f.fail(op, "has a negative size: %v blocks of %v threads, in clusters of %v, with %d shared bytes", l.grid, l.block, l.cluster, l.sharedBytes)
		case least == 0:
		case declared != nil && dim3(declared) != l.block:
			f.fail(op, "asks for a workgroup size of %v, but the kernel declares %v", l.block, dim3(declared))
		case l.block.count() > maxBlockThreads || l.grid.count() > math.MaxUint32:
			f.fail(op, "exceeds the interpreter's limits of %d blocks and %d threads in each", uint32(math.MaxUint32), maxBlockThreads)
		case len(cells) != len(code.paramCells):
			f.fail(op, "does not give the kernel the arguments that it takes")
		default:
			l.run(f, cells)
		}
	}
}

// declaredBlockSize returns nil for a kernel that takes any.
func declaredBlockSize(kernel *ir.Op) []int64 {
	if known := kernel.Attr(gpu.KnownBlockSizeName); known.Kind() == ir.DenseArrayKind && known.Len() == 3 {
		return known.Ints()
	}
	abi, _ := spirv.EntryPointABIOf(kernel.Attr(spirv.EntryPointABIName))
	size := slices.Concat(abi.WorkgroupSize, []int64{1, 1, 1})[:3]
	// Once a module has a target, a size of one thread may hold the place of the size that each launch sets.
	if abi.WorkgroupSize == nil || dim3(size).count() == 1 && kernel.Parent().Attr(gpu.TargetsName) != nil {
		return nil
	}
	return size
}

package transforms

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// mostThreads is the largest workgroup that a gpu.all_reduce of unknown size has room for.
const mostThreads = 1024

// reducer expands a kernel's gpu.all_reduce ops, for any size of workgroup and subgroup.
type reducer struct {
	kernel *ir.Op
	// threads bounds the workgroup's size.
	threads      int64
	useSubgroups bool
	scratch      map[*ir.Type]*ir.Value
}

func newReducer(kernel *ir.Op) *reducer {
	env := spirv.LookupTargetEnvOrDefault(kernel)
	r := &reducer{kernel: kernel, threads: mostThreads, scratch: map[*ir.Type]*ir.Value{}}
	// A driver for the CPU may start a new subgroup with each row of threads, and not count it.
	wholeRows := false
	if size := knownSize(kernel, gpu.KnownBlockSizeName); size != nil {
		r.threads, wholeRows = size[0]*size[1]*size[2], size[0]%env.Limits.SubgroupSize == 0
	}
	r.useSubgroups = env.AllowsCapability(spec.CapabilityGroupNonUniformArithmetic) && (wholeRows || env.DeviceType != spec.DeviceTypeCPU)
	return r
}

func (e emitter) id(name ir.OpName, axis gpu.Dimension) *ir.Value {
	return gpu.NewQuery(e.Builder, name, axis)
}

func isWorkgroupMemory(t *ir.Type) bool {
	space := t.MemorySpace()
	return space == gpu.Workgroup.Attr() || space == spirv.EnumAttr(spec.StorageClassWorkgroup) ||
		space.Kind() == ir.IntAttrKind && space.Int() == 3
}

func (r *reducer) expand(op *ir.Op) {
	e, value := before(op), op.Operand(0)
	if r.scratch[value.Type()] == nil {
		t := ir.MemRef(value.Type(), []int64{r.threads}, nil, gpu.Workgroup.Attr())
		r.scratch[value.Type()] = memref.NewAlloc(ir.AtStart(r.kernel.Body()), memref.Alloc, t)
	}
	scratch := r.scratch[value.Type()]
	kind, named := gpu.ReductionOf(op)
	combine := func(e emitter, x, y *ir.Value) *ir.Value {
		if named {
			return arith.Binary(e.Builder, kind.Op(x.Type()), x, y)
		}
		return e.inline(op.Region(0), x, y)[0]
	}
	var result *ir.Value
	if named && r.useSubgroups && value.Type().Width() >= 32 {
		result = e.reduceSubgroups(gpu.NewSubgroupReduce(e.Builder, kind, value), scratch, combine)
	} else {
		result = e.reduceTree(value, scratch, combine)
	}
	// The next reduction may overwrite the scratch memory.
	e.Op(gpu.Barrier)
	e.Replace(op, result)
}

type combiner func(e emitter, x, y *ir.Value) *ir.Value

// reduceSubgroups has every thread combine the results of all subgroups.
func (e emitter) reduceSubgroups(partial, scratch *ir.Value, combine combiner) *ir.Value {
	e.when(e.compare(arith.EQ, e.Value(gpu.LaneID, ir.Index), e.index(0)), func(e emitter) {
		memref.NewStore(e.Builder, partial, scratch, e.Value(gpu.SubgroupID, ir.Index))
	})
	e.Op(gpu.Barrier)
	loop := scf.NewFor(e.Builder, e.index(1), e.Value(gpu.NumSubgroups, ir.Index), e.index(1), memref.NewLoad(e.Builder, scratch, e.index(0)))
	e.inside(loop.Body()).yield(func(e emitter) []*ir.Value {
		return []*ir.Value{combine(e, loop.IterArgs()[0], memref.NewLoad(e.Builder, scratch, loop.Induction()))}
	})
	return loop.Result(0)
}

// reduceTree combines neighbours, at twice the distance in each round.
func (e emitter) reduceTree(value, scratch *ir.Value, combine combiner) *ir.Value {
	self, count := e.i32(0), e.i32(1)
	for axis := range gpu.Dimension(3) {
		self = e.add(self, e.mul(count, e.resize(e.id(gpu.ThreadID, axis), ir.I32)))
		count = e.mul(count, e.resize(e.id(gpu.BlockDim, axis), ir.I32))
	}
	at := func(e emitter, i *ir.Value) *ir.Value { return e.resize(i, ir.Index) }
	memref.NewStore(e.Builder, value, scratch, at(e, self))
	e.Op(gpu.Barrier)
	round, inner := e.loop(e.i32(0), e.i32(int64(log2(ceilPowerOfTwo(scratch.Type().Shape()[0])))), e.i32(1))
	distance := inner.binary(arith.ShLI, inner.i32(1), round)
	other := inner.add(self, distance)
	leads := inner.compare(arith.EQ, inner.binary(arith.AndI, self, inner.with(arith.SubI, inner.add(distance, distance), 1)), inner.i32(0))
	inner.when(inner.binary(arith.AndI, leads, inner.compare(arith.ULT, other, count)), func(e emitter) {
		sum := combine(e, memref.NewLoad(e.Builder, scratch, at(e, self)), memref.NewLoad(e.Builder, scratch, at(e, other)))
		memref.NewStore(e.Builder, sum, scratch, at(e, self))
	})
	inner.Op(gpu.Barrier)
	return memref.NewLoad(e.Builder, scratch, e.index(0))
}

package transforms

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// ExpandAllReduce is the pass gpu-expand-all-reduce.
var ExpandAllReduce = &pass.Pass{
	Name:    "gpu-expand-all-reduce",
	Summary: "Compute each gpu.all_reduce in a gpu.func through workgroup memory and barriers.",
	Options: []pass.Option{
		{Name: "max-threads", Kind: pass.Int, Default: "1024", Summary: "The most threads in a block, for a kernel that has no known_block_size."},
		{Name: "subgroups", Kind: pass.Bool, Summary: "Begin with a gpu.subgroup_reduce where the operation has a name; the driver must count partial subgroups."},
	},
	Each: func(c *pass.Context, child *ir.Op) error {
		for op := range child.Walk() {
			if op.Is(gpu.Func) {
				ExpandAllReduces(op, int64(c.Int("max-threads")), func(gpu.Reduction, *ir.Type) bool { return c.Bool("subgroups") })
			}
		}
		return nil
	},
}

// ExpandAllReduces replaces each gpu.all_reduce in a gpu.func with accesses to new workgroup memory, for any size of
// block and of subgroup. A block has at most maxThreads threads, unless the function has a known_block_size.
// Where inSubgroups returns true, the work begins with a gpu.subgroup_reduce, which needs two barriers in all.
// That relies on gpu.num_subgroups, which some versions of lavapipe get wrong unless a row of the block is whole subgroups.
func ExpandAllReduces(fn *ir.Op, maxThreads int64, inSubgroups func(gpu.Reduction, *ir.Type) bool) {
	if known := fn.Attr(gpu.KnownBlockSizeName); known != nil {
		maxThreads = known.IntAt(0) * known.IntAt(1) * known.IntAt(2)
	}
	maxThreads = max(maxThreads, 1)
	memory := map[*ir.Type]*ir.Value{}
	for op := range fn.Walk() {
		if !op.Is(gpu.AllReduce) {
			continue
		}
		t, b := op.Type(), ir.Before(op)
		if memory[t] == nil {
			memory[t] = gpu.AddAttribution(fn, gpu.Workgroup, ir.MemRef(t, []int64{maxThreads}, nil, gpu.Workgroup.Attr()))
		}
		var total *ir.Value
		if kind, named := gpu.ReductionOf(op); named && inSubgroups(kind, t) {
			total = reduceSubgroups(b, op, kind, memory[t])
		} else {
			total = reduceTree(b, op, memory[t])
		}
		b.Op(gpu.Barrier) // All must have read the slots before the next reduction writes them.
		b.Replace(op, total)
	}
}

// reduceSubgroups gives each subgroup a slot, and has every thread combine them all.
func reduceSubgroups(b *ir.Builder, op *ir.Op, kind gpu.Reduction, slots *ir.Value) *ir.Value {
	zero, one := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1)
	partial := gpu.NewSubgroupReduce(b, kind, op.Operand(0))
	leader := when(b, arith.NewCmpI(b, arith.EQ, b.Value(gpu.LaneID, ir.Index), zero))
	memref.NewStore(leader, partial, slots, leader.Value(gpu.SubgroupID, ir.Index))
	b.Op(gpu.Barrier)

	loop := scf.NewFor(b, one, b.Value(gpu.NumSubgroups, ir.Index), one, memref.NewLoad(b, slots, zero))
	body := b.AtStart(loop.Body())
	body.Op(scf.Yield, combineWith(body, op, loop.IterArgs()[0], memref.NewLoad(body, slots, loop.Induction())))
	return loop.Result(0)
}

// reduceTree gives each thread a slot, and halves the slots in use until one is left.
func reduceTree(b *ir.Builder, op *ir.Op, slots *ir.Value) *ir.Value {
	ids, sizes := queryAll(b, gpu.ThreadID), queryAll(b, gpu.BlockDim)
	thread, count := ids[gpu.Z], sizes[gpu.Z]
	for _, d := range [...]gpu.Dimension{gpu.Y, gpu.X} {
		thread = arith.Binary(b, arith.AddI, arith.Binary(b, arith.MulI, thread, sizes[d]), ids[d])
		count = arith.Binary(b, arith.MulI, count, sizes[d])
	}
	memref.NewStore(b, op.Operand(0), slots, thread)
	b.Op(gpu.Barrier)

	for used := slots.Type().NumElements(); used > 1; {
		limit := arith.Binary(b, arith.MinUI, count, arith.ConstantIndex(b, used))
		used = (used + 1) / 2
		partner := arith.Binary(b, arith.AddI, thread, arith.ConstantIndex(b, used))
		busy := when(b, arith.NewCmpI(b, arith.ULT, partner, limit))
		both := combineWith(busy, op, memref.NewLoad(busy, slots, thread), memref.NewLoad(busy, slots, partner))
		memref.NewStore(busy, both, slots, thread)
		b.Op(gpu.Barrier)
	}
	return memref.NewLoad(b, slots, arith.ConstantIndex(b, 0))
}

// combineWith applies the operation or the body of a gpu.all_reduce to two values.
func combineWith(b *ir.Builder, op *ir.Op, x, y *ir.Value) *ir.Value {
	if kind, named := gpu.ReductionOf(op); named {
		return arith.Binary(b, kind.Op(x.Type()), x, y)
	}
	var copies ir.Mapping
	copies.MapAll(op.Body().Args(), []*ir.Value{x, y})
	if op.Region(0).HasOneBlock() {
		for inner := range op.Children() {
			if !inner.Is(gpu.Yield) {
				b.Clone(inner, &copies)
			}
		}
		return copies.Value(op.Body().Last().Operand(0))
	}
	result := b.Value(scf.ExecuteRegion, x.Type())
	copies.CloneRegion(op.Region(0), result.Op().Region(0))
	for inner := range result.Op().Children() {
		if inner.Is(gpu.Yield) {
			inner.Morph(scf.Yield)
		}
	}
	return result
}

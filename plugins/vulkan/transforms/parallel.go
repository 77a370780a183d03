package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// MapParallelLoops is the pass vulkan-map-parallel-loops.
var MapParallelLoops = &pass.Pass{
	Name:    "vulkan-map-parallel-loops",
	Summary: "Turn each outermost scf.parallel that a kernel can run into a tiled gpu.launch. The others stay on the host.",
	On:      builtin.Module,
	Run: func(_ *pass.Context, module *ir.Op) error {
		m := &mapper{program: &program{module: module}, portable: map[*ir.Op]bool{}, onDevice: map[*ir.Op]bool{}}
		var loops []*ir.Op
		for op := range m.hostOps {
			if op.Is(gpu.Launch) {
				m.markInside(op)
			} else if op.Is(scf.Parallel) && op.NumResults() == 0 && !m.onDevice[op] && m.suitsKernel(op) {
				m.markInside(op)
				loops = append(loops, op)
			}
		}
		for _, loop := range loops {
			if !m.onDevice[loop] {
				m.launch(scf.ParallelOp{Op: loop})
			}
		}
		return nil
	},
}

const (
	// Every device allows these.
	threadsPerBlock = 128
	maxBlocks       = 65535
	// rowThreads is the width of a tile of several rows: enough for whole cache lines.
	rowThreads = 32
)

type mapper struct {
	*program
	portable map[*ir.Op]bool
	// onDevice holds the loops and functions that a kernel runs, which cannot launch another.
	onDevice map[*ir.Op]bool
}

func (m *mapper) markInside(root *ir.Op) {
	for op := range root.Walk() {
		if op.Is(scf.Parallel) && op != root {
			m.onDevice[op] = true
		} else if op.Is(fn.Call) && !m.onDevice[m.callee(op)] {
			m.onDevice[m.callee(op)] = true
			m.markInside(m.callee(op))
		}
	}
}

func suitsKernel(t *ir.Type) bool {
	if t.IsMemRef() {
		return hasExtent(t) && t.Elem().ElemOrSelf() != ir.BF16
	}
	return wordCount(t) > 0 && t.ElemOrSelf() != ir.BF16
}

// suitsKernel reports whether a kernel can do all that is inside a loop or a function.
func (m *mapper) suitsKernel(root *ir.Op) bool {
	if known, ok := m.portable[root]; ok || root.Body() == nil {
		return known
	}
	// Recursion finds this.
	m.portable[root] = false
	for op := range root.Walk() {
		types := append(op.OperandTypes(), op.ResultTypes()...)
		if !m.opSuitsKernel(op) || slices.ContainsFunc(types, func(t *ir.Type) bool { return !suitsKernel(t) }) {
			return false
		}
	}
	m.portable[root] = true
	return true
}

func (m *mapper) opSuitsKernel(op *ir.Op) bool {
	switch op.Name() {
	case fn.Func, fn.Return:
		return true
	case fn.Call:
		return m.suitsKernel(m.callee(op))
	case memref.Alloca:
		return op.Type().HasStaticShape() && op.Type().NumElements() <= 1024
	case vector.Print, scf.Forall, memref.Alloc, memref.Dealloc, memref.Realloc, memref.Reshape,
		memref.ExtractAlignedPointer, memref.DMAStart, memref.DMAWait:
		return false
	}
	return slices.Contains([]string{"arith", "math", "index", "affine", "scf", "vector", "memref", "ub"}, op.Name().Dialect())
}

// launch gives the last three dimensions to x, y and z, so that neighbouring threads use neighbouring
// elements. Each thread strides over a dimension that is larger than the grid.
func (m *mapper) launch(loop scf.ParallelOp) {
	e := before(loop.Op)
	lowers, uppers, steps := loop.Lowers(), loop.Uppers(), loop.Steps()
	rank, one := len(lowers), e.index(1)
	grid, block := [3]*ir.Value{one, one, one}, [3]*ir.Value{one, one, one}
	var counts [3]*ir.Value
	var covered [3]bool
	room := int64(threadsPerBlock)
	for axis := range min(rank, 3) {
		dim := rank - 1 - axis
		counts[axis] = e.binary(arith.CeilDivSI, e.with(arith.MaxSI, e.sub(uppers[dim], lowers[dim]), 0), steps[dim])
		threads := []int64{room, room, min(room, 64)}[axis]
		if axis == 0 && rank > 1 && !isSmall(uppers[dim-1], threadsPerBlock/rowThreads) {
			threads = rowThreads
		}
		if n, ok := counts[axis].ConstantInt(); ok {
			threads = min(threads, memref.CeilPowerOfTwo(min(n, threads)))
			covered[axis] = n <= threads*maxBlocks
		}
		room /= threads
		block[axis] = e.index(threads)
		grid[axis] = e.with(arith.MinSI, e.binary(arith.CeilDivSI, counts[axis], block[axis]), maxBlocks)
	}
	launch := gpu.NewLaunch(e.Builder, gpu.Config{Grid: grid, Block: block})
	e = before(e.AtEnd(launch.Body()).Op(gpu.Terminator))
	indices := make([]*ir.Value, rank)
	for dim := range rank {
		axis := rank - 1 - dim
		if axis >= 3 {
			indices[dim], e = e.loop(lowers[dim], uppers[dim], steps[dim])
			continue
		}
		i := e.add(e.mul(launch.BlockIDs()[axis], block[axis]), launch.ThreadIDs()[axis])
		if covered[axis] {
			e = e.inside(scf.NewIf(e.Builder, e.compare(arith.SLT, i, counts[axis]), false).Then())
		} else {
			i, e = e.loop(i, counts[axis], e.mul(launch.GridDims()[axis], block[axis]))
		}
		indices[dim] = e.add(lowers[dim], e.mul(i, steps[dim]))
	}
	loop.Reduce().Erase()
	e.InlineBlock(loop.Body(), indices...)
	loop.Erase()
}

func isSmall(v *ir.Value, limit int64) bool {
	n, ok := v.ConstantInt()
	return ok && n < limit
}

// serialize turns an scf.parallel inside a kernel into loops that one thread runs.
func serialize(loop scf.ParallelOp) {
	var nest func(e emitter, indices, partial []*ir.Value) []*ir.Value
	nest = func(e emitter, indices, partial []*ir.Value) []*ir.Value {
		if dim := len(indices); dim < len(loop.Lowers()) {
			inner := scf.NewFor(e.Builder, loop.Lowers()[dim], loop.Uppers()[dim], loop.Steps()[dim], partial...)
			e.inside(inner.Body()).yield(func(e emitter) []*ir.Value { return nest(e, append(indices, inner.Induction()), inner.IterArgs()) })
			return inner.Results()
		}
		reduce := loop.Reduce()
		e.InlineBlock(loop.Body(), indices...)
		defer reduce.Erase()
		var results []*ir.Value
		for i, region := range reduce.Regions() {
			results = append(results, e.inline(region, partial[i], reduce.Operand(i))[0])
		}
		return results
	}
	e := before(loop.Op)
	e.Replace(loop.Op, nest(e, nil, loop.Inits())...)
}

// inline copies a region of one block to the insertion point, and returns the operands of its terminator.
func (e emitter) inline(region *ir.Region, args ...*ir.Value) []*ir.Value {
	var m ir.Mapping
	m.MapAll(region.Entry().Args(), args)
	var last *ir.Op
	for op := range region.Entry().Ops() {
		last = e.Clone(op, &m)
	}
	defer last.Erase()
	return last.Operands()
}

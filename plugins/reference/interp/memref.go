package interp

import (
	"iter"
	"slices"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv/convert"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func memrefRules() map[ir.OpName]rule {
	return map[ir.OpName]rule{
		memref.Alloc: (*compiler).alloc, memref.Alloca: (*compiler).alloc, memref.Realloc: (*compiler).realloc,
		memref.Dealloc: (*compiler).dealloc, memref.AllocaScope: (*compiler).allocaScope, memref.GetGlobal: (*compiler).getGlobal,
		memref.Load:      func(c *compiler, op *ir.Op) step { return c.loadAt(op, c.numbers(op.Group("indices"))) },
		memref.Store:     func(c *compiler, op *ir.Op) step { return c.storeAt(op, c.numbers(op.Group("indices"))) },
		memref.Copy:      func(c *compiler, op *ir.Op) step { return c.copy(op, op.Operand(1), op.Operand(0)) },
		memref.AtomicRMW: (*compiler).atomic, memref.GenericAtomicRMW: (*compiler).genericAtomic,
		memref.Prefetch: nothing,
	}
}

// An allocator makes a new buffer, and returns all of it.
type allocator func(*frame, memoryKind) *view

func (c *compiler) allocator(op *ir.Op, t *ir.Type, dynamicSizes []*ir.Value) allocator {
	declared, offset, strided := memref.StridesAndOffset(t)
	if !strided || t.NumDynamicDims() != len(dynamicSizes) {
		refuse(op, "the sizes and strides of '%v' are not known", t)
	}
	s, shape := c.storage(t), c.quantities(dialect.JoinMixed(t.Shape(), dynamicSizes))
	var offsetAndStrides []dialect.Mixed
	if t.Layout().Kind() == ir.StridedKind && (op.Is(memref.Alloc) || op.Is(memref.Alloca) || op.Is(gpu.Alloc)) {
		offsetAndStrides = dialect.JoinMixed(append([]int64{offset}, declared...), op.Group("symbolOperands"))
	}
	layout := c.quantities(offsetAndStrides)
	return func(f *frame, kind memoryKind) *view {
		v, offset, declared := denseView(nil, f.evaluate(shape)), offset, declared
		if given := f.evaluate(layout); len(given) > 0 {
			offset, declared = given[0], given[1:]
		}
		if offset != ir.Dynamic {
			v.offset = offset
		}
		elements := float64(v.offset) + 1
		for i, size := range v.sizes {
			if size < 0 {
				f.fail(op, "has the negative size %d", size)
			}
			if declared[i] != ir.Dynamic {
				v.strides[i] = declared[i]
			}
			elements += float64(size-1) * float64(max(v.strides[i], 0))
		}
		bytes := max(elements, 0) * float64(s.size)
		if slices.Contains(v.sizes, 0) {
			bytes = 0
		} else if bytes > maxBufferBytes || slices.Max(append([]int64{0}, v.sizes...)) > maxBufferBytes {
			f.fail(op, "asks for the sizes %v, which exceed the interpreter's limit of %d bytes", v.sizes, int64(maxBufferBytes))
		}
		v.buffer = f.allocate(op, kind, int64(bytes), s.granule)
		return v
	}
}

func (c *compiler) alloc(op *ir.Op) step {
	t, result, kind := op.Result(0).Type(), c.at(op.Result(0)), heapMemory
	allocate, isShared := c.allocator(op, t, op.Group("dynamicSizes")), convert.InWorkgroup(t)
	if op.Is(memref.Alloca) {
		kind = stackMemory
	}
	return func(f *frame) {
		if isShared && f.block != nil {
			f.cells[result] = cell{view: f.shared(op, 0, allocate)}
		} else {
			f.cells[result] = cell{view: allocate(f, kind)}
		}
	}
}

func (c *compiler) realloc(op *ir.Op) step {
	allocate, a, size := c.allocator(op, op.Type(), op.Operands()[1:]), c.access(op), c.storage(op.Type()).size
	source, result := c.at(op.Operand(0)), c.at(op.Result(0))
	return func(f *frame) {
		from, to := f.memref(op, source), allocate(f, heapMemory)
		for i := range min(from.sizes[0], to.sizes[0]) {
			f.copyBytes(a, to.buffer, i*size, from.buffer, from.base+i*size, size)
		}
		f.release(op, from.buffer)
		f.cells[result] = cell{view: to}
	}
}

func (c *compiler) dealloc(op *ir.Op) step {
	at := c.at(op.Named("memref"))
	return func(f *frame) { f.release(op, f.memref(op, at).buffer) }
}

func (t *thread) release(op *ir.Op, b *buffer) {
	switch {
	case b.freedBy != nil:
		t.failMemory(op, b, "frees memory that is already freed")
	case b.kind == heapMemory:
		t.free(op, b)
	case b.kind != workgroupMemory && b.kind != borrowedMemory:
		t.failMemory(op, b, "frees memory that is not on the heap")
	}
}

func (c *compiler) allocaScope(op *ir.Op) step {
	body := c.region(op.Region(0), c.yieldTo(op.Results()))
	return func(f *frame) {
		mark := len(f.stack)
		body(f)
		f.unwind(op, mark)
	}
}

func (c *compiler) getGlobal(op *ir.Op) step {
	global, result := c.symbols.Lookup(op, op.Attr(memref.GlobalName)), c.at(op.Result(0))
	// Outlining copies a global into a gpu.module, and the copy still stands for the original.
	if original := c.symbols.In(c.module, global.SymbolName()); global.Parent().Is(gpu.Module) && original.Is(memref.Global) && original.Properties() == global.Properties() {
		global = original
	}
	allocate, isShared := c.allocator(global, op.Type(), nil), convert.InWorkgroup(op.Type())
	if c.globals[global] == nil {
		c.globals[global] = c.initialised(global, allocate, c.storage(op.Type()))
	}
	v := c.globals[global]
	return func(f *frame) {
		if f.cells[result] = (cell{view: v}); isShared && f.block != nil {
			f.cells[result].view = f.shared(global, 0, allocate)
		}
	}
}

func (c *compiler) initialised(global *ir.Op, allocate allocator, s *storage) *view {
	f := &frame{thread: &thread{machine: c.Machine}}
	v, value := allocate(f, globalMemory), global.Attr(memref.InitialValue)
	if value == nil && !convert.InWorkgroup(c.op.Type()) {
		refuse(global, "it is defined elsewhere")
	}
	if value != nil && value != ir.Unit {
		element, cells, i := c.elements(value), make([]cell, len(s.parts)), 0
		for at := range v.offsets(s.size) {
			element(i, cells)
			f.store(access{op: global}, v.buffer, at, s, cells)
			i++
		}
	}
	if global.Attr(memref.IsConstant) != nil {
		v.buffer.kind, v.buffer.granule = constantMemory, 0
	}
	return v
}

// locate returns the index of an element from a view's base. The access reaches so many elements
// in each of the last dimensions as its shape says, and one in the others.
func (f *frame) locate(op *ir.Op, v *view, indices []quantity, shape []int64) int64 {
	index := v.offset
	for dim, subscript := range indices {
		i, reach := subscript(f), int64(1)
		if inner := dim + len(shape) - len(indices); inner >= 0 {
			reach = shape[inner]
		}
		if i < 0 || i > v.sizes[dim]-reach {
			if i >= 0 && i < v.sizes[dim] {
				i += reach - 1
			}
			f.failMemory(op, v.buffer, "is out of bounds: the index is %d in dimension %d, whose size is %d", i, dim, v.sizes[dim])
		}
		index += i * v.strides[dim]
	}
	return index
}

// place compiles the address of an element.
func (c *compiler) place(base *ir.Value, indices []quantity) (func(*frame) (*buffer, int64), *storage) {
	op, at, s := c.op, c.at(base), c.storage(base.Type())
	return func(f *frame) (*buffer, int64) {
		v := f.memref(op, at)
		return v.buffer, v.base + f.locate(op, v, indices, nil)*s.size
	}, s
}

func (c *compiler) loadAt(op *ir.Op, indices []quantity) step {
	place, s := c.place(op.Operand(0), indices)
	a, result := c.access(op), c.at(op.Result(0))
	return func(f *frame) {
		b, at := place(f)
		f.load(a, b, at, s, f.cells[result:])
	}
}

func (c *compiler) storeAt(op *ir.Op, indices []quantity) step {
	place, s := c.place(op.Operand(1), indices)
	a, value := c.access(op), c.at(op.Operand(0))
	return func(f *frame) {
		b, at := place(f)
		f.store(a, b, at, s, f.cells[value:])
	}
}

func (c *compiler) copy(op *ir.Op, target, source *ir.Value) step {
	a, size, targetAt, sourceAt := c.access(op), c.storage(source.Type()).size, c.at(target), c.at(source)
	return func(f *frame) {
		to, from := f.memref(op, targetAt), f.memref(op, sourceAt)
		if !slices.Equal(to.sizes, from.sizes) {
			f.fail(op, "copies a memref with the sizes %v to one with the sizes %v", from.sizes, to.sizes)
		}
		if n := from.denseLength(); n > 0 && n == to.denseLength() && from.buffer.views == nil {
			f.copyBytes(a, to.buffer, to.base+to.offset*size, from.buffer, from.base+from.offset*size, n*size)
			return
		}
		next, stop := iter.Pull(to.offsets(size))
		defer stop()
		for at := range from.offsets(size) {
			place, _ := next()
			f.copyBytes(a, to.buffer, place, from.buffer, at, size)
		}
	}
}

// update compiles an atomic op. Its result holds the old value while compute leaves the new one in a spare place.
func (c *compiler) update(op *ir.Op, updated int, usesOld bool, compute step) step {
	place, s := c.place(op.Named("memref"), c.numbers(op.Group("indices")))
	a, result, isRead := c.access(op), c.at(op.Result(0)), op.IsUsed()
	a.atomic = true
	return func(f *frame) {
		b, at := place(f)
		if usesOld || isRead {
			f.load(a, b, at, s, f.cells[result:])
		}
		compute(f)
		f.store(a, b, at, s, f.cells[updated:])
		f.synchronizeAtomically(isRead)
	}
}

func (c *compiler) atomic(op *ir.Op) step {
	name, value := memref.AtomicKindOf(op).Op(), c.at(op.Operand(0))
	if name == "" {
		return c.update(op, value, false, sequence())
	}
	combine, old, updated := c.combiner(name, op.Type(), op.Type(), op.Type()), c.at(op.Result(0)), c.reserve(1)
	return c.update(op, updated, true, func(f *frame) { f.cells[updated] = combine(f.thread, f.cells[old], f.cells[value]) })
}

func (c *compiler) genericAtomic(op *ir.Op) step {
	updated := placeholders(op.ResultTypes())
	return c.update(op, c.at(updated[0]), op.Body().Arg(0).IsUsed(),
		sequence(c.move(op.Body().Args(), op.Results()), c.region(op.Region(0), c.yieldTo(updated))))
}

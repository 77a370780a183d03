package interp

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// memoryKind tells how long a buffer lives.
type memoryKind uint8

const (
	heapMemory memoryKind = iota
	stackMemory
	workgroupMemory
	globalMemory
	constantMemory
	borrowedMemory // an argument of the entry function
)

// byteState tells what a byte of memory holds.
type byteState uint8

const (
	uninitialised byteState = iota
	defined
	poisoned
)

// buffer is one allocation.
type buffer struct {
	data  []byte
	state []byteState
	kind  memoryKind
	// origin made the buffer, and freedBy ended it.
	origin, freedBy *ir.Op
	// poison is the last that was stored. It stands for all in the buffer.
	poison *poison
	// views holds the memrefs that are stored in it, by offset.
	views map[int64]*view

	// granule is the number of bytes for which reads and writes have an entry. It is 0 if only one thread sees them.
	granule       int64
	reads, writes []record
}

func (b *buffer) address() uint64 { return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(b.data)))) }

// view is the value of a memref. It never changes.
type view struct {
	buffer *buffer
	// base counts bytes, and the offset and the strides count elements from there.
	base, offset   int64
	sizes, strides []int64
}

// denseLength counts the elements of a view that has them side by side. For any other it is 0.
func (v *view) denseLength() int64 {
	count := int64(1)
	for dim, size := range slices.Backward(v.sizes) {
		if size < 0 || size > 1 && v.strides[dim] != count {
			return 0
		}
		count *= size
	}
	return count
}

// offsets yields the place in the buffer of each element, in row-major order.
func (v *view) offsets(size int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		if slices.ContainsFunc(v.sizes, func(n int64) bool { return n <= 0 }) {
			return
		}
		position, index := make([]int64, len(v.sizes)), v.offset
		for yield(v.base + index*size) {
			dim := len(position) - 1
			for ; dim >= 0 && position[dim] == v.sizes[dim]-1; dim-- {
				index, position[dim] = index-position[dim]*v.strides[dim], 0
			}
			if dim < 0 {
				return
			}
			index, position[dim] = index+v.strides[dim], position[dim]+1
		}
	}
}

// storage is the way that a type lies in memory.
type storage struct {
	// size includes padding, and granule is that of one number.
	size, granule int64
	parts         []part // one for each cell
	isMemRef      bool
}

type part struct {
	offset, size int64
	mask         uint64
}

// storageOf takes a type that has cells.
func storageOf(t *ir.Type) *storage {
	if !t.IsScalar() && !t.IsVector() && t.Kind() != ir.ComplexKind {
		return &storage{8, 8, []part{{0, 8, lowBits(64)}}, t.IsMemRef()}
	}
	number, row := t, int64(1)
	if !t.IsScalar() {
		number = t.Elem()
	}
	if t.IsVector() && t.Rank() > 0 {
		row = t.Shape()[t.Rank()-1]
	}
	s := &storage{granule: memref.CeilPowerOfTwo(int64(number.Width()+7) / 8)}
	for range int64(cellsIn(t)/cellsIn(number)) / row {
		for i := range row {
			for word := range cellsIn(number) {
				s.parts = append(s.parts, part{s.size + i*s.granule + 8*int64(word), min(s.granule, 8), lowBits(number.Width() - 64*word)})
			}
		}
		s.size += memref.CeilPowerOfTwo(row) * s.granule
	}
	return s
}

// storage returns that of the elements of a memref type.
func (c *compiler) storage(t *ir.Type) *storage {
	if cellsIn(t.Elem()) != c.width(t.Elem()) {
		refuse(c.op, "memory cannot hold the type '%v'", t.Elem())
	}
	return storageOf(t.Elem())
}

// memref returns the value of a memref.
func (f *frame) memref(op *ir.Op, at int) *view {
	x := &f.cells[at]
	if x.view == nil {
		f.number(op, at)
		f.fail(op, "uses a memref that has no value")
	}
	return x.view
}

func (t *thread) failMemory(op *ir.Op, b *buffer, format string, args ...any) {
	d := t.fault(op, format, args...)
	if b.freedBy != nil {
		d.WithNote(b.freedBy.Loc(), "it was freed by this '"+string(b.freedBy.Name())+"'")
	}
	check(d.WithNote(b.origin.Loc(), "the memory comes from here"))
}

// checkRange makes sure that some bytes are a buffer's, and that it still lives.
func (t *thread) checkRange(op *ir.Op, b *buffer, at, size int64) {
	switch {
	case at >= 0 && at <= int64(len(b.data))-size:
	case b.freedBy != nil:
		t.failMemory(op, b, "uses freed memory")
	default:
		t.failMemory(op, b, "is out of bounds: it reaches bytes %d to %d of a buffer of %d", at, at+size-1, len(b.data))
	}
}

// poisonIn makes sure that some bytes were written, and returns their poison.
func (t *thread) poisonIn(op *ir.Op, b *buffer, at, size int64) (p *poison) {
	for _, state := range b.state[at : at+size] {
		if state == uninitialised {
			t.failMemory(op, b, "reads uninitialised memory, at byte %d of its buffer", at)
		} else if state == poisoned {
			p = b.poison
		}
	}
	return p
}

func (t *thread) checkDefined(op *ir.Op, b *buffer, at, size int64) {
	if p := t.poisonIn(op, b, at, size); p != nil {
		t.failPoison(op, "hands out", p)
	}
}

// checkReadable makes sure that all of a memref may leave the program.
func (t *thread) checkReadable(op *ir.Op, v *view, s *storage) {
	for at := range v.offsets(s.size) {
		t.checkRange(op, v.buffer, at, s.size)
		for _, p := range s.parts {
			t.checkDefined(op, v.buffer, at+p.offset, p.size)
		}
	}
}

func (t *thread) load(a access, b *buffer, at int64, s *storage, to []cell) {
	t.checkRange(a.op, b, at, s.size)
	if t.block != nil && !a.atomic {
		t.noteRead(a, b, at, s.size)
	}
	for i, p := range s.parts {
		var bits uint64
		for j, x := range b.data[at+p.offset:][:p.size] {
			bits |= uint64(x) << (8 * j & 63)
		}
		to[i] = cell{bits: bits & p.mask, poison: t.poisonIn(a.op, b, at+p.offset, p.size)}
	}
	if s.isMemRef {
		to[0].view = b.views[at]
	}
}

func (t *thread) checkWritable(op *ir.Op, b *buffer, at, size int64) {
	if t.checkRange(op, b, at, size); b.kind == constantMemory {
		t.failMemory(op, b, "writes to a constant")
	}
}

func (t *thread) store(a access, b *buffer, at int64, s *storage, from []cell) {
	t.checkWritable(a.op, b, at, s.size)
	changes := s.isMemRef
	for i, p := range s.parts {
		bits, state := from[i].bits, defined
		if from[i].poison != nil {
			state, b.poison = poisoned, from[i].poison
		}
		data, states := b.data[at+p.offset:][:p.size], b.state[at+p.offset:][:p.size]
		for j := range data {
			changes = changes || data[j] != byte(bits) || states[j] != state
			data[j], states[j], bits = byte(bits), state, bits>>8
		}
	}
	if s.isMemRef {
		b.hold(at, from[0].view)
	}
	if t.block != nil {
		t.noteWrite(a, b, at, s.size, changes)
	}
}

func (b *buffer) hold(at int64, v *view) {
	if b.views == nil {
		b.views = map[int64]*view{}
	}
	b.views[at] = v
}

// copyBytes copies what is uninitialised or poison as it is.
func (t *thread) copyBytes(a access, to *buffer, target int64, from *buffer, source, size int64) {
	t.checkRange(a.op, from, source, size)
	t.checkWritable(a.op, to, target, size)
	if t.block != nil {
		t.noteRead(a, from, source, size)
		t.noteWrite(a, to, target, size, !slices.Equal(to.data[target:][:size], from.data[source:][:size]))
	}
	copy(to.data[target:], from.data[source:][:size])
	copy(to.state[target:], from.state[source:][:size])
	if from.poison != nil {
		to.poison = from.poison
	}
	if v := from.views[source]; v != nil {
		to.hold(target, v)
	}
}

// maxBufferBytes bounds an allocation, which takes twice its size, and more if a kernel uses it.
const maxBufferBytes = 4 << 30

func (t *thread) allocate(op *ir.Op, kind memoryKind, size, granule int64) *buffer {
	const alignment = 16 // as malloc has it
	b := &buffer{data: make([]byte, size, (size+alignment-1)&-alignment), state: make([]byteState, size), kind: kind, origin: op, granule: granule}
	if t.machine.options.Reclaim != nil {
		fill(b.state, defined)
	}
	if kind == stackMemory {
		if t.stack = append(t.stack, b); t.block != nil {
			b.granule = 0
		}
	}
	return b
}

func (t *thread) free(op *ir.Op, b *buffer) {
	*b = buffer{kind: b.kind, origin: b.origin, freedBy: op}
	delete(t.machine.exposed, b)
}

// unwind frees the stack down to a mark.
func (t *thread) unwind(op *ir.Op, mark int) {
	for _, b := range t.stack[mark:] {
		t.free(op, b)
	}
	t.stack = t.stack[:mark]
}

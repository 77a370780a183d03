package interp

import (
	"cmp"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func vectorRules() map[ir.OpName]rule {
	inOrder := rearranged(func(_ *ir.Op, n int64) int64 { return n })
	return map[ir.OpName]rule{
		vector.FromElements: inOrder, vector.ToElements: inOrder, vector.ShapeCast: inOrder,
		vector.Broadcast: rearranged(broadcastSource), vector.Transpose: rearranged(vector.SourceElement),
		vector.ExtractStridedSlice: rearranged(vector.SourceElement), vector.InsertStridedSlice: rearranged(insertedSource),
		vector.Shuffle:    rearranged(shuffledSource),
		vector.Interleave: rearranged(func(op *ir.Op, n int64) int64 { return n%2*op.Operand(0).Type().NumElements() + n/2 }),
		vector.Deinterleave: rearranged(func(op *ir.Op, n int64) int64 {
			half := op.Result(0).Type().NumElements()
			return n%half*2 + n/half
		}),
		vector.Extract: (*compiler).extract, vector.Insert: (*compiler).insert, vector.BitCast: (*compiler).bitCast,
		vector.Reduction: (*compiler).reduction, vector.Step: (*compiler).steps,
		vector.Load: (*compiler).vectorAccess, vector.Store: (*compiler).vectorAccess, vector.Print: (*compiler).print,
	}
}

// rearranged returns the rule for an op that only moves elements. Those of all its operands are numbered
// in a row, as are those of its results, and source says where one of these comes from. A negative one is poison.
func rearranged(source func(op *ir.Op, n int64) int64) rule {
	return func(c *compiler, op *ir.Op) step {
		operands, results, size := c.cells(op.Operands()...), c.cells(op.Results()...), cellsIn(op.Result(0).Type().ElemOrSelf())
		spare, tainted := c.reserve(1), cell{poison: &poison{op, "its mask has -1"}}
		var from []int
		for n := range len(results) / size {
			if i := int(source(op, int64(n))); i >= 0 {
				from = append(from, operands[i*size:][:size]...)
			} else {
				from = append(from, slices.Repeat([]int{spare}, size)...)
			}
		}
		return func(f *frame) {
			f.cells[spare] = tainted
			transfer(f, results, f, from)
		}
	}
}

func broadcastSource(op *ir.Op, n int64) int64 {
	if !op.Operand(0).Type().IsVector() {
		return 0
	}
	return vector.SourceElement(op, n)
}

func insertedSource(op *ir.Op, n int64) int64 {
	part, position := op.Operand(0).Type(), vector.PositionOf(n, op.Type().Shape())
	shape := append(slices.Repeat([]int64{1}, len(position)-part.Rank()), part.Shape()...)
	for i, offset := range op.Attr(vector.Offsets).Elems() {
		if position[i] -= offset.Int(); position[i] < 0 || position[i] >= shape[i] {
			return part.NumElements() + n
		}
	}
	return vector.Linear(position, shape)
}

func shuffledSource(op *ir.Op, n int64) int64 {
	row := op.Type().NumElements() / op.Type().Shape()[0]
	return op.Attr(vector.Mask).IntAt(int(n/row))*row + n%row
}

// partAt compiles the position of an extract or an insert to a number of cells into the vector.
func (c *compiler) partAt(op *ir.Op, whole *ir.Type) func(*frame) (int, *poison) {
	position, shape, cells := vector.Position(op), whole.Shape(), c.width(whole)
	dynamic, outside := c.each(op.Group("dynamic_position")), &poison{op, "its position is outside the vector"}
	return func(f *frame) (offset int, _ *poison) {
		size, rest := cells, dynamic
		for dim, m := range position {
			x := cell{bits: uint64(m.Number)}
			if m.Value != nil {
				x, rest = f.cells[rest[0]], rest[1:]
			}
			if x.poison != nil || x.bits >= uint64(shape[dim]) {
				return 0, cmp.Or(x.poison, outside)
			}
			size /= int(shape[dim])
			offset += int(x.bits) * size
		}
		return offset, nil
	}
}

func (c *compiler) extract(op *ir.Op) step {
	locate, source, result, n := c.partAt(op, op.Operand(0).Type()), c.at(op.Operand(0)), c.at(op.Result(0)), c.width(op.Type())
	return func(f *frame) {
		if offset, p := locate(f); p != nil {
			fill(f.cells[result:][:n], cell{poison: p})
		} else {
			copy(f.cells[result:][:n], f.cells[source+offset:])
		}
	}
}

func (c *compiler) insert(op *ir.Op) step {
	locate, part, into, result := c.partAt(op, op.Type()), c.at(op.Operand(0)), c.at(op.Operand(1)), c.at(op.Result(0))
	partSize, n := c.width(op.Operand(0).Type()), c.width(op.Type())
	return func(f *frame) {
		if offset, p := locate(f); p != nil {
			fill(f.cells[result:][:n], cell{poison: p})
		} else {
			copy(f.cells[result:][:n], f.cells[into:])
			copy(f.cells[result+offset:][:partSize], f.cells[part:])
		}
	}
}

// bitCast moves runs of bits that cross no cell on either side.
func (c *compiler) bitCast(op *ir.Op) step {
	type run struct {
		from, to, fromShift, toShift int
		mask                         uint64
	}
	// locate returns the cell of a bit, its place in the cell, and how many bits the cell has from there.
	locate := func(v *ir.Value, bit int) (at, shift, left int) {
		t := v.Type().Elem()
		within := bit % t.Width()
		return c.at(v) + bit/t.Width()*cellsIn(t) + within/64, within % 64, min(64-within%64, t.Width()-within)
	}
	result, n := c.at(op.Result(0)), c.width(op.Type())
	var runs []run
	for bit := 0; bit < laneCount(op.Type())*op.Type().Elem().Width(); {
		from, fromShift, available := locate(op.Operand(0), bit)
		to, toShift, room := locate(op.Result(0), bit)
		runs = append(runs, run{from, to, fromShift, toShift, lowBits(min(available, room))})
		bit += min(available, room)
	}
	return func(f *frame) {
		clear(f.cells[result:][:n])
		for _, r := range runs {
			from, to := &f.cells[r.from], &f.cells[r.to]
			to.bits |= from.bits >> r.fromShift & r.mask << r.toShift
			to.poison = cmp.Or(to.poison, from.poison)
		}
	}
}

// reduction combines from the left, starting with the accumulator.
func (c *compiler) reduction(op *ir.Op) step {
	t, operands := op.Type(), op.Operands()
	slices.Reverse(operands)
	combine, cells, result := c.combiner(vector.KindOf(op).Op(t), t, t, t), c.cells(operands...), c.at(op.Result(0))
	return func(f *frame) {
		total := f.cells[cells[0]]
		for _, at := range cells[1:] {
			total = combine(f.thread, total, f.cells[at])
		}
		f.cells[result] = total
	}
}

func (c *compiler) steps(op *ir.Op) step {
	cells := c.cells(op.Result(0))
	return func(f *frame) {
		for i, at := range cells {
			f.setNumber(at, int64(i))
		}
	}
}

func (c *compiler) vectorAccess(op *ir.Op) step {
	base, indices := op.Named("base"), c.numbers(op.Group("indices"))
	value, whole, move := op.Operand(0), c.storeAt, (*thread).store
	if op.Is(vector.Load) {
		value, whole, move = op.Result(0), c.loadAt, (*thread).load
	}
	if base.Type().Elem().IsVector() {
		return whole(op, indices)
	}
	a, s, source, lanes, shape := c.access(op), c.storage(base.Type()), c.at(base), c.lanes(value), value.Type().Shape()
	positions := make([][]int64, laneCount(value.Type()))
	for i := range positions {
		positions[i] = vector.PositionOf(int64(i), shape)[max(len(shape)-len(indices), 0):]
	}
	return func(f *frame) {
		v := f.memref(op, source)
		first, strides := f.locate(op, v, indices, shape), v.strides[len(indices)-len(positions[0]):]
		for i, position := range positions {
			index := first
			for dim, n := range position {
				index += n * strides[dim]
			}
			move(f.thread, a, v.buffer, v.base+index*s.size, s, lanes.of(f, i))
		}
	}
}

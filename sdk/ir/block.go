package ir

import (
	"iter"
	"math"
	"slices"
)

// Block is a list of ops with arguments. The zero value is an empty block in no region.
type Block struct {
	region      *Region
	prev, next  *Block
	first, last *Op
	args        []*Value
	branches    []*Op // the terminators that go here, once for each edge
	ordered     bool
}

// NewBlock returns a block that is in no region, with arguments of these types.
func NewBlock(loc Loc, argTypes ...*Type) *Block {
	b := new(Block)
	for _, t := range argTypes {
		b.AddArg(t, loc)
	}
	return b
}

// Region returns the region that holds the block, or nil.
func (b *Block) Region() *Region { return b.region }

// Parent returns the op that holds the block, or nil.
func (b *Block) Parent() *Op {
	if b.region == nil {
		return nil
	}
	return b.region.op
}

// Next returns the block after this one in its region, or nil.
func (b *Block) Next() *Block { return b.next }

// Prev returns the block before this one in its region, or nil.
func (b *Block) Prev() *Block { return b.prev }

// IsEntry reports whether this is the first block of its region.
func (b *Block) IsEntry() bool { return b.region != nil && b.prev == nil }

// Args returns the block's arguments. The slice must not be changed.
func (b *Block) Args() []*Value { return slices.Clip(b.args) }

// Arg returns argument i.
func (b *Block) Arg(i int) *Value { return b.args[i] }

// NumArgs counts the arguments.
func (b *Block) NumArgs() int { return len(b.args) }

// ArgTypes returns a new slice of the arguments' types.
func (b *Block) ArgTypes() []*Type { return TypesOf(b.args) }

// AddArg appends an argument.
func (b *Block) AddArg(t *Type, loc Loc) *Value { return b.InsertArg(len(b.args), t, loc) }

// InsertArg adds an argument at position i.
func (b *Block) InsertArg(i int, t *Type, loc Loc) *Value {
	arg := &blockArg{Value{typ: t}, b, loc}
	b.args = slices.Insert(b.args, i, &arg.Value)
	b.numberArgs(i)
	return &arg.Value
}

// EraseArgs removes the arguments from position start up to end.
// They must be unused by the end of the pass.
func (b *Block) EraseArgs(start, end int) {
	for _, arg := range b.args[start:end] {
		arg.asArg().block = nil
	}
	b.args = slices.Concat(b.args[:start], b.args[end:])
	b.numberArgs(start)
}

func (b *Block) numberArgs(from int) {
	b.touch()
	for i := from; i < len(b.args); i++ {
		b.args[i].index = uint32(i)
	}
}

// First returns the first op, or nil.
func (b *Block) First() *Op { return b.first }

// Last returns the last op, which in a valid block is its terminator if it needs one, or nil.
func (b *Block) Last() *Op { return b.last }

// Ops yields the block's ops. The loop may erase or move the op it is given, but not the next.
func (b *Block) Ops() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for op := b.first; op != nil; {
			next := op.next
			if !yield(op) {
				return
			}
			op = next
		}
	}
}

// Append puts an op at the end, taking it out of its block if it has one.
func (b *Block) Append(op *Op) { b.Insert(op, nil) }

// orderGap leaves room between positions, so that most insertions need no renumbering.
const orderGap = 64

// Insert puts an op in front of another, or at the end if that is nil.
func (b *Block) Insert(op, before *Op) {
	if op == before {
		return
	}
	op.Remove()
	prev := b.last
	if before != nil {
		prev = before.prev
	}
	op.block = b
	b.join(prev, op)
	b.join(op, before)
	op.touch()

	low, high := uint32(0), uint32(math.MaxUint32)
	if prev != nil {
		low = prev.order
	}
	if before != nil {
		high = before.order
	}
	op.order = low + min((high-low)/2, orderGap)
	b.ordered = (b.ordered || b.first == b.last) && op.order != low
}

// join makes two ops neighbours. Nil stands for an end of the block.
func (b *Block) join(prev, next *Op) {
	if prev != nil {
		prev.next = next
	} else {
		b.first = next
	}
	if next != nil {
		next.prev = prev
	} else {
		b.last = prev
	}
}

func (b *Block) renumber() {
	order := uint32(0)
	for op := b.first; op != nil; op = op.next {
		order += orderGap
		op.order = order
	}
	b.ordered = true
}

// TakeOps moves all ops of another block in front of an op of this one, or to its end if that is nil.
func (b *Block) TakeOps(from *Block, before *Op) {
	for op := range from.Ops() {
		b.Insert(op, before)
	}
}

// Split moves an op and all after it into a new block that follows this one.
// It takes time in proportion to what is moved, so split a long block from its end.
func (b *Block) Split(at *Op) *Block {
	tail := new(Block)
	b.region.Insert(tail, b.next)
	for at != nil {
		next := at.next
		tail.Append(at)
		at = next
	}
	return tail
}

// Successors returns the blocks that the last op may go to.
func (b *Block) Successors() []*Block {
	if b.last == nil {
		return nil
	}
	return b.last.Successors()
}

// Branches returns the terminators that go to this block, once for each edge.
// The slice must not be changed, and changes as edges do.
func (b *Block) Branches() []*Op { return b.branches }

// RedirectBranches makes every edge to this block go to another.
func (b *Block) RedirectBranches(to *Block) {
	for b != to && len(b.branches) > 0 {
		op := b.branches[len(b.branches)-1]
		op.SetSuccessor(slices.Index(op.Successors(), b), to)
	}
}

// dropBranch searches from both ends, as edges mostly go in the order they came or its reverse.
func (b *Block) dropBranch(op *Op) {
	for i, j := 0, len(b.branches)-1; i <= j; i, j = i+1, j-1 {
		if b.branches[j] == op {
			b.branches = slices.Delete(b.branches, j, j+1)
			return
		}
		if b.branches[i] == op {
			copy(b.branches[1:], b.branches[:i])
			b.branches = b.branches[1:]
			return
		}
	}
}

// Remove takes the block out of its region, to be put elsewhere.
func (b *Block) Remove() {
	if b.region != nil {
		b.touch()
		b.region.join(b.prev, b.next)
		b.region, b.prev, b.next = nil, nil, nil
	}
}

// Erase deletes the block and its ops.
func (b *Block) Erase() {
	b.Remove()
	for op := range b.Ops() {
		op.dropReferences()
	}
}

// touch forgets what is known of the ops around the block. Where nothing is known of one, nothing around it relies on it.
func (b *Block) touch() {
	if op := b.Parent(); op != nil && op.extra.known.Load() != 0 {
		op.touch()
	}
}

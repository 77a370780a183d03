package ir

import "iter"

// Region is a list of blocks. The zero value is an empty region that no op holds.
type Region struct {
	op          *Op
	first, last *Block
}

// Parent returns the op that holds the region, or nil.
func (r *Region) Parent() *Op { return r.op }

// Entry returns the first block, or nil.
func (r *Region) Entry() *Block { return r.first }

// Last returns the last block, or nil.
func (r *Region) Last() *Block { return r.last }

// IsEmpty reports whether the region has no block.
func (r *Region) IsEmpty() bool { return r.first == nil }

// HasOneBlock reports whether the region has exactly one block.
func (r *Region) HasOneBlock() bool { return r.first != nil && r.first == r.last }

// Blocks yields the region's blocks. The loop may erase or move the block it is given, but not the next.
func (r *Region) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for b := r.first; b != nil; {
			next := b.next
			if !yield(b) {
				return
			}
			b = next
		}
	}
}

// AddBlock appends a new block with arguments of these types.
func (r *Region) AddBlock(loc Loc, argTypes ...*Type) *Block {
	b := NewBlock(loc, argTypes...)
	r.Insert(b, nil)
	return b
}

// Insert puts a block in front of another, or at the end if that is nil,
// taking it out of its region if it has one.
func (r *Region) Insert(b, before *Block) {
	if b == before {
		return
	}
	b.Remove()
	prev := r.last
	if before != nil {
		prev = before.prev
	}
	b.region = r
	r.join(prev, b)
	r.join(b, before)
	b.touch()
}

func (r *Region) join(prev, next *Block) {
	if prev != nil {
		prev.next = next
	} else {
		r.first = next
	}
	if next != nil {
		next.prev = prev
	} else {
		r.last = prev
	}
}

// TakeBlocks moves all blocks of another region in front of a block of this one,
// or to its end if that is nil.
func (r *Region) TakeBlocks(from *Region, before *Block) {
	for b := range from.Blocks() {
		r.Insert(b, before)
	}
}

// Defines reports whether a value is defined in the region, at any depth.
func (r *Region) Defines(v *Value) bool {
	for b := v.Block(); b != nil; {
		if b.region == r {
			return true
		}
		op := b.Parent()
		if op == nil {
			break
		}
		b = op.block
	}
	return false
}

// Captures returns the values that the region uses and does not define, in order of first use.
func (r *Region) Captures() []*Value {
	var captured []*Value
	var seen ValueMap[bool]
	for b := range r.Blocks() {
		for top := range b.Ops() {
			for op := range top.Walk() {
				for i := range op.NumOperands() {
					if v := op.Operand(i); !seen.Get(v) {
						seen.Set(v, true)
						if !r.Defines(v) {
							captured = append(captured, v)
						}
					}
				}
			}
		}
	}
	return captured
}

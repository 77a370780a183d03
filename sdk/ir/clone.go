package ir

// A Mapping copies ops, and records which value or block of the copy stands for which of the original.
// The zero value is empty and ready.
type Mapping struct {
	values ValueMap[*Value]
	blocks map[*Block]*Block
	early  []*Use // uses that were copied before any copy of their value was
}

// Map makes copies use one value in place of another.
func (m *Mapping) Map(from, to *Value) { m.values.Set(from, to) }

// MapAll is [Mapping.Map] for each pair of two lists.
func (m *Mapping) MapAll(from, to []*Value) {
	for i, v := range from {
		m.Map(v, to[i])
	}
}

// Value returns what stands for v, which is v itself if nothing does.
func (m *Mapping) Value(v *Value) *Value {
	if mapped := m.values.Get(v); mapped != nil {
		return mapped
	}
	return v
}

// Block returns what stands for b, which is b itself if nothing does.
func (m *Mapping) Block(b *Block) *Block {
	if mapped := m.blocks[b]; mapped != nil {
		return mapped
	}
	return b
}

// Clear forgets everything, but keeps the memory for another use.
func (m *Mapping) Clear() {
	m.values.Clear()
	clear(m.blocks)
}

// Clone returns a deep copy of the op that is in no block.
func (o *Op) Clone() *Op { return new(Mapping).Clone(o) }

// Clone returns a deep copy of an op that is in no block.
func (m *Mapping) Clone(op *Op) *Op {
	clone := m.cloneOp(op)
	m.resolveEarly()
	return clone
}

// CloneRegion appends copies of a region's blocks to another region.
// A block argument that is already mapped is left out of the copy.
func (m *Mapping) CloneRegion(from, to *Region) {
	m.cloneBlocks(from, to, true)
	m.resolveEarly()
}

func (m *Mapping) resolveEarly() {
	for _, use := range m.early {
		if mapped := m.Value(use.value); mapped != use.value {
			use.Set(mapped)
		}
	}
	m.early = m.early[:0]
}

func (m *Mapping) cloneOp(op *Op) *Op {
	clone := allocateOp(op.NumOperands(), op.NumResults())
	clone.def, clone.loc, clone.props = op.def, op.loc, op.props
	for i := range op.NumOperands() {
		use, v := clone.OperandUse(i), m.values.Get(op.Operand(i))
		if v == nil {
			v = op.Operand(i)
			m.early = append(m.early, use)
		}
		use.user = clone
		use.link(v)
	}
	for i := range op.NumResults() {
		v := clone.Result(i)
		v.typ, v.op, v.index = op.Result(i).typ, clone, uint32(i)
		m.Map(op.Result(i), v)
	}
	if op.extra != nil {
		clone.SetDiscardable(op.extra.discardable)
		for _, b := range op.extra.successors {
			clone.AddSuccessor(m.Block(b))
		}
		for _, r := range op.extra.regions {
			m.cloneBlocks(r, clone.AddRegion(nil), false)
		}
	}
	return clone
}

func (m *Mapping) cloneBlocks(from, to *Region, skipMapped bool) {
	var first *Block
	for b := range from.Blocks() {
		clone := to.AddBlock(Loc{})
		for _, arg := range b.args {
			if !skipMapped || m.values.Get(arg) == nil {
				m.Map(arg, clone.AddArg(arg.typ, arg.Loc()))
			}
		}
		if first == nil {
			first = clone
		}
		if skipMapped || len(b.branches) > 0 {
			if m.blocks == nil {
				m.blocks = map[*Block]*Block{}
			}
			m.blocks[b] = clone
		}
	}
	for b, clone := from.first, first; b != nil; b, clone = b.next, clone.next {
		for op := range b.Ops() {
			clone.Append(m.cloneOp(op))
		}
	}
}

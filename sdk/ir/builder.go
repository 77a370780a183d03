package ir

// A Builder makes ops at an insertion point. In a pattern it also makes every other
// change, so that the driver learns of it.
type Builder struct {
	// Loc is given to each new op.
	Loc Loc
	// Listener, if set, is told of each change.
	Listener Listener

	context *Context
	block   *Block
	before  *Op
}

// Listener is told what a [Builder] does.
type Listener interface {
	// Inserted is called for a new or moved op, whose regions may yet be filled.
	Inserted(op *Op)
	// Changed is called after an op's operands or attributes have changed.
	Changed(op *Op)
	// Erasing is called before an op is erased.
	Erasing(op *Op)
}

// NewBuilder returns a builder with no insertion point. Until it has one, its ops are in no block.
func NewBuilder(c *Context) *Builder { return &Builder{context: c} }

// Before returns a builder that inserts in front of an op, with its location.
func Before(op *Op) *Builder {
	return &Builder{Loc: op.loc, context: op.Context(), block: op.block, before: op}
}

// After returns a builder that inserts behind an op, with its location.
func After(op *Op) *Builder {
	return &Builder{Loc: op.loc, context: op.Context(), block: op.block, before: op.next}
}

// AtEnd returns a builder that appends to a block inside an op, with that op's location.
func AtEnd(block *Block) *Builder { return Before(block.Parent()).AtEnd(block) }

// AtStart returns a builder that inserts at the start of a block inside an op, with that op's location.
func AtStart(block *Block) *Builder { return Before(block.Parent()).AtStart(block) }

// Before returns a copy of the builder that inserts in front of an op.
func (b *Builder) Before(op *Op) *Builder { return b.at(op.block, op) }

// After returns a copy of the builder that inserts behind an op.
func (b *Builder) After(op *Op) *Builder { return b.at(op.block, op.next) }

// AtEnd returns a copy of the builder that appends to a block.
func (b *Builder) AtEnd(block *Block) *Builder { return b.at(block, nil) }

// AtStart returns a copy of the builder that inserts at the start of a block.
func (b *Builder) AtStart(block *Block) *Builder { return b.at(block, block.first) }

// AfterValue returns a copy of the builder that inserts just behind a value's definition.
func (b *Builder) AfterValue(v *Value) *Builder {
	if v.op != nil {
		return b.After(v.op)
	}
	return b.AtStart(v.Block())
}

func (b *Builder) at(block *Block, before *Op) *Builder {
	return &Builder{b.Loc, b.Listener, b.context, block, before}
}

// MoveTo makes the builder itself insert in front of an op of a block, or at its end if that is nil.
func (b *Builder) MoveTo(block *Block, before *Op) { b.block, b.before = block, before }

// Position returns the block that the builder inserts into, and the op that it inserts in front of, or nil.
func (b *Builder) Position() (block *Block, before *Op) {
	if b.before != nil && b.before.block != nil {
		return b.before.block, b.before
	}
	return b.block, b.before
}

// Context returns the set of dialects in which ops are looked up.
func (b *Builder) Context() *Context { return b.context }

// State describes an op for [Builder.Create].
type State struct {
	// Operands are the operands of an op with at most one group of varying size.
	Operands []*Value
	// Groups replaces Operands for any other op: one list for each declared group.
	Groups  [][]*Value
	Results []*Type
	// Attrs are inherent or discardable. Those with a nil value are left out.
	Attrs      []NamedAttr
	Successors []*Block
}

// Create makes and inserts an op. It has one empty region for each that it declares, but a variadic one.
func (b *Builder) Create(name OpName, s State) *Op {
	def := b.context.OpDef(name)
	operands, attrs := s.Operands, s.Attrs
	if s.Groups != nil {
		operands = nil
		sizes := make([]int64, len(def.Operands))
		for i, group := range s.Groups {
			operands = append(operands, group...)
			sizes[i] = int64(len(group))
		}
		if def.HasOperandSegments() {
			attrs = append(copyOf(attrs), Named(OperandSegmentSizes, DenseArray(I32, sizes...)))
		}
	}
	props, discardable := def.SplitAttrs(attrs)
	op := NewOp(def, b.Loc, props, operands, s.Results)
	if discardable != nil {
		op.SetDiscardable(discardable)
	}
	for _, block := range s.Successors {
		op.AddSuccessor(block)
	}
	for i := range def.Regions {
		if !def.Regions[i].Variadic {
			op.AddRegion(nil)
		}
	}
	return b.Insert(op)
}

// Op makes an op that has no results.
func (b *Builder) Op(name OpName, operands ...*Value) *Op {
	return b.Create(name, State{Operands: operands})
}

// Value makes an op that has one result, and returns that.
func (b *Builder) Value(name OpName, t *Type, operands ...*Value) *Value {
	return b.Create(name, State{Operands: operands, Results: []*Type{t}}).Result(0)
}

// ValueWith is [Builder.Value] for an op with one attribute.
func (b *Builder) ValueWith(name OpName, t *Type, attr NamedAttr, operands ...*Value) *Value {
	return b.Create(name, State{Operands: operands, Results: []*Type{t}, Attrs: []NamedAttr{attr}}).Result(0)
}

// CreateLike makes an op with the name, attributes and successors of another, but new operands
// and result types. Its regions are empty.
func (b *Builder) CreateLike(model *Op, operands []*Value, results []*Type) *Op {
	op := NewOp(model.def, b.Loc, model.props, operands, results)
	op.SetDiscardable(model.Discardable())
	for _, block := range model.Successors() {
		op.AddSuccessor(block)
	}
	for range model.Regions() {
		op.AddRegion(nil)
	}
	return b.Insert(op)
}

// Clone inserts a deep copy of an op. The mapping may be nil.
func (b *Builder) Clone(op *Op, m *Mapping) *Op {
	if m == nil {
		return b.Insert(op.Clone())
	}
	return b.Insert(m.Clone(op))
}

// Insert puts an op at the insertion point, taking it out of its block if it has one.
func (b *Builder) Insert(op *Op) *Op {
	if block, before := b.Position(); block != nil {
		block.Insert(op, before)
	}
	if b.Listener != nil {
		b.Listener.Inserted(op)
	}
	return op
}

// InlineBlock moves a block's ops to the insertion point, with values in place of its arguments,
// and erases the block.
func (b *Builder) InlineBlock(block *Block, args ...*Value) {
	for i, arg := range block.args {
		b.ReplaceUses(arg, args[i])
	}
	for op := range block.Ops() {
		b.Insert(op)
	}
	block.Erase()
}

// InlineBody is [Builder.InlineBlock] that drops the block's terminator, and returns the operands that it had.
func (b *Builder) InlineBody(block *Block, args ...*Value) []*Value {
	terminator := block.Last()
	b.InlineBlock(block, args...)
	values := terminator.Operands()
	b.Erase(terminator)
	return values
}

// Changed tells the listener that an op was changed directly.
func (b *Builder) Changed(op *Op) {
	if b.Listener != nil {
		b.Listener.Changed(op)
	}
}

// ReplaceUses makes every user of one value use another.
func (b *Builder) ReplaceUses(old, with *Value) {
	for old != with && old.firstUse != nil {
		use := old.firstUse
		use.Set(with)
		b.Changed(use.user)
	}
}

// Replace makes the users of an op's results use other values, and erases it.
func (b *Builder) Replace(op *Op, values ...*Value) {
	for i, v := range values {
		b.ReplaceUses(op.Result(i), v)
	}
	b.Erase(op)
}

// Erase deletes an op. If the builder stood in front of it, it now stands in front of the next.
func (b *Builder) Erase(op *Op) {
	if b.Listener != nil {
		b.Listener.Erasing(op)
	}
	if b.before == op {
		b.block, b.before = op.block, op.next
	}
	op.Erase()
}

package ir

import (
	"iter"
	"strings"
	"sync/atomic"
	"unsafe"
)

// OpName is the full name of an op, such as "arith.addi". Dialects declare them as constants.
type OpName string

// Dialect returns the part before the first dot.
func (n OpName) Dialect() string {
	dialect, _, _ := strings.Cut(string(n), ".")
	return dialect
}

// Op is one operation. It shares one allocation with its results and operands.
type Op struct {
	def        *OpDef
	block      *Block
	prev, next *Op
	operands   *Use
	results    *Value
	props      *Attr
	extra      *opExtra
	loc        Loc

	numOperands, numResults uint32
	order                   uint32 // rises along the block while block.ordered
	erased                  bool
	queued                  bool  // it is in a Worklist
	shape                   uint8 // one more than the operands that its allocation holds, or 0 if they are apart
}

// opExtra holds what most ops lack.
type opExtra struct {
	regions     []*Region
	successors  []*Block
	discardable *Attr
	known       atomic.Uint32 // facts found since it last changed; atomic because parallel functions share their module
	symbolUsers []*Op         // inside a verified op that is isolated: those to check again, as symbols outside may change
}

// The facts that an op remembers. Its effects take the lowest bits.
const (
	knowsEffects = uint32(AnyEffect) + 1
	isVerified   = knowsEffects << 1
)

func (x *opExtra) verified() bool { return x.known.Load()&isVerified != 0 }

// NewOp makes an op that is in no block, from parts that are already in their final form.
// It is for decoders; a [Builder] is easier. An operand may be nil until it is set.
func NewOp(def *OpDef, loc Loc, props *Attr, operands []*Value, results []*Type) *Op {
	op := allocateOp(len(operands), len(results))
	op.def, op.loc, op.props = def, loc, props
	for i, t := range results {
		v := op.Result(i)
		v.typ, v.op, v.index = t, op, uint32(i)
	}
	op.linkOperands(operands)
	return op
}

func (o *Op) linkOperands(values []*Value) {
	uses := o.uses()
	for i, v := range values {
		uses[i].user = o
		uses[i].link(v)
	}
}

func (o *Op) uses() []Use { return unsafe.Slice(o.operands, o.numOperands) }

func (o *Op) ensureExtra() *opExtra {
	if o.extra == nil {
		o.extra = new(opExtra)
	}
	return o.extra
}

// Name returns the op's full name.
func (o *Op) Name() OpName { return o.def.Name }

// Is reports whether o is an op with this name. It accepts a nil receiver.
func (o *Op) Is(name OpName) bool { return o != nil && o.def.Name == name }

// Has reports whether the op has all these traits. It accepts a nil receiver.
func (o *Op) Has(traits Trait) bool { return o != nil && o.def.Traits&traits == traits }

// Def returns the op's definition. An op of an unknown dialect has one with only a name.
func (o *Op) Def() *OpDef { return o.def }

// Context returns the set of dialects that the op was made in.
func (o *Op) Context() *Context { return o.def.context }

// Loc returns where the op came from.
func (o *Op) Loc() Loc { return o.loc }

// SetLoc changes where the op came from.
func (o *Op) SetLoc(loc Loc) { o.loc = loc }

// Morph turns the op into another kind with new attributes, keeping its place, operands and
// results, and dropping its regions. It touches nothing outside the op, so a pass that runs in
// parallel may use it on the op that it was given.
func (o *Op) Morph(name OpName, attrs ...NamedAttr) {
	o.touch()
	o.dropNestedReferences()
	o.def = o.Context().OpDef(name)
	props, discardable := o.def.SplitAttrs(attrs)
	o.props = props
	o.ensureExtra().regions = nil
	o.extra.discardable = discardable
}

// NumOperands counts the operands, including those passed to successors.
func (o *Op) NumOperands() int { return int(o.numOperands) }

// Operand returns operand i.
func (o *Op) Operand(i int) *Value { return o.uses()[i].value }

// OperandUse returns the use that operand i is.
func (o *Op) OperandUse(i int) *Use { return &o.uses()[i] }

// Operands returns a new slice of the operands.
func (o *Op) Operands() []*Value { return o.AppendOperands(make([]*Value, 0, 4)) }

// AppendOperands appends the operands to a list.
func (o *Op) AppendOperands(list []*Value) []*Value {
	uses := o.uses()
	for i := range uses {
		list = append(list, uses[i].value)
	}
	return list
}

// OperandTypes returns a new slice of the operands' types.
func (o *Op) OperandTypes() []*Type { return TypesOf(o.Operands()) }

// SetOperand replaces operand i.
func (o *Op) SetOperand(i int, v *Value) { o.uses()[i].Set(v) }

// SetOperands replaces all operands. To keep groups right, see [Op.SetGroup].
func (o *Op) SetOperands(values ...*Value) {
	o.touch()
	o.dropOperands()
	if len(values) > o.NumOperands() {
		o.operands = unsafe.SliceData(make([]Use, len(values)))
	}
	o.numOperands = uint32(len(values))
	o.linkOperands(values)
}

func (o *Op) dropOperands() {
	uses := o.uses()
	for i := range uses {
		uses[i].unlink()
	}
}

// NumResults counts the results.
func (o *Op) NumResults() int { return int(o.numResults) }

// Result returns result i.
func (o *Op) Result(i int) *Value { return &unsafe.Slice(o.results, o.numResults)[i] }

// Results returns a new slice of the results.
func (o *Op) Results() []*Value { return o.AppendResults(make([]*Value, 0, 2)) }

// AppendResults appends the results to a list.
func (o *Op) AppendResults(list []*Value) []*Value {
	for i := range o.NumResults() {
		list = append(list, o.Result(i))
	}
	return list
}

// ResultTypes returns a new slice of the results' types.
func (o *Op) ResultTypes() []*Type { return TypesOf(o.Results()) }

// Type returns the type of the first result.
func (o *Op) Type() *Type { return o.Result(0).typ }

// IsUsed reports whether any result is used.
func (o *Op) IsUsed() bool {
	for i := range o.NumResults() {
		if o.Result(i).IsUsed() {
			return true
		}
	}
	return false
}

// Attr returns an attribute, inherent or discardable, or nil.
func (o *Op) Attr(name string) *Attr {
	if a := o.props.Get(name); a != nil {
		return a
	}
	return o.Discardable().Get(name)
}

// SetAttr sets an attribute, or removes it if the value is nil.
func (o *Op) SetAttr(name string, value *Attr) {
	if o.def.inherentName(name) != nil || o.props.Get(name) != nil {
		o.SetProperties(o.props.With(name, value))
	} else {
		o.SetDiscardable(o.Discardable().With(name, value))
	}
}

// Attrs returns a new list of the inherent attributes and then the discardable ones.
func (o *Op) Attrs() []NamedAttr { return o.Discardable().AppendEntries(o.props.AppendEntries(nil)) }

// Properties returns the dictionary of inherent attributes, or nil.
// For an op of an unknown dialect it may be any attribute.
func (o *Op) Properties() *Attr { return o.props }

// SetProperties replaces all inherent attributes.
func (o *Op) SetProperties(props *Attr) {
	if o.def.Registered() && props.NumEntries() == 0 {
		props = nil
	}
	if props != o.props {
		o.touch()
		o.props = props
	}
}

// Discardable returns the dictionary of attributes that the op's definition does not name, or nil.
func (o *Op) Discardable() *Attr {
	if o.extra == nil {
		return nil
	}
	return o.extra.discardable
}

// SetDiscardable replaces all discardable attributes.
func (o *Op) SetDiscardable(dict *Attr) {
	if dict.NumEntries() == 0 {
		dict = nil
	}
	if dict != o.Discardable() {
		o.touch()
		o.ensureExtra().discardable = dict
	}
}

// Regions returns the op's regions. The slice must not be changed.
func (o *Op) Regions() []*Region {
	if o.extra == nil {
		return nil
	}
	return o.extra.regions
}

// NumRegions counts the regions.
func (o *Op) NumRegions() int { return len(o.Regions()) }

// Region returns region i.
func (o *Op) Region(i int) *Region { return o.extra.regions[i] }

// Body returns the entry block of the first region, or nil if that is empty.
func (o *Op) Body() *Block { return o.Region(0).first }

// AddRegion appends a region that no op holds, or a new empty one if given nil, and returns it.
func (o *Op) AddRegion(r *Region) *Region {
	if r == nil {
		r = new(Region)
	}
	o.touch()
	r.op = o
	o.ensureExtra().regions = append(o.Regions(), r)
	return r
}

// Successors returns the blocks that a terminator may go to. The slice must not be changed.
func (o *Op) Successors() []*Block {
	if o.extra == nil {
		return nil
	}
	return o.extra.successors
}

// Successor returns successor i.
func (o *Op) Successor(i int) *Block { return o.extra.successors[i] }

// AddSuccessor appends a successor.
func (o *Op) AddSuccessor(b *Block) {
	o.touch()
	o.ensureExtra().successors = append(o.Successors(), b)
	b.branches = append(b.branches, o)
}

// SetSuccessor replaces successor i.
func (o *Op) SetSuccessor(i int, b *Block) {
	o.touch()
	o.extra.successors[i].dropBranch(o)
	o.extra.successors[i] = b
	b.branches = append(b.branches, o)
}

// Block returns the block that holds the op, or nil.
func (o *Op) Block() *Block { return o.block }

// Parent returns the op that holds this one, or nil.
func (o *Op) Parent() *Op {
	if o.block == nil {
		return nil
	}
	return o.block.Parent()
}

// Ancestor returns the nearest op around this one with a name, or nil.
func (o *Op) Ancestor(name OpName) *Op {
	for o = o.Parent(); o != nil && !o.Is(name); o = o.Parent() {
	}
	return o
}

// AncestorWith returns the nearest op around this one with some traits, or nil.
func (o *Op) AncestorWith(traits Trait) *Op {
	for o = o.Parent(); o != nil && !o.Has(traits); o = o.Parent() {
	}
	return o
}

// Contains reports whether other is this op or is inside it.
func (o *Op) Contains(other *Op) bool {
	for other != nil && other != o {
		other = other.Parent()
	}
	return other != nil
}

// Next returns the op after this one in its block, or nil.
func (o *Op) Next() *Op { return o.next }

// Prev returns the op before this one in its block, or nil.
func (o *Op) Prev() *Op { return o.prev }

// IsBefore reports whether o comes before another op of the same block.
func (o *Op) IsBefore(other *Op) bool {
	if !o.block.ordered {
		o.block.renumber()
	}
	return o.order < other.order
}

// MoveBefore puts the op in front of another, taking it out of its block if it has one.
func (o *Op) MoveBefore(other *Op) { other.block.Insert(o, other) }

// MoveAfter puts the op behind another.
func (o *Op) MoveAfter(other *Op) { other.block.Insert(o, other.next) }

// Remove takes the op out of its block, to be put elsewhere.
func (o *Op) Remove() {
	b := o.block
	if b == nil {
		return
	}
	b.touch()
	b.join(o.prev, o.next)
	o.block, o.prev, o.next = nil, nil, nil
}

// Erase deletes the op and all inside it. Its results must be unused by the end of the pass.
func (o *Op) Erase() {
	o.Remove()
	o.dropReferences()
}

// IsErased reports whether the op was erased, alone or with an op around it
// that is not isolated from above.
func (o *Op) IsErased() bool { return o.erased }

func (o *Op) dropReferences() {
	o.erased = true
	o.dropOperands()
	if o.extra != nil {
		for _, b := range o.extra.successors {
			b.dropBranch(o)
		}
		o.extra.successors = nil
		o.dropNestedReferences()
	}
}

func (o *Op) dropNestedReferences() {
	if o.Has(Isolated) { // nothing outside refers to what is inside, or the reverse
		return
	}
	for child := range o.Children() {
		child.dropReferences()
	}
}

// Children yields the ops directly in the op's regions. The loop may erase or move the op it is given.
func (o *Op) Children() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for _, r := range o.Regions() {
			for b := r.first; b != nil; b = b.next {
				for op := range b.Ops() {
					if !yield(op) {
						return
					}
				}
			}
		}
	}
}

// Walk yields the op and all inside it, each before what it holds. The loop may erase
// or replace the op it is given, whose contents are then skipped, but no later op.
func (o *Op) Walk() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { o.walk(yield, false) }
}

// WalkPostOrder is [Op.Walk] with each op after what it holds.
func (o *Op) WalkPostOrder() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { o.walk(yield, true) }
}

func (o *Op) walk(yield func(*Op) bool, postOrder bool) bool {
	if !postOrder && !yield(o) {
		return false
	}
	if o.extra != nil && !o.erased {
		for child := range o.Children() {
			if !child.walk(yield, postOrder) {
				return false
			}
		}
	}
	return !postOrder || yield(o)
}

// touch records that the op, and so all around it, must be verified again.
func (o *Op) touch() {
	if o.extra != nil && o.extra.known.Load() != 0 {
		o.extra.known.Store(0)
	}
	if o.block != nil {
		o.block.touch()
	}
}

// ValueTypes yields the types of the operands and then those of the results.
func (op *Op) ValueTypes(yield func(*Type) bool) {
	for i := range op.NumOperands() {
		if !yield(op.Operand(i).typ) {
			return
		}
	}
	for i := range op.NumResults() {
		if !yield(op.Result(i).typ) {
			return
		}
	}
}

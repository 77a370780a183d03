package ir

import (
	"iter"
	"unsafe"
)

// Value is the result of an op or an argument of a block.
type Value struct {
	typ      *Type
	firstUse *Use
	op       *Op // nil for a block argument, which is then the start of a blockArg
	index    uint32
}

type blockArg struct {
	Value
	block *Block
	loc   Loc
}

func (v *Value) asArg() *blockArg { return (*blockArg)(unsafe.Pointer(v)) }

// Placeholder returns a value that nothing defines, to stand in for one that is yet to be made.
// All its uses must be replaced before the IR is verified.
func Placeholder(t *Type) *Value { return &(&blockArg{Value: Value{typ: t}}).Value }

// Type returns the value's type.
func (v *Value) Type() *Type { return v.typ }

// SetType changes the value's type.
func (v *Value) SetType(t *Type) {
	if t == v.typ {
		return
	}
	v.typ = t
	if v.op != nil {
		v.op.touch()
	} else if b := v.Block(); b != nil {
		b.touch()
	}
}

// Op returns the op whose result this is, or nil for a block argument.
func (v *Value) Op() *Op { return v.op }

// DefinedBy returns the op whose result this is if it has the name, and otherwise nil.
func (v *Value) DefinedBy(name OpName) *Op {
	if v.op.Is(name) {
		return v.op
	}
	return nil
}

// Index returns the value's position among its op's results or its block's arguments.
func (v *Value) Index() int { return int(v.index) }

// Block returns the block in which the value is defined.
func (v *Value) Block() *Block {
	if v.op != nil {
		return v.op.block
	}
	return v.asArg().block
}

// Loc returns where the value came from.
func (v *Value) Loc() Loc {
	if v.op != nil {
		return v.op.loc
	}
	return v.asArg().loc
}

// SetLoc changes where a block argument, or a result's op, came from.
func (v *Value) SetLoc(loc Loc) {
	if v.op != nil {
		v.op.loc = loc
	} else {
		v.asArg().loc = loc
	}
}

// Constant returns the attribute that a [ConstantLike] op gives the value, or nil.
func (v *Value) Constant() *Attr {
	if !v.op.Has(ConstantLike) || len(v.op.def.Attrs) == 0 {
		return nil
	}
	return v.op.props.Get(v.op.def.Attrs[0].Name)
}

// ConstantInt returns the value of a constant scalar integer or index of at most 64 bits.
func (v *Value) ConstantInt() (int64, bool) {
	if a := v.Constant(); a.Kind() == IntAttrKind && a.typ.Width() <= 64 {
		return a.num, true
	}
	return 0, false
}

// IsUsed reports whether any op uses the value.
func (v *Value) IsUsed() bool { return v.firstUse != nil }

// HasOneUse reports whether the value is used exactly once.
func (v *Value) HasOneUse() bool { return v.firstUse != nil && v.firstUse.next == nil }

// Uses yields the value's uses, the latest first. The loop may redirect the use it is given.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for u := v.firstUse; u != nil; {
			next := u.next
			if !yield(u) {
				return
			}
			u = next
		}
	}
}

// ReplaceUses makes every user of v use another value. In a pattern, use [Builder.ReplaceUses].
func (v *Value) ReplaceUses(with *Value) {
	for v != with && v.firstUse != nil {
		v.firstUse.Set(with)
	}
}

// Interpose gives the users of v what build makes from it. Build may change the type of v.
func (v *Value) Interpose(build func() *Value) {
	stand := Placeholder(v.typ)
	v.ReplaceUses(stand)
	stand.ReplaceUses(build())
}

// TypesOf returns a new slice of the values' types.
func TypesOf(values []*Value) []*Type {
	types := make([]*Type, len(values))
	for i, v := range values {
		types[i] = v.typ
	}
	return types
}

// Use is one operand of one op.
type Use struct {
	value  *Value
	user   *Op
	next   *Use
	source **Use // the pointer that points here
}

// Value returns what is used.
func (u *Use) Value() *Value { return u.value }

// User returns the op that has this operand.
func (u *Use) User() *Op { return u.user }

// Index returns the operand's position.
func (u *Use) Index() int {
	return int((address(u) - address(u.user.operands)) / uint64(unsafe.Sizeof(*u)))
}

// Set makes the operand another value.
func (u *Use) Set(v *Value) {
	u.user.touch()
	u.unlink()
	u.link(v)
}

func (u *Use) link(v *Value) {
	if v == nil {
		return
	}
	u.value, u.next, u.source = v, v.firstUse, &v.firstUse
	if u.next != nil {
		u.next.source = &u.next
	}
	v.firstUse = u
}

func (u *Use) unlink() {
	if u.value == nil {
		return
	}
	*u.source = u.next
	if u.next != nil {
		u.next.source = u.source
	}
	u.value, u.next, u.source = nil, nil, nil
}

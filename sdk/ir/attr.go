package ir

import (
	"math/big"
	"math/rand/v2"
)

// Attr is an interned, immutable attribute. Compare attributes with ==.
// Slices returned by its methods must not be changed.
// Kind, Is, Type, Bool, Text, Elems, Get and the methods of dictionaries accept a nil receiver.
type Attr term

// The attributes that need no argument.
var (
	Unit  = newAttr(UnitAttrKind, 0, "", nil, nil)
	True  = IntAttr(I1, 1)
	False = IntAttr(I1, 0)
)

func newAttr(kind Kind, num int64, text string, typ *Type, attrs []*Attr) *Attr {
	return (*Attr)(intern(kind, num, text, typ, nil, nil, attrs))
}

// Kind says which sort of attribute this is.
func (a *Attr) Kind() Kind { return (*Type)(a).Kind() }

// Is reports whether a is the dialect attribute with this full name.
func (a *Attr) Is(name string) bool { return a.Kind() == DialectAttrKind && a.text == name }

// Type returns the type of a typed attribute, and nil for others.
// For the type inside a [TypeAttr], see [Attr.TypeValue].
func (a *Attr) Type() *Type {
	if a == nil || a.kind == TypeAttrKind || a.kind == DenseArrayKind {
		return nil
	}
	return a.typ
}

// BoolAttr returns [True] or [False].
func BoolAttr(value bool) *Attr {
	if value {
		return True
	}
	return False
}

// IntAttr returns an integer or index attribute, with the value wrapped to the type's width.
func IntAttr(t *Type, value int64) *Attr {
	width := t.Width()
	if width > 64 {
		return BigIntAttr(t, big.NewInt(value))
	}
	if spare := 64 - width; t.IsUnsigned() {
		value = int64(uint64(value) << spare >> spare)
	} else {
		value = value << spare >> spare
	}
	return newAttr(IntAttrKind, value, "", t, nil)
}

// I32Attr returns an attribute of type i32.
func I32Attr(value int64) *Attr { return IntAttr(I32, value) }

// I64Attr returns an attribute of type i64.
func I64Attr(value int64) *Attr { return IntAttr(I64, value) }

// IndexAttr returns an attribute of type index.
func IndexAttr(value int64) *Attr { return IntAttr(Index, value) }

// BigIntAttr is [IntAttr] for any width.
func BigIntAttr(t *Type, value *big.Int) *Attr { return BigBitsAttr(t, value) }

// FloatAttr returns the attribute of a floating-point type that is nearest to value.
func FloatAttr(t *Type, value float64) *Attr {
	if t.Width() > 64 {
		return BigBitsAttr(t, t.FloatFormat().Encode(exact(value)))
	}
	return BitsAttr(t, t.FloatFormat().Bits(value))
}

// BitsAttr returns the attribute of a scalar type that has these bits.
func BitsAttr(t *Type, bits uint64) *Attr {
	switch width := t.Width(); {
	case width > 64:
		return BigBitsAttr(t, new(big.Int).SetUint64(bits))
	case t.IsFloat():
		return newAttr(FloatAttrKind, int64(bits<<(64-width)>>(64-width)), "", t, nil)
	}
	return IntAttr(t, int64(bits))
}

// BigBitsAttr is [BitsAttr] for any width. A negative number is taken in two's complement.
func BigBitsAttr(t *Type, bits *big.Int) *Attr {
	low := new(big.Int).And(bits, ones(64)).Uint64()
	if t.Width() <= 64 {
		return BitsAttr(t, low)
	}
	kind := IntAttrKind
	if t.IsFloat() {
		kind = FloatAttrKind
	}
	return newAttr(kind, int64(low), viewString(new(big.Int).And(bits, ones(t.Width())).Bytes()), t, nil)
}

// Int returns an integer attribute's value, or its low 64 bits. It is sign-extended
// unless the type is unsigned, so that true is -1.
func (a *Attr) Int() int64 { return a.num }

// Bits returns the bits of an integer or floating-point attribute, zero-extended, or the low 64.
func (a *Attr) Bits() uint64 {
	spare := max(64-a.typ.Width(), 0)
	return uint64(a.num) << spare >> spare
}

// BigBits is [Attr.Bits] for any width.
func (a *Attr) BigBits() *big.Int {
	if a.typ.Width() <= 64 {
		return new(big.Int).SetUint64(a.Bits())
	}
	return new(big.Int).SetBytes([]byte(a.text))
}

// BigInt is [Attr.Int] for any width.
func (a *Attr) BigInt() *big.Int {
	x, width := a.BigBits(), a.typ.Width()
	if !a.typ.IsUnsigned() && width > 0 && x.Bit(width-1) == 1 {
		x.Sub(x, powerOfTwo(width))
	}
	return x
}

// Bool reports whether a is the unit attribute or an integer other than zero.
func (a *Attr) Bool() bool {
	return a == Unit || a.Kind() == IntAttrKind && (a.num != 0 || a.text != "")
}

// Float returns the float64 that is nearest to a floating-point attribute.
func (a *Attr) Float() float64 {
	if a.typ.Width() > 64 {
		return nearest(a.typ.FloatFormat().Decode(a.BigBits()))
	}
	return a.typ.FloatFormat().Value(uint64(a.num))
}

// StringAttr returns a string attribute, which may hold any bytes.
func StringAttr(text string) *Attr { return newAttr(StringAttrKind, 0, text, nil, nil) }

// BytesAttr is [StringAttr] for a slice, which it does not keep.
func BytesAttr(data []byte) *Attr { return StringAttr(viewString(data)) }

// TypedStringAttr returns "text" : t.
func TypedStringAttr(text string, t *Type) *Attr {
	return newAttr(StringAttrKind, 0, text, typeUnlessNone(t), nil)
}

func typeUnlessNone(t *Type) *Type {
	if t == None {
		return nil
	}
	return t
}

// Text returns a string's contents, a symbol reference's root, a resource's key,
// or the name of a dialect attribute.
func (a *Attr) Text() string {
	if a == nil {
		return ""
	}
	return a.text
}

// TypeAttr wraps a type. It returns nil for nil.
func TypeAttr(t *Type) *Attr {
	if t == nil {
		return nil
	}
	return newAttr(TypeAttrKind, 0, "", t, nil)
}

// TypeValue returns the type inside a [TypeAttr], and nil for anything else.
func (a *Attr) TypeValue() *Type {
	if a.Kind() != TypeAttrKind {
		return nil
	}
	return a.typ
}

// ArrayAttr returns [elems...].
func ArrayAttr(elems ...*Attr) *Attr { return newAttr(ArrayAttrKind, 0, "", nil, elems) }

// IntsAttr returns an [ArrayAttr] of integers of one type. See also [DenseArray].
func IntsAttr(t *Type, values ...int64) *Attr {
	elems := make([]*Attr, len(values))
	for i, value := range values {
		elems[i] = IntAttr(t, value)
	}
	return ArrayAttr(elems...)
}

// Elems returns the members of an [ArrayAttr].
func (a *Attr) Elems() []*Attr {
	if a == nil {
		return nil
	}
	return a.attrs
}

// SymbolRef returns @root::@nested....
func SymbolRef(root string, nested ...string) *Attr {
	var rest []*Attr
	for _, name := range nested {
		rest = append(rest, StringAttr(name))
	}
	return newAttr(SymbolRefKind, 0, root, nil, rest)
}

// IsFlatSymbolRef reports whether a is a symbol reference with no nested part.
func (a *Attr) IsFlatSymbolRef() bool { return a.Kind() == SymbolRefKind && len(a.attrs) == 0 }

// NestedSymbols returns the names after the root of a symbol reference, as string attributes.
func (a *Attr) NestedSymbols() []*Attr { return a.attrs }

// LeafSymbol returns the last name in a symbol reference.
func (a *Attr) LeafSymbol() string {
	if n := len(a.attrs); n > 0 {
		return a.attrs[n-1].text
	}
	return a.text
}

// Strided returns the memref layout strided<[strides], offset: offset>.
func Strided(offset int64, strides []int64) *Attr {
	return (*Attr)(intern(StridedKind, offset, "", nil, strides, nil, nil))
}

// Strides returns the strides and the offset of a [Strided] layout.
func (a *Attr) Strides() (strides []int64, offset int64) { return a.ints, a.num }

// Distinct returns a new attribute that refers to another, and equals no other.
// Its number is random, so that it keeps its identity from one process to another. No output shows it.
func Distinct(referenced *Attr) *Attr {
	return newAttr(DistinctKind, rand.Int64(), "", nil, []*Attr{referenced})
}

// Referenced returns what a [Distinct] attribute refers to.
func (a *Attr) Referenced() *Attr { return a.attrs[0] }

// OpaqueAttr returns an attribute of an unknown dialect, kept as the text after
// its dialect's name. The type may be nil.
func OpaqueAttr(dialect, body string, t *Type) *Attr {
	return newAttr(OpaqueAttrKind, 0, dialect, typeUnlessNone(t), []*Attr{StringAttr(body)})
}

// OpaqueBody returns the text of an opaque attribute.
func (a *Attr) OpaqueBody() string { return a.attrs[0].text }

// DialectAttr returns the attribute with a full name, such as "gpu.object", and parameters.
// An absent optional parameter is nil.
func DialectAttr(name string, params ...*Attr) *Attr { return TypedDialectAttr(name, nil, params...) }

// TypedDialectAttr is [DialectAttr] for an attribute that has a type.
func TypedDialectAttr(name string, t *Type, params ...*Attr) *Attr {
	return newAttr(DialectAttrKind, 0, name, t, params)
}

// Name returns the full name of a dialect attribute, or the dialect of an opaque one.
func (a *Attr) Name() string { return a.text }

// Params returns the parameters of a dialect attribute.
func (a *Attr) Params() []*Attr { return a.attrs }

// Param returns parameter i of a dialect attribute, which is nil if it is absent.
func (a *Attr) Param(i int) *Attr {
	if i >= len(a.attrs) {
		return nil
	}
	return a.attrs[i]
}

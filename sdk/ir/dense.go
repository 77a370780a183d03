package ir

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"slices"
)

// ElementBytes returns how many bytes one element takes in dense data.
// Each scalar is little-endian and padded with zero bits to whole bytes, so an i1 takes one.
func ElementBytes(elem *Type) int {
	if elem.Kind() == ComplexKind {
		return 2 * ElementBytes(elem.Elem())
	}
	return (elem.Width() + 7) / 8
}

// DenseBytes returns dense<...> : t from raw data, which it does not keep.
// The data is every element of the statically shaped type t, or one that all share.
func DenseBytes(t *Type, data []byte) *Attr {
	return newAttr(DenseKind, 0, viewString(withoutRepeats(t, data)), t, nil)
}

// AdoptDenseBytes is [DenseBytes], but spares large data a copy by keeping it. The data must never change again.
func AdoptDenseBytes(t *Type, data []byte) *Attr {
	if data = withoutRepeats(t, data); len(data) < heavyPayload {
		return DenseBytes(t, data)
	}
	return (*Attr)(adopt(DenseKind, viewString(data), t))
}

func withoutRepeats(t *Type, data []byte) []byte {
	size := ElementBytes(t.DenseElem())
	if t.NumElements() == 0 {
		return nil
	}
	if len(data) > size && bytes.Equal(data[size:], data[:len(data)-size]) {
		return data[:size]
	}
	return data
}

// Dense returns dense<...> : t from scalar attributes: every element, or one that all share.
// A complex element is an [ArrayAttr] of its two parts.
func Dense(t *Type, elems ...*Attr) *Attr {
	data := make([]byte, 0, len(elems)*ElementBytes(t.DenseElem()))
	for _, elem := range elems {
		data = AppendElement(data, elem)
	}
	return DenseBytes(t, data)
}

// DenseInts is [Dense] for integers.
func DenseInts(t *Type, values ...int64) *Attr { return DenseBytes(t, packInts(t.Elem(), values)) }

// Splat returns the constant of type t whose every element is the scalar.
// If t is not shaped, that is the scalar itself.
func Splat(t *Type, scalar *Attr) *Attr {
	if !t.IsShaped() {
		return scalar
	}
	return Dense(t, scalar)
}

// DenseArray returns array<elem: values...> for an integer type.
func DenseArray(elem *Type, values ...int64) *Attr {
	return DenseArrayBytes(elem, packInts(elem, values))
}

// DenseArrayBytes returns array<elem: ...> from raw data, which it does not keep.
func DenseArrayBytes(elem *Type, data []byte) *Attr {
	return newAttr(DenseArrayKind, 0, viewString(data), elem, nil)
}

// DenseStrings returns dense elements that are string attributes: all of them, or one that all share.
func DenseStrings(t *Type, elems ...*Attr) *Attr {
	if len(elems) > 1 && slices.Equal(elems[1:], elems[:len(elems)-1]) {
		elems = elems[:1]
	}
	return newAttr(DenseStringsKind, 0, "", t, elems)
}

// DenseResource returns dense_resource<key> : t. The attribute carries its blob,
// a string attribute, which is nil where the file gave none.
func DenseResource(t *Type, key string, blob *Attr, alignment int) *Attr {
	return newAttr(DenseResourceKind, int64(alignment), key, t, []*Attr{blob})
}

// Blob returns the data of a [DenseResource], or nil, and its alignment.
func (a *Attr) Blob() (blob *Attr, alignment int) { return a.attrs[0], int(a.num) }

// Sparse returns sparse<indices, values> : t.
func Sparse(t *Type, indices, values *Attr) *Attr {
	return newAttr(SparseKind, 0, "", t, []*Attr{indices, values})
}

// SparseParts returns the dense indices and values of a [Sparse] attribute.
func (a *Attr) SparseParts() (indices, values *Attr) { return a.attrs[0], a.attrs[1] }

func packInts(elem *Type, values []int64) []byte {
	width := elem.Width()
	data := make([]byte, 0, len(values)*ElementBytes(elem)+8)
	for _, value := range values {
		if width > 64 {
			data = AppendElement(data, IntAttr(elem, value))
		} else {
			data = appendBits(data, uint64(value)<<(64-width)>>(64-width), width)
		}
	}
	return data
}

func appendBits(data []byte, bits uint64, width int) []byte {
	return binary.LittleEndian.AppendUint64(data, bits)[:len(data)+(width+7)/8]
}

// AppendElement appends a scalar or complex attribute to dense data.
func AppendElement(data []byte, elem *Attr) []byte {
	if elem.kind == ArrayAttrKind {
		return AppendElement(AppendElement(data, elem.attrs[0]), elem.attrs[1])
	}
	if width := elem.typ.Width(); width <= 64 {
		return appendBits(data, elem.Bits(), width)
	}
	wide := elem.BigBits().FillBytes(make([]byte, ElementBytes(elem.typ)))
	slices.Reverse(wide)
	return append(data, wide...)
}

// ElemType returns the element type of dense elements or of a dense array.
func (a *Attr) ElemType() *Type { return a.typ.DenseElem() }

// DenseElem is [Type.ElemOrSelf] that also looks into a dialect type whose definition has Splats.
func (t *Type) DenseElem() *Type {
	if t.kind == DialectTypeKind && len(t.attrs) > 0 && t.attrs[0].Kind() == TypeAttrKind {
		return t.attrs[0].typ
	}
	return t.ElemOrSelf()
}

// Data returns the raw data of dense elements or of a dense array. For a splat it is one element.
func (a *Attr) Data() string { return a.text }

// IsSplat reports whether a is dense elements that are all the same, and at least one.
func (a *Attr) IsSplat() bool {
	switch a.Kind() {
	case DenseKind:
		return len(a.text) == ElementBytes(a.ElemType()) && a.typ.NumElements() != 0
	case DenseStringsKind:
		return len(a.attrs) == 1
	}
	return false
}

// Scalar returns an integer or floating-point attribute itself, the element of a splat, or else nil.
func (a *Attr) Scalar() *Attr {
	switch {
	case a.Kind() == IntAttrKind || a.Kind() == FloatAttrKind:
		return a
	case a.IsSplat():
		return a.At(0)
	}
	return nil
}

// Len counts the elements of an array, a dense array or shaped elements. It is 0 for nil.
func (a *Attr) Len() int {
	switch a.Kind() {
	case NoKind:
		return 0
	case ArrayAttrKind:
		return len(a.attrs)
	case DenseArrayKind:
		return len(a.text) / max(ElementBytes(a.typ), 1)
	}
	return int(a.typ.NumElements())
}

// At returns element i of an array, a dense array or dense elements.
func (a *Attr) At(i int) *Attr {
	if a.IsSplat() {
		i = 0
	}
	if a.kind == ArrayAttrKind || a.kind == DenseStringsKind {
		return a.attrs[i]
	}
	size := ElementBytes(a.ElemType())
	return ElementOf(a.ElemType(), a.text[i*size:(i+1)*size])
}

// ElementOf returns the attribute for the raw data of one element.
func ElementOf(elem *Type, data string) *Attr {
	switch {
	case elem.kind == ComplexKind:
		return ArrayAttr(ElementOf(elem.typ, data[:len(data)/2]), ElementOf(elem.typ, data[len(data)/2:]))
	case len(data) <= 8:
		return BitsAttr(elem, littleEndian(data))
	}
	wide := []byte(data)
	slices.Reverse(wide)
	return BigBitsAttr(elem, new(big.Int).SetBytes(wide))
}

func littleEndian(data string) (bits uint64) {
	for i := range min(len(data), 8) {
		bits |= uint64(data[i]) << (8 * i)
	}
	return bits
}

// IntAt is At(i).Int(), without making an attribute.
func (a *Attr) IntAt(i int) int64 {
	if a.kind == ArrayAttrKind {
		return a.attrs[i].num
	}
	elem := a.ElemType()
	size := ElementBytes(elem)
	if a.kind == DenseKind && len(a.text) == size {
		i = 0
	}
	bits := littleEndian(a.text[i*size : (i+1)*size])
	if spare := 64 - elem.Width(); spare > 0 && !elem.IsUnsigned() {
		return int64(bits) << spare >> spare
	}
	return int64(bits)
}

// Ints returns a new slice of the integers in an array, a dense array or dense elements.
func (a *Attr) Ints() []int64 {
	values := make([]int64, a.Len())
	for i := range values {
		values[i] = a.IntAt(i)
	}
	return values
}

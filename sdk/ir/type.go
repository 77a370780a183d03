package ir

import (
	"math"
	"slices"
)

// Type is an interned, immutable type. Compare types with ==.
// Slices returned by its methods must not be changed.
// Kind and the methods named Is… accept a nil receiver.
type Type term

// Dynamic stands for a size, stride or offset that is known only at run time.
const Dynamic int64 = math.MinInt64

// MaxIntegerWidth is the widest integer type.
const MaxIntegerWidth = 1<<24 - 1

// Signedness distinguishes i32, si32 and ui32.
type Signedness uint8

// The signednesses of an integer type.
const (
	Signless Signedness = iota
	Signed
	Unsigned
)

// The common scalar types.
var (
	I1    = Integer(1)
	I8    = Integer(8)
	I16   = Integer(16)
	I32   = Integer(32)
	I64   = Integer(64)
	Index = newType(IndexKind, 0, nil, nil, nil, nil)
	None  = newType(NoneKind, 0, nil, nil, nil, nil)
	F16   = floatType(formatF16)
	BF16  = floatType(formatBF16)
	F32   = floatType(formatF32)
	F64   = floatType(formatF64)
)

func newType(kind Kind, num int64, elem *Type, ints []int64, types []*Type, attrs []*Attr) *Type {
	return (*Type)(intern(kind, num, "", elem, ints, types, attrs))
}

// Integer returns the signless integer type of a width.
func Integer(width int) *Type { return IntegerOf(width, Signless) }

// IntegerOf returns the integer type of a width and a signedness.
func IntegerOf(width int, sign Signedness) *Type {
	return newType(IntegerKind, int64(width)<<2|int64(sign), nil, nil, nil, nil)
}

// Complex returns complex<elem>.
func Complex(elem *Type) *Type { return newType(ComplexKind, 0, elem, nil, nil, nil) }

// Vector returns a vector type of a fixed shape.
func Vector(elem *Type, shape ...int64) *Type {
	return newType(VectorKind, 0, elem, shape, nil, nil)
}

// ScalableVector returns a vector type in which the marked dimensions are scalable.
// Only the first 64 dimensions can be.
func ScalableVector(elem *Type, shape []int64, scalable []bool) *Type {
	var mask int64
	for i, is := range scalable {
		if is {
			mask |= 1 << i
		}
	}
	return newType(VectorKind, mask, elem, shape, nil, nil)
}

// Tensor returns a ranked tensor type. The encoding may be nil.
func Tensor(elem *Type, shape []int64, encoding *Attr) *Type {
	return newType(TensorKind, 0, elem, shape, nil, []*Attr{encoding})
}

// UnrankedTensor returns tensor<*x elem>.
func UnrankedTensor(elem *Type) *Type { return newType(UnrankedTensorKind, 0, elem, nil, nil, nil) }

// MemRef returns a ranked memref type. The layout and the memory space may be nil;
// an identity map and the integer space 0 mean the same as nil.
func MemRef(elem *Type, shape []int64, layout, space *Attr) *Type {
	if layout.Kind() == AffineMapKind && layout.IsIdentityMap() && layout.NumDims() == len(shape) {
		layout = nil
	}
	return newType(MemRefKind, 0, elem, shape, nil, []*Attr{layout, nonDefaultSpace(space)})
}

// UnrankedMemRef returns memref<*x elem, space>. The space may be nil.
func UnrankedMemRef(elem *Type, space *Attr) *Type {
	return newType(UnrankedMemRefKind, 0, elem, nil, nil, []*Attr{nil, nonDefaultSpace(space)})
}

func nonDefaultSpace(space *Attr) *Attr {
	if space.Kind() == IntAttrKind && space.Int() == 0 {
		return nil
	}
	return space
}

// Tuple returns tuple<members...>.
func Tuple(members ...*Type) *Type { return newType(TupleKind, 0, nil, nil, members, nil) }

// Function returns (inputs) -> (results).
func Function(inputs, results []*Type) *Type {
	all := append(append(make([]*Type, 0, 16), inputs...), results...)
	return newType(FunctionKind, int64(len(inputs)), nil, nil, all, nil)
}

// OpaqueType returns a type of an unknown dialect, kept as the text after its dialect's name.
func OpaqueType(dialect, body string) *Type {
	return (*Type)(intern(OpaqueTypeKind, 0, dialect, nil, nil, nil, []*Attr{StringAttr(body)}))
}

// DialectType returns the type with a full name, such as "spirv.ptr", and parameters.
// An absent optional parameter is nil. Wrap a type parameter in [TypeAttr].
func DialectType(name string, params ...*Attr) *Type {
	return (*Type)(intern(DialectTypeKind, 0, name, nil, nil, nil, params))
}

// Kind says which sort of type this is.
func (t *Type) Kind() Kind {
	if t == nil {
		return NoKind
	}
	return t.kind
}

// Is reports whether t is the dialect type with this full name.
func (t *Type) Is(name string) bool { return t.Kind() == DialectTypeKind && t.text == name }

// IsInteger reports whether t is an integer type of any signedness. Index is not one.
func (t *Type) IsInteger() bool { return t.Kind() == IntegerKind }

// IsSignless reports whether t is a signless integer type.
func (t *Type) IsSignless() bool { return t.IsInteger() && t.Signedness() == Signless }

// IsUnsigned reports whether t is an unsigned integer type.
func (t *Type) IsUnsigned() bool { return t.IsInteger() && t.Signedness() == Unsigned }

// IsIntOrIndex reports whether t is an integer type or index.
func (t *Type) IsIntOrIndex() bool { return t.IsInteger() || t == Index }

// IsFloat reports whether t is a floating-point type.
func (t *Type) IsFloat() bool { return t.Kind() == FloatKind }

// IsScalar reports whether t is an integer, index or floating-point type.
func (t *Type) IsScalar() bool { return t.IsIntOrIndex() || t.IsFloat() }

// IsVector reports whether t is a vector type.
func (t *Type) IsVector() bool { return t.Kind() == VectorKind }

// IsTensor reports whether t is a tensor type, ranked or not.
func (t *Type) IsTensor() bool { return t.Kind() == TensorKind || t.Kind() == UnrankedTensorKind }

// IsMemRef reports whether t is a memref type, ranked or not.
func (t *Type) IsMemRef() bool { return t.Kind() == MemRefKind || t.Kind() == UnrankedMemRefKind }

// IsShaped reports whether t is a vector, tensor or memref type.
func (t *Type) IsShaped() bool { return t.Kind() >= VectorKind && t.kind <= UnrankedMemRefKind }

// IsRanked reports whether t is a shaped type whose rank is known.
func (t *Type) IsRanked() bool {
	k := t.Kind()
	return k == VectorKind || k == TensorKind || k == MemRefKind
}

// IsScalable reports whether t is a vector type with a scalable dimension.
func (t *Type) IsScalable() bool { return t.IsVector() && t.num != 0 }

// IsScalableDim reports whether t is a vector type whose dimension i is scalable.
func (t *Type) IsScalableDim(i int) bool { return t.IsVector() && uint64(t.num)>>i&1 != 0 }

// Width returns the bits of a scalar type, which for index is 64, and 0 for other types.
func (t *Type) Width() int {
	switch t.kind {
	case IntegerKind:
		return int(t.num >> 2)
	case IndexKind:
		return 64
	case FloatKind:
		return t.FloatFormat().Width
	}
	return 0
}

// Signedness returns that of an integer type, and Signless for other types.
func (t *Type) Signedness() Signedness {
	if t.kind != IntegerKind {
		return Signless
	}
	return Signedness(t.num & 3)
}

// Elem returns the element type of a shaped or complex type, and nil for other types.
func (t *Type) Elem() *Type { return t.typ }

// ElemOrSelf returns the element type of a shaped type, and any other type itself.
func (t *Type) ElemOrSelf() *Type {
	if t.IsShaped() {
		return t.typ
	}
	return t
}

// Shape returns the sizes of a ranked type, each of which may be [Dynamic].
func (t *Type) Shape() []int64 { return t.ints }

// Rank returns the number of dimensions of a ranked type.
func (t *Type) Rank() int { return len(t.ints) }

// HasStaticShape reports whether t is ranked and has no dynamic size.
func (t *Type) HasStaticShape() bool { return t.IsRanked() && !slices.Contains(t.ints, Dynamic) }

// NumDynamicDims counts the dynamic sizes.
func (t *Type) NumDynamicDims() int {
	n := 0
	for _, size := range t.ints {
		if size == Dynamic {
			n++
		}
	}
	return n
}

// NumElements returns the product of the sizes: 1 for a type with no shape,
// [Dynamic] if a size is, and math.MaxInt64 if it overflows.
func (t *Type) NumElements() int64 {
	n := int64(1)
	for _, size := range t.ints {
		switch {
		case size == Dynamic:
			return Dynamic
		case size > 0 && n > math.MaxInt64/size:
			n = math.MaxInt64
		default:
			n *= size
		}
	}
	return n
}

// ScalableDims marks each dimension of a vector type that is scalable.
func (t *Type) ScalableDims() []bool {
	dims := make([]bool, t.Rank())
	for i := range dims {
		dims[i] = t.IsScalableDim(i)
	}
	return dims
}

// WithElem returns a shaped type with another element type. For any other type it returns elem.
func (t *Type) WithElem(elem *Type) *Type {
	if !t.IsShaped() {
		return elem
	}
	return newType(t.kind, t.num, elem, t.ints, nil, t.attrs)
}

// Layout returns the layout of a memref type, or nil for the identity.
func (t *Type) Layout() *Attr { return t.attrs[0] }

// MemorySpace returns the memory space of a memref type, or nil for the default.
func (t *Type) MemorySpace() *Attr { return t.attrs[1] }

// WithMemorySpace returns a memref type in another memory space.
func (t *Type) WithMemorySpace(space *Attr) *Type {
	return newType(t.kind, 0, t.typ, t.ints, nil, []*Attr{t.Layout(), nonDefaultSpace(space)})
}

// Encoding returns the encoding of a ranked tensor type, or nil.
func (t *Type) Encoding() *Attr { return t.attrs[0] }

// Members returns the types in a tuple.
func (t *Type) Members() []*Type { return t.types }

// Inputs returns the argument types of a function type.
func (t *Type) Inputs() []*Type { return t.types[:t.num:t.num] }

// Results returns the result types of a function type.
func (t *Type) Results() []*Type { return t.types[t.num:] }

// Name returns the full name of a dialect type, or the dialect of an opaque one.
func (t *Type) Name() string { return t.text }

// OpaqueBody returns the text of an opaque type.
func (t *Type) OpaqueBody() string { return t.attrs[0].text }

// Params returns the parameters of a dialect type.
func (t *Type) Params() []*Attr { return t.attrs }

// Param returns parameter i of a dialect type, which is nil if it is absent.
func (t *Type) Param(i int) *Attr { return (*Attr)(t).Param(i) }

// CompatibleShapes reports whether two types could have the same shape at run time.
// Two types that are not shaped have.
func CompatibleShapes(a, b *Type) bool {
	if a.IsShaped() != b.IsShaped() {
		return false
	}
	if !a.IsRanked() || !b.IsRanked() {
		return true
	}
	return a.num == b.num && slices.EqualFunc(a.ints, b.ints, func(x, y int64) bool {
		return x == y || x == Dynamic || y == Dynamic
	})
}

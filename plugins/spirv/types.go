package spirv

import (
	"errors"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The names of the dialect's types, for [ir.Type.Is].
const (
	PointerName      = "spirv.ptr"
	ArrayName        = "spirv.array"
	RuntimeArrayName = "spirv.rtarray"
	StructName       = "spirv.struct"
	MatrixName       = "spirv.matrix"
	CoopMatrixName   = "spirv.coopmatrix"
	ImageName        = "spirv.image"
	SampledImageName = "spirv.sampled_image"
)

// Every type but a struct has the type inside it as its first parameter.
func typeDefs() []ir.TermDef {
	elem := dialect.Attr("element", dialect.TypeAttrOf(memberType))
	count := dialect.AttrWhere(dialect.I64Attr, "a number from 1 to 4294967295", func(a *ir.Attr) bool { return a.Int() > 0 && a.Int()>>32 == 0 })
	stride := dialect.OptionalAttr("stride", count)
	return []ir.TermDef{
		{
			Name: PointerName, Summary: "A pointer into a storage class.",
			Params: dialect.Attrs(elem, enumParam[spec.StorageClass]("storage_class")),
			Format: "'<' $element ',' $storage_class '>'",
		},
		{
			Name: ArrayName, Summary: "An array of a fixed length, perhaps with a stride in bytes.",
			Params: dialect.Attrs(elem, stride, dialect.Attr("length", count)),
			Syntax: bracketed(parseArray, printArray),
		},
		{
			Name: RuntimeArrayName, Summary: "An array whose length is known only at run time.",
			Params: dialect.Attrs(elem, stride),
			Syntax: bracketed(parseRuntimeArray, printRuntimeArray),
		},
		structDef(),
		{
			Name: MatrixName, Summary: "A matrix of 2 to 4 columns, each a vector of 2 to 4 floats.",
			Params: dialect.Attrs(elem, dialect.Attr("columns", count)),
			Verify: verifyMatrixType,
			Syntax: bracketed(parseMatrix, printMatrix),
		},
		{
			Name: CoopMatrixName, Summary: "A matrix whose elements are spread over the invocations of a scope.",
			Params: dialect.Attrs(elem, dialect.Attr("rows", count), dialect.Attr("columns", count),
				enumParam[spec.Scope]("scope"), enumParam[spec.CooperativeMatrixUse]("use")),
			Syntax: bracketed(parseCoopMatrix, printCoopMatrix), Splats: true,
		},
		{
			Name: ImageName, Summary: "An image.",
			Params: dialect.Attrs(dialect.Attr("element", dialect.TypeAttrOf(anyType)), enumParam[spec.Dim]("dim"),
				enumParam[spec.ImageDepthInfo]("depth"), enumParam[spec.ImageArrayedInfo]("arrayed"),
				enumParam[spec.ImageSamplingInfo]("sampling"), enumParam[spec.ImageSamplerUseInfo]("sampler_use"),
				enumParam[spec.ImageFormat]("format")),
			Format: "'<' $element ',' $dim ',' $depth ',' $arrayed ',' $sampling ',' $sampler_use ',' $format '>'",
		},
		{
			Name: SampledImageName, Summary: "An image together with a sampler.",
			Params: dialect.Attrs(dialect.Attr("image", dialect.TypeAttrOf(sampleableImage))),
			Format: "'<' $image '>'",
		},
	}
}

func enumParam[E spec.Value](name string) ir.AttrDef {
	return dialect.Attr(name, dialect.IntEnum(&E(0).Enum().Enum, ir.I64))
}

func number[E ~uint32](value E) *ir.Attr { return ir.I64Attr(int64(value)) }

func verifyMatrixType(params []*ir.Attr) error {
	column, columns := params[0].TypeValue(), params[1].Int()
	switch {
	case columns < 2 || columns > 4:
		return errors.New("a matrix has 2, 3 or 4 columns")
	case !column.IsVector() || !column.Elem().IsFloat() || column.NumElements() > 4:
		return errors.New("a column of a matrix is a vector of 2, 3 or 4 floats")
	}
	return nil
}

// PointerType returns !spirv.ptr<pointee, class>.
func PointerType(pointee *ir.Type, class spec.StorageClass) *ir.Type {
	return ir.DialectType(PointerName, ir.TypeAttr(pointee), number(class))
}

// Pointee returns what a pointer type points to, and nil for any other type.
func Pointee(t *ir.Type) *ir.Type {
	if !t.Is(PointerName) {
		return nil
	}
	return t.Param(0).TypeValue()
}

// StorageClassOf returns the storage class of a pointer type.
func StorageClassOf(pointer *ir.Type) spec.StorageClass {
	return spec.StorageClass(pointer.Param(1).Int())
}

// ArrayType returns !spirv.array<length x elem, stride=stride>. A stride of 0 is none.
func ArrayType(elem *ir.Type, length, stride int64) *ir.Type {
	return ir.DialectType(ArrayName, ir.TypeAttr(elem), nonZero(stride), ir.I64Attr(length))
}

// RuntimeArrayType returns !spirv.rtarray<elem, stride=stride>. A stride of 0 is none.
func RuntimeArrayType(elem *ir.Type, stride int64) *ir.Type {
	return ir.DialectType(RuntimeArrayName, ir.TypeAttr(elem), nonZero(stride))
}

func nonZero(n int64) *ir.Attr {
	if n == 0 {
		return nil
	}
	return ir.I64Attr(n)
}

// ArrayStride returns the stride in bytes of an array or a runtime array, or 0 if it has none.
func ArrayStride(array *ir.Type) int64 {
	if stride := array.Param(1); stride != nil {
		return stride.Int()
	}
	return 0
}

// MatrixType returns !spirv.matrix<columns x column>.
func MatrixType(column *ir.Type, columns int64) *ir.Type {
	return ir.DialectType(MatrixName, ir.TypeAttr(column), ir.I64Attr(columns))
}

// CoopMatrixInfo is a cooperative matrix type, taken apart.
type CoopMatrixInfo struct {
	Elem          *ir.Type
	Rows, Columns int64
	Scope         spec.Scope
	Use           spec.CooperativeMatrixUse
}

// Type puts the type together.
func (m CoopMatrixInfo) Type() *ir.Type {
	return ir.DialectType(CoopMatrixName, ir.TypeAttr(m.Elem), ir.I64Attr(m.Rows), ir.I64Attr(m.Columns), number(m.Scope), number(m.Use))
}

// CoopMatrixOf takes a cooperative matrix type apart.
func CoopMatrixOf(t *ir.Type) CoopMatrixInfo {
	p := t.Params()
	return CoopMatrixInfo{p[0].TypeValue(), p[1].Int(), p[2].Int(), spec.Scope(p[3].Int()), spec.CooperativeMatrixUse(p[4].Int())}
}

// ImageInfo is an image type, taken apart.
type ImageInfo struct {
	Elem       *ir.Type
	Dim        spec.Dim
	Depth      spec.ImageDepthInfo
	Arrayed    spec.ImageArrayedInfo
	Sampling   spec.ImageSamplingInfo
	SamplerUse spec.ImageSamplerUseInfo
	Format     spec.ImageFormat
}

// Type puts the type together.
func (i ImageInfo) Type() *ir.Type {
	return ir.DialectType(ImageName, ir.TypeAttr(i.Elem), number(i.Dim), number(i.Depth), number(i.Arrayed),
		number(i.Sampling), number(i.SamplerUse), number(i.Format))
}

// ImageOf takes apart an image type, or the one inside a sampled image type.
func ImageOf(t *ir.Type) ImageInfo {
	if t.Is(SampledImageName) {
		t = ElemType(t)
	}
	p := t.Params()
	return ImageInfo{p[0].TypeValue(), spec.Dim(p[1].Int()), spec.ImageDepthInfo(p[2].Int()), spec.ImageArrayedInfo(p[3].Int()),
		spec.ImageSamplingInfo(p[4].Int()), spec.ImageSamplerUseInfo(p[5].Int()), spec.ImageFormat(p[6].Int())}
}

// SampledImageType returns !spirv.sampled_image<image>.
func SampledImageType(image *ir.Type) *ir.Type {
	return ir.DialectType(SampledImageName, ir.TypeAttr(image))
}

// ElemType returns the one type inside a vector or one of the dialect's types: an element, a column,
// a pointee or an image. It returns nil for a struct and for any other type.
func ElemType(t *ir.Type) *ir.Type {
	switch {
	case t.IsVector():
		return t.Elem()
	case isOwnType(t) && !t.Is(StructName):
		return t.Param(0).TypeValue()
	}
	return nil
}

// NumMembers counts the members of a composite type. It returns 0 for a runtime array and
// a cooperative matrix, whose counts are known only at run time, and for any other type.
func NumMembers(t *ir.Type) int64 {
	switch {
	case t.IsVector():
		return t.NumElements()
	case t.Is(ArrayName):
		return t.Param(2).Int()
	case t.Is(StructName):
		return int64(t.Param(structMembers).Len())
	case t.Is(MatrixName):
		return t.Param(1).Int()
	}
	return 0
}

// MemberType returns the type of member i of a composite type, or nil if there is no such member.
func MemberType(t *ir.Type, i int64) *ir.Type {
	switch {
	case t.Is(RuntimeArrayName) || t.Is(CoopMatrixName):
		return ElemType(t)
	case i < 0 || i >= NumMembers(t):
		return nil
	case t.Is(StructName):
		return structMember(t, int(i))
	}
	return ElemType(t)
}

func isOwnType(t *ir.Type) bool {
	return t.Kind() == ir.DialectTypeKind && ir.OpName(t.Name()).Dialect() == Name
}

// IsScalar reports whether t is a boolean, an integer or a float that SPIR-V has.
func IsScalar(t *ir.Type) bool { return t == ir.I1 || isInteger(t) || isAnyFloat(t) }

// IsVector reports whether t is a vector that SPIR-V has: 2, 3, 4, 8 or 16 scalars.
func IsVector(t *ir.Type) bool {
	return t.IsVector() && t.Rank() == 1 && !t.IsScalable() && isOneOf(t.Shape()[0], 2, 3, 4, 8, 16) && IsScalar(t.Elem())
}

// IsComposite reports whether t is a SPIR-V type that has members.
func IsComposite(t *ir.Type) bool {
	return IsVector(t) || t.Kind() == ir.DialectTypeKind &&
		isOneOf(t.Name(), StructName, ArrayName, RuntimeArrayName, MatrixName, CoopMatrixName)
}

// IsType reports whether SPIR-V has the type t.
func IsType(t *ir.Type) bool { return IsScalar(t) || IsVector(t) || isOwnType(t) }

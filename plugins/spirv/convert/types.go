package convert

import (
	"math"
	"math/bits"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// boolBits is how wide an i1 is in memory.
const boolBits = 8

// maxLanes bounds the vectors that are taken apart into their elements.
const maxLanes = 4096

// convertType returns the SPIR-V type that holds a source type, or nil.
func (t *target) convertType(source *ir.Type) *ir.Type {
	switch source.Kind() {
	case ir.IntegerKind, ir.IndexKind, ir.FloatKind:
		return t.convertScalar(source)
	case ir.VectorKind:
		return t.convertVector(source)
	case ir.ComplexKind:
		if t.AllowsType(source.Elem()) {
			return ir.Vector(source.Elem(), 2)
		}
	case ir.TensorKind:
		if n := source.NumElements(); n > 0 && n <= math.MaxUint32 && source.Elem() != ir.I1 && source.Elem().IsScalar() {
			return arrayOf(t.convertScalar(source.Elem()), n)
		}
	case ir.MemRefKind:
		return t.convertMemRef(source)
	case ir.DialectTypeKind:
		if source.Is(gpu.MatrixTypeName) {
			return t.convertMatrix(source)
		}
		if spirv.IsType(source) {
			return source
		}
	}
	return nil
}

func arrayOf(elem *ir.Type, n int64) *ir.Type {
	if elem == nil {
		return nil
	}
	return spirv.ArrayType(elem, n, 0)
}

func (t *target) convertScalar(source *ir.Type) *ir.Type {
	width := source.Width()
	switch {
	case source == ir.Index:
		return t.index
	case t.AllowsType(source):
		return source
	case source.IsFloat() && width == 8 && t.floatsAsBits:
		return t.convertScalar(ir.I8)
	case source.IsFloat() && width == 16 && t.emulateNarrow:
		return ir.F32
	case source.IsFloat() || width == 0 || !t.whole && bits.OnesCount(uint(width)) != 1:
		return nil
	case width < 32 && t.emulateNarrow:
		return ir.IntegerOf(32, source.Signedness())
	case width > 32 && width < 64 && t.AllowsType(ir.I64):
		return ir.I64
	}
	return nil
}

func (t *target) convertVector(source *ir.Type) *ir.Type {
	if !source.Elem().IsScalar() || source.IsScalable() {
		return nil
	}
	elem, n := t.convertScalar(source.Elem()), source.NumElements()
	switch {
	case elem == nil || n == 1 && (source.Rank() <= 1 || t.whole):
		return elem
	case t.AllowsType(source.WithElem(elem)):
		return source.WithElem(elem)
	case t.whole && n <= maxLanes:
		return arrayOf(elem, n)
	}
	return nil
}

func (t *target) convertMatrix(source *ir.Type) *ir.Type {
	matrix, _ := gpu.MatrixOf(source)
	if matrix.Elem.IsFloat() && t.convertScalar(matrix.Elem) != matrix.Elem { // a matrix cannot be emulated
		return nil
	}
	use := map[gpu.Role]spec.CooperativeMatrixUse{gpu.RoleA: spec.CooperativeMatrixUseMatrixA,
		gpu.RoleB: spec.CooperativeMatrixUseMatrixB, gpu.RoleC: spec.CooperativeMatrixUseMatrixAcc}[matrix.Role]
	return spirv.CoopMatrixInfo{Elem: matrix.Elem, Rows: matrix.Rows, Columns: matrix.Columns,
		Scope: spec.ScopeSubgroup, Use: use}.Type()
}

// storageClass reads a memref's memory space. A whole conversion maps numbered spaces itself.
func (t *target) storageClass(memory *ir.Type) (spec.StorageClass, bool) {
	if space := memory.MemorySpace(); !t.whole || isStorageClass(space) {
		return spirv.EnumOf[spec.StorageClass](space), isStorageClass(space)
	}
	return mapMemorySpace(memory.MemorySpace(), t.openCL)
}

// convertMemRef gives a pointer to an array of stored elements: inside a struct for Vulkan,
// and for OpenCL a pointer to the first if their number is unknown.
func (t *target) convertMemRef(source *ir.Type) *ir.Type {
	class, ok := t.storageClass(source)
	if !ok {
		return nil
	}
	stored := t.storedType(source.Elem(), class)
	if stored == nil {
		return nil
	}
	stride := int64(0)
	if spirv.NeedsLayout(class) {
		stride = storedBits(stored) / 8
	}
	array := spirv.RuntimeArrayType(stored, stride)
	switch {
	case source.HasStaticShape():
		perWord := t.elementsPerWord(source.Elem(), stored)
		n := (extent(source) + perWord - 1) / perWord
		if n <= 0 || n > math.MaxUint32 {
			return nil
		}
		array = spirv.ArrayType(stored, n, stride)
	case t.openCL:
		array = stored
	}
	switch {
	case t.openCL:
		return spirv.PointerType(array, class)
	case spirv.NeedsLayout(class):
		return spirv.PointerType(spirv.StructInfo{Members: []*ir.Type{array}, Offsets: []int64{0}}.Type(), class)
	}
	return spirv.PointerType(spirv.StructType(array), class)
}

// extent returns how many elements a statically shaped memref spans from the start of its buffer, or 0 if that is unknown.
func extent(memory *ir.Type) int64 {
	strides, offset, ok := memref.StridesAndOffset(memory)
	if !ok || offset < 0 || memory.NumElements() == 0 || memory.NumElements() > math.MaxUint32 {
		return 0
	}
	last, widest := int64(0), int64(1)
	for i, stride := range strides {
		if stride < 0 || stride > math.MaxUint32 {
			return 0
		}
		last += (memory.Shape()[i] - 1) * stride
		widest = max(widest, memory.Shape()[i]*stride)
	}
	return offset + max(last+1, widest)
}

// storedType returns the type of the array that holds a memref's elements, or nil.
// Narrow elements that the storage class cannot hold are packed into 32-bit words.
func (t *target) storedType(elem *ir.Type, class spec.StorageClass) *ir.Type {
	switch {
	case elem == ir.I1:
		elem = ir.Integer(boolBits)
	case elem.ElemOrSelf() == ir.Index && t.whole && !t.openCL && spirv.NeedsLayout(class):
		elem = elem.WithElem(ir.I64) // as the host has it
	case elem.ElemOrSelf() == ir.Index:
		elem = elem.WithElem(t.index)
	case elem.IsFloat() && elem.Width() == 8 && t.floatsAsBits:
		elem = ir.I8
	case elem.Kind() == ir.ComplexKind:
		elem = ir.Vector(elem.Elem(), 2)
	case elem.IsInteger() && t.whole:
		elem = ir.IntegerOf(hostWidth(elem.Width()), elem.Signedness()) // as the host has it
	}
	if elem.IsVector() && elem.NumElements() == 1 {
		return t.storedType(elem.Elem(), class)
	}
	switch width := elem.ElemOrSelf().Width(); {
	case !elem.ElemOrSelf().IsScalar() || elem.ElemOrSelf() == ir.I1:
		return nil
	case spirv.IsType(elem) && t.Allows(t.storageNeeds(elem, class)):
		return elem
	case elem.IsVector() || width >= 32 || bits.OnesCount(uint(width)) != 1 || !t.emulateNarrow:
		return nil
	case elem.IsFloat() && !t.whole:
		return ir.F32
	}
	return ir.IntegerOf(32, elem.Signedness())
}

// storageNeeds also asks for the type itself where values are to be computed with.
func (t *target) storageNeeds(elem *ir.Type, class spec.StorageClass) spirv.Needs {
	if t.whole {
		return append(spirv.TypeNeeds(elem), spirv.StoredTypeNeeds(elem, class)...)
	}
	return spirv.StoredTypeNeeds(elem, class)
}

// storedBits counts the padding of a vector of three.
func storedBits(stored *ir.Type) int64 {
	return int64(stored.ElemOrSelf().Width()) * memref.CeilPowerOfTwo(stored.NumElements())
}

// elementsPerWord is more than 1 where elements are packed.
func (t *target) elementsPerWord(elem, stored *ir.Type) int64 {
	width := elem.ElemOrSelf().Width()
	switch {
	case stored.IsVector() || elem.ElemOrSelf() == ir.Index:
		return 1
	case elem.ElemOrSelf() == ir.I1:
		width = boolBits
	case t.whole:
		width = hostWidth(width)
	}
	return int64(max(stored.Width()/width, 1))
}

func hostWidth(width int) int { return max(8, int(memref.CeilPowerOfTwo(int64(width)))) }

package convert

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// pointerBytes is the size of a pointer on every supported host.
const pointerBytes = 8

// maxVectorElements keeps a short input from unrolling without end.
const maxVectorElements = 1 << 20

func (r *run) convertType(t *ir.Type) *ir.Type {
	switch t.Kind() {
	case ir.IndexKind:
		return r.index
	case ir.IntegerKind:
		if t.Width() == 0 && r.wholeHost { // the dialect has it, but LLVM does not
			return nil
		}
		return ir.Integer(t.Width())
	case ir.FloatKind:
		if isStoredOnly(t) {
			return ir.Integer(t.Width())
		}
	case ir.ComplexKind:
		return r.structOf(t.Elem(), t.Elem())
	case ir.FunctionKind:
		return llvm.Ptr
	case ir.VectorKind:
		return r.convertVector(t)
	case ir.MemRefKind, ir.UnrankedMemRefKind:
		return r.convertMemRef(t)
	}
	switch {
	case llvm.IsCompatible(t):
		return t
	case t.Is(gpu.TokenTypeName) && r.wholeHost:
		return llvm.Ptr
	case t.Is(llvm.StructType) && llvm.StructName(t) == nil && !llvm.IsPacked(t):
		return r.structOf(llvm.Fields(t)...)
	case t.Is(llvm.ArrayType):
		length, elem := llvm.ArrayParts(t)
		return nest(r.types.Convert(elem), length)
	}
	return nil
}

// isStoredOnly reports whether t holds floats so small that LLVM can only move them, as integers.
func isStoredOnly(t *ir.Type) bool { return t.ElemOrSelf().IsFloat() && t.ElemOrSelf().Width() <= 8 }

func (r *run) structOf(fields ...*ir.Type) *ir.Type {
	converted, ok := r.types.ConvertAll(fields)
	if !ok {
		return nil
	}
	return llvm.Struct(converted...)
}

// nest returns arrays of a shape, or nil if the element type is.
func nest(elem *ir.Type, shape ...int64) *ir.Type {
	for i := len(shape) - 1; i >= 0 && elem != nil; i-- {
		elem = llvm.Array(shape[i], elem)
	}
	return elem
}

// convertVector gives arrays of rows, each a vector of the last dimension.
func (r *run) convertVector(t *ir.Type) *ir.Type {
	elem, last := r.types.Convert(t.Elem()), t.Rank()-1
	switch {
	case elem == nil || t.NumElements() > maxVectorElements || slices.Contains(t.ScalableDims()[:max(last, 0)], true):
		return nil
	case last < 0:
		return ir.Vector(elem, 1)
	}
	return nest(ir.ScalableVector(elem, t.Shape()[last:], t.ScalableDims()[last:]), t.Shape()[:last]...)
}

func (r *run) convertMemRef(t *ir.Type) *ir.Type {
	pointer := r.pointerTo(t)
	switch {
	case pointer == nil || r.types.Convert(t.Elem()) == nil || t.IsRanked() && !memref.IsStrided(t):
		return nil
	case !t.IsRanked():
		return llvm.Struct(r.index, llvm.Ptr)
	}
	return r.descriptorType(pointer, t.Rank())
}

func (r *run) descriptorType(pointer *ir.Type, rank int) *ir.Type {
	if rank == 0 {
		return llvm.Struct(pointer, pointer, r.index)
	}
	list := llvm.Array(int64(rank), r.index)
	return llvm.Struct(pointer, pointer, r.index, list, list)
}

// pointerTo returns the type of a pointer into a memref, or nil if its memory space has no number.
func (r *run) pointerTo(t *ir.Type) *ir.Type {
	switch space := t.MemorySpace(); {
	case space.Kind() == ir.IntAttrKind && space.Int() >= 0 && space.Int() < 1<<24:
		return llvm.Pointer(space.Int())
	case space == nil || r.wholeHost:
		return llvm.Ptr
	}
	return nil
}

// isFullyStatic reports whether a pointer alone describes a memref of this type.
func isFullyStatic(t *ir.Type) bool {
	if !t.HasStaticShape() {
		return false
	}
	strides, offset, ok := memref.StridesAndOffset(t)
	return ok && offset != ir.Dynamic && !slices.Contains(strides, ir.Dynamic)
}

// passedAs returns the type of one value that crosses a call, or nil.
func (r *run) passedAs(t *ir.Type, bare bool) *ir.Type {
	converted := r.types.Convert(t)
	switch {
	case !bare || !t.IsMemRef() || converted == nil:
		return converted
	case isFullyStatic(t):
		return r.pointerTo(t)
	}
	return nil
}

// parameters appends the types that an argument is passed as. A memref is passed as the fields of its descriptor.
func (r *run) parameters(list []*ir.Type, t *ir.Type, bare bool) ([]*ir.Type, bool) {
	switch converted := r.passedAs(t, bare); {
	case converted == nil:
		return nil, false
	case bare || !t.IsMemRef():
		return append(list, converted), true
	case !t.IsRanked():
		return append(list, llvm.Fields(converted)...), true
	default:
		list = append(list, llvm.Fields(converted)[:sizesField]...)
		for range 2 * t.Rank() {
			list = append(list, r.index)
		}
		return list, true
	}
}

// returnedAs returns the one type that carries a function's results, or nil.
func (r *run) returnedAs(results []*ir.Type, bare bool) *ir.Type {
	var fields []*ir.Type
	for _, t := range results {
		if t = r.passedAs(t, bare); t == nil {
			return nil
		}
		fields = append(fields, t)
	}
	switch len(fields) {
	case 0:
		return llvm.Void
	case 1:
		return fields[0]
	}
	return llvm.Struct(fields...)
}

// byteSize returns the size of an element of a memref.
func (r *run) byteSize(t *ir.Type) int64 {
	switch t.Kind() {
	case ir.IndexKind:
		return r.byteSize(r.index)
	case ir.IntegerKind, ir.FloatKind:
		return memref.CeilPowerOfTwo(int64(ir.ElementBytes(t)))
	case ir.ComplexKind:
		return 2 * r.byteSize(t.Elem())
	case ir.VectorKind:
		return t.NumElements() / vector.RowLength(t) * memref.CeilPowerOfTwo(vector.RowLength(t)) * r.byteSize(t.Elem())
	case ir.MemRefKind:
		return 2*pointerBytes + int64(1+2*t.Rank())*r.byteSize(r.index)
	case ir.UnrankedMemRefKind:
		return pointerBytes + r.byteSize(r.index)
	}
	return pointerBytes
}

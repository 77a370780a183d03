package spirv

import (
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// NeedsLayout reports whether Vulkan demands offsets and strides of composites in a storage class.
func NeedsLayout(class spec.StorageClass) bool {
	return isOneOf(class, spec.StorageClassStorageBuffer, spec.StorageClassUniform,
		spec.StorageClassPushConstant, spec.StorageClassPhysicalStorageBuffer)
}

// LacksLayout reports whether t points to a struct that needs offsets and has none.
func LacksLayout(t *ir.Type) bool {
	s := Pointee(t)
	return s.Is(StructName) && NeedsLayout(StorageClassOf(t)) && NumMembers(s) > 0 && s.Param(structOffsets) == nil
}

// WithLayout returns t with the offsets and strides of Vulkan's standard layout for storage buffers,
// in place of any that it has. It returns nil if t holds a pointer, an image or a matrix.
func WithLayout(t *ir.Type) *ir.Type { return layOut(t).typ }

type layout struct {
	typ             *ir.Type
	size, alignment int64
}

func alignUp(n, alignment int64) int64 { return (n + alignment - 1) / alignment * alignment }

func layOut(t *ir.Type) layout {
	switch {
	case t.IsScalar():
		size := int64(max(t.Width()/8, 1))
		return layout{t, size, size}
	case t.IsVector():
		elem, n := layOut(t.Elem()), t.NumElements()
		return layout{t, elem.size * n, elem.alignment * min(alignUp(n, 2), 4)}
	case t.Is(ArrayName), t.Is(RuntimeArrayName):
		elem := layOut(ElemType(t))
		if elem.typ == nil {
			break
		}
		stride := alignUp(elem.size, elem.alignment)
		if t.Is(RuntimeArrayName) {
			return layout{RuntimeArrayType(elem.typ, stride), 0, elem.alignment}
		}
		return layout{ArrayType(elem.typ, NumMembers(t), stride), stride * NumMembers(t), elem.alignment}
	case t.Is(StructName) && !IsStructReference(t):
		return layOutStruct(StructOf(t))
	}
	return layout{}
}

func layOutStruct(s StructInfo) layout {
	whole := layout{alignment: 1}
	s.Offsets = nil
	for i, t := range s.Members {
		member := layOut(t)
		if member.typ == nil {
			return layout{}
		}
		offset := alignUp(whole.size, member.alignment)
		s.Members[i], s.Offsets = member.typ, append(s.Offsets, offset)
		whole.size, whole.alignment = offset+member.size, max(whole.alignment, member.alignment)
	}
	return layout{s.Type(), alignUp(whole.size, whole.alignment), whole.alignment}
}

package convert

import (
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func isStorageClass(space *ir.Attr) bool { return space.Is(spirv.EnumName[spec.StorageClass]()) }

// The memory spaces that the gpu dialect's address spaces stand for.
const (
	globalSpace    = 0
	workgroupSpace = 3
	functionSpace  = 6
)

// mapMemorySpace returns the storage class that a numbered memory space stands for, by upstream's numbering.
func mapMemorySpace(space *ir.Attr, openCL bool) (spec.StorageClass, bool) {
	number := int64(globalSpace)
	switch {
	case space.Kind() == ir.IntAttrKind:
		number = space.Int()
	case space == gpu.Workgroup.Attr():
		number = workgroupSpace
	case space == gpu.Private.Attr():
		number = functionSpace
	case space != nil && space != gpu.Global.Attr():
		return 0, false
	}
	classes := []spec.StorageClass{
		spec.StorageClassStorageBuffer, spec.StorageClassGeneric, 0, spec.StorageClassWorkgroup,
		spec.StorageClassUniform, spec.StorageClassPrivate, spec.StorageClassFunction, spec.StorageClassPushConstant,
		spec.StorageClassUniformConstant, spec.StorageClassInput, spec.StorageClassOutput,
		spec.StorageClassPhysicalStorageBuffer, spec.StorageClassImage,
	}
	if openCL {
		classes = []spec.StorageClass{
			spec.StorageClassCrossWorkgroup, spec.StorageClassGeneric, 0, spec.StorageClassWorkgroup,
			spec.StorageClassUniformConstant, spec.StorageClassPrivate, spec.StorageClassFunction, spec.StorageClassImage,
		}
	}
	if number < 0 || number == 2 || number >= int64(len(classes)) {
		return 0, false
	}
	return classes[number], true
}

// mapStorageClasses gives every memref inside an op a storage class as its memory space.
func mapStorageClasses(root *ir.Op, openCL bool) error {
	var unmapped *ir.Type
	var replacer ir.Replacer
	replacer.Type = func(t *ir.Type) *ir.Type {
		if !t.IsMemRef() || isStorageClass(t.MemorySpace()) {
			return nil
		}
		class, ok := mapMemorySpace(t.MemorySpace(), openCL)
		if !ok {
			unmapped = t
			return t
		}
		return replacer.ReplaceType(t.WithMemorySpace(spirv.EnumAttr(class))) // its elements may be memrefs too
	}
	for op := range root.Walk() {
		if replacer.ReplaceOn(op); unmapped != nil {
			return op.Errorf("uses '%v', whose memory space stands for no storage class of SPIR-V", unmapped)
		}
	}
	return nil
}

// InWorkgroup reports whether a memref type is in workgroup memory, in any of the three ways to say so.
func InWorkgroup(t *ir.Type) bool {
	space := t.MemorySpace()
	return space == gpu.Workgroup.Attr() || space == spirv.EnumAttr(spec.StorageClassWorkgroup) ||
		space.Kind() == ir.IntAttrKind && space.Int() == 3
}

package convert

import (
	"errors"

	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func memrefPatterns() patterns {
	return patterns{
		memref.Load:                  withResult(convertLoad),
		memref.Store:                 convertStore,
		memref.AtomicRMW:             withResult(convertAtomicRMW),
		memref.Alloc:                 withResult(convertAlloc),
		memref.Alloca:                withResult(convertAlloca),
		memref.Dealloc:               convertDealloc,
		memref.Cast:                  withResult(keepValue),
		memref.AssumeAlignment:       withResult(keepValue),
		memref.ReinterpretCast:       withResult(convertReinterpretCast),
		memref.MemorySpaceCast:       withResult(convertMemorySpaceCast),
		memref.ExtractAlignedPointer: renaming(spirv.ConvertPtrToU),
	}
}

var errAllocation = errors.New("a kernel can allocate only a static shape: in workgroup memory with memref.alloc, " +
	"or in private memory with memref.alloca")

func convertAlloc(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	if spirv.StorageClassOf(t) != spec.StorageClassWorkgroup || !op.Type().HasStaticShape() {
		return num{}, errAllocation
	}
	return e.addressOf(t, func(table *globalTable) *ir.Op { return table.add(table.freshName("__workgroup_mem__"), t) }), nil
}

func convertAlloca(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	if spirv.StorageClassOf(t) != spec.StorageClassFunction || !op.Type().HasStaticShape() {
		return num{}, errAllocation
	}
	return e.num(spirv.NewVariable(e.Builder, spirv.Pointee(t))), nil
}

func convertDealloc(e emitter, op *ir.Op) error {
	if spirv.StorageClassOf(e.Operand(0).Type()) != spec.StorageClassWorkgroup || !op.Operand(0).Type().HasStaticShape() {
		return errAllocation
	}
	return e.finish(op)
}

func keepValue(e emitter, _ *ir.Op, t *ir.Type) (num, error) {
	if e.Operand(0).Type() != t {
		return num{}, errors.New("its operand and its result become different types")
	}
	return e.operand(0), nil
}

// convertReinterpretCast moves the pointer if the offset is dynamic. A static one is added at each access.
func convertReinterpretCast(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	base, err := keepValue(e, op, t)
	offset := memref.SliceOf(op).Offsets[0]
	if _, stated, _ := memref.StridesAndOffset(op.Type()); err != nil || offset.Is(0) || stated != ir.Dynamic {
		return base, err
	}
	if offset.Value != nil {
		return base.apply(spirv.InBoundsPtrAccessChain, e.num(e.Lookup(offset.Value))), nil
	}
	return base.apply(spirv.InBoundsPtrAccessChain, e.integer(e.Env.index, offset.Number)), nil
}

func convertMemorySpaceCast(e emitter, _ *ir.Op, t *ir.Type) (num, error) {
	pointer := e.operand(0)
	if !e.Env.openCL {
		return num{}, errors.New("only OpenCL can cast between storage classes")
	}
	if spirv.StorageClassOf(pointer.typ()) != spec.StorageClassGeneric {
		pointer = pointer.to(spirv.PtrCastToGeneric, spirv.PointerType(spirv.Pointee(t), spec.StorageClassGeneric))
	}
	if pointer.typ() != t {
		pointer = pointer.to(spirv.GenericCastToPtr, t)
	}
	return pointer, nil
}

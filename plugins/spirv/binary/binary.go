// Package binary turns a spirv.module into a SPIR-V binary and back, keeping its structured control flow.
package binary

import (
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
)

const (
	headerWords = 5
	// maxWords is the longest that one instruction can be.
	maxWords = 1<<16 - 1
	// maxBound is the most IDs that every consumer of SPIR-V must take.
	maxBound = 1<<22 - 1
)

// An id names a type, a value, a function or a block. Zero names nothing.
type id = uint32

// layoutOf returns the operands of an op's instruction, as its operands and attributes supply them in order.
func layoutOf(in *spec.Instruction) spec.Layout {
	switch in.Opcode {
	case spec.OpExtInst:
		return "TRi*"
	case spec.OpCooperativeMatrixLengthKHR:
		return "TRc"
	case spec.OpCooperativeMatrixLoadKHR:
		return "TRicie?"
	case spec.OpCooperativeMatrixStoreKHR:
		return "iicie?"
	}
	return in.Layout
}

// scopedAccess are the memory operands that a scope follows. The dialect has no place for it, and means the queue family.
const scopedAccess = spec.MemoryAccessMakePointerAvailable | spec.MemoryAccessMakePointerVisible

// plainLoopControl are the loop controls that take no parameter.
const plainLoopControl = spec.LoopControlUnroll | spec.LoopControlDontUnroll | spec.LoopControlDependencyInfinite

// hasLiteral reports whether a decoration takes one integer.
func hasLiteral(d spec.Decoration) bool {
	switch d {
	case spec.DecorationSpecId, spec.DecorationArrayStride, spec.DecorationMatrixStride, spec.DecorationOffset,
		spec.DecorationLocation, spec.DecorationComponent, spec.DecorationIndex, spec.DecorationBinding, spec.DecorationDescriptorSet,
		spec.DecorationXfbBuffer, spec.DecorationXfbStride, spec.DecorationStream, spec.DecorationInputAttachmentIndex,
		spec.DecorationAlignment, spec.DecorationMaxByteOffset, spec.DecorationFuncParamAttr:
		return true
	}
	return false
}

// valueAttrName returns the name of the dialect attribute that a decoration takes, alone or in a list, or "".
func valueAttrName(d spec.Decoration) string {
	switch d.String() {
	case "FPFastMathMode":
		return spirv.EnumName[spec.FPFastMathMode]()
	case "FPRoundingMode":
		return spirv.EnumName[spec.FPRoundingMode]()
	case "LinkageAttributes":
		return spirv.LinkageName
	case "CacheControlLoadINTEL":
		return spirv.LoadCacheControlName
	case "CacheControlStoreINTEL":
		return spirv.StoreCacheControlName
	}
	return ""
}

func isCacheControl(attrName string) bool {
	return attrName == spirv.LoadCacheControlName || attrName == spirv.StoreCacheControlName
}

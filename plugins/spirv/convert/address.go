package convert

import (
	"errors"

	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// element is one element of a memref, which may share its word with others.
type element struct {
	emitter
	base    num
	source  *ir.Type // the memref's element type
	stored  *ir.Type
	class   spec.StorageClass
	perWord int64
	member  num // the index of the array in its struct, for Vulkan
	index   num // counted in elements
}

// indexConstant reuses a constant within a kernel, as addresses need the same few again and again.
func (e emitter) indexConstant(n int64) num {
	if !e.Env.whole {
		return e.integer(e.Env.index, n)
	}
	if known := e.Env.indices[n]; known != nil && !known.Op().IsErased() && e.sees(known.Op()) {
		return e.num(known)
	}
	if e.Env.indices == nil {
		e.Env.indices = map[int64]*ir.Value{}
	}
	made := e.integer(e.Env.index, n)
	e.Env.indices[n] = made.v
	return made
}

// sees reports whether an op comes before the insertion point, in its block or one of the nearest around it.
func (e emitter) sees(earlier *ir.Op) bool {
	block, before := e.Position()
	for range 8 {
		if block == earlier.Block() {
			return before == nil || earlier.IsBefore(before)
		}
		if before = block.Parent(); before == e.Env.root {
			break
		}
		block = before.Block()
	}
	return false
}

// locate computes the position of an element of the op's operand i, a memref, from converted subscripts.
func (e emitter) locate(op *ir.Op, i int, subscripts []*ir.Value) (element, error) {
	memory, base := op.Operand(i).Type(), e.operand(i)
	strides, offset, ok := memref.StridesAndOffset(memory)
	for _, stride := range strides {
		ok = ok && stride != ir.Dynamic
	}
	if !ok || offset == ir.Dynamic {
		return element{}, errors.New(e.Context().Sprintf("the strides and the offset of '%v' are not all known; "+
			"the pipeline 'vulkan' passes them to the kernel", memory))
	}
	at := element{emitter: e, base: base, source: memory.Elem(), stored: spirv.Pointee(base.typ()), class: spirv.StorageClassOf(base.typ())}
	if at.stored.Is(spirv.StructName) {
		at.stored, at.member = spirv.MemberType(at.stored, 0), e.indexConstant(0)
	}
	if at.stored.Is(spirv.ArrayName) || at.stored.Is(spirv.RuntimeArrayName) {
		at.stored = spirv.ElemType(at.stored)
	}
	at.perWord = e.Env.elementsPerWord(at.source, at.stored)
	if offset != 0 || len(strides) == 0 && at.member.v == nil {
		at.index = e.indexConstant(offset)
	} else if len(strides) == 0 {
		at.index = at.member
	}
	for dim, stride := range strides {
		term := e.num(subscripts[dim])
		if stride != 1 {
			term = term.imul(e.indexConstant(stride)).folded()
		}
		if at.index.v != nil {
			term = term.iadd(at.index).folded()
		}
		at.index = term
	}
	return at, nil
}

// plus returns the element n places further on.
func (at element) plus(n int64) element {
	if n != 0 {
		at.index = at.index.iadd(at.indexConstant(n)).folded()
	}
	return at
}

// pointer returns the address of the element's word.
func (at element) pointer() num {
	index := at.index
	if at.perWord > 1 {
		index = index.apply(spirv.SDiv, index.int(at.perWord)).folded()
	}
	switch {
	case at.member.v != nil:
		return at.num(spirv.NewAccessChain(at.Builder, at.base.v, at.member.v, index.v))
	case spirv.Pointee(at.base.typ()) == at.stored:
		return at.base.apply(spirv.PtrAccessChain, index)
	}
	return at.num(spirv.NewAccessChain(at.Builder, at.base.v, index.v))
}

// bits returns the width of a packed element.
func (at element) bits() int64 { return 32 / at.perWord }

// shift returns where a packed element starts in its word.
func (at element) shift() num {
	count, bits := at.index.int(at.perWord), at.index.int(at.bits())
	return at.index.apply(spirv.UMod, count).folded().imul(bits).folded()
}

// isShared reports whether other invocations can reach the element.
func (at element) isShared() bool {
	return at.class != spec.StorageClassFunction && at.class != spec.StorageClassPrivate
}

// accessAttrs returns the memory operands of a load or a store of a value that an op makes.
func (at element) accessAttrs(op *ir.Op, accessName string) []ir.NamedAttr {
	access, alignment := spec.MemoryAccessNone, int64(0)
	if stated := op.Attr(memref.Alignment); stated != nil && !at.Env.whole {
		alignment = stated.Int()
	} else if at.class == spec.StorageClassPhysicalStorageBuffer {
		alignment = int64(at.stored.ElemOrSelf().Width() / 8)
	}
	if op.Attr(memref.Nontemporal).Bool() {
		access |= spec.MemoryAccessNontemporal
	}
	if at.Env.vulkanModel && (at.class == spec.StorageClassWorkgroup || at.class == spec.StorageClassStorageBuffer) {
		access |= spec.MemoryAccessNonPrivatePointer
	}
	switch {
	case alignment != 0:
		return []ir.NamedAttr{ir.Named(accessName, spirv.EnumAttr(access|spec.MemoryAccessAligned)),
			ir.Named("alignment", ir.I32Attr(alignment))}
	case access != spec.MemoryAccessNone:
		return []ir.NamedAttr{ir.Named(accessName, spirv.EnumAttr(access))}
	}
	return nil
}

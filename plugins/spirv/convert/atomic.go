package convert

import (
	"errors"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// ordering returns the memory semantics of an atomic op on the element. It orders no other access: a fence
// around each would slow a GPU severalfold, and older lavapipes take it for a barrier and lose updates.
func (at element) ordering() spec.MemorySemantics {
	if at.Env.whole {
		return spec.MemorySemanticsNone
	}
	return spec.MemorySemanticsAcquireRelease
}

// bufferMemory is the memory of a kernel's arguments.
func (t *target) bufferMemory() spec.MemorySemantics {
	if t.openCL {
		return spec.MemorySemanticsCrossWorkgroupMemory
	}
	return spec.MemorySemanticsUniformMemory
}

// fence returns the semantics that order all accesses to some kinds of memory.
func (t *target) fence(memory spec.MemorySemantics) spec.MemorySemantics {
	if t.vulkanModel {
		memory |= spec.MemorySemanticsMakeAvailable | spec.MemorySemanticsMakeVisible
	}
	return spec.MemorySemanticsAcquireRelease | memory
}

func (at element) scopeAttr() ir.NamedAttr {
	scope := spec.ScopeDevice
	if at.class == spec.StorageClassWorkgroup {
		scope = spec.ScopeWorkgroup
	} else if at.Env.vulkanModel {
		scope = spec.ScopeQueueFamily
	}
	return ir.Named("memory_scope", spirv.EnumAttr(scope))
}

func (at element) atomic(name ir.OpName, order spec.MemorySemantics, pointer, value num) num {
	return at.num(at.Create(name, ir.State{Operands: []*ir.Value{pointer.v, value.v}, Results: []*ir.Type{value.typ()},
		Attrs: []ir.NamedAttr{at.scopeAttr(), ir.Named("semantics", spirv.EnumAttr(order))}}).Result(0))
}

var atomicOps = [...]ir.OpName{
	arith.AtomicAddF: spirv.EXTAtomicFAdd, arith.AtomicAddI: spirv.AtomicIAdd, arith.AtomicAssign: spirv.AtomicExchange,
	arith.AtomicAndI: spirv.AtomicAnd, arith.AtomicOrI: spirv.AtomicOr, arith.AtomicXOrI: spirv.AtomicXor,
	arith.AtomicMaxS: spirv.AtomicSMax, arith.AtomicMaxU: spirv.AtomicUMax,
	arith.AtomicMinS: spirv.AtomicSMin, arith.AtomicMinU: spirv.AtomicUMin,
}

// nativeAtomic returns the instruction for a memref.atomic_rmw, or "" if it takes a loop.
func (t *target) nativeAtomic(op *ir.Op) ir.OpName {
	switch kind, elem := memref.AtomicKindOf(op), op.Type(); {
	case elem.Width() != 32 && elem.Width() != 64:
		return ""
	case elem.IsFloat() && !(elem == ir.F32 && t.AllowsCapability(spec.CapabilityAtomicFloat32AddEXT)):
		return ""
	default:
		return atomicOps[kind]
	}
}

func convertAtomicRMW(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	at, err := e.locate(op, 1, e.Operands()[2:])
	if err != nil {
		return num{}, err
	}
	if name := e.Env.nativeAtomic(op); name != "" && at.isShared() {
		return at.unpack(at.atomic(name, at.ordering(), at.pointer(), at.toStored(e.operand(0), num{})), t), nil
	}
	return e.num(expandAtomic(e.Builder, op).Result(0)), nil
}

// expandAtomic makes the memref.generic_atomic_rmw that does what a memref.atomic_rmw does.
func expandAtomic(b *ir.Builder, op *ir.Op) *ir.Op {
	generic := b.Create(memref.GenericAtomicRMW, ir.State{Operands: op.Operands()[1:], Results: op.ResultTypes()})
	body := generic.Region(0).AddBlock(op.Loc(), op.Type())
	inside, updated := b.AtEnd(body), op.Operand(0)
	if kind := memref.AtomicKindOf(op); kind != arith.AtomicAssign {
		updated = arith.Binary(inside, kind.Op(), body.Arg(0), updated)
	}
	inside.Op(memref.AtomicYield, updated)
	return generic
}

// convertGenericAtomic tries a compare-and-exchange on the element's word until no other invocation got between.
func convertGenericAtomic(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	at, err := e.locate(op, 0, e.Operands()[1:])
	if err != nil {
		return num{}, err
	}
	if !at.stored.IsInteger() && at.isShared() || at.stored.Width() < 32 && at.isShared() {
		return num{}, errors.New(e.Context().Sprintf("the target has no such atomic operation on '%v'", at.stored))
	}
	update := func(word num) num { return at.merged(word, e.num(e.inline(op.Body(), at.unpack(word, t).v)[0])) }
	pointer := at.pointer()
	first := at.loadFrom(op, pointer)
	if !at.isShared() {
		at.storeTo(op, pointer, update(first))
		return at.unpack(first, t), nil
	}
	return at.unpack(e.repeat(first, func(expected num) (found, again num) {
		found = e.num(e.Create(spirv.AtomicCompareExchange, ir.State{
			Operands: []*ir.Value{pointer.v, update(expected).v, expected.v}, Results: []*ir.Type{at.stored},
			Attrs: []ir.NamedAttr{at.scopeAttr(), ir.Named("equal_semantics", spirv.EnumAttr(at.ordering())),
				ir.Named("unequal_semantics", spirv.EnumAttr(spec.MemorySemanticsNone))}}).Result(0))
		return found, found.test(spirv.INotEqual, expected)
	}), t), nil
}

// retypeForAtomics makes a memref of floats one of integers, as only those can be compared and exchanged.
// It changes nothing unless all that uses the memref is loads, stores and atomics.
func retypeForAtomics(memory *ir.Value) {
	var users []*ir.Op
	for use := range memory.Uses() {
		switch use.User().Name() {
		case memref.Load, memref.Store, memref.AtomicRMW, memref.GenericAtomicRMW, memref.Dealloc:
			users = append(users, use.User())
		default:
			return
		}
	}
	float := memory.Type().Elem()
	integer := ir.Integer(float.Width())
	memory.SetType(memory.Type().WithElem(integer))
	defineAsInteger := func(v *ir.Value) {
		v.Interpose(func() *ir.Value {
			v.SetType(integer)
			return ir.Before(users[0]).AfterValue(v).Value(arith.Bitcast, float, v)
		})
	}
	useAsInteger := func(op *ir.Op) { op.SetOperand(0, ir.Before(op).Value(arith.Bitcast, integer, op.Operand(0))) }
	for i, op := range users {
		if op.Is(memref.AtomicRMW) {
			users[i] = expandAtomic(ir.Before(op), op)
			ir.Before(op).Replace(op, users[i].Result(0))
			op = users[i]
		}
		switch op.Name() {
		case memref.Load:
			defineAsInteger(op.Result(0))
		case memref.Store:
			useAsInteger(op)
		case memref.GenericAtomicRMW:
			defineAsInteger(op.Result(0))
			defineAsInteger(op.Body().Arg(0))
			useAsInteger(op.Body().Last())
		}
	}
}

package convert

import (
	"errors"

	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func convertLoad(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	at, err := e.locate(op, 0, e.Operands()[1:])
	if err != nil {
		return num{}, err
	}
	return at.load(op, t), nil
}

func convertStore(e emitter, op *ir.Op) error {
	at, err := e.locate(op, 1, e.Operands()[2:])
	if err != nil {
		return err
	}
	at.store(op, e.operand(0))
	return e.finish(op)
}

func (at element) loadFrom(op *ir.Op, pointer num) num {
	return at.num(at.Create(spirv.Load, ir.State{Operands: []*ir.Value{pointer.v},
		Results: []*ir.Type{spirv.Pointee(pointer.typ())}, Attrs: at.accessAttrs(op, "memory_access")}).Result(0))
}

func (at element) storeTo(op *ir.Op, pointer, value num) {
	at.Create(spirv.Store, ir.State{Operands: []*ir.Value{pointer.v, value.v}, Attrs: at.accessAttrs(op, "memory_access")})
}

// load reads the element as the converted type t.
func (at element) load(op *ir.Op, t *ir.Type) num { return at.unpack(at.loadFrom(op, at.pointer()), t) }

// unpack takes the element out of its word.
func (at element) unpack(word num, t *ir.Type) num {
	source := at.source.ElemOrSelf()
	switch {
	case at.perWord == 1 && source == ir.I1:
		return word.test(spirv.INotEqual, word.int(0))
	case at.perWord == 1 && t.ElemOrSelf().IsFloat():
		return word.resize(spirv.FConvert, t)
	case at.perWord == 1:
		return word.resize(spirv.SConvert, t)
	case at.stored.IsFloat():
		at.refuse(errNarrowFloats)
		return word.resize(spirv.FConvert, t)
	}
	bits := word.apply(spirv.ShiftRightArithmetic, at.shift()).folded()
	bits = bits.bitAnd(bits.int(1<<at.bits() - 1))
	if t.IsFloat() {
		return bits.wordToFloat(source, t)
	}
	bits = bits.extend(signed, ir.Integer(int(at.bits())))
	if source == ir.I1 {
		return bits.is(1)
	}
	return bits.resize(spirv.UConvert, t)
}

var errNarrowFloats = errors.New("the target cannot hold 16-bit floats in this memory; " +
	"add the capabilities Float16 and StorageBuffer16BitAccess")

// toStored converts a value to the stored type. A packed one is then in the low bits, with zeros above.
func (at element) toStored(value, mask num) num {
	source := at.source.ElemOrSelf()
	switch {
	case source == ir.I1:
		return value.fromBool(unsigned, at.stored).folded()
	case at.perWord == 1 && at.stored.ElemOrSelf().IsFloat():
		return value.resize(spirv.FConvert, at.stored)
	case at.perWord == 1 && source == ir.Index:
		return value.resize(spirv.SConvert, at.stored)
	case at.perWord == 1:
		return value.extend(unsigned, source).resize(spirv.SConvert, at.stored)
	case at.stored.IsFloat():
		at.refuse(errNarrowFloats)
		return mask
	case value.typ().IsFloat():
		return value.floatToWord(source).bitAnd(mask)
	case value.width() == int(at.bits()):
		return value.resize(spirv.UConvert, at.stored)
	}
	return value.resize(spirv.UConvert, at.stored).bitAnd(mask).folded()
}

// placed returns a packed value at its place in a word, and the mask of the word's other elements.
func (at element) placed(value num) (bits, others num) {
	shift, mask := at.shift(), at.integer(ir.IntegerOf(32, at.stored.Signedness()), 1<<at.bits()-1)
	others = mask.shl(shift).folded().apply(spirv.Not).folded()
	return at.toStored(value, mask).shl(shift).folded(), others
}

// merged returns a word with the element replaced.
func (at element) merged(word, value num) num {
	if at.perWord == 1 {
		return at.toStored(value, num{})
	}
	bits, others := at.placed(value)
	return word.bitAnd(others).bitOr(bits)
}

func (at element) store(op *ir.Op, value num) {
	switch {
	case at.perWord == 1:
		pointer := at.pointer()
		at.storeTo(op, pointer, at.toStored(value, num{}))
	case !at.isShared():
		pointer := at.pointer()
		at.storeTo(op, pointer, at.merged(at.loadFrom(op, pointer), value))
	default: // another invocation may be writing a neighbour
		bits, others := at.placed(value)
		pointer, order := at.pointer(), at.ordering()
		at.atomic(spirv.AtomicAnd, order, pointer, others)
		at.atomic(spirv.AtomicOr, order, pointer, bits)
	}
}

// convertVectorLoad reads element by element, as Vulkan has no casts between pointers.
func convertVectorLoad(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	at, err := e.locate(op, 0, e.Operands()[1:])
	if err != nil {
		return num{}, err
	}
	if at.source.IsVector() {
		return at.load(op, t), nil
	}
	if pointer, ok := at.vectorPointer(t); ok {
		return at.loadFrom(op, pointer), nil
	}
	elem, _ := spirv.LaneType(t)
	offsets := laneOffsets(op.Type(), op.Operand(0).Type())
	return e.pack(t, func(i int) num { return at.plus(offsets[i]).load(op, elem) }), nil
}

func convertVectorStore(e emitter, op *ir.Op) error {
	at, err := e.locate(op, 1, e.Operands()[2:])
	if err != nil {
		return err
	}
	if value := e.operand(0); at.source.IsVector() {
		at.store(op, value)
	} else if pointer, ok := at.vectorPointer(value.typ()); ok {
		at.storeTo(op, pointer, value)
	} else {
		for i, offset := range laneOffsets(op.Operand(0).Type(), op.Operand(1).Type()) {
			at.plus(offset).store(op, value.lane(i))
		}
	}
	return e.finish(op)
}

// vectorPointer views the element as the first of a vector, where memory has physical addresses.
func (at element) vectorPointer(t *ir.Type) (num, bool) {
	if at.class != spec.StorageClassPhysicalStorageBuffer || !t.IsVector() || t.Elem() != at.stored || at.perWord > 1 {
		return num{}, false
	}
	return at.pointer().to(spirv.Bitcast, spirv.PointerType(t, at.class)), true
}

// laneOffsets returns how far each lane of a vector lies from the first, in a memref with known strides.
func laneOffsets(whole, memory *ir.Type) []int64 {
	strides, _, _ := memref.StridesAndOffset(memory)
	offsets := make([]int64, whole.NumElements())
	for i := range offsets {
		position := vector.PositionOf(int64(i), whole.Shape())
		for back := 1; back <= min(len(position), len(strides)); back++ {
			offsets[i] += position[len(position)-back] * strides[len(strides)-back]
		}
	}
	return offsets
}

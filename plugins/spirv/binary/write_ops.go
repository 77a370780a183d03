package binary

import (
	"math/bits"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// instruction writes an op that is not control flow.
func (w *writer) instruction(op *ir.Op, e *spirv.Encoding) {
	words := w.scratch[:0]
	var result id
	if op.NumResults() > 0 || e.Instruction.Opcode == spec.OpFunctionCall {
		result = w.newID()
		if op.NumResults() == 0 {
			words = append(words, w.resultTypeID(nil), result)
		} else {
			words = append(words, w.typeID(op.Type()), result)
			w.values.Set(op.Result(0), result)
		}
		if op.Discardable() != nil {
			w.decorateOp(result, op)
		}
	}
	switch e.Instruction.Opcode {
	case spec.OpVariable:
		w.variable(op, words)
		return
	case spec.OpFunctionCall:
		words = w.appendValues(append(words, w.symbolID(op.Attr("callee"))), op, 0)
	case spec.OpExtInst:
		words = w.appendValues(append(words, w.setID(e.Set), e.Number), op, 0)
	case spec.OpGenericCastToPtrExplicit:
		words = append(w.appendValues(words, op, 0), uint32(spirv.StorageClassOf(op.Type())))
	default:
		words = w.appendOperands(words, op, e.Instruction)
	}
	w.emit(&w.body, e.Instruction.Opcode, words...)
	w.scratch = words
}

func (w *writer) setID(name string) id {
	if w.sets[name] == 0 {
		w.sets[name] = w.newID()
		w.emit(&w.imports, spec.OpExtInstImport, w.withText([]uint32{w.sets[name]}, name)...)
	}
	return w.sets[name]
}

// variable moves a variable to the start of its function, where SPIR-V wants it. It is still initialised where it stood.
func (w *writer) variable(op *ir.Op, words []uint32) {
	words = append(words, uint32(spec.StorageClassFunction))
	if op.Block().IsEntry() && op.Parent().Is(spirv.Func) {
		words = w.appendValues(words, op, 0)
	} else if op.NumOperands() > 0 {
		w.emit(&w.body, spec.OpStore, words[1], w.valueID(op.Operand(0)))
	}
	w.emit(&w.variables, spec.OpVariable, words...)
}

func (w *writer) appendValues(words []uint32, op *ir.Op, first int) []uint32 {
	for i := first; i < op.NumOperands(); i++ {
		words = append(words, w.valueID(op.Operand(i)))
	}
	return words
}

// appendOperands appends what follows the result, taking the op's operands and attributes in turn as the layout asks for them.
func (w *writer) appendOperands(words []uint32, op *ir.Op, in *spec.Instruction) []uint32 {
	if op.Properties() == nil {
		return w.appendValues(words, op, 0)
	}
	attrs, next := op.Def().Attrs, 0
	take := func() *ir.Attr {
		name := attrs[0].Name
		attrs = attrs[1:]
		return op.Properties().Get(name)
	}
	for _, letter := range layoutOf(in) {
		switch {
		case letter == spec.ID && next < op.NumOperands():
			words = append(words, w.valueID(op.Operand(next)))
			next++
		case letter == spec.EnumID:
			if a := take(); a.Kind() == ir.TypeAttrKind {
				words = append(words, w.typeID(a.TypeValue()))
			} else {
				words = append(words, w.intID(int64(dialect.EnumValue(a))))
			}
		case letter == spec.Literal:
			words = appendLiterals(words, take())
		case letter == spec.EnumWord && attrs[0].Is.Name == spirv.EnumName[spec.MemoryAccess]():
			// Of the two accesses of a copy, the second cannot be written without the first.
			if access, alignment := take(), take(); access != nil || len(attrs) > 0 {
				words = w.appendAccess(words, spirv.EnumOf[spec.MemoryAccess](access), alignment)
			}
		case letter == spec.EnumWord:
			if a := take(); a != nil {
				words = append(words, uint32(dialect.EnumValue(a)))
			}
		}
	}
	return w.appendValues(words, op, next)
}

func (w *writer) appendAccess(words []uint32, access spec.MemoryAccess, alignment *ir.Attr) []uint32 {
	if words = append(words, uint32(access)); alignment != nil {
		words = append(words, uint32(alignment.Int()))
	}
	for range bits.OnesCount32(uint32(access & scopedAccess)) {
		words = append(words, w.intID(int64(spec.ScopeQueueFamily)))
	}
	return words
}

// onlyDropsLayout reports whether a cast of a pointer can be left out, as it only forgets offsets and strides on the way to
// scalars and vectors. spirv-lower-abi-attrs makes such casts, and logical addressing has no instruction for them.
func onlyDropsLayout(cast *ir.Op) bool {
	from, to := cast.Operand(0).Type(), cast.Type()
	if !to.Is(spirv.PointerName) || !spirv.LacksLayout(to) ||
		spirv.StorageClassOf(from) != spirv.StorageClassOf(to) || spirv.Pointee(from) != spirv.WithLayout(spirv.Pointee(to)) {
		return false
	}
	for use := range cast.Result(0).Uses() {
		if chain := use.User(); !chain.Is(spirv.AccessChain) || !spirv.Pointee(chain.Type()).ElemOrSelf().IsScalar() {
			return false
		}
	}
	return true
}

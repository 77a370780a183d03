package binary

import (
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

type constantKey struct {
	typ        *ir.Type
	value      *ir.Attr // nil for an undefined value
	replicated bool
}

// valueID returns the ID of a value. A constant is written when it is first used.
func (w *writer) valueID(v *ir.Value) id {
	known := w.values.Get(v)
	if known == 0 {
		known = w.globalValue(v)
		w.values.Set(v, known)
	}
	return known
}

// isGlobalValue reports whether an op stands for something that a binary defines outside functions.
func isGlobalValue(op *ir.Op) bool {
	switch op.Name() {
	case spirv.Constant, spirv.AddressOf, spirv.ReferenceOf, spirv.Undef, spirv.EXTConstantCompositeReplicate, spirv.SpecConstantOperation:
		return true
	}
	return false
}

func (w *writer) globalValue(v *ir.Value) id {
	switch op := v.Op(); {
	case op.Is(spirv.Constant):
		return w.constantID(constantKey{typ: v.Type(), value: op.Attr("value")})
	case op.Is(spirv.EXTConstantCompositeReplicate):
		return w.constantID(constantKey{v.Type(), op.Attr("value"), true})
	case op.Is(spirv.AddressOf):
		return w.symbolID(op.Attr("variable"))
	case op.Is(spirv.ReferenceOf):
		return w.symbolID(op.Attr("spec_const"))
	case op.Is(spirv.SpecConstantOperation):
		wrapped, result := op.Body().First(), w.newID()
		in := spirv.EncodingOf(wrapped.Def()).Instruction
		w.emit(&w.globals, spec.OpSpecConstantOp, w.appendOperands([]uint32{w.typeID(v.Type()), result, uint32(in.Opcode)}, wrapped, in)...)
		return result
	}
	// This is spirv.Undef, or a value of a block that is never reached.
	return w.constantID(constantKey{typ: v.Type()})
}

func (w *writer) intID(n int64) id {
	return w.constantID(constantKey{typ: ir.I32, value: ir.I32Attr(n)})
}

func (w *writer) constantID(key constantKey) id {
	known, ok := w.constants[key]
	if !ok {
		known = w.declareConstant(key)
		w.constants[key] = known
	}
	return known
}

func (w *writer) declareConstant(key constantKey) id {
	t, value := key.typ, key.value
	if value.Kind() == ir.SparseKind {
		w.failf("uses a sparse constant, which cannot be written; make it dense")
	}
	if value.Kind() == ir.DenseKind && !key.replicated {
		return w.denseConstant(t, value, 0)
	}
	words := append(make([]uint32, 0, 4), w.typeID(t), w.newID())
	switch {
	case value == nil:
		w.emit(&w.globals, spec.OpUndef, words...)
	case key.replicated:
		member := spirv.MemberType(t, 0)
		inner := constantKey{member, value, !spirv.IsConstantOf(value, member)}
		w.emit(&w.globals, spec.OpConstantCompositeReplicateEXT, append(words, w.constantID(inner))...)
	case value.Kind() == ir.ArrayAttrKind:
		for i, member := range value.Elems() {
			words = append(words, w.constantID(constantKey{typ: spirv.MemberType(t, int64(i)), value: member}))
		}
		w.emit(&w.globals, spec.OpConstantComposite, words...)
	default:
		w.scalar(words, value, spec.OpConstantTrue)
	}
	return words[1]
}

// denseConstant writes the elements from an offset on as a constant of type t, which may be nested arrays.
func (w *writer) denseConstant(t *ir.Type, elements *ir.Attr, offset int64) id {
	if t.IsScalar() {
		return w.constantID(constantKey{typ: t, value: elements.At(int(offset))})
	}
	words := []uint32{w.typeID(t), w.newID()}
	count, step, member := max(spirv.NumMembers(t), 1), int64(1), spirv.ElemType(t)
	if elements.IsSplat() && elements.Scalar().Bits() == 0 && count >= maxWords-2 {
		w.emit(&w.globals, spec.OpConstantNull, words...)
		return words[1]
	}
	for inner := member; !inner.IsScalar(); inner = spirv.ElemType(inner) {
		step *= spirv.NumMembers(inner)
	}
	for i := range min(count, maxWords) {
		if i > 0 && elements.IsSplat() {
			words = append(words, words[2])
		} else {
			words = append(words, w.denseConstant(member, elements, offset+i*step))
		}
	}
	w.emit(&w.globals, spec.OpConstantComposite, words...)
	return words[1]
}

// scalar writes a constant or a specialisation constant. The opcodes for true, false and a number follow each other.
func (w *writer) scalar(words []uint32, value *ir.Attr, opcodeOfTrue spec.Opcode) {
	switch {
	case value.Type() != ir.I1:
		w.emit(&w.globals, opcodeOfTrue+2, appendNumber(words, value)...)
	case value.Bool():
		w.emit(&w.globals, opcodeOfTrue, words...)
	default:
		w.emit(&w.globals, opcodeOfTrue+1, words...)
	}
}

// appendNumber appends a literal. Only a signed type has its sign extended to the whole word.
func appendNumber(words []uint32, value *ir.Attr) []uint32 {
	raw := value.Bits()
	if value.Type().Signedness() == ir.Signed {
		raw = uint64(value.Int())
	}
	if words = append(words, uint32(raw)); value.Type().Width() > 32 {
		words = append(words, uint32(raw>>32))
	}
	return words
}

package transforms

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Vulkan has atomics only on 32 and 64 bits. Any other element is updated as a part of its word.

// isPartialAtomic reports whether an access is atomic, on less than a word.
func (a *access) isPartialAtomic() bool { return isAtomic(a.op) && a.value.Width() != a.word().Width() }

func (a *access) word() *ir.Type { return ir.Integer(max(a.scalar.Width(), 32)) }

// atomicUnit returns the type of the variable that an atomic access needs.
func (a *access) atomicUnit() *ir.Type {
	if a.isPartialAtomic() {
		return a.word()
	}
	return a.scalar
}

// subword is where a scalar lies in a variable of words.
type subword struct {
	variable, subscript, shift *ir.Value
	scalar                     *ir.Type
}

// subwordAt locates the scalar that is some scalars from the start of a variable.
func (k *kernel) subwordAt(e emitter, a *access, variable, position *ir.Value) subword {
	word := variable.Type().Elem()
	perWord := byteSize(word) / byteSize(a.scalar)
	place := e.with(arith.AndI, e.resize(position, word), perWord-1)
	start := e.with(arith.AndI, position, -perWord)
	return subword{variable, k.subscript(e, a, variable, start, 0, 1), e.with(arith.MulI, place, int64(a.scalar.Width())), a.scalar}
}

// take returns the scalar in a word, as a value of some type.
func (s subword) take(e emitter, word *ir.Value, t *ir.Type) *ir.Value {
	return e.bitcast(e.resize(e.binary(arith.ShRUI, word, s.shift), ir.Integer(t.Width())), t)
}

// update replaces the scalar atomically, and returns its old value.
func (s subword) update(e emitter, t *ir.Type, compute func(e emitter, old *ir.Value) *ir.Value) *ir.Value {
	word := s.variable.Type().Elem()
	op := e.Create(memref.GenericAtomicRMW, ir.State{Operands: []*ir.Value{s.variable, s.subscript}, Results: []*ir.Type{word}})
	body := op.Region(0).AddBlock(op.Loc(), word)
	inside, old := emitter{e.AtEnd(body)}, body.Arg(0)
	bits := inside.resizeUnsigned(inside.bitcast(compute(inside, s.take(inside, old, t)), ir.Integer(t.Width())), word)
	mask := inside.binary(arith.ShLI, inside.like(old, 1<<s.scalar.Width()-1), s.shift)
	others := inside.binary(arith.AndI, old, inside.with(arith.XOrI, mask, -1))
	inside.Op(memref.AtomicYield, inside.binary(arith.OrI, others, inside.binary(arith.ShLI, bits, s.shift)))
	return s.take(e, op.Result(0), t)
}

func (k *kernel) partialAtomic(e emitter, a *access, variable *ir.Value) *ir.Value {
	return k.subwordAt(e, a, variable, a.rows[0]).update(e, a.value, func(e emitter, old *ir.Value) *ir.Value {
		if a.op.Is(memref.GenericAtomicRMW) {
			return e.inline(a.op.Region(0), old)[0]
		}
		if kind := arith.AtomicKind(dialect.EnumValue(a.op.Attr(memref.Kind))); kind != arith.AtomicAssign {
			return arith.Binary(e.Builder, kind.Op(), old, a.op.Operand(0))
		}
		return a.op.Operand(0)
	})
}

// moveSubwords loads or stores narrow scalars one by one, in an array that atomics have made one of words.
func (k *kernel) moveSubwords(e emitter, a *access, variable *ir.Value) []*ir.Value {
	var places []subword
	for _, row := range a.rows {
		for i := range a.rowBytes / byteSize(a.scalar) {
			places = append(places, k.subwordAt(e, a, variable, e.with(arith.AddI, row, i)))
		}
	}
	if a.op.NumResults() == 0 {
		for i, x := range e.scalars(a.op.Operand(0)) {
			places[i].update(e, x.Type(), func(emitter, *ir.Value) *ir.Value { return x })
		}
		return nil
	}
	var elements []*ir.Value
	for _, s := range places {
		elements = append(elements, s.take(e, memref.NewLoad(e.Builder, variable, s.subscript), a.value.ElemOrSelf()))
	}
	return []*ir.Value{e.assemble(a.value, elements)}
}

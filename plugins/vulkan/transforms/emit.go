package transforms

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// emitter builds integer arithmetic, and folds it on the way.
type emitter struct{ *ir.Builder }

func before(op *ir.Op) emitter { return emitter{ir.Before(op)} }

func afterValue(v *ir.Value) emitter {
	if v.Op() != nil {
		return emitter{ir.After(v.Op())}
	}
	return emitter{ir.AtStart(v.Block())}
}

func (e emitter) index(n int64) *ir.Value { return arith.ConstantIndex(e.Builder, n) }
func (e emitter) i32(n int64) *ir.Value   { return arith.ConstantInt(e.Builder, ir.I32, n) }

func (e emitter) id(name ir.OpName, axis gpu.Dimension) *ir.Value {
	return gpu.NewQuery(e.Builder, name, axis)
}

// like returns a constant of another value's type.
func (e emitter) like(v *ir.Value, n int64) *ir.Value {
	return arith.ConstantInt(e.Builder, v.Type(), n)
}

func (e emitter) binary(name ir.OpName, x, y *ir.Value) *ir.Value {
	return rewrite.Folded(e.Builder, arith.Binary(e.Builder, name, x, y))
}

// with is binary for a constant right operand.
func (e emitter) with(name ir.OpName, x *ir.Value, n int64) *ir.Value {
	return e.binary(name, x, e.like(x, n))
}

func (e emitter) add(x, y *ir.Value) *ir.Value { return e.binary(arith.AddI, x, y) }
func (e emitter) sub(x, y *ir.Value) *ir.Value { return e.binary(arith.SubI, x, y) }
func (e emitter) mul(x, y *ir.Value) *ir.Value { return e.binary(arith.MulI, x, y) }

func (e emitter) compare(p arith.IntPredicate, x, y *ir.Value) *ir.Value {
	return rewrite.Folded(e.Builder, arith.NewCmpI(e.Builder, p, x, y))
}

func (e emitter) choose(condition, x, y *ir.Value) *ir.Value {
	return rewrite.Folded(e.Builder, arith.NewSelect(e.Builder, condition, x, y))
}

// resize converts between integer and index types, or vectors of them, extending the sign.
func (e emitter) resize(v *ir.Value, to *ir.Type) *ir.Value {
	return e.convert(v, to, arith.ExtSI, arith.IndexCast)
}

// resizeUnsigned is resize, extending with zeros.
func (e emitter) resizeUnsigned(v *ir.Value, to *ir.Type) *ir.Value {
	return e.convert(v, to, arith.ExtUI, arith.IndexCastUI)
}

func (e emitter) convert(v *ir.Value, to *ir.Type, extend, cast ir.OpName) *ir.Value {
	name := extend
	switch from, to := v.Type().ElemOrSelf(), to.ElemOrSelf(); {
	case from == to:
		return v
	case from == ir.Index || to == ir.Index:
		name = cast
	case from.Width() > to.Width():
		name = arith.TruncI
	}
	if n, ok := v.ConstantInt(); ok && n >= 0 && n < 1<<31 && to.Width() >= 32 {
		return arith.ConstantInt(e.Builder, to, n)
	}
	return e.Value(name, to, v)
}

func (e emitter) bitcast(v *ir.Value, to *ir.Type) *ir.Value {
	if v.Type() == to {
		return v
	}
	return e.Value(arith.Bitcast, to, v)
}

// when runs body only if a condition holds.
func (e emitter) when(condition *ir.Value, body func(emitter)) {
	body(e.inside(scf.NewIf(e.Builder, condition, false).Then()))
}

// either builds an scf.if whose branches yield what the functions return.
func (e emitter) either(condition *ir.Value, types []*ir.Type, then, otherwise func(emitter) []*ir.Value) []*ir.Value {
	op := scf.NewIf(e.Builder, condition, true, types...)
	e.inside(op.Then()).yield(then)
	e.inside(op.Else()).yield(otherwise)
	return op.Results()
}

// inside returns an emitter that stands before the scf.yield of a new block, which it adds if need be.
func (e emitter) inside(block *ir.Block) emitter {
	if !block.Last().Has(ir.Terminator) {
		e.AtEnd(block).Op(scf.Yield)
	}
	return emitter{e.Before(block.Last())}
}

func (e emitter) yield(body func(emitter) []*ir.Value) {
	_, terminator := e.Position()
	terminator.SetOperands(body(e)...)
}

// loop builds an scf.for that carries nothing, and returns its induction variable and an emitter for its body.
func (e emitter) loop(lower, upper, step *ir.Value) (*ir.Value, emitter) {
	op := scf.NewFor(e.Builder, lower, upper, step)
	return op.Induction(), e.inside(op.Body())
}

// scalars returns the elements of a vector in row-major order, or a scalar itself.
func (e emitter) scalars(v *ir.Value) []*ir.Value {
	if !v.Type().IsVector() {
		return []*ir.Value{v}
	}
	if made := v.DefinedBy(vector.FromElements); made != nil {
		return made.Operands()
	}
	var elements []*ir.Value
	for position := range vector.Positions(v.Type().Shape()) {
		elements = append(elements, vector.NewExtract(e.Builder, v, position...))
	}
	return elements
}

// assemble is the inverse of scalars.
func (e emitter) assemble(t *ir.Type, elements []*ir.Value) *ir.Value {
	if !t.IsVector() {
		return elements[0]
	}
	return e.Value(vector.FromElements, t, elements...)
}

// wordCount is how many i32 hold a scalar or vector. It is 0 for a type that cannot go in words.
func wordCount(t *ir.Type) int {
	scalar := t.ElemOrSelf()
	if t.IsMemRef() || t.IsTensor() || t.IsScalable() || storedAs(scalar) == nil || scalar.IsInteger() && !scalar.IsSignless() {
		return 0
	}
	count := (scalar.Width() + 31) / 32
	if t.IsVector() {
		count *= int(t.NumElements())
	}
	return count
}

// toWords splits a value into i32, the low ones first.
func (e emitter) toWords(v *ir.Value) (words []*ir.Value) {
	for _, x := range e.scalars(v) {
		if x.Type().IsFloat() {
			x = e.bitcast(x, ir.Integer(x.Type().Width()))
		}
		words = append(words, e.resizeUnsigned(x, ir.I32))
		if x.Type().Width() > 32 {
			words = append(words, e.resize(e.with(arith.ShRUI, x, 32), ir.I32))
		}
	}
	return words
}

// fromWords is the inverse of toWords.
func (e emitter) fromWords(t *ir.Type, words []*ir.Value) *ir.Value {
	scalar := t.ElemOrSelf()
	var elements []*ir.Value
	for len(words) > 0 {
		x := words[0]
		if words = words[1:]; scalar.Width() > 32 {
			x = e.binary(arith.OrI, e.resizeUnsigned(x, ir.I64), e.with(arith.ShLI, e.resizeUnsigned(words[0], ir.I64), 32))
			words = words[1:]
		}
		if scalar.IsFloat() {
			x = e.bitcast(e.resize(x, ir.Integer(scalar.Width())), scalar)
		}
		elements = append(elements, e.resize(x, scalar))
	}
	return e.assemble(t, elements)
}

// storedAs returns the type that holds a scalar in memory as the host lays it out, or nil if a kernel cannot use it.
func storedAs(scalar *ir.Type) *ir.Type {
	switch {
	case scalar == ir.F16 || scalar == ir.F32 || scalar == ir.F64:
		return scalar
	case scalar == ir.BF16, scalar.IsIntOrIndex() && scalar.Width() > 0 && scalar.Width() <= 64:
		return ir.Integer(int(memref.CeilPowerOfTwo(int64(max(scalar.Width(), 8)))))
	}
	return nil
}

func byteSize(scalar *ir.Type) int64 { return int64(storedAs(scalar).Width() / 8) }

// rowPitch is the distance, in scalars, between the rows of a vector in memory. LLVM pads each to a power of two.
func rowPitch(t *ir.Type) int64 {
	if !t.IsVector() || t.Rank() == 0 {
		return 1
	}
	return memref.CeilPowerOfTwo(t.Shape()[t.Rank()-1])
}

// elementBytes is the size of an element of a memref, or 0 if a kernel cannot use it.
func elementBytes(element *ir.Type) int64 {
	switch scalar := element.ElemOrSelf(); {
	case element.IsMemRef() || element.IsScalable() || storedAs(scalar) == nil:
		return 0
	case !element.IsVector() || element.Rank() == 0:
		return byteSize(scalar)
	case scalar.Width() != storedAs(scalar).Width():
		// LLVM packs such a vector bit by bit.
		return 0
	default:
		return element.NumElements() / element.Shape()[element.Rank()-1] * rowPitch(element) * byteSize(scalar)
	}
}

// eraseDead erases unused ops that have no effect, and those that only they used.
func eraseDead(region *ir.Region) {
	for block := region.Last(); block != nil; block = block.Prev() {
		for op := block.Last(); op != nil; {
			previous := op.Prev()
			for _, nested := range op.Regions() {
				eraseDead(nested)
			}
			if op.NumRegions() == 0 && op.IsDead() {
				op.Erase()
			}
			op = previous
		}
	}
}

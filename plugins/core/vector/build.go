package vector

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// KindOf returns what a [Reduction] applies.
func KindOf(op *ir.Op) CombiningKind { return CombiningKind(dialect.EnumValue(op.Attr("kind"))) }

// PunctuationOf returns what a [Print] writes after its value.
func PunctuationOf(op *ir.Op) Punctuation {
	return Punctuation(dialect.EnumValue(op.Attr("punctuation")))
}

// Position returns the indices of an [Extract] or an [Insert].
func Position(op *ir.Op) []dialect.Mixed {
	return dialect.JoinMixed(op.Attr(StaticPosition).Ints(), op.Group("dynamic_position"))
}

// PartType returns what is left of a vector type after n indices: a vector, or its element.
func PartType(t *ir.Type, n int) *ir.Type {
	if n >= t.Rank() {
		return t.Elem()
	}
	return ir.ScalableVector(t.Elem(), t.Shape()[n:], t.ScalableDims()[n:])
}

// NewExtract reads the part of a vector at a fixed position.
func NewExtract(b *ir.Builder, from *ir.Value, position ...int64) *ir.Value {
	return NewExtractAt(b, from, dialect.Statics(position...))
}

// NewExtractAt reads the part of a vector at any position.
func NewExtractAt(b *ir.Builder, from *ir.Value, position []dialect.Mixed) *ir.Value {
	numbers, values := dialect.SplitMixed(position)
	return b.ValueWith(Extract, PartType(from.Type(), len(position)), denseInts(StaticPosition, numbers),
		slices.Insert(values, 0, from)...)
}

// NewInsert returns a vector with the part at a fixed position replaced.
func NewInsert(b *ir.Builder, part, into *ir.Value, position ...int64) *ir.Value {
	return NewInsertAt(b, part, into, dialect.Statics(position...))
}

// NewInsertAt returns a vector with the part at any position replaced.
func NewInsertAt(b *ir.Builder, part, into *ir.Value, position []dialect.Mixed) *ir.Value {
	numbers, values := dialect.SplitMixed(position)
	return b.ValueWith(Insert, into.Type(), denseInts(StaticPosition, numbers), slices.Insert(values, 0, part, into)...)
}

// NewExtractSlice reads a box out of a vector. Dimensions past the lists' end are taken whole.
func NewExtractSlice(b *ir.Builder, from *ir.Value, offsets, sizes []int64) *ir.Value {
	return b.Create(ExtractStridedSlice, ir.State{
		Operands: []*ir.Value{from},
		Results:  []*ir.Type{sliceType(from.Type(), sizes)},
		Attrs:    []ir.NamedAttr{arrayInts(Offsets, offsets), arrayInts(Sizes, sizes), unitStrides(len(sizes))},
	}).Result(0)
}

func sliceType(from *ir.Type, sizes []int64) *ir.Type {
	return ir.ScalableVector(from.Elem(), slices.Concat(sizes, from.Shape()[len(sizes):]), from.ScalableDims())
}

// NewInsertSlice returns a vector with a box replaced. There is an offset for each of its dimensions.
func NewInsertSlice(b *ir.Builder, part, into *ir.Value, offsets []int64) *ir.Value {
	return b.Create(InsertStridedSlice, ir.State{
		Operands: []*ir.Value{part, into},
		Results:  []*ir.Type{into.Type()},
		Attrs:    []ir.NamedAttr{arrayInts(Offsets, offsets), unitStrides(part.Type().Rank())},
	}).Result(0)
}

// NewShuffle picks rows from two vectors laid end to end.
func NewShuffle(b *ir.Builder, first, second *ir.Value, mask []int64) *ir.Value {
	return b.ValueWith(Shuffle, shuffleType(first.Type(), len(mask)), denseInts(Mask, mask), first, second)
}

func shuffleType(first *ir.Type, rows int) *ir.Type {
	return ir.Vector(first.Elem(), slices.Concat([]int64{int64(rows)}, first.Shape()[min(1, first.Rank()):])...)
}

// NewTranspose returns the vector whose dimension i is dimension permutation[i] of another.
func NewTranspose(b *ir.Builder, v *ir.Value, permutation []int64) *ir.Value {
	return b.ValueWith(Transpose, transposedType(v.Type(), permutation), denseInts(Permutation, permutation), v)
}

func transposedType(t *ir.Type, permutation []int64) *ir.Type {
	return ir.ScalableVector(t.Elem(), permuted(t.Shape(), permutation), permuted(t.ScalableDims(), permutation))
}

func permuted[T any](list []T, permutation []int64) []T {
	result := make([]T, len(permutation))
	for i, from := range permutation {
		result[i] = list[from]
	}
	return result
}

// NewPrint writes a value, which may be nil, and then punctuation.
func NewPrint(b *ir.Builder, v *ir.Value, after Punctuation) *ir.Op {
	state := ir.State{Attrs: []ir.NamedAttr{ir.Named("punctuation", dialect.EnumAttr(PunctuationAttr, after))}}
	if v != nil {
		state.Operands = []*ir.Value{v}
	}
	return b.Create(Print, state)
}

func denseInts(name string, values []int64) ir.NamedAttr {
	return ir.Named(name, ir.DenseArray(ir.I64, values...))
}

func arrayInts(name string, values []int64) ir.NamedAttr {
	return ir.Named(name, ir.IntsAttr(ir.I64, values...))
}

func unitStrides(n int) ir.NamedAttr { return arrayInts(Strides, slices.Repeat([]int64{1}, n)) }

// Op returns the arith op that combines two elements of type t, or "" if the kind does not apply to them.
func (k CombiningKind) Op(t *ir.Type) ir.OpName {
	switch {
	case t.IsIntOrIndex():
		return [...]ir.OpName{Add: arith.AddI, Mul: arith.MulI, MinUI: arith.MinUI, MinSI: arith.MinSI, MaxUI: arith.MaxUI,
			MaxSI: arith.MaxSI, And: arith.AndI, Or: arith.OrI, Xor: arith.XOrI, MaximumF: ""}[k]
	case t.IsFloat():
		return [...]ir.OpName{Add: arith.AddF, Mul: arith.MulF, MinNumF: arith.MinNumF, MaxNumF: arith.MaxNumF,
			MinimumF: arith.MinimumF, MaximumF: arith.MaximumF}[k]
	}
	return ""
}

// Combine applies the kind and the fast-math flags of a [Reduction] to two scalars.
func Combine(b *ir.Builder, reduction *ir.Op, x, y *ir.Value) *ir.Value {
	name := KindOf(reduction).Op(x.Type())
	if x.Type().IsFloat() {
		return b.ValueWith(name, x.Type(), ir.Named(arith.FastMathName, reduction.Attr(arith.FastMathName)), x, y)
	}
	return arith.Binary(b, name, x, y)
}

// Linear returns the row-major number of the element at a position, which may leave out trailing zeros.
func Linear(position, shape []int64) (n int64) {
	for i, size := range shape {
		if n *= size; i < len(position) {
			n += position[i]
		}
	}
	return n
}

// PositionOf is the reverse of [Linear].
func PositionOf(n int64, shape []int64) []int64 {
	position := make([]int64, len(shape))
	for i, size := range slices.Backward(shape) {
		position[i], n = n%size, n/size
	}
	return position
}

// sourcePosition is [SourceElement] for positions.
func sourcePosition(op *ir.Op, position []int64) []int64 {
	from := op.Operand(0).Type()
	source := slices.Clone(position)
	switch op.Name() {
	case Broadcast:
		source = source[len(source)-from.Rank():]
		for i, size := range from.Shape() {
			source[i] = min(source[i], size-1)
		}
	case Transpose:
		for i, n := range position {
			source[op.Attr(Permutation).IntAt(i)] = n
		}
	case ShapeCast:
		source = PositionOf(Linear(position, op.Type().Shape()), from.Shape())
	default:
		for i, offset := range op.Attr(Offsets).Ints() {
			source[i] += offset
		}
	}
	return source
}

// SourceElement returns which element of the operand of a [Broadcast], a [Transpose], a [ShapeCast]
// or an [ExtractStridedSlice] becomes element n of its result, counting in row-major order.
func SourceElement(op *ir.Op, n int64) int64 {
	return Linear(sourcePosition(op, PositionOf(n, op.Type().Shape())), op.Operand(0).Type().Shape())
}

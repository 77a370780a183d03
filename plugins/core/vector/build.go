package vector

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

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

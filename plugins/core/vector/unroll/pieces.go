// Package unroll splits vectors that have several dimensions, or more than four elements, into
// pieces: vectors of one dimension and at most four elements, which every SPIR-V target has.
package unroll

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/sdk/ir"
)

const (
	maxPieceSize = 4
	// maxElements is the size of the largest vector that is split. A larger one is left for the conversion to refuse.
	maxElements = 1 << 16
)

// isLarge reports whether t is a vector type that is to be split.
func isLarge(t *ir.Type) bool {
	return t.IsVector() && (t.Rank() > 1 || t.NumElements() > maxPieceSize) && t.NumElements() <= maxElements && !t.IsScalable()
}

// pieceType returns the type of each piece: the longest that divides the rows evenly. A small type is its own.
func pieceType(t *ir.Type) *ir.Type {
	if !isLarge(t) {
		return t
	}
	size := int64(maxPieceSize)
	for t.Shape()[t.Rank()-1]%size != 0 {
		size--
	}
	return ir.Vector(t.Elem(), size)
}

func numPieces(t *ir.Type) int {
	if !isLarge(t) {
		return 1
	}
	return int(t.NumElements() / pieceType(t).NumElements())
}

// pieceTypes returns a list of types with each large one replaced by those of its pieces.
func pieceTypes(types []*ir.Type) (flat []*ir.Type) {
	for _, t := range types {
		flat = append(flat, slices.Repeat([]*ir.Type{pieceType(t)}, numPieces(t))...)
	}
	return flat
}

// pieceStart returns the position of the first element of piece i.
func pieceStart(t *ir.Type, i int) []int64 {
	return vector.PositionOf(int64(i)*pieceType(t).NumElements(), t.Shape())
}

// pieces are equally long, and hold the elements of a vector in row-major order. A scalar is its own only piece.
type pieces []*ir.Value

// split takes a value apart with ops of the vector dialect.
func split(b *ir.Builder, v *ir.Value) pieces {
	t := v.Type()
	if !isLarge(t) {
		return pieces{v}
	}
	parts := make(pieces, numPieces(t))
	for i := range parts {
		start, row := pieceStart(t, i), v
		if outer := t.Rank() - 1; outer > 0 {
			start, row = start[outer:], vector.NewExtract(b, v, start[:outer]...)
		}
		parts[i] = vector.NewExtractSlice(b, row, start, pieceType(t).Shape())
	}
	return parts
}

// join is the reverse of split.
func join(b *ir.Builder, t *ir.Type, parts pieces) *ir.Value {
	if !isLarge(t) {
		return parts[0]
	}
	whole := arith.NewConstant(b, arith.Zero(t))
	for i, part := range parts {
		whole = vector.NewInsertSlice(b, part, whole, pieceStart(t, i))
	}
	return whole
}

// A lane is one element of a piece.
type lane struct {
	piece *ir.Value
	index int64
}

func (p pieces) size() int64 { return p[0].Type().NumElements() }

func (p pieces) lane(element int64) lane { return lane{p[element/p.size()], element % p.size()} }

func (l lane) value(b *ir.Builder) *ir.Value {
	if t := l.piece.Type(); t.IsVector() {
		return vector.NewExtract(b, l.piece, vector.PositionOf(l.index, t.Shape())...)
	}
	return l.piece
}

// assemble returns the piece of type t whose element i is pick(i), with as few ops as it can.
func assemble(b *ir.Builder, t *ir.Type, pick func(i int64) lane) *ir.Value {
	if !t.IsVector() {
		return pick(0).value(b)
	}
	var sources []*ir.Value
	lanes, mask := make([]lane, t.NumElements()), make([]int64, t.NumElements())
	inOrder, canShuffle := true, len(lanes) > 1
	for i := range lanes {
		l := pick(int64(i))
		if !slices.Contains(sources, l.piece) {
			sources = append(sources, l.piece)
		}
		if lanes[i], mask[i] = l, l.index; l.piece != sources[0] {
			mask[i] += sources[0].Type().NumElements()
		}
		inOrder = inOrder && l == lane{sources[0], int64(i)}
		canShuffle = canShuffle && len(sources) <= 2 && l.piece.Type().NumElements() > 1
	}
	switch {
	case inOrder && sources[0].Type() == t:
		return sources[0]
	case canShuffle:
		return vector.NewShuffle(b, sources[0], sources[len(sources)-1], mask)
	}
	elements := make([]*ir.Value, len(lanes))
	for i, l := range lanes {
		elements[i] = l.value(b)
	}
	return b.Value(vector.FromElements, t, elements...)
}

// gather returns count pieces of type t, of which element i, counted across them all, is pick(i).
func gather(b *ir.Builder, t *ir.Type, count int, pick func(i int64) lane) pieces {
	parts := make(pieces, count)
	for i := range parts {
		parts[i] = assemble(b, t, func(j int64) lane { return pick(int64(i)*t.NumElements() + j) })
	}
	return parts
}

// regroup returns the same elements in pieces of another size.
func (p pieces) regroup(b *ir.Builder, size int64) pieces {
	return gather(b, ir.Vector(p[0].Type().Elem(), size), int(int64(len(p))*p.size()/size), p.lane)
}

package vector

import (
	"iter"
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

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

// Positions yields each index into a shape, in order. It reuses the slice.
func Positions(shape []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		at := make([]int64, len(shape))
		for yield(at) {
			d := len(at) - 1
			for ; d >= 0 && at[d] == shape[d]-1; d-- {
				at[d] = 0
			}
			if d < 0 {
				return
			}
			at[d]++
		}
	}
}

// RowLength returns the last size of a vector type, or 1 if its rank is 0.
func RowLength(t *ir.Type) int64 {
	if t.Rank() == 0 {
		return 1
	}
	return t.Shape()[t.Rank()-1]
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

// An Origin tells which element of which operand becomes element n of a result, counting in
// row-major order. The element is [PoisonIndex] if it is none.
type Origin func(result int, n int64) (operand int, element int64)

// OriginOf returns the [Origin] of an op that only moves elements: a [Shuffle], an [Interleave],
// a [Deinterleave], an [InsertStridedSlice], or one that [SourceElement] knows.
func OriginOf(op *ir.Op) Origin {
	switch op.Name() {
	case ShapeCast:
		return func(_ int, n int64) (int, int64) { return 0, n }
	case Interleave:
		return func(_ int, n int64) (int, int64) { return int(n % 2), n / 2 }
	case Deinterleave:
		return func(result int, n int64) (int, int64) { return 0, 2*n + int64(result) }
	case Shuffle:
		return shuffleOrigin(op)
	case InsertStridedSlice:
		return insertSliceOrigin(op)
	}
	return func(_ int, n int64) (int, int64) { return 0, SourceElement(op, n) }
}

func shuffleOrigin(op *ir.Op) Origin {
	mask, inFirst := op.Attr(Mask).Ints(), op.Operand(0).Type().NumElements()
	each := op.Type().NumElements() / int64(len(mask))
	return func(_ int, n int64) (int, int64) {
		switch from := mask[n/each]*each + n%each; {
		case mask[n/each] == PoisonIndex:
			return 0, PoisonIndex
		case from < inFirst:
			return 0, from
		default:
			return 1, from - inFirst
		}
	}
}

func insertSliceOrigin(op *ir.Op) Origin {
	part, whole, offsets := op.Operand(0).Type(), op.Type(), op.Attr(Offsets).Ints()
	box := append(slices.Repeat([]int64{1}, whole.Rank()-part.Rank()), part.Shape()...)
	return func(_ int, n int64) (int, int64) {
		at := PositionOf(n, whole.Shape())
		for d := range at {
			if at[d] -= offsets[d]; at[d] < 0 || at[d] >= box[d] {
				return 1, n
			}
		}
		return 0, Linear(at, box)
	}
}

package memref

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// SubViewType returns the type of a slice of a strided memref, with no dimension dropped.
func SubViewType(source *ir.Type, s Slice) *ir.Type {
	outer, offset, _ := StridesAndOffset(source)
	strides := make([]int64, len(outer))
	for i, stride := range outer {
		offset = sum(offset, product(s.Offsets[i].OrDynamic(), stride))
		strides[i] = product(s.Strides[i].OrDynamic(), stride)
	}
	shape, _ := dialect.SplitMixed(s.Sizes)
	return withStrides(source, shape, strides, offset)
}

// DropDims returns a strided memref type without the marked dimensions.
func DropDims(t *ir.Type, dropped []bool) *ir.Type {
	strides, offset, _ := StridesAndOffset(t)
	return withStrides(t, Kept(t.Shape(), dropped), Kept(strides, dropped), offset)
}

// Kept returns the items of a list that are not marked as dropped.
func Kept[T any](list []T, dropped []bool) []T {
	kept := make([]T, 0, len(list))
	for i, item := range list {
		if !dropped[i] {
			kept = append(kept, item)
		}
	}
	return kept
}

// DroppedDims marks each dimension of a [SubView]'s source that its result lacks.
func DroppedDims(op *ir.Op) []bool {
	dropped, _ := droppedDims(SubViewType(op.Operand(0).Type(), SliceOf(op)), op.Type())
	return dropped
}

// droppedDims finds the dimensions of size 1 to take out of one strided type to leave another.
// Where there is a choice it keeps the later ones, as MLIR does.
func droppedDims(full, reduced *ir.Type) ([]bool, bool) {
	fullStrides, _, _ := StridesAndOffset(full)
	strides, _, ok := StridesAndOffset(reduced)
	dropped := make([]bool, full.Rank())
	if !ok {
		return dropped, false
	}
	// fits[i][j]: the first i dimensions of full can become the first j of reduced.
	fits := make([][]bool, full.Rank()+1)
	matches := func(i, j int) bool {
		return j > 0 && fits[i-1][j-1] && full.Shape()[i-1] == reduced.Shape()[j-1] && fullStrides[i-1] == strides[j-1]
	}
	for i := range fits {
		fits[i] = make([]bool, reduced.Rank()+1)
		for j := range fits[i] {
			fits[i][j] = i+j == 0 || i > 0 && (matches(i, j) || full.Shape()[i-1] == 1 && fits[i-1][j])
		}
	}
	j := reduced.Rank()
	if !fits[full.Rank()][j] {
		return dropped, false
	}
	for i := range slices.Backward(dropped) {
		if dropped[i] = !matches(i+1, j); !dropped[i] {
			j--
		}
	}
	return dropped, true
}

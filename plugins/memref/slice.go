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
	source := op.Operand(0).Type()
	if source.Rank() == op.Type().Rank() {
		return make([]bool, source.Rank())
	}
	// Dynamic strides can leave a choice, which the strides of the source may settle.
	strides, _, _ := StridesAndOffset(source)
	dropped, ok := droppedDims(withStrides(source, op.Attr(staticSizes).Ints(), strides, 0), op.Type())
	if !ok {
		dropped, _ = droppedDims(SubViewType(source, SliceOf(op)), op.Type())
	}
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

// outOfBounds returns a dimension in which the numbers of a slice reach outside a shape, or -1.
func (s Slice) outOfBounds(shape []int64) int {
	for i, limit := range shape {
		first := s.Offsets[i].OrDynamic()
		last := sum(first, product(sum(s.Sizes[i].OrDynamic(), -1), s.Strides[i].OrDynamic()))
		if limit != ir.Dynamic && max(first, last) >= limit {
			return i
		}
	}
	return -1
}

// foldConstants turns constant operands into numbers, and reports whether there were any.
func (s Slice) foldConstants() bool {
	offsets, sizes := dialect.FoldMixed(s.Offsets, 0), dialect.FoldMixed(s.Sizes, 0)
	return dialect.FoldMixed(s.Strides, ir.Dynamic) || offsets || sizes
}

func (s Slice) equals(other Slice) bool {
	return slices.EqualFunc(slices.Concat(s.Offsets, s.Sizes, s.Strides),
		slices.Concat(other.Offsets, other.Sizes, other.Strides), dialect.Mixed.Equals)
}

func allAre(list []dialect.Mixed, n int64) bool {
	return !slices.ContainsFunc(list, func(m dialect.Mixed) bool { return !m.Is(n) })
}

// HasUnitStrides reports whether a slice is known to skip no element.
func (s Slice) HasUnitStrides() bool { return allAre(s.Strides, 1) }

func reinterpretedType(like *ir.Type, s Slice) *ir.Type {
	shape, _ := dialect.SplitMixed(s.Sizes)
	strides, _ := dialect.SplitMixed(s.Strides)
	return withStrides(like, shape, strides, s.Offsets[0].OrDynamic())
}

// Metadata returns the offset, sizes and strides that an [ExtractMetadata] gives, as numbers where the type has them.
func Metadata(op *ir.Op) Slice {
	t := op.Operand(0).Type()
	strides, offset, _ := StridesAndOffset(t)
	all := dialect.Statics(slices.Concat([]int64{offset}, t.Shape(), strides)...)
	for i, m := range all {
		if m.Number == ir.Dynamic {
			all[i] = dialect.Mixed{Value: op.Result(i + 1)}
		}
	}
	end := 1 + t.Rank()
	return Slice{all[:1:1], all[1:end:end], all[end:]}
}

// SizeOf returns the size of dimension i of a memref, if its type or the op that made it says.
func SizeOf(v *ir.Value, i int64) (size dialect.Mixed, known bool) {
	t, op := v.Type(), v.Op()
	if i < 0 || i >= int64(t.Rank()) {
		return size, false
	}
	switch {
	case t.Shape()[i] != ir.Dynamic:
		return dialect.Static(t.Shape()[i]), true
	case op.Is(Alloc) || op.Is(Alloca) || op.Is(View):
		return dialect.JoinMixed(t.Shape(), op.Group(sizesGroup(op)))[i], true
	case op.Is(SubView):
		return Kept(SliceOf(op).Sizes, DroppedDims(op))[i], true
	case op.Is(ReinterpretCast):
		return SliceOf(op).Sizes[i], true
	}
	return size, false
}

func sizesGroup(op *ir.Op) string {
	if op.Is(View) {
		return "sizes"
	}
	return "dynamicSizes"
}

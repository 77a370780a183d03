package memref

import (
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// NewAlloc makes an [Alloc] or an [Alloca], with one value for each dynamic size.
func NewAlloc(b *ir.Builder, name ir.OpName, t *ir.Type, sizes ...*ir.Value) *ir.Value {
	return b.Create(name, ir.State{Groups: [][]*ir.Value{sizes, nil}, Results: []*ir.Type{t}}).Result(0)
}

// NewLoad reads an element.
func NewLoad(b *ir.Builder, from *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.Value(Load, from.Type().Elem(), append([]*ir.Value{from}, indices...)...)
}

// NewStore writes an element.
func NewStore(b *ir.Builder, value, to *ir.Value, indices ...*ir.Value) *ir.Op {
	return b.Op(Store, append([]*ir.Value{value, to}, indices...)...)
}

// CastTo returns a memref as another type, casting it if it differs.
func CastTo(b *ir.Builder, v *ir.Value, t *ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	return b.Value(Cast, t, v)
}

// Slice is the operands of a [SubView], or of a [ReinterpretCast], which has one offset.
type Slice struct{ Offsets, Sizes, Strides []dialect.Mixed }

// SliceOf returns the offsets, sizes and strides of a [SubView] or a [ReinterpretCast].
func SliceOf(op *ir.Op) Slice {
	return Slice{
		dialect.JoinMixed(op.Attr(staticOffsets).Ints(), op.Group("offsets")),
		dialect.JoinMixed(op.Attr(staticSizes).Ints(), op.Group("sizes")),
		dialect.JoinMixed(op.Attr(staticStrides).Ints(), op.Group("strides")),
	}
}

// NewSlice makes a [SubView] or a [ReinterpretCast].
func NewSlice(b *ir.Builder, name ir.OpName, t *ir.Type, source *ir.Value, s Slice) *ir.Value {
	state := ir.State{Groups: [][]*ir.Value{{source}}, Results: []*ir.Type{t}}
	for i, list := range [...][]dialect.Mixed{s.Offsets, s.Sizes, s.Strides} {
		numbers, values := dialect.SplitMixed(list)
		state.Groups = append(state.Groups, values)
		state.Attrs = append(state.Attrs, ir.Named(sliceAttrs[i], ir.DenseArray(ir.I64, numbers...)))
	}
	return b.Create(name, state).Result(0)
}

var sliceAttrs = [...]string{staticOffsets, staticSizes, staticStrides}

// Reassociation returns, for each dimension on the smaller side of an [ExpandShape] or a [CollapseShape],
// the dimensions of the other side that it stands for.
func Reassociation(op *ir.Op) [][]int64 {
	lists := op.Attr(reassociation).Elems()
	groups := make([][]int64, len(lists))
	for i, list := range lists {
		groups[i] = list.Ints()
	}
	return groups
}

func reassociationAttr(groups [][]int64) ir.NamedAttr {
	lists := make([]*ir.Attr, len(groups))
	for i, group := range groups {
		lists[i] = ir.IntsAttr(ir.I64, group...)
	}
	return ir.Named(reassociation, ir.ArrayAttr(lists...))
}

// OutputShape returns the sizes of the result of an [ExpandShape].
func OutputShape(op *ir.Op) []dialect.Mixed {
	return dialect.JoinMixed(op.Attr(staticOutputShape).Ints(), op.Group("output_shape"))
}

// NewCollapseShape merges groups of dimensions.
func NewCollapseShape(b *ir.Builder, t *ir.Type, source *ir.Value, groups [][]int64) *ir.Value {
	return b.ValueWith(CollapseShape, t, reassociationAttr(groups), source)
}

// NewExpandShape splits dimensions into groups.
func NewExpandShape(b *ir.Builder, t *ir.Type, source *ir.Value, groups [][]int64, shape []dialect.Mixed) *ir.Value {
	numbers, values := dialect.SplitMixed(shape)
	return b.Create(ExpandShape, ir.State{
		Operands: append([]*ir.Value{source}, values...),
		Results:  []*ir.Type{t},
		Attrs:    []ir.NamedAttr{reassociationAttr(groups), ir.Named(staticOutputShape, ir.DenseArray(ir.I64, numbers...))},
	}).Result(0)
}

// NewExtractMetadata makes the op whose results are the "base_buffer", "offset", "sizes" and "strides" of a memref.
func NewExtractMetadata(b *ir.Builder, source *ir.Value) *ir.Op {
	return b.Create(ExtractMetadata, ir.State{Operands: []*ir.Value{source}, Results: metadataTypes(source.Type())})
}

func metadataTypes(source *ir.Type) []*ir.Type {
	types := []*ir.Type{ir.MemRef(source.Elem(), nil, nil, source.MemorySpace())}
	for range 1 + 2*source.Rank() {
		types = append(types, ir.Index)
	}
	return types
}

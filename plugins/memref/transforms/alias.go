// Package transforms holds the passes on the memref dialect.
package transforms

import (
	"slices"
	"sync"

	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// FoldAliasOps makes loads and stores address the memref behind a view.
var FoldAliasOps = &pass.Pass{
	Name:    "fold-memref-alias-ops",
	Summary: "Folds subviews, expansions and collapses into the indices of loads and stores.",
	Local:   true,
	Run: func(_ *pass.Context, op *ir.Op) error {
		return rewrite.Greedy(op, rewrite.Config{BottomUp: true, Only: hidesMemRef, Patterns: aliasPatterns()})
	},
}

var aliasPatterns = sync.OnceValue(func() rewrite.Patterns {
	load, store := []ir.Pattern{accessThroughView(0)}, []ir.Pattern{accessThroughView(1)}
	return rewrite.Patterns{
		memref.Load: load, vector.Load: load, matrixLoad: load,
		memref.Store: store, vector.Store: store, matrixStore: store,
		memref.SubView: {mergeSubViews}, memref.ExtractMetadata: {memref.UseKnownMetadata},
	}
})

// The gpu dialect's accesses have the operands of the memref dialect's, and their own stride between rows.
const (
	matrixLoad  ir.OpName = "gpu.subgroup_mma_load_matrix"
	matrixStore ir.OpName = "gpu.subgroup_mma_store_matrix"
)

func isView(op *ir.Op) bool {
	return op.Is(memref.SubView) || op.Is(memref.ExpandShape) || op.Is(memref.CollapseShape)
}

func isDenseSubView(op *ir.Op) bool {
	return op.Is(memref.SubView) && memref.SliceOf(op).HasUnitStrides()
}

// endsLongChain reports whether an op is the last of many links, each a view of the one before. A pattern
// then waits for the start of the chain to be rewritten: to work back from every link would take quadratic time.
func endsLongChain(op *ir.Op, isLink func(*ir.Op) bool) bool {
	const long = 6
	for range long {
		if !isLink(op) {
			return false
		}
		op = op.Operand(0).Op()
	}
	return true
}

// hidesMemRef reports whether an op is a view, or something else that a kernel needs folded away.
func hidesMemRef(op *ir.Op) bool {
	switch op.Name() {
	case memref.SubView, memref.ExpandShape, memref.CollapseShape, memref.Dim, memref.Rank:
		return true
	case memref.Load, vector.Load:
		return op.Operand(0).Op().Is(memref.Cast)
	case memref.Store, vector.Store:
		return op.Operand(1).Op().Is(memref.Cast)
	}
	return false
}

// accessThroughView returns the pattern for an op whose memref is operand at, and is followed by its indices.
func accessThroughView(at int) ir.Pattern {
	return func(b *ir.Builder, op *ir.Op) bool {
		view, operands := op.Operand(at).Op(), op.Operands()
		if !isView(view) || endsLongChain(view, isDenseSubView) || !canSkipView(op, view) {
			return false
		}
		indices := operands[at+1:]
		switch view.Name() {
		case memref.SubView:
			indices = arith.IndexValues(b, subViewIndices(b, view, dialect.MixedList(indices)))
		case memref.ExpandShape:
			indices = expandedIndices(b, view, indices, op.Is(memref.Load) || op.Is(memref.Store))
		default:
			indices = collapsedIndices(b, view, indices)
		}
		op.SetOperands(slices.Concat(operands[:at], []*ir.Value{view.Operand(0)}, indices)...)
		b.Changed(op)
		return true
	}
}

// canSkipView reports whether an access reaches the same elements from the same start in the source of a view.
func canSkipView(op, view *ir.Op) bool {
	var v *ir.Type
	switch op.Name() {
	case vector.Load:
		v = op.Type()
	case vector.Store:
		v = op.Operand(0).Type()
	case matrixLoad, matrixStore:
		return view.Is(memref.SubView) && memref.HasUnitLastStride(view.Operand(0).Type())
	default:
		return true
	}
	source := view.Operand(0).Type()
	if !vector.CanAccess(source, v) {
		return false
	}
	if v.Rank() < 2 || source.Elem() == v {
		return true
	}
	// The rows of the vector must lie as far apart in the source as in the view.
	if !view.Is(memref.SubView) {
		groups := memref.Reassociation(view)
		return len(groups) >= v.Rank() && len(slices.Concat(groups[len(groups)-v.Rank()+1:]...)) == v.Rank()-1
	}
	outer := source.Rank() - v.Rank()
	return !slices.Contains(memref.DroppedDims(view)[outer:], true) &&
		memref.Slice{Strides: memref.SliceOf(view).Strides[outer:]}.HasUnitStrides()
}

// withDropped returns a list for the dimensions of a subview's source, given one for those of its result.
func withDropped(view *ir.Op, kept []dialect.Mixed, filler int64) (all []dialect.Mixed) {
	for _, dropped := range memref.DroppedDims(view) {
		if dropped {
			all = append(all, dialect.Static(filler))
		} else {
			all, kept = append(all, kept[0]), kept[1:]
		}
	}
	return all
}

func subViewIndices(b *ir.Builder, view *ir.Op, indices []dialect.Mixed) []dialect.Mixed {
	s := memref.SliceOf(view)
	position := ir.AffineSymbol(0).Add(ir.AffineSymbol(1).Mul(ir.AffineSymbol(2)))
	indices = withDropped(view, indices, 0)
	for i, index := range indices {
		indices[i] = affine.Compute(b, position, s.Offsets[i], index, s.Strides[i])
	}
	return indices
}

func expandedIndices(b *ir.Builder, view *ir.Op, indices []*ir.Value, inBounds bool) (source []*ir.Value) {
	shape := memref.OutputShape(view)
	for _, group := range memref.Reassociation(view) {
		index := indices[group[0]]
		if len(group) > 1 {
			index = affine.NewLinearize(b, members(indices, group), members(shape, group), inBounds)
		}
		source = append(source, index)
	}
	return source
}

// members returns the items of a list for a group of consecutive dimensions.
func members[T any](list []T, group []int64) []T { return list[group[0]:][:len(group):len(group)] }

func collapsedIndices(b *ir.Builder, view *ir.Op, indices []*ir.Value) (source []*ir.Value) {
	if len(indices) == 0 {
		return arith.IndexValues(b, make([]dialect.Mixed, view.Operand(0).Type().Rank()))
	}
	sizes := memref.Metadata(memref.NewExtractMetadata(b, view.Operand(0))).Sizes
	for i, group := range memref.Reassociation(view) {
		if len(group) == 1 {
			source = append(source, indices[i])
			continue
		}
		basis := slices.Clone(members(sizes, group))
		for j := range basis {
			if basis[j].Is(0) { // nothing can be accessed, but a basis must be positive
				basis[j] = dialect.Static(1)
			}
		}
		source = append(source, affine.NewDelinearize(b, indices[i], basis)...)
	}
	return source
}

func mergeSubViews(b *ir.Builder, op *ir.Op) bool {
	inner := op.Operand(0).Op()
	if !isDenseSubView(op) || !isDenseSubView(inner) || endsLongChain(op, isDenseSubView) {
		return false
	}
	outer, merged := memref.SliceOf(op), memref.SliceOf(inner)
	merged.Offsets, merged.Sizes = subViewIndices(b, inner, outer.Offsets), withDropped(inner, outer.Sizes, 1)
	dropped, alsoDropped := memref.DroppedDims(inner), memref.DroppedDims(op)
	for i := range dropped {
		if !dropped[i] {
			dropped[i], alsoDropped = alsoDropped[0], alsoDropped[1:]
		}
	}
	source := inner.Operand(0)
	for i, offset := range merged.Offsets {
		if size := source.Type().Shape()[i]; offset.Value == nil && (offset.Number < 0 || size != ir.Dynamic && offset.Number >= size) {
			merged.Offsets[i].Value = arith.IndexValue(b, offset) // as a number it would not verify
		}
	}
	t := memref.DropDims(memref.SubViewType(source.Type(), merged), dropped)
	if memref.SameLayout(t, op.Type()) {
		t = op.Type()
	}
	b.Replace(op, memref.CastTo(b, memref.NewSlice(b, memref.SubView, t, source, merged), op.Type()))
	return true
}

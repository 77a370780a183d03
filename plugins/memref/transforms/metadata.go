package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// ExpandStridedMetadata spells out the arithmetic that views do on offsets, sizes and strides.
var ExpandStridedMetadata = &pass.Pass{
	Name:    "expand-strided-metadata",
	Summary: "Replaces subviews, expansions and collapses with affine arithmetic and a reinterpret_cast.",
	Run: func(_ *pass.Context, op *ir.Op) error {
		view := []ir.Pattern{viewToReinterpretCast}
		return rewrite.Greedy(op, rewrite.Config{BottomUp: true, Patterns: rewrite.Patterns{
			memref.SubView: view, memref.ExpandShape: view, memref.CollapseShape: view,
			memref.ExtractMetadata:       {memref.UseKnownMetadata, resolveMetadata},
			memref.ExtractAlignedPointer: {pointerOfSource},
		}})
	},
}

// describeView returns the allocation of a subview, an expansion or a collapse, and its layout in that.
func describeView(b *ir.Builder, view *ir.Op) (base *ir.Value, s memref.Slice) {
	metadata := memref.NewExtractMetadata(b, view.Operand(0))
	switch source := memref.Metadata(metadata); view.Name() {
	case memref.SubView:
		s = subViewLayout(b, view, source)
	case memref.ExpandShape:
		s = expandedLayout(b, view, source)
	default:
		s = collapsedLayout(b, view, source)
	}
	// What the type says is so, though the arithmetic may not show it.
	t := view.Type()
	strides, offset, _ := memref.StridesAndOffset(t)
	for i, list := range [...][]dialect.Mixed{s.Offsets, s.Sizes, s.Strides} {
		for j, n := range [...][]int64{{offset}, t.Shape(), strides}[i] {
			if n != ir.Dynamic {
				list[j] = dialect.Static(n)
			} else if list[j].Value == nil && list[j].Number < 0 && i < 2 {
				list[j].Value = arith.IndexValue(b, list[j])
			}
		}
	}
	// The source may be a view that was rewritten just now. Handing its base on keeps a long chain linear.
	if cast := view.Operand(0).DefinedBy(memref.ReinterpretCast); cast != nil && cast.Operand(0).Op().Is(memref.ExtractMetadata) {
		return cast.Operand(0), s
	}
	return metadata.Result(0), s
}

func productOf(b *ir.Builder, factors ...dialect.Mixed) dialect.Mixed {
	e := ir.AffineConstant(1)
	for i := range factors {
		e = e.Mul(ir.AffineSymbol(i))
	}
	return affine.Compute(b, e, factors...)
}

func subViewLayout(b *ir.Builder, view *ir.Op, source memref.Slice) memref.Slice {
	s := memref.SliceOf(view)
	offset, inputs := ir.AffineSymbol(0), source.Offsets
	for i, stride := range source.Strides {
		s.Strides[i] = productOf(b, s.Strides[i], stride)
		offset = offset.Add(ir.AffineSymbol(len(inputs)).Mul(ir.AffineSymbol(len(inputs) + 1)))
		inputs = append(inputs, s.Offsets[i], stride)
	}
	dropped := memref.DroppedDims(view)
	return memref.Slice{
		Offsets: []dialect.Mixed{affine.Compute(b, offset, inputs...)},
		Sizes:   memref.Kept(s.Sizes, dropped),
		Strides: memref.Kept(s.Strides, dropped),
	}
}

func expandedLayout(b *ir.Builder, view *ir.Op, source memref.Slice) memref.Slice {
	shape := view.Type().Shape()
	s := memref.Slice{Offsets: source.Offsets, Sizes: memref.OutputShape(view), Strides: slices.Repeat(dialect.Statics(1), len(shape))}
	for i, group := range memref.Reassociation(view) {
		sizes, strides := members(s.Sizes, group), members(s.Strides, group)
		numbers := slices.Clone(members(shape, group))
		dynamic := slices.Index(numbers, ir.Dynamic)
		if dynamic >= 0 {
			numbers[dynamic] = 1
		}
		if slices.Contains(numbers, ir.Dynamic) || slices.Contains(numbers, 0) {
			for j := range strides {
				strides[j] = productOf(b, append(slices.Clone(sizes[j+1:]), source.Strides[i])...)
			}
			continue
		}
		// One dynamic size follows from the size of the source, which spares the view's own operand.
		inner := memref.RowMajorStrides(numbers)
		size, stride, known := ir.AffineSymbol(0), ir.AffineSymbol(1), ir.AffineConstant(inner[0]*numbers[0])
		if dynamic >= 0 {
			sizes[dynamic] = affine.Compute(b, size.FloorDiv(known), source.Sizes[i])
		}
		for j := range strides {
			step := ir.AffineConstant(inner[j])
			if j < dynamic {
				step = size.Mul(step).FloorDiv(known)
			}
			strides[j] = affine.Compute(b, step.Mul(stride), source.Sizes[i], source.Strides[i])
		}
	}
	return s
}

func collapsedLayout(b *ir.Builder, view *ir.Op, source memref.Slice) memref.Slice {
	s := memref.Slice{Offsets: source.Offsets}
	for _, group := range memref.Reassociation(view) {
		sizes, strides := members(source.Sizes, group), members(source.Strides, group)
		// The innermost dimension that moves gives the stride. If none does, any stride will do.
		stride := strides[max(slices.IndexFunc(strides, func(m dialect.Mixed) bool { return m.Value != nil }), 0)]
		for j, size := range sizes {
			if !size.Is(1) {
				stride = strides[j]
			}
		}
		s.Sizes, s.Strides = append(s.Sizes, productOf(b, sizes...)), append(s.Strides, stride)
	}
	return s
}

func viewToReinterpretCast(b *ir.Builder, op *ir.Op) bool {
	if endsLongChain(op, isView) {
		return false
	}
	base, s := describeView(b, op)
	b.Replace(op, memref.NewSlice(b, memref.ReinterpretCast, op.Type(), base, s))
	return true
}

// resolveMetadata computes the results of an extract_strided_metadata from the operands of the op that made its source.
func resolveMetadata(b *ir.Builder, op *ir.Op) bool {
	source, base := op.Operand(0), op.Result(0)
	made := source.Op()
	s := memref.Slice{Offsets: dialect.Statics(0)}
	switch {
	case isView(made) && !endsLongChain(made, isView):
		base, s = describeView(b, made)
	case made.Is(memref.ExtractMetadata):
		base = source
	case made.Is(memref.AssumeAlignment):
		op.SetOperand(0, made.Operand(0))
		b.Changed(op)
		return true
	case made.Is(memref.ReinterpretCast) && memref.IsStrided(made.Operand(0).Type()):
		base, s = memref.NewExtractMetadata(b, made.Operand(0)).Result(0), memref.SliceOf(made)
	case made.Is(memref.MemorySpaceCast):
		inner := memref.NewExtractMetadata(b, made.Operand(0))
		base, s = b.Value(memref.MemorySpaceCast, base.Type(), inner.Result(0)), memref.Metadata(inner)
	case (made.Is(memref.Alloc) || made.Is(memref.Alloca) || made.Is(memref.GetGlobal)) && source.Type().Layout() == nil:
		s.Sizes = dialect.JoinMixed(source.Type().Shape(), made.Operands())
		s.Strides = make([]dialect.Mixed, len(s.Sizes))
		for i := range slices.Backward(s.Sizes) {
			s.Strides[i] = productOf(b, s.Sizes[i+1:]...)
		}
		if base = source; source.Type().Rank() > 0 {
			base = memref.NewSlice(b, memref.ReinterpretCast, op.Type(), source, memref.Slice{Offsets: s.Offsets})
		}
	default:
		return false
	}
	b.Replace(op, append([]*ir.Value{base}, arith.IndexValues(b, slices.Concat(s.Offsets, s.Sizes, s.Strides))...)...)
	return true
}

// pointerOfSource looks through the ops that keep an allocation's address. A memref.view moves it.
func pointerOfSource(b *ir.Builder, op *ir.Op) bool {
	made := op.Operand(0).Op()
	keepers := [...]ir.OpName{memref.Cast, memref.MemorySpaceCast, memref.ReinterpretCast, memref.Reshape,
		memref.AssumeAlignment, memref.ExtractMetadata}
	if !isView(made) && !slices.ContainsFunc(keepers[:], made.Is) {
		return false
	}
	op.SetOperand(0, made.Operand(0))
	b.Changed(op)
	return true
}

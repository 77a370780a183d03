package memref

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// makeSizesStatic moves the constant sizes of an allocation or a view into its type.
func makeSizesStatic(b *ir.Builder, op *ir.Op) bool {
	t := op.Type()
	sizes := dialect.JoinMixed(t.Shape(), op.Group(sizesGroup(op)))
	if !dialect.FoldMixed(sizes, 0) {
		return false
	}
	shape, values := dialect.SplitMixed(sizes)
	static := ir.MemRef(t.Elem(), shape, t.Layout(), t.MemorySpace())
	if !canCast(static, t) {
		return false
	}
	made := b.CreateLike(op, op.Operands(), []*ir.Type{static})
	made.SetGroup(sizesGroup(op), values...)
	b.Replace(op, CastTo(b, made.Result(0), t))
	return true
}

// eraseUnreadAlloc erases a buffer that is only written and freed. The source of a realloc is then freed instead.
func eraseUnreadAlloc(b *ir.Builder, op *ir.Op) bool {
	freed := false
	for use := range op.Result(0).Uses() {
		freed = freed || use.User().Is(Dealloc)
		if !use.User().Is(Dealloc) && (!use.User().Is(Store) || use.Index() == 0) {
			return false
		}
	}
	for use := range op.Result(0).Uses() {
		b.Erase(use.User())
	}
	if op.Is(Realloc) && freed {
		b.Op(Dealloc, op.Operand(0))
	}
	b.Erase(op)
	return true
}

func eraseIdleCopy(b *ir.Builder, op *ir.Op) bool {
	source, target := op.Operand(0), op.Operand(1)
	if source != target && !slices.Contains(source.Type().Shape(), 0) && !slices.Contains(target.Type().Shape(), 0) {
		return false
	}
	b.Erase(op)
	return true
}

// scopedOps calls visit on the ops inside op, but not inside nested allocation scopes.
func scopedOps(op *ir.Op, visit func(*ir.Op)) {
	for child := range op.Children() {
		if visit(child); !child.Has(ir.AllocationScope) {
			scopedOps(child, visit)
		}
	}
}

// runsLast reports whether nothing but the terminator follows an op in a region of one block.
func runsLast(op *ir.Op) bool {
	return op.Next() != nil && op.Next().Has(ir.Terminator) && op.Block().Region().HasOneBlock()
}

// inlineAllocaScope drops a scope that frees nothing, or that ends together with the one around it.
func inlineAllocaScope(b *ir.Builder, op *ir.Op) bool {
	allocates := false
	scopedOps(op, func(inner *ir.Op) { allocates = allocates || inner.Is(Alloca) || inner.OwnEffects() == ir.AnyEffect })
	if allocates && (!op.Parent().Has(ir.AllocationScope) || !runsLast(op)) {
		return false
	}
	b.Replace(op, b.InlineBody(op.Body())...)
	return true
}

// hoistAllocas moves stack buffers out to the next scope, if nothing runs between the ends of the two.
func hoistAllocas(b *ir.Builder, op *ir.Op) (moved bool) {
	outer := op
	for ; outer.Parent() != nil && runsLast(outer) && !outer.Parent().Has(ir.AllocationScope); outer = outer.Parent() {
	}
	if outer == op || !outer.Parent().Has(ir.AllocationScope) || !runsLast(outer) {
		return false
	}
	scopedOps(op, func(inner *ir.Op) {
		if inner.Is(Alloca) && !slices.ContainsFunc(inner.Operands(), func(v *ir.Value) bool { return outer.Contains(v.Block().Parent()) }) {
			b.Before(outer).Insert(inner)
			moved = true
		}
	})
	return moved
}

// loadDimOfReshape reads a size from the shape that a reshape was given, before that can change.
func loadDimOfReshape(b *ir.Builder, op *ir.Op) bool {
	reshape, index := op.Operand(0).DefinedBy(Reshape), op.Operand(1)
	if reshape == nil || !isDefinedBefore(index, reshape) {
		return false
	}
	after := b.After(reshape)
	size := NewLoad(after, reshape.Operand(1), index)
	if size.Type() != ir.Index {
		size = after.Value(arith.IndexCast, ir.Index, size)
	}
	b.Replace(op, size)
	return true
}

// isDefinedBefore reports whether v is defined ahead of op, in its block or in one around it.
func isDefinedBefore(v *ir.Value, op *ir.Op) bool {
	for op != nil && op.Block() != v.Block() {
		op = op.Parent()
	}
	return op != nil && (v.Op() == nil || v.Op().IsBefore(op))
}

// resliced replaces a subview by one of another source or slice, and a cast.
func resliced(b *ir.Builder, op *ir.Op, source *ir.Value, s Slice) bool {
	t := DropDims(SubViewType(source.Type(), s), DroppedDims(op))
	if s.outOfBounds(source.Type().Shape()) >= 0 || !canCast(t, op.Type()) {
		return false
	}
	b.Replace(op, CastTo(b, NewSlice(b, SubView, t, source, s), op.Type()))
	return true
}

func makeSubViewStatic(b *ir.Builder, op *ir.Op) bool {
	s := SliceOf(op)
	return s.foldConstants() && resliced(b, op, op.Operand(0), s)
}

func subViewBeforeCast(b *ir.Builder, op *ir.Op) bool {
	source := beforeWidening(op.Operand(0))
	return source != nil && resliced(b, op, source, SliceOf(op))
}

func dropWholeSubView(b *ir.Builder, op *ir.Op) bool {
	source, s := op.Operand(0), SliceOf(op)
	whole := slices.EqualFunc(s.Sizes, source.Type().Shape(), dialect.Mixed.Is)
	if !whole || !allAre(s.Offsets, 0) || !s.HasUnitStrides() || !canCast(source.Type(), op.Type()) {
		return false
	}
	b.Replace(op, CastTo(b, source, op.Type()))
	return true
}

// reinterpretMetadataSource looks through the base buffer of a memref to the memref itself.
func reinterpretMetadataSource(b *ir.Builder, op *ir.Op) bool {
	metadata := op.Operand(0).DefinedBy(ExtractMetadata)
	if metadata == nil {
		return false
	}
	source := metadata.Operand(0)
	if SliceOf(op).equals(Metadata(metadata)) && canCast(source.Type(), op.Type()) {
		b.Replace(op, CastTo(b, source, op.Type()))
	} else {
		op.SetOperand(0, source)
		b.Changed(op)
	}
	return true
}

func makeReinterpretStatic(b *ir.Builder, op *ir.Op) bool {
	s := SliceOf(op)
	if !s.foldConstants() {
		return false
	}
	t := reinterpretedType(op.Type(), s)
	if !canCast(t, op.Type()) {
		return false
	}
	b.Replace(op, CastTo(b, NewSlice(b, ReinterpretCast, t, op.Operand(0), s), op.Type()))
	return true
}

func viewBeforeCast(b *ir.Builder, op *ir.Op) bool {
	cast := op.Operand(0).DefinedBy(Cast)
	if cast == nil || !cast.Operand(0).Op().Is(Alloc) || cast.Operand(0).Type().Layout() != nil {
		return false
	}
	op.SetOperand(0, cast.Operand(0))
	b.Changed(op)
	return true
}

// UseKnownMetadata replaces the results of an [ExtractMetadata] that the type gives with constants,
// and looks through a cast. It is no folder because it makes ops, but belongs with them.
func UseKnownMetadata(b *ir.Builder, op *ir.Op) (changed bool) {
	known := Metadata(op)
	for i, m := range slices.Concat(known.Offsets, known.Sizes, known.Strides) {
		if result := op.Result(i + 1); m.Value == nil && result.IsUsed() {
			b.ReplaceUses(result, arith.IndexValue(b, m))
			changed = true
		}
	}
	if cast := op.Operand(0).DefinedBy(Cast); cast != nil && IsStrided(cast.Operand(0).Type()) {
		op.SetOperand(0, cast.Operand(0))
		changed = true
	}
	if changed {
		b.Changed(op)
	}
	return changed
}

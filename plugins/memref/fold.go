package memref

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// SkipCast is the folder of an op that accesses a ranked memref whatever its sizes and layout.
// It makes the op use the memref from before a cast. A stored value is left alone.
func SkipCast(op *ir.Op) (folded []ir.Folded) {
	for i := range op.NumOperands() {
		cast := op.Operand(i).DefinedBy(Cast)
		if cast != nil && cast.Operand(0).Type().IsRanked() && (i > 0 || op.Def().Operands[0].TypeFrom == "") {
			op.SetOperand(i, cast.Operand(0))
			folded = ir.InPlace()
		}
	}
	return folded
}

// beforeWidening returns the source of a cast that only forgets sizes, strides or the offset, and otherwise nil.
func beforeWidening(v *ir.Value) *ir.Value {
	cast := v.DefinedBy(Cast)
	if cast == nil || !IsStrided(v.Type()) || !IsStrided(cast.Operand(0).Type()) {
		return nil
	}
	from := cast.Operand(0).Type()
	strides, offset, _ := StridesAndOffset(v.Type())
	oldStrides, oldOffset, _ := StridesAndOffset(from)
	if !isWidened(offset, oldOffset) || !slices.EqualFunc(strides, oldStrides, isWidened) ||
		!slices.EqualFunc(v.Type().Shape(), from.Shape(), isWidened) {
		return nil
	}
	return cast.Operand(0)
}

func foldCopy(op *ir.Op) (folded []ir.Folded) {
	for i := range op.NumOperands() {
		if source := beforeWidening(op.Operand(i)); source != nil && ir.CompatibleShapes(source.Type(), op.Operand(1-i).Type()) {
			op.SetOperand(i, source)
			folded = ir.InPlace()
		}
	}
	return folded
}

func foldCast(op *ir.Op) []ir.Folded {
	source := op.Operand(0)
	if source.Type() == op.Type() {
		return ir.FoldTo(source)
	}
	if inner := source.DefinedBy(Cast); inner != nil && inner.Operand(0).Type().IsRanked() && canCast(inner.Operand(0).Type(), op.Type()) {
		return dialect.WithSource(op, inner.Operand(0))
	}
	return nil
}

func foldMemorySpaceCast(op *ir.Op) []ir.Folded {
	source := op.Operand(0)
	if inner := source.DefinedBy(MemorySpaceCast); inner != nil {
		return dialect.WithSource(op, inner.Operand(0))
	}
	if source.Type() == op.Type() {
		return ir.FoldTo(source)
	}
	return nil
}

func foldAssumeAlignment(op *ir.Op) []ir.Folded {
	if inner := op.Operand(0).DefinedBy(AssumeAlignment); inner != nil && inner.Attr(Alignment) == op.Attr(Alignment) {
		return ir.FoldTo(op.Operand(0))
	}
	return nil
}

func foldRank(op *ir.Op) []ir.Folded {
	if t := op.Operand(0).Type(); t.IsRanked() {
		return ir.FoldToConstant(ir.IndexAttr(int64(t.Rank())))
	}
	return nil
}

func isDimInRange(op *ir.Op) bool {
	i, constant := op.Operand(1).ConstantInt()
	return constant && i >= 0 && i < int64(op.Operand(0).Type().Rank())
}

func foldDim(op *ir.Op) []ir.Folded {
	if !isDimInRange(op) {
		return nil
	}
	i, _ := op.Operand(1).ConstantInt()
	switch size, known := SizeOf(op.Operand(0), i); {
	case !known:
		return SkipCast(op)
	case size.Value != nil:
		return ir.FoldTo(size.Value)
	default:
		return ir.FoldToConstant(ir.IndexAttr(size.Number))
	}
}

func foldSubView(op *ir.Op) []ir.Folded {
	source, t := op.Operand(0), op.Type()
	if source.Type() != t {
		return nil
	}
	s := SliceOf(op)
	if !allAre(s.Offsets, 0) || !s.HasUnitStrides() {
		return nil
	}
	if inner := source.DefinedBy(SubView); t.HasStaticShape() || inner != nil && slices.Equal(SliceOf(inner).Sizes, s.Sizes) {
		return ir.FoldTo(source)
	}
	return nil
}

func foldReinterpretCast(op *ir.Op) []ir.Folded {
	source, t := op.Operand(0), op.Type()
	if inner := source.Op(); inner.Is(ReinterpretCast) || inner.Is(Cast) || inner.Is(SubView) && allAre(SliceOf(inner).Offsets, 0) {
		return dialect.WithSource(op, inner.Operand(0))
	}
	if source.Type() == t && t.HasStaticShape() && offsetOf(t) == 0 && layoutSymbols(t.Layout()) == 0 {
		return ir.FoldTo(source)
	}
	return nil
}

func foldTranspose(op *ir.Op) []ir.Folded {
	source, m := op.Operand(0), op.Attr(Permutation)
	if m.IsIdentityMap() && source.Type() == op.Type() {
		return ir.FoldTo(source)
	}
	inner := source.DefinedBy(Transpose)
	if inner == nil {
		return nil
	}
	exprs := m.Exprs()
	for i, e := range exprs {
		exprs[i] = inner.Attr(Permutation).Expr(e.Position())
	}
	op.SetAttr(Permutation, ir.AffineMap(len(exprs), 0, exprs...))
	return dialect.WithSource(op, inner.Operand(0))
}

func foldView(op *ir.Op) []ir.Folded {
	if shift, ok := op.Operand(1).ConstantInt(); ok && shift == 0 && op.Operand(0).Type() == op.Type() && op.Type().HasStaticShape() {
		return ir.FoldTo(op.Operand(0))
	}
	return nil
}

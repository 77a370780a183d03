package vector

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// This file has the folders of extract and insert.

// fixedPosition returns the position of an extract or an insert, if it is all numbers and none is poison.
func fixedPosition(op *ir.Op) ([]int64, bool) {
	position := op.Attr(StaticPosition).Ints()
	return position, !slices.ContainsFunc(position, func(n int64) bool { return n < 0 })
}

func setPosition(op *ir.Op, position []dialect.Mixed) {
	numbers, values := dialect.SplitMixed(position)
	op.SetGroup("dynamic_position", values...)
	op.SetAttr(StaticPosition, ir.DenseArray(ir.I64, numbers...))
}

// foldPosition turns constant indices into numbers, and folds the op to poison if one says so.
func foldPosition(op *ir.Op, whole *ir.Type) (folded []ir.Folded) {
	position := Position(op)
	for i, index := range position {
		n, constant := index.Constant()
		if constant && n == PoisonIndex {
			return ir.FoldToConstant(ub.PoisonAttr())
		}
		if constant && index.Value != nil && n >= 0 && n < whole.Shape()[i] {
			position[i], folded = dialect.Static(n), ir.InPlace()
		}
	}
	if folded != nil {
		setPosition(op, position)
	}
	return folded
}

// extractInstead makes an extract read another place.
func extractInstead(op *ir.Op, source *ir.Value, position []dialect.Mixed) []ir.Folded {
	if len(position) == 0 && source.Type() == op.Type() {
		return ir.FoldTo(source)
	}
	if !source.Type().IsVector() || PartType(source.Type(), len(position)) != op.Type() {
		return nil
	}
	setPosition(op, position)
	return dialect.WithSource(op, source)
}

func foldExtract(op *ir.Op) []ir.Folded {
	source := op.Operand(0)
	if folded := foldUniform(op, op.Attr(StaticPosition).Len() == 0); folded != nil {
		return folded
	}
	if folded := foldPosition(op, source.Type()); folded != nil {
		return folded
	}
	inner := source.Op()
	if inner.Is(Broadcast) {
		return foldExtractOfBroadcast(op, inner)
	}
	position, fixed := fixedPosition(op)
	if !fixed || inner == nil {
		return nil
	}
	start := Linear(position, source.Type().Shape())
	if a := source.Constant(); isDense(a) && !source.Type().IsScalable() {
		return ir.FoldToConstant(gather(op.Type(), a, func(i int64) int64 { return start + i }))
	}
	if inner.Is(FromElements) {
		return extractInstead(op, inner.Operand(int(start)), nil)
	}
	if from, at := traceExtract(source, position, op.Type()); from != nil {
		return extractInstead(op, from, dialect.Statics(at...))
	}
	return nil
}

// traceExtract returns an earlier vector, and a position in it, that hold the part of v at a position. It may return nil.
func traceExtract(v *ir.Value, position []int64, part *ir.Type) (*ir.Value, []int64) {
	op, n := v.Op(), len(position)
	first := append(slices.Clip(position), make([]int64, v.Type().Rank()-n)...)
	switch op.Name() {
	case Extract:
		if outer, fixed := fixedPosition(op); fixed {
			return op.Operand(0), append(outer, position...)
		}
	case Insert:
		return traceInserts(v, position)
	case Transpose:
		if slices.Equal(op.Attr(Permutation).Ints()[n:], iota64(len(first))[n:]) {
			return op.Operand(0), sourcePosition(op, first)[:n]
		}
	case ShapeCast:
		from := op.Operand(0).Type()
		if outer := from.Rank() - part.Rank(); outer >= 0 && !from.IsScalable() {
			return op.Operand(0), sourcePosition(op, first)[:outer]
		}
	case ExtractStridedSlice:
		return op.Operand(0), sourcePosition(op, first)[:n]
	case InsertStridedSlice:
		from, offsets := insertedPart(v, box{first, boxSizes(part, v.Type())})
		if from != nil && len(offsets) >= len(first)-n {
			return from, offsets[:len(offsets)-(len(first)-n)]
		}
	case Shuffle:
		if rows := numRows(op.Operand(0).Type()); op.Operand(0).Type().Rank() == 1 && n == 1 {
			if row := op.Attr(Mask).IntAt(int(position[0])); row >= rows {
				return op.Operand(1), []int64{row - rows}
			} else {
				return op.Operand(0), []int64{row}
			}
		}
	}
	return nil, nil
}

// traceInserts is [traceExtract] through a chain of inserts.
func traceInserts(v *ir.Value, position []int64) (from *ir.Value, at []int64) {
	for op := v.DefinedBy(Insert); op != nil && op.NumOperands() == 2; op = from.DefinedBy(Insert) {
		written, shared := op.Attr(StaticPosition), 0
		for shared < min(written.Len(), len(position)) && written.IntAt(shared) == position[shared] {
			shared++
		}
		if shared == written.Len() {
			return op.Operand(0), position[shared:]
		}
		if shared == len(position) {
			break
		}
		from = op.Operand(1)
	}
	return from, position
}

func foldExtractOfBroadcast(op, broadcast *ir.Op) []ir.Folded {
	source := broadcast.Operand(0)
	if source.Type() == op.Type() {
		return ir.FoldTo(source)
	}
	kept := source.Type().Rank() - op.Type().Rank()
	position := Position(op)
	if kept < 0 || kept > len(position) {
		return nil
	}
	position = position[len(position)-kept:]
	for i := range position {
		if source.Type().Shape()[i] == 1 && !source.Type().IsScalableDim(i) {
			position[i] = dialect.Static(0)
		}
	}
	return extractInstead(op, source, position)
}

func foldInsert(op *ir.Op) []ir.Folded {
	if op.Operand(0).Type() == op.Type() {
		return ir.FoldTo(op.Operand(0))
	}
	if folded := foldPosition(op, op.Type()); folded != nil {
		return folded
	}
	if inner := op.Operand(1).DefinedBy(Insert); inner != nil && slices.Equal(Position(inner), Position(op)) {
		op.SetOperand(1, inner.Operand(1))
		return ir.InPlace()
	}
	if position, fixed := fixedPosition(op); fixed {
		return ir.FoldToConstant(insertedConstant(op, position))
	}
	return nil
}

package vector

import (
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// maxCopiedElements is the largest constant that an insertion copies while others still use it.
const maxCopiedElements = 256

func isDense(a *ir.Attr) bool { return a.Kind() == ir.DenseKind }

// gather returns the constant of type t whose element i is element pick(i) of a dense one.
func gather(t *ir.Type, from *ir.Attr, pick func(i int64) int64) *ir.Attr {
	if from.IsSplat() {
		return ir.Splat(t, from.At(0))
	}
	if !t.IsVector() {
		return from.At(int(pick(0)))
	}
	size := int64(ir.ElementBytes(t.Elem()))
	data := make([]byte, 0, t.NumElements()*size)
	for i := range t.NumElements() {
		data = append(data, from.Data()[pick(i)*size:][:size]...)
	}
	return ir.DenseBytes(t, data)
}

// allBytes returns a new slice of the data of every element of a dense constant, or of a scalar.
func allBytes(a *ir.Attr) []byte {
	switch {
	case !isDense(a):
		return ir.AppendElement(nil, a)
	case a.IsSplat():
		return []byte(strings.Repeat(a.Data(), a.Len()))
	}
	return []byte(a.Data())
}

// foldUniform folds an op that only moves elements, if its operand has the right type, is poison, or is a splat.
func foldUniform(op *ir.Op, movesNothing bool) []ir.Folded {
	switch source := op.Operand(0); {
	case movesNothing && source.Type() == op.Type():
		return ir.FoldTo(source)
	case ub.IsPoison(source.Constant()):
		return ir.FoldToConstant(source.Constant())
	case source.Constant().Scalar() != nil:
		return ir.FoldToConstant(ir.Splat(op.Type(), source.Constant().Scalar()))
	}
	return nil
}

func withoutLeadingOnes(shape []int64) []int64 {
	for len(shape) > 0 && shape[0] == 1 {
		shape = shape[1:]
	}
	return shape
}

func foldBroadcast(op *ir.Op) []ir.Folded {
	if cast := op.Operand(0).DefinedBy(ShapeCast); cast != nil && cast.Type() != op.Type() {
		from := cast.Operand(0).Type()
		if canBroadcast(from, op.Type()) && slices.Equal(withoutLeadingOnes(from.Shape()), withoutLeadingOnes(cast.Type().Shape())) {
			return dialect.WithSource(op, cast.Operand(0))
		}
	}
	return foldUniform(op, true)
}

// keepsOrder reports whether a transpose moves only dimensions of size 1.
func keepsOrder(op *ir.Op) bool {
	from := op.Operand(0).Type()
	return slices.IsSorted(slices.DeleteFunc(op.Attr(Permutation).Ints(), func(dim int64) bool {
		return from.Shape()[dim] == 1 && !from.IsScalableDim(int(dim))
	}))
}

func foldTranspose(op *ir.Op) []ir.Folded { return foldUniform(op, keepsOrder(op)) }

func foldShapeCast(op *ir.Op) []ir.Folded {
	if folded := foldUniform(op, true); folded != nil {
		return folded
	}
	source := op.Operand(0)
	if inner := source.Op(); inner.Is(ShapeCast) || inner.Is(Transpose) && keepsOrder(inner) {
		return dialect.WithSource(op, inner.Operand(0))
	}
	if from := broadcastSource(op); from != nil && from.Type() == op.Type() {
		return ir.FoldTo(from)
	}
	if a := source.Constant(); isDense(a) && !op.Type().IsScalable() {
		return ir.FoldToConstant(ir.DenseBytes(op.Type(), allBytes(a)))
	}
	return nil
}

func foldBitCast(op *ir.Op) []ir.Folded {
	source, t := op.Operand(0), op.Type()
	if source.Type() == t {
		return ir.FoldTo(source)
	}
	if inner := source.DefinedBy(BitCast); inner != nil {
		return dialect.WithSource(op, inner.Operand(0))
	}
	a, from, to := source.Constant(), source.Type().Elem(), t.Elem()
	widensInteger := from.IsInteger() && to.IsInteger() && from.Width() > 0 && from.Width() < to.Width() && to.Width() <= 64
	if !isDense(a) || !a.IsSplat() || !widensInteger && (from != ir.F16 || to != ir.F32) || to.Width()%from.Width() != 0 {
		return nil
	}
	var bits uint64
	for shift := 0; shift < to.Width(); shift += from.Width() {
		bits |= a.At(0).Bits() << shift
	}
	return ir.FoldToConstant(ir.Splat(t, ir.BitsAttr(to, bits)))
}

func foldFromElements(op *ir.Op) []ir.Folded {
	elements := op.Operands()
	if split := elements[0].DefinedBy(ToElements); split != nil && split.Operand(0).Type() == op.Type() && slices.Equal(split.Results(), elements) {
		return ir.FoldTo(split.Operand(0))
	}
	constants := make([]*ir.Attr, len(elements))
	for i, element := range elements {
		if constants[i] = element.Constant().Scalar(); constants[i] == nil {
			return nil
		}
	}
	return ir.FoldToConstant(ir.Dense(op.Type(), constants...))
}

func foldToElements(op *ir.Op) []ir.Folded {
	source := op.Operand(0)
	scalar, join := splatOf(source), source.DefinedBy(FromElements)
	if cast := source.DefinedBy(ShapeCast); cast != nil {
		return dialect.WithSource(op, cast.Operand(0))
	}
	if scalar == nil && join == nil {
		return nil
	}
	results := make([]ir.Folded, op.NumResults())
	for i := range results {
		if results[i].Value = scalar; join != nil {
			results[i].Value = join.Operand(i)
		}
	}
	return results
}

// splatOf returns the scalar that v is, or is a broadcast of, and otherwise nil.
func splatOf(v *ir.Value) *ir.Value {
	if op := v.DefinedBy(Broadcast); op != nil {
		v = op.Operand(0)
	}
	if v.Type().IsVector() {
		return nil
	}
	return v
}

func foldShuffle(op *ir.Op) []ir.Folded {
	first, second, mask := op.Operand(0), op.Operand(1), op.Attr(Mask).Ints()
	rows := numRows(first.Type())
	for i, v := range [...]*ir.Value{first, second} {
		start := int64(i) * rows
		if v.Type() == op.Type() && slices.EqualFunc(mask, iota64(len(mask)), func(row, n int64) bool { return row == start+n }) {
			return ir.FoldTo(v)
		}
	}
	x, y := first.Constant(), second.Constant()
	switch {
	case ub.IsPoison(x) && ub.IsPoison(y):
		return ir.FoldToConstant(x)
	case first.Type().Rank() != 1 || !isDense(x) && !ub.IsPoison(x) || !isDense(y) && !ub.IsPoison(y):
		return nil
	}
	known := x // any value will do for poison
	if ub.IsPoison(x) {
		known = y
	}
	elements := make([]*ir.Attr, len(mask))
	for i, row := range mask {
		switch {
		case row >= rows && isDense(y):
			elements[i] = y.At(int(row - rows))
		case row != PoisonIndex && row < rows && isDense(x):
			elements[i] = x.At(int(row))
		default:
			elements[i] = known.At(0)
		}
	}
	return ir.FoldToConstant(ir.Dense(op.Type(), elements...))
}

// foldAccess looks through a cast, unless that is what says that the last stride is 1.
func foldAccess(op *ir.Op) []ir.Folded {
	if cast := op.Named("base").DefinedBy(memref.Cast); cast == nil || !memref.HasUnitLastStride(cast.Operand(0).Type()) {
		return nil
	}
	return memref.SkipCast(op)
}

// A box is part of a vector, with an offset and a size for each dimension.
type box struct{ offsets, sizes []int64 }

func extractedBox(op *ir.Op) box {
	offsets := op.Attr(Offsets).Ints()
	return box{append(offsets, make([]int64, op.Type().Rank()-len(offsets))...), op.Type().Shape()}
}

func insertedBox(op *ir.Op) box {
	return box{op.Attr(Offsets).Ints(), boxSizes(op.Operand(0).Type(), op.Type())}
}

// meets reports whether two boxes share an element, and whether all of x lies in y.
func (x box) meets(y box) (overlaps, inside bool) {
	overlaps, inside = true, true
	for i, start := range x.offsets {
		start -= y.offsets[i]
		overlaps = overlaps && start < y.sizes[i] && start+x.sizes[i] > 0
		inside = inside && start >= 0 && start+x.sizes[i] <= y.sizes[i]
	}
	return overlaps, inside
}

// insertedPart finds the insertion, in the chain that made v, that wrote all of a box and has not been overwritten.
// It returns what was inserted, and the offsets of the box in that.
func insertedPart(v *ir.Value, wanted box) (*ir.Value, []int64) {
	for op := v.DefinedBy(InsertStridedSlice); op != nil; op = op.Operand(1).DefinedBy(InsertStridedSlice) {
		written := insertedBox(op)
		if overlaps, inside := wanted.meets(written); inside {
			for i, offset := range wanted.offsets {
				written.offsets[i] = offset - written.offsets[i]
			}
			return op.Operand(0), written.offsets[len(written.offsets)-op.Operand(0).Type().Rank():]
		} else if overlaps {
			break
		}
	}
	return nil, nil
}

func foldExtractSlice(op *ir.Op) []ir.Folded {
	if folded := foldUniform(op, true); folded != nil {
		return folded
	}
	source := op.Operand(0)
	if part, offsets := insertedPart(source, extractedBox(op)); part != nil && part.Type().Rank() == op.Type().Rank() {
		op.SetAttr(Offsets, ir.IntsAttr(ir.I64, offsets[:op.Attr(Offsets).Len()]...))
		return dialect.WithSource(op, part)
	}
	if a := source.Constant(); isDense(a) && !op.Type().IsScalable() {
		return ir.FoldToConstant(gather(op.Type(), a, func(i int64) int64 { return SourceElement(op, i) }))
	}
	return nil
}

func foldInsertSlice(op *ir.Op) []ir.Folded {
	if op.Operand(0).Type() == op.Type() {
		return ir.FoldTo(op.Operand(0))
	}
	return nil
}

// insertedConstant returns the result of an insertion of one constant into another at these offsets, or nil.
func insertedConstant(op *ir.Op, offsets []int64) *ir.Attr {
	part, whole, t := op.Operand(0).Constant(), op.Operand(1).Constant(), op.Type()
	if !isDense(whole) || !isDense(part) && part.Scalar() == nil || t.IsScalable() {
		return nil
	}
	if t.NumElements() > maxCopiedElements && !op.Operand(1).HasOneUse() || t.NumElements() > maxResults {
		return nil
	}
	data, from, sizes := allBytes(whole), allBytes(part), boxSizes(part.Type(), t)
	size, start := int64(ir.ElementBytes(t.Elem())), Linear(offsets, t.Shape())
	for i := range part.Type().NumElements() {
		copy(data[(start+Linear(PositionOf(i, sizes), t.Shape()))*size:], from[i*size:][:size])
	}
	return ir.DenseBytes(t, data)
}

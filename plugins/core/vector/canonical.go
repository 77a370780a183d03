package vector

import (
	"cmp"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// replaceWith replaces an op by another of the same type.
func replaceWith(b *ir.Builder, op *ir.Op, name ir.OpName, operands ...*ir.Value) bool {
	b.Replace(op, b.Value(name, op.Type(), operands...))
	return true
}

// broadcastSource returns what the first operand is a broadcast of, or nil.
func broadcastSource(op *ir.Op) *ir.Value {
	if inner := op.Operand(0).DefinedBy(Broadcast); inner != nil {
		return inner.Operand(0)
	}
	return nil
}

func mergeBroadcasts(b *ir.Builder, op *ir.Op) bool {
	source := broadcastSource(op)
	return source != nil && replaceWith(b, op, Broadcast, source)
}

func extractOfBroadcast(b *ir.Builder, op *ir.Op) bool {
	source := broadcastSource(op)
	return source != nil && op.Type().IsVector() && canBroadcast(source.Type(), op.Type()) && replaceWith(b, op, Broadcast, source)
}

func extractOfShapeCast(b *ir.Builder, op *ir.Op) bool {
	cast := op.Operand(0).DefinedBy(ShapeCast)
	return cast != nil && op.Type().IsVector() && op.Type().NumElements() == cast.Type().NumElements() &&
		numScalable(op.Type()) == numScalable(cast.Type()) && replaceWith(b, op, ShapeCast, cast.Operand(0))
}

func extractOfElements(b *ir.Builder, op *ir.Op) bool {
	join := op.Operand(0).DefinedBy(FromElements)
	position, fixed := fixedPosition(op)
	return join != nil && fixed && op.Type().IsVector() &&
		replaceWith(b, op, FromElements, join.Operands()[Linear(position, join.Type().Shape()):][:op.Type().NumElements()]...)
}

func insertToBroadcast(b *ir.Builder, op *ir.Op) bool {
	part, t := op.Operand(0).Type(), op.Type()
	return part.IsVector() && part.NumElements() == t.NumElements() && numScalable(part) == numScalable(t) &&
		replaceWith(b, op, Broadcast, op.Operand(0))
}

// insertIntoSplat drops the insertion of a value into a vector that has it everywhere.
func insertIntoSplat(b *ir.Builder, op *ir.Op) bool {
	if scalar := splatOf(op.Operand(1)); scalar == nil || scalar != splatOf(op.Operand(0)) {
		return false
	}
	b.Replace(op, op.Operand(1))
	return true
}

// insertsToElements turns a chain of inserts that writes every element into a from_elements.
func insertsToElements(b *ir.Builder, op *ir.Op) bool {
	t := op.Type()
	if t.IsScalable() {
		return false
	}
	for use := range op.Result(0).Uses() {
		if use.User().Is(Insert) && use.Index() == 1 {
			return false
		}
	}
	var chain []*ir.Op
	written, missing := map[int64]bool{}, t.NumElements()
	for link := op; missing > 0; link = link.Operand(1).Op() {
		if !link.Is(Insert) || link != op && !link.Result(0).HasOneUse() || link.Operand(0).Type().NumElements() > maxCopiedElements {
			return false
		}
		position, fixed := fixedPosition(link)
		if !fixed {
			return false
		}
		for i := range link.Operand(0).Type().NumElements() {
			written[Linear(position, t.Shape())+i] = true
		}
		chain, missing = append(chain, link), t.NumElements()-int64(len(written))
	}
	elements := make([]*ir.Value, t.NumElements())
	for _, link := range slices.Backward(chain) {
		position, _ := fixedPosition(link)
		part := []*ir.Value{link.Operand(0)}
		if part[0].Type().IsVector() {
			part = newToElements(b, part[0])
		}
		copy(elements[Linear(position, t.Shape()):], part)
	}
	return replaceWith(b, op, FromElements, elements...)
}

func newToElements(b *ir.Builder, v *ir.Value) []*ir.Value {
	types := slices.Repeat([]*ir.Type{v.Type().Elem()}, int(v.Type().NumElements()))
	return b.Create(ToElements, ir.State{Operands: []*ir.Value{v}, Results: types}).Results()
}

func elementsToBroadcast(b *ir.Builder, op *ir.Op) bool {
	return len(slices.Compact(op.Operands())) == 1 && replaceWith(b, op, Broadcast, op.Operand(0))
}

// elementsToShapeCast finds that the elements are, in order, all those of one part of another vector.
func elementsToShapeCast(b *ir.Builder, op *ir.Op) bool {
	first := op.Operand(0).DefinedBy(Extract)
	if first == nil || first.Operand(0).Type().IsScalable() {
		return false
	}
	source := first.Operand(0)
	shape := source.Type().Shape()
	start, _ := fixedPosition(first)
	for i, element := range op.Operands() {
		extract := element.DefinedBy(Extract)
		if extract == nil || extract.Operand(0) != source {
			return false
		}
		if position, fixed := fixedPosition(extract); !fixed || Linear(position, shape) != Linear(start, shape)+int64(i) {
			return false
		}
	}
	for n := len(shape); n >= 0; n-- {
		if PartType(source.Type(), n).NumElements() == int64(op.NumOperands()) && n < len(shape) {
			if n > 0 {
				source = NewExtract(b, source, start[:n]...)
			}
			return replaceWith(b, op, ShapeCast, source)
		}
		if n > 0 && start[n-1] != 0 {
			break
		}
	}
	return false
}

// rearranged returns, for each element of an op's result, its source among the elements of the operand.
func rearranged(op *ir.Op, elements []*ir.Value) []*ir.Value {
	result := make([]*ir.Value, op.Type().NumElements())
	for i := range result {
		result[i] = elements[SourceElement(op, int64(i))]
	}
	return result
}

func elementsOfBroadcast(b *ir.Builder, op *ir.Op) bool {
	source := broadcastSource(op)
	if source == nil || !source.Type().IsVector() {
		return false
	}
	b.Replace(op, rearranged(op.Operand(0).Op(), newToElements(b, source))...)
	return true
}

func shapeCastOfElements(b *ir.Builder, op *ir.Op) bool {
	join := op.Operand(0).DefinedBy(FromElements)
	return join != nil && replaceWith(b, op, FromElements, join.Operands()...)
}

func transposeOfElements(b *ir.Builder, op *ir.Op) bool {
	join := op.Operand(0).DefinedBy(FromElements)
	return join != nil && replaceWith(b, op, FromElements, rearranged(op, join.Operands())...)
}

func shuffleOfSplats(b *ir.Builder, op *ir.Op) bool {
	scalar := splatOf(op.Operand(0))
	return scalar != nil && scalar == splatOf(op.Operand(1)) && replaceWith(b, op, Broadcast, scalar)
}

func shuffleToInterleave(b *ir.Builder, op *ir.Op) bool {
	t := op.Operand(0).Type()
	if t.Rank() > 1 || t != op.Operand(1).Type() || op.Type() != doubled(t) {
		return false
	}
	for i, row := range op.Attr(Mask).Ints() {
		if row != int64(i/2)+int64(i%2)*numRows(t) {
			return false
		}
	}
	return replaceWith(b, op, Interleave, op.Operands()...)
}

func shuffleToBroadcast(b *ir.Builder, op *ir.Op) bool {
	mask := op.Attr(Mask)
	return op.Operand(0).Type().Rank() == 0 && mask.Len() == 1 && replaceWith(b, op, Broadcast, op.Operand(int(mask.IntAt(0)&1)))
}

// spans lists the sizes of the runs of a broadcast's result that alternately repeat and follow the source, innermost first.
func spans(from, to *ir.Type) []int64 {
	runs, sizes := []int64{1}, boxSizes(from, to)
	for i, size := range slices.Backward(to.Shape()) {
		if follows := sizes[i] != 1; size != 1 && follows != (len(runs)%2 == 0) {
			runs = append(runs, 1)
		}
		runs[len(runs)-1] *= size
	}
	return runs
}

func shapeCastOfBroadcast(b *ir.Builder, op *ir.Op) bool {
	source, middle, t := broadcastSource(op), op.Operand(0).Type(), op.Type()
	switch {
	case source == nil:
		return false
	case source.Type().IsVector() && source.Type().NumElements() == t.NumElements() && numScalable(source.Type()) == numScalable(t):
		return replaceWith(b, op, ShapeCast, source)
	}
	from := source.Type()
	return canBroadcast(from, t) && slices.Equal(spans(from, middle), spans(from, t)) && replaceWith(b, op, Broadcast, source)
}

func transposeOfShapeCast(b *ir.Builder, op *ir.Op) bool {
	cast := op.Operand(0).DefinedBy(ShapeCast)
	return cast != nil && keepsOrder(op) && replaceWith(b, op, ShapeCast, cast.Operand(0))
}

func mergeTransposes(b *ir.Builder, op *ir.Op) bool {
	inner := op.Operand(0).DefinedBy(Transpose)
	if inner == nil {
		return false
	}
	b.Replace(op, NewTranspose(b, inner.Operand(0), permuted(inner.Attr(Permutation).Ints(), op.Attr(Permutation).Ints())))
	return true
}

// transposeOfBroadcast drops a transpose that moves only repeated dimensions, and none past one of the source.
func transposeOfBroadcast(b *ir.Builder, op *ir.Op) bool {
	source := broadcastSource(op)
	if source == nil || !canBroadcast(source.Type(), op.Type()) {
		return false
	}
	added, permutation := op.Type().Rank()-source.Type().Rank(), op.Attr(Permutation).Ints()
	for i, size := range source.Type().Shape() {
		at := int64(added + i)
		if (size != 1 || source.Type().IsScalableDim(i)) && (permutation[at] != at || slices.Max(permutation[:at+1]) != at) {
			return false
		}
	}
	return replaceWith(b, op, Broadcast, source)
}

func sliceOfBroadcast(b *ir.Builder, op *ir.Op) bool {
	source := broadcastSource(op)
	if source == nil {
		return false
	}
	from, wanted := source.Type(), extractedBox(op)
	added := op.Type().Rank() - from.Rank()
	offsets, sizes := wanted.offsets[added:], slices.Clone(wanted.sizes[added:])
	for i, size := range from.Shape() {
		if size == 1 {
			offsets[i], sizes[i] = 0, 1
		}
	}
	if !slices.Equal(sizes, from.Shape()) {
		source = NewExtractSlice(b, source, offsets, sizes)
	}
	return replaceWith(b, op, Broadcast, source)
}

// sliceToExtract turns a slice that is one whole part of its source into an extract and a shape cast.
func sliceToExtract(b *ir.Builder, op *ir.Op) bool {
	source, sizes := op.Operand(0), op.Attr(Sizes).Ints()
	shape, n := source.Type().Shape(), len(sizes)
	for n > 0 && sizes[n-1] == shape[n-1] {
		n--
	}
	if source.Type().IsScalable() || n == 0 || n == len(shape) || len(withoutLeadingOnes(sizes[:n])) > 0 {
		return false
	}
	for n < len(sizes)-1 && sizes[n] == 1 {
		n++
	}
	return replaceWith(b, op, ShapeCast, NewExtract(b, source, op.Attr(Offsets).Ints()[:n]...))
}

// reinsertSlice drops the insertion of a slice where it was taken from.
func reinsertSlice(b *ir.Builder, op *ir.Op) bool {
	slice := op.Operand(0).DefinedBy(ExtractStridedSlice)
	if slice == nil || slice.Operand(0) != op.Operand(1) || slice.Attr(Offsets) != op.Attr(Offsets) {
		return false
	}
	b.Replace(op, op.Operand(1))
	return true
}

func insertConstantSlice(b *ir.Builder, op *ir.Op) bool {
	result := insertedConstant(op, op.Attr(Offsets).Ints())
	if result != nil {
		b.Replace(op, arith.NewConstant(b, result))
	}
	return result != nil
}

// reduceOneElement replaces the [Reduction] of a vector of one element with scalar ops.
func reduceOneElement(b *ir.Builder, op *ir.Op) bool {
	v := op.Operand(0)
	if v.Type().NumElements() != 1 || v.Type().IsScalable() {
		return false
	}
	result := NewExtract(b, v, make([]int64, v.Type().Rank())...)
	if acc := op.Named("acc"); acc != nil {
		result = combine(b, op, result, acc)
	}
	b.Replace(op, result)
	return true
}

// decideStepComparisons replaces each unsigned comparison with a splat that has one answer for every step.
func decideStepComparisons(b *ir.Builder, op *ir.Op) (changed bool) {
	last := uint64(op.Type().NumElements() - 1)
	for use := range op.Result(0).Uses() {
		user := use.User()
		if op.Type().IsScalable() || !user.Is(arith.CmpI) || user.Operand(1).Constant().Scalar() == nil {
			continue
		}
		p, limit := arith.IntPredicateOf(user), user.Operand(1).Constant().Scalar().Bits()
		holds := p.Holds(cmp.Compare(0, limit))
		if !p.IsSigned() && holds == p.Holds(cmp.Compare(min(limit, last), limit)) && holds == p.Holds(cmp.Compare(last, limit)) {
			b.Replace(user, arith.NewConstant(b.Before(user), ir.Splat(user.Type(), ir.BoolAttr(holds))))
			changed = true
		}
	}
	return changed
}

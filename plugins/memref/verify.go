package memref

import (
	"cmp"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// VerifyIndices checks that the operands behind a memref, which is operand i, are one for each dimension.
func VerifyIndices(op *ir.Op, i int) error {
	return verifyRank(op, op.Operand(i).Type(), op.NumOperands()-i-1)
}

func verifyRank(op *ir.Op, t *ir.Type, indices int) error {
	if indices != t.Rank() {
		return op.Errorf("needs one index for each of the %d dimension(s) of '%v', but has %d", t.Rank(), t, indices)
	}
	return nil
}

func verifySizeOperands(op *ir.Op, sizes int) error {
	if t := op.Type(); sizes != t.NumDynamicDims() {
		return op.Errorf("needs %d size(s) for '%v', but has %d", t.NumDynamicDims(), t, sizes)
	}
	return nil
}

// layoutSymbols counts the values that a layout needs at run time.
func layoutSymbols(layout *ir.Attr) (n int) {
	switch layout.Kind() {
	case ir.AffineMapKind:
		return layout.NumSymbols()
	case ir.StridedKind:
		strides, offset := layout.Strides()
		for _, number := range append(slices.Clip(strides), offset) {
			if number == ir.Dynamic {
				n++
			}
		}
	}
	return n
}

func verifyAlloc(op *ir.Op) error {
	if op.Is(Alloca) && op.AncestorWith(ir.AllocationScope) == nil {
		return op.Errorf("must stand inside a function or another allocation scope")
	}
	_, sizes := op.OperandSpan(0)
	if err := verifySizeOperands(op, sizes); err != nil {
		return err
	}
	if want, have := layoutSymbols(op.Type().Layout()), op.NumOperands()-sizes; want != have {
		return op.Errorf("needs %d symbol(s) for the layout of '%v', but has %d", want, op.Type(), have)
	}
	return nil
}

func verifySameElem(op *ir.Op, a, b *ir.Type) error {
	if a.Elem() != b.Elem() {
		return op.Errorf("needs '%v' and '%v' to have one element type", a, b)
	}
	return nil
}

func verifySameSpace(op *ir.Op) error {
	if from := op.Operand(0).Type(); from.MemorySpace() != op.Type().MemorySpace() {
		return op.Errorf("needs '%v' and '%v' to be in one memory space", from, op.Type())
	}
	return nil
}

// verifySameStorage checks that the result has the element type and the memory space of the source.
func verifySameStorage(op *ir.Op) error {
	return cmp.Or(verifySameElem(op, op.Operand(0).Type(), op.Type()), verifySameSpace(op))
}

func verifyIdentityLayouts(op *ir.Op) error {
	for _, t := range [...]*ir.Type{op.Operand(0).Type(), op.Type()} {
		if t.Layout() != nil {
			return op.Errorf("needs the identity layout, which '%v' does not have", t)
		}
	}
	return nil
}

func verifyRealloc(op *ir.Op) error {
	return cmp.Or(verifyIdentityLayouts(op), verifySameStorage(op), verifySizeOperands(op, op.NumOperands()-1))
}

func verifyView(op *ir.Op) error {
	return cmp.Or(verifyIdentityLayouts(op), verifySameSpace(op), verifySizeOperands(op, op.NumOperands()-2))
}

func verifyCopy(op *ir.Op) error {
	return verifySameElem(op, op.Operand(0).Type(), op.Operand(1).Type())
}

func verifyGlobal(op *ir.Op) error {
	t, value := op.Attr(GlobalType).TypeValue(), op.Attr(InitialValue)
	if value == nil || value == ir.Unit {
		return nil
	}
	if given := value.Type(); !given.IsRanked() || given.Elem() != t.Elem() || !slices.Equal(given.Shape(), t.Shape()) {
		return op.Errorf("needs an initial value with the shape and the element type of '%v'", t)
	}
	return nil
}

func verifyGetGlobal(op *ir.Op, symbols *ir.Symbols) error {
	global := symbols.Lookup(op, op.Attr(GlobalName))
	if !global.Is(Global) {
		return op.Errorf("names %v, which is no memref.global", op.Attr(GlobalName))
	}
	if t := global.Attr(GlobalType).TypeValue(); t != op.Type() {
		return op.Errorf("gives '%v', but %v is a '%v'", op.Type(), op.Attr(GlobalName), t)
	}
	return nil
}

// AtomicKindOf returns how an [AtomicRMW] combines the element and the value.
func AtomicKindOf(op *ir.Op) arith.AtomicKind { return arith.AtomicKind(op.Attr(Kind).Int()) }

func verifyAtomicRMW(op *ir.Op) error {
	kind, onFloats := AtomicKindOf(op), false
	switch kind {
	case arith.AtomicAssign:
		onFloats = op.Type().IsFloat()
	case arith.AtomicAddF, arith.AtomicMulF, arith.AtomicMaximumF, arith.AtomicMinimumF, arith.AtomicMaxNumF, arith.AtomicMinNumF:
		onFloats = true
	}
	if onFloats != op.Type().IsFloat() {
		return op.Errorf("cannot apply '%s' to '%v'", arith.AtomicKinds.Format(uint64(kind)), op.Type())
	}
	return VerifyIndices(op, 1)
}

func verifyGenericAtomicRMW(op *ir.Op) error {
	if err := dialect.VerifyTypes(op, "block arguments", op.Body().Args(), op.ResultTypes()); err != nil {
		return err
	}
	for child := range op.Children() {
		if child.Effects() != 0 {
			return child.Errorf("may have side effects, so it cannot be part of an atomic update")
		}
	}
	return VerifyIndices(op, 0)
}

func verifyDMAStart(op *ir.Op) error {
	rest := op.OperandTypes()
	takeIndices := func(n int) bool {
		if n > len(rest) || slices.ContainsFunc(rest[:n], func(t *ir.Type) bool { return t != ir.Index }) {
			return false
		}
		rest = rest[n:]
		return true
	}
	for _, role := range [...]string{"source", "target", "tag"} {
		if role == "tag" && !takeIndices(1) {
			return op.Errorf("needs an index, the number of elements, after its target")
		}
		if len(rest) == 0 || rest[0].Kind() != ir.MemRefKind {
			return op.Errorf("needs a ranked memref as its %s", role)
		}
		rank := rest[0].Rank()
		if rest = rest[1:]; !takeIndices(rank) {
			return op.Errorf("needs %d operand(s) of type index after its %s", rank, role)
		}
	}
	if len(rest) > 0 && (len(rest) != 2 || !takeIndices(2)) {
		return op.Errorf("may have only two indices after its tag: a stride and the elements in each")
	}
	return nil
}

func verifyDistinctObjects(op *ir.Op) error {
	if op.NumOperands() == 0 {
		return op.Errorf("needs at least one operand")
	}
	return nil
}

func couldBeEqual(a, b int64) bool { return a == b || a == ir.Dynamic || b == ir.Dynamic }

// canCast reports whether one buffer could have both types.
func canCast(a, b *ir.Type) bool {
	if a.Elem() != b.Elem() || a.MemorySpace() != b.MemorySpace() || !ir.CompatibleShapes(a, b) {
		return false
	}
	if !a.IsRanked() || !b.IsRanked() || a.Layout() == b.Layout() {
		return a.IsRanked() || b.IsRanked()
	}
	aStrides, aOffset, aOK := StridesAndOffset(a)
	bStrides, bOffset, bOK := StridesAndOffset(b)
	if !aOK || !bOK {
		return false
	}
	for i := range aStrides {
		if !couldBeEqual(aStrides[i], bStrides[i]) && a.Shape()[i] != 1 && b.Shape()[i] != 1 {
			return false
		}
	}
	return couldBeEqual(aOffset, bOffset)
}

func verifyCast(op *ir.Op) error {
	if from := op.Operand(0).Type(); !canCast(from, op.Type()) {
		return op.Errorf("cannot turn '%v' into '%v': it only adds or drops facts about rank, sizes and layout", from, op.Type())
	}
	return nil
}

func verifyMemorySpaceCast(op *ir.Op) error {
	if from := op.Operand(0).Type(); from.WithMemorySpace(op.Type().MemorySpace()) != op.Type() {
		return op.Errorf("cannot turn '%v' into '%v': it changes only the memory space", from, op.Type())
	}
	return nil
}

func verifySlice(op *ir.Op, offsets, rank int) error {
	for i, group := range [...]string{"offsets", "sizes", "strides"} {
		numbers, want := op.Attr(sliceAttrs[i]).Ints(), [...]int{offsets, rank, rank}[i]
		if len(numbers) != want {
			return op.Errorf("needs %d %s, but has %d", want, group, len(numbers))
		}
		if group != "strides" && slices.ContainsFunc(numbers, isNegative) {
			return op.Errorf("has a negative number among its %s", group)
		}
		if err := dialect.VerifyMixed(op, sliceAttrs[i], group); err != nil {
			return err
		}
	}
	return verifySameStorage(op)
}

func isNegative(n int64) bool { return n < 0 && n != ir.Dynamic }

func verifySubView(op *ir.Op) error {
	source := op.Operand(0).Type()
	if err := verifySlice(op, source.Rank(), source.Rank()); err != nil {
		return err
	}
	s := SliceOf(op)
	full := SubViewType(source, s)
	if _, ok := droppedDims(full, op.Type()); !ok || offsetOf(full) != offsetOf(op.Type()) {
		return op.Errorf("must give '%v', or that without some dimensions of size 1, not '%v'", full, op.Type())
	}
	if i := s.outOfBounds(source.Shape()); i >= 0 {
		return op.Errorf("reaches outside dimension %d of '%v'", i, source)
	}
	return nil
}

func verifyReinterpretCast(op *ir.Op) error {
	t := op.Type()
	if err := verifySlice(op, 1, t.Rank()); err != nil {
		return err
	}
	strides, offset, _ := StridesAndOffset(t)
	for i, inType := range [...][]int64{{offset}, t.Shape(), strides} {
		if !slices.EqualFunc(inType, op.Attr(sliceAttrs[i]).Ints(), isWidened) {
			return op.Errorf("has operands that make a '%v', not a '%v'", reinterpretedType(t, SliceOf(op)), t)
		}
	}
	return nil
}

// isWidened reports whether a number in a type is another, or says less.
func isWidened(loose, exact int64) bool { return loose == ir.Dynamic || loose == exact }

func verifyReshape(op *ir.Op) error {
	if t, shape := op.Type(), op.Operand(1).Type(); t.IsRanked() && shape.Shape()[0] != int64(t.Rank()) {
		return op.Errorf("needs exactly %d size(s) for '%v', but its shape is a '%v'", t.Rank(), t, shape)
	}
	return cmp.Or(verifySameElem(op, op.Operand(0).Type(), op.Type()), verifyIdentityLayouts(op))
}

func verifyTranspose(op *ir.Op) error {
	source, m := op.Operand(0).Type(), op.Attr(Permutation)
	exprs := m.Exprs()
	for i := range source.Rank() {
		if !slices.Contains(exprs, ir.AffineDim(i)) {
			exprs = nil
		}
	}
	if len(exprs) != source.Rank() || m.NumExprs() != len(exprs) || m.NumDims() != len(exprs) || m.NumSymbols() > 0 {
		return op.Errorf("needs a map that permutes the %d dimension(s) of its source", source.Rank())
	}
	strides, offset, _ := StridesAndOffset(source)
	want := withStrides(source, permuted(source.Shape(), m), permuted(strides, m), offset)
	if !SameLayout(want, op.Type()) {
		return op.Errorf("must give '%v', not '%v'", want, op.Type())
	}
	return verifySameStorage(op)
}

func permuted(numbers []int64, permutation *ir.Attr) []int64 {
	result := make([]int64, len(numbers))
	for i := range result {
		result[i] = numbers[permutation.Expr(i).Position()]
	}
	return result
}

package vector

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// canBroadcast reports whether a scalar or a vector type can be stretched to a vector type.
func canBroadcast(from, to *ir.Type) bool {
	if !from.IsVector() {
		return from == to.Elem()
	}
	added := to.Rank() - from.Rank()
	if added < 0 || from.Elem() != to.Elem() {
		return false
	}
	for i, size := range from.Shape() {
		stretches := size == 1 && !from.IsScalableDim(i)
		if !stretches && (size != to.Shape()[added+i] || from.IsScalableDim(i) != to.IsScalableDim(added+i)) {
			return false
		}
	}
	return true
}

func verifyBroadcast(op *ir.Op) error {
	if from := op.Operand(0).Type(); !canBroadcast(from, op.Type()) {
		return op.Errorf("cannot make '%v' from '%v': it only adds leading dimensions and stretches those of size 1", op.Type(), from)
	}
	return nil
}

func verifyPosition(op *ir.Op, whole, part *ir.Type) error {
	position := op.Attr(StaticPosition)
	if position.Len() > whole.Rank() {
		return op.Errorf("has %d indices, but '%v' has only %d dimension(s)", position.Len(), whole, whole.Rank())
	}
	for i := range position.Len() {
		if n := position.IntAt(i); n != ir.Dynamic && (n < PoisonIndex || n >= whole.Shape()[i]) {
			return op.Errorf("has the index %d, which is outside dimension %d of '%v'", n, i, whole)
		}
	}
	// MLIR lets an element be extracted as a vector of one.
	if want := PartType(whole, position.Len()); part != want && (op.Is(Insert) || part != ir.Vector(want, 1)) {
		return op.Errorf("reaches a '%v' with %d indices into '%v', not a '%v'", want, position.Len(), whole, part)
	}
	return dialect.VerifyMixed(op, StaticPosition, "dynamic_position")
}

func verifyElementCount(op *ir.Op, t *ir.Type, count int) error {
	if int64(count) != t.NumElements() {
		return op.Errorf("has %d element(s) for a '%v'", count, t)
	}
	return nil
}

func verifyFromElements(op *ir.Op) error { return verifyElementCount(op, op.Type(), op.NumOperands()) }

// maxResults bounds what a short line of text can make the parser allocate.
const maxResults = 1 << 20

func elementTypes(op *ir.Op) ([]*ir.Type, error) {
	t := op.Operand(0).Type()
	if !t.IsVector() || t.NumElements() > maxResults {
		return nil, errors.New("the source must be a vector of at most 1048576 elements")
	}
	return slices.Repeat([]*ir.Type{t.Elem()}, int(t.NumElements())), nil
}

func verifyToElements(op *ir.Op) error {
	t := op.Operand(0).Type()
	if err := verifyElementCount(op, t, op.NumResults()); err != nil {
		return err
	}
	return dialect.VerifyTypes(op, "results", op.Results(), slices.Repeat([]*ir.Type{t.Elem()}, op.NumResults()))
}

func shuffleTypes(op *ir.Op) ([]*ir.Type, error) {
	first, mask := op.Operand(0).Type(), op.Attr(Mask)
	if !first.IsVector() || mask.Kind() != ir.DenseArrayKind || mask.Len() == 0 {
		return nil, errors.New("a shuffle needs two vectors and a mask that is not empty")
	}
	return []*ir.Type{shuffleType(first, mask.Len())}, nil
}

// numRows is 1 for a vector of rank 0.
func numRows(t *ir.Type) int64 {
	if t.Rank() == 0 {
		return 1
	}
	return t.Shape()[0]
}

func verifyShuffle(op *ir.Op) error {
	first, second, mask := op.Operand(0).Type(), op.Operand(1).Type(), op.Attr(Mask)
	if first.Rank() != second.Rank() || shuffleType(first, 1) != shuffleType(second, 1) {
		return op.Errorf("needs vectors that differ at most in their first size, not '%v' and '%v'", first, second)
	}
	for i := range mask.Len() {
		if n := mask.IntAt(i); n < PoisonIndex || n >= numRows(first)+numRows(second) {
			return op.Errorf("picks row %d, but its operands have %d in all", n, numRows(first)+numRows(second))
		}
	}
	return verifyResult(op, shuffleType(first, mask.Len()))
}

func verifyResult(op *ir.Op, want *ir.Type) error {
	if op.Type() != want {
		return op.Errorf("must give '%v', not '%v'", want, op.Type())
	}
	return nil
}

func verifyBitCast(op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	if outer := max(from.Rank()-1, 0); from.Rank() != to.Rank() || !slices.Equal(from.Shape()[:outer], to.Shape()[:outer]) {
		return op.Errorf("may change only the last size, so it cannot make '%v' from '%v'", to, from)
	}
	if RowLength(from)*int64(from.Elem().Width()) != RowLength(to)*int64(to.Elem().Width()) {
		return op.Errorf("needs as many bits along the last dimension of '%v' as of '%v'", to, from)
	}
	return nil
}

func numScalable(t *ir.Type) (n int) {
	for i := range t.Rank() {
		if t.IsScalableDim(i) {
			n++
		}
	}
	return n
}

func verifyShapeCast(op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	if from.Elem() != to.Elem() || from.NumElements() != to.NumElements() || numScalable(from) != numScalable(to) {
		return op.Errorf("needs '%v' and '%v' to have one element type, and as many elements and scalable dimensions", from, to)
	}
	return nil
}

func verifyTranspose(op *ir.Op) error {
	from, permutation := op.Operand(0).Type(), op.Attr(Permutation).Ints()
	if sorted := slices.Sorted(slices.Values(permutation)); !slices.Equal(sorted, iota64(from.Rank())) {
		return op.Errorf("needs a permutation of the %d dimension(s) of '%v', not %v", from.Rank(), from, permutation)
	}
	return verifyResult(op, transposedType(from, permutation))
}

// iota64 returns 0, 1, ... n-1.
func iota64(n int) []int64 {
	numbers := make([]int64, n)
	for i := range numbers {
		numbers[i] = int64(i)
	}
	return numbers
}

// verifyBox checks that a box, given for the leading dimensions, lies inside a vector.
func verifyBox(op *ir.Op, whole *ir.Type, offsets, sizes []int64) error {
	if slices.ContainsFunc(op.Attr(Strides).Ints(), func(n int64) bool { return n != 1 }) {
		return op.Errorf("needs every stride to be 1")
	}
	for i, offset := range offsets {
		if limit := whole.Shape()[i]; offset < 0 || sizes[i] < 1 || sizes[i] > limit-offset {
			return op.Errorf("has offset %d and size %d, which do not fit dimension %d of '%v'", offset, sizes[i], i, whole)
		}
	}
	return nil
}

func verifyExtractSlice(op *ir.Op) error {
	from, offsets, sizes := op.Operand(0).Type(), op.Attr(Offsets).Ints(), op.Attr(Sizes).Ints()
	if len(offsets) > from.Rank() || len(sizes) != len(offsets) || op.Attr(Strides).Len() != len(offsets) {
		return op.Errorf("needs equally many offsets, sizes and strides, and at most %d", from.Rank())
	}
	if err := verifyBox(op, from, offsets, sizes); err != nil {
		return err
	}
	for i, size := range sizes {
		if from.IsScalableDim(i) && size != from.Shape()[i] {
			return op.Errorf("must take all of the scalable dimension %d", i)
		}
	}
	return verifyResult(op, sliceType(from, sizes))
}

// boxSizes returns the shape of a part, with ones in front up to the rank of the whole.
func boxSizes(part, whole *ir.Type) []int64 {
	return append(slices.Repeat([]int64{1}, whole.Rank()-part.Rank()), part.Shape()...)
}

func verifyInsertSlice(op *ir.Op) error {
	part, whole, offsets := op.Operand(0).Type(), op.Type(), op.Attr(Offsets).Ints()
	added := whole.Rank() - part.Rank()
	if added < 0 || part.Elem() != whole.Elem() {
		return op.Errorf("cannot put a '%v' into a '%v'", part, whole)
	}
	if len(offsets) != whole.Rank() || op.Attr(Strides).Len() != part.Rank() {
		return op.Errorf("needs %d offset(s) and %d stride(s)", whole.Rank(), part.Rank())
	}
	for i, size := range part.Shape() {
		if scalable := part.IsScalableDim(i); scalable != whole.IsScalableDim(added+i) || scalable && size != whole.Shape()[added+i] {
			return op.Errorf("needs '%v' and '%v' to have the same scalable dimensions", part, whole)
		}
	}
	return verifyBox(op, whole, offsets, boxSizes(part, whole))
}

func verifyReduction(op *ir.Op) error {
	if t := op.Operand(0).Type(); t.Rank() > 1 {
		return op.Errorf("needs a vector of rank 0 or 1, not '%v'", t)
	}
	if KindOf(op).Op(op.Type()) == "" {
		return op.Errorf("cannot apply %v to '%v'", op.Attr("kind"), op.Type())
	}
	return nil
}

// accessProblem says why a vector cannot be loaded from, or stored to, a memref. It is "" if it can.
func accessProblem(base, v *ir.Type) string {
	switch {
	case base.Elem() == v:
	case base.Elem() != v.Elem():
		return "its elements must be such vectors, or have their element type"
	case base.Rank() < v.Rank():
		return "it has fewer dimensions"
	}
	if (v.NumElements() > 1 || v.IsScalable()) && !memref.HasUnitLastStride(base) {
		return "its last stride is not known to be 1"
	}
	return ""
}

// CanAccess reports whether a vector of type v can be loaded from, or stored to, a memref of type base.
func CanAccess(base, v *ir.Type) bool { return accessProblem(base, v) == "" }

func verifyAccess(op *ir.Op, base int, v *ir.Type) error {
	if t := op.Operand(base).Type(); !CanAccess(t, v) {
		return op.Errorf("cannot access a '%v' in a '%v': %s", v, t, accessProblem(t, v))
	}
	return memref.VerifyIndices(op, base)
}

func verifyPrint(op *ir.Op) error {
	if op.Attr(StringLiteral) != nil && (op.NumOperands() > 0 || PunctuationOf(op) != NewLine) {
		return op.Errorf("prints a string, so it can have neither a value nor punctuation")
	}
	return nil
}

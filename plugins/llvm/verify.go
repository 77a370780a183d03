package llvm

import (
	"errors"
	"strings"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func verifyConstant(op *ir.Op) error { return checkConstant(op, op.Attr("value"), op.Type()) }

// checkConstant returns an error unless an attribute can stand for a value of a type.
func checkConstant(op *ir.Op, value *ir.Attr, t *ir.Type) error {
	fits := false
	switch value.Kind() {
	case ir.IntAttrKind:
		fits = t.IsInteger()
	case ir.FloatAttrKind:
		fits = t == value.Type() || t.IsInteger() && t.Width() == value.Type().Width()
	case ir.StringAttrKind:
		fits = t == Array(int64(len(value.Text())), ir.I8)
	case ir.DenseKind, ir.DenseResourceKind, ir.SparseKind:
		count, elem := Flatten(t)
		fits = t != elem && (count == value.Type().NumElements() || value.IsSplat() && t.IsScalable()) &&
			(elem.IsInteger() || elem == value.Type().Elem() || elem.Is(StructType))
	case ir.ArrayAttrKind:
		count := int64(value.Len())
		fits = isAggregate(t) && Member(t, count) == nil && (count == 0 || Member(t, count-1) != nil)
		for i := 0; fits && i < value.Len(); i++ {
			if err := checkConstant(op, value.At(i), Member(t, int64(i))); err != nil {
				return err
			}
		}
	case ir.SymbolRefKind:
		fits = isPointer(t)
	case ir.DialectAttrKind:
		fits = value.Is(ZeroAttr) || value.Is(UndefAttr) || value.Is(PoisonAttr)
	}
	if !fits {
		return op.Errorf("cannot make a value of type '%v' from %v", t, value)
	}
	return nil
}

// Flatten looks through nested arrays and a vector, and returns how many elements they hold and their type.
func Flatten(t *ir.Type) (count int64, elem *ir.Type) {
	for count = 1; t.Is(ArrayType); {
		var length int64
		length, t = ArrayParts(t)
		count *= length
	}
	return count * t.NumElements(), t.ElemOrSelf()
}

func verifyCast(op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	switch a, b := scalarOf(from), scalarOf(to); {
	case op.Is(Bitcast) && (isPointer(a) || isPointer(b)) && a != b:
		return op.Errorf("cannot turn '%v' into '%v'; use llvm.addrspacecast, llvm.ptrtoint or llvm.inttoptr", from, to)
	case op.Is(Bitcast):
	case (op.Is(ZExt) || op.Is(SExt)) && a.Width() >= b.Width():
		return op.Errorf("must give a wider integer, but turns '%v' into '%v'", from, to)
	case (op.Is(ZExt) || op.Is(SExt)) && !ir.CompatibleShapes(from, to):
		return op.Errorf("must keep the shape, but turns '%v' into '%v'", from, to)
	}
	return nil
}

func inferShuffle(op *ir.Op) ([]*ir.Type, error) {
	source, length := op.Operand(0).Type(), op.Attr("mask").Len()
	if !isVector(source) || length == 0 {
		return nil, errors.New("needs 1-D vectors, and a mask that is not empty")
	}
	return []*ir.Type{ir.ScalableVector(source.Elem(), []int64{int64(length)}, source.ScalableDims())}, nil
}

func verifyShuffle(op *ir.Op) error {
	want, err := inferShuffle(op)
	if err != nil {
		return err
	}
	source := op.Operand(0).Type()
	for _, i := range op.Attr("mask").Ints() {
		if i < -1 || i >= 2*source.NumElements() || source.IsScalable() && i != 0 {
			return op.Errorf("cannot pick element %d from two of '%v'", i, source)
		}
	}
	return dialect.VerifyTypes(op, "results", op.Results(), want)
}

func verifyMember(op *ir.Op) error {
	member, container := op.Result(0), op.Operand(0).Type()
	if op.NumOperands() > 1 {
		member = op.Operand(1)
	}
	switch want := MemberAt(container, op.Attr("position")); {
	case want == nil:
		return op.Errorf("has the position %v, which lies outside '%v'", op.Attr("position").Ints(), container)
	case want != member.Type():
		return op.Errorf("has a member of type '%v' at that position, not '%v'", want, member.Type())
	}
	return nil
}

func verifyGetElementPtr(op *ir.Op) error {
	indices, t, dynamic := op.Attr("rawConstantIndices"), op.Attr("elem_type").TypeValue(), 0
	for i := range indices.Len() {
		index := indices.IntAt(i)
		if index == DynamicIndex {
			dynamic++
		}
		switch {
		case i == 0:
		case t.Is(ArrayType):
			_, t = ArrayParts(t)
		case t.IsVector():
			t = t.Elem()
		case Member(t, index) == nil:
			return op.Errorf("index %d must be a constant that names a field of a struct, but is applied to '%v'", i, t)
		default:
			t = Member(t, index)
		}
	}
	if dynamic != op.NumOperands()-1 {
		return op.Errorf("marks %d indices as dynamic, but has %d", dynamic, op.NumOperands()-1)
	}
	return nil
}

func orderingOf(op *ir.Op, name string) Ordering { return Ordering(op.Attr(name).Int()) }

// IsAtomicType reports whether LLVM can access a value of the type atomically.
func IsAtomicType(t *ir.Type) bool {
	width := t.Width()
	return isPointer(t) || t.IsScalar() && width >= 8 && width&(width-1) == 0
}

func verifyAccess(op *ir.Op) error {
	t, barred := op.Operand(0).Type(), Acquire
	if op.Is(Load) {
		t, barred = op.Type(), Release
	}
	switch ordering := orderingOf(op, "ordering"); {
	case ordering == NotAtomic && op.Attr("syncscope") != nil:
		return op.Errorf("is not atomic, so it cannot have a syncscope")
	case ordering == NotAtomic:
	case !IsAtomicType(t):
		return op.Errorf("cannot move '%v' atomically", t)
	case ordering == barred || ordering == AcquireRelease:
		return op.Errorf("cannot have the ordering '%s'", EnumName(op, "ordering"))
	case op.Attr("alignment") == nil:
		return op.Errorf("is atomic, so it needs an alignment")
	}
	return nil
}

func verifyAtomicRMW(op *ir.Op) error {
	t, kind := op.Type(), EnumName(op, "bin_op")
	fits := IsAtomicType(t) && (kind == "xchg" || t.IsInteger())
	if strings.HasPrefix(kind, "f") {
		fits = IsFloat(scalarOf(t)) && !t.IsScalable()
	}
	switch {
	case !fits:
		return op.Errorf("cannot apply '%s' to '%v'", kind, t)
	case orderingOf(op, "ordering") < Monotonic:
		return op.Errorf("needs an ordering of at least 'monotonic'")
	}
	return nil
}

func verifyCmpXchg(op *ir.Op) error {
	switch t, failure := op.Operand(1).Type(), orderingOf(op, "failure_ordering"); {
	case !IsAtomicType(t) || t.IsFloat():
		return op.Errorf("cannot exchange '%v'; it takes pointers, and integers of 8, 16, 32 or more bits", t)
	case min(orderingOf(op, "success_ordering"), failure) < Monotonic:
		return op.Errorf("needs orderings of at least 'monotonic'")
	case failure == Release || failure == AcquireRelease:
		return op.Errorf("writes nothing when it fails, so it cannot release then")
	}
	return nil
}

func verifyFence(op *ir.Op) error {
	if orderingOf(op, "ordering") < Acquire {
		return op.Errorf("needs one of the orderings acquire, release, acq_rel and seq_cst")
	}
	return nil
}

package scalar

import (
	"encoding/binary"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Constant returns the bits of a value that is a scalar constant or a splat of one.
func Constant(v *ir.Value) (Int, bool) {
	switch a := v.Constant(); {
	case a.Kind() == ir.IntAttrKind || a.Kind() == ir.FloatAttrKind:
		return FromAttr(a), true
	case a.Kind() == ir.DenseKind && a.IsSplat() && a.ElemType().IsScalar():
		return element(a, 0), true
	}
	return Int{}, false
}

// Matches reports whether a value is a scalar constant, or a splat of one, that passes a test such as [Int.IsZero].
func Matches(v *ir.Value, test func(Int) bool) bool {
	x, ok := Constant(v)
	return ok && test(x)
}

// Fold is the Fold hook of an op with [Semantics]. It computes the results if all operands are constants.
func Fold(op *ir.Op) []ir.Folded {
	var operands [3]*ir.Attr
	if op.NumOperands() > len(operands) {
		return nil
	}
	for i := range op.NumOperands() {
		operands[i] = op.Operand(i).Constant()
		if k := operands[i].Kind(); k != ir.IntAttrKind && k != ir.FloatAttrKind && k != ir.DenseKind {
			return nil
		}
	}
	kernel, ok := Bind(op)
	if !ok || !op.Type().ElemOrSelf().IsScalar() || op.Type().IsShaped() && !op.Type().HasStaticShape() {
		return nil
	}
	if !op.Type().IsShaped() {
		return foldScalars(op, kernel.Func, operands)
	}
	return foldElements(op, kernel.Func, operands)
}

func apply(f Func, operands [3]*ir.Attr, i int) (results [2]Int, ok bool) {
	var status Status
	results[0], results[1], status = f(element(operands[0], i), element(operands[1], i), element(operands[2], i))
	return results, status == OK || status == BrokenPromise
}

func foldScalars(op *ir.Op, f Func, operands [3]*ir.Attr) []ir.Folded {
	results, ok := apply(f, operands, 0)
	if !ok {
		return nil
	}
	folded := make([]ir.Folded, op.NumResults())
	for i := range folded {
		folded[i].Attr = results[i].Attr(op.Result(i).Type())
	}
	return folded
}

func foldElements(op *ir.Op, f Func, operands [3]*ir.Attr) []ir.Folded {
	count := 1
	for _, a := range operands {
		if a.Kind() == ir.DenseKind && !a.IsSplat() {
			count = a.Len()
		}
	}
	folded := make([]ir.Folded, op.NumResults())
	var data [2][]byte
	for r := range folded {
		data[r] = make([]byte, 0, count*ir.ElementBytes(op.Result(r).Type().Elem())+8)
	}
	for i := range count {
		results, ok := apply(f, operands, i)
		if !ok {
			return nil
		}
		for r := range folded {
			data[r] = appendElement(data[r], results[r])
		}
	}
	for r := range folded {
		folded[r].Attr = ir.DenseBytes(op.Result(r).Type(), data[r])
	}
	return folded
}

// element returns element i of dense elements, a scalar attribute itself, and zero for nil.
func element(a *ir.Attr, i int) Int {
	switch {
	case a == nil:
		return Int{}
	case a.Kind() != ir.DenseKind:
		return FromAttr(a)
	case a.ElemType().Width() > 64:
		return FromAttr(a.At(i))
	}
	return FromInt64(a.ElemType().Width(), a.IntAt(i))
}

func appendElement(data []byte, x Int) []byte {
	if x.wide != nil {
		return ir.AppendElement(data, x.Attr(ir.Integer(x.width)))
	}
	return binary.LittleEndian.AppendUint64(data, x.low)[:len(data)+(x.width+7)/8]
}

// Identity returns a Fold hook that gives the left operand if the right is a constant that passes a test.
func Identity(test func(Int) bool) dialect.Fold { return foldToOperand(0, test) }

// Absorbing returns a Fold hook that gives the right operand if it is a constant that passes a test.
func Absorbing(test func(Int) bool) dialect.Fold { return foldToOperand(1, test) }

func foldToOperand(i int, test func(Int) bool) dialect.Fold {
	return func(op *ir.Op) []ir.Folded {
		if Matches(op.Operand(1), test) {
			return ir.FoldTo(op.Operand(i))
		}
		return nil
	}
}

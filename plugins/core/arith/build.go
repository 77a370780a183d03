package arith

import (
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// NewConstant makes the arith.constant of a typed attribute.
func NewConstant(b *ir.Builder, value *ir.Attr) *ir.Value {
	return b.ValueWith(Constant, value.Type(), ir.Named(ValueName, value))
}

// ConstantIndex makes a constant of type index.
func ConstantIndex(b *ir.Builder, n int64) *ir.Value { return NewConstant(b, ir.IndexAttr(n)) }

// ConstantBool makes a constant of type i1.
func ConstantBool(b *ir.Builder, value bool) *ir.Value { return NewConstant(b, ir.BoolAttr(value)) }

// ConstantInt makes a constant of an integer or index type, or a splat of a vector or tensor type.
func ConstantInt(b *ir.Builder, t *ir.Type, n int64) *ir.Value {
	return NewConstant(b, ir.Splat(t, ir.IntAttr(t.ElemOrSelf(), n)))
}

// ConstantFloat makes a constant of a floating-point type, or a splat of a vector or tensor type.
func ConstantFloat(b *ir.Builder, t *ir.Type, x float64) *ir.Value {
	return NewConstant(b, ir.Splat(t, ir.FloatAttr(t.ElemOrSelf(), x)))
}

// Zero returns the attribute of a scalar, vector or tensor type whose bits are all zero.
func Zero(t *ir.Type) *ir.Attr { return ir.Splat(t, ir.BitsAttr(t.ElemOrSelf(), 0)) }

// Materialize makes an arith.constant or a ub.poison of type t, or returns nil if neither can hold the value.
func Materialize(b *ir.Builder, value *ir.Attr, t *ir.Type) *ir.Value {
	if value.Type() != t || !fitsConstant(value) {
		return ub.Materialize(b, value, t)
	}
	return NewConstant(b, value)
}

func fitsConstant(value *ir.Attr) bool {
	if elem := value.Type().ElemOrSelf(); elem.IsInteger() && !elem.IsSignless() && !value.Type().IsShaped() {
		return false
	}
	switch value.Kind() {
	case ir.IntAttrKind, ir.FloatAttrKind, ir.DenseKind, ir.DenseStringsKind, ir.DenseResourceKind, ir.SparseKind:
		return true
	}
	return false
}

// Binary makes an op whose operands and result have one type, such as [AddI].
func Binary(b *ir.Builder, name ir.OpName, lhs, rhs *ir.Value) *ir.Value {
	return b.Value(name, lhs.Type(), lhs, rhs)
}

// NewCmpI makes an arith.cmpi.
func NewCmpI(b *ir.Builder, p IntPredicate, lhs, rhs *ir.Value) *ir.Value {
	return b.ValueWith(CmpI, dialect.BoolLike(lhs.Type()), ir.Named(PredicateName, ir.I64Attr(int64(p))), lhs, rhs)
}

// NewCmpF makes an arith.cmpf.
func NewCmpF(b *ir.Builder, p FloatPredicate, lhs, rhs *ir.Value) *ir.Value {
	return b.ValueWith(CmpF, dialect.BoolLike(lhs.Type()), ir.Named(PredicateName, ir.I64Attr(int64(p))), lhs, rhs)
}

// NewSelect makes an arith.select.
func NewSelect(b *ir.Builder, condition, ifTrue, ifFalse *ir.Value) *ir.Value {
	return b.Value(Select, ifTrue.Type(), condition, ifTrue, ifFalse)
}

// Not flips every bit of an integer.
func Not(b *ir.Builder, v *ir.Value) *ir.Value {
	return Binary(b, XOrI, v, ConstantInt(b, v.Type(), -1))
}

// IndexValue returns an index as a value, making a constant if it is a number.
func IndexValue(b *ir.Builder, m dialect.Mixed) *ir.Value {
	if m.Value != nil {
		return m.Value
	}
	return ConstantIndex(b, m.Number)
}

// IndexValues is [IndexValue] for each index.
func IndexValues(b *ir.Builder, list []dialect.Mixed) []*ir.Value {
	values := make([]*ir.Value, len(list))
	for i, m := range list {
		values[i] = IndexValue(b, m)
	}
	return values
}

package arith

import (
	"math"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// FoldConstants is [scalar.Fold], but also folds an op with a poison operand to poison.
func FoldConstants(op *ir.Op) []ir.Folded {
	constants := 0
	for i := range op.NumOperands() {
		if value := op.Operand(i).Constant(); ub.IsPoison(value) {
			return slices.Repeat([]ir.Folded{{Attr: value}}, op.NumResults())
		} else if value != nil {
			constants++
		}
	}
	if constants < op.NumOperands() {
		return nil
	}
	return scalar.Fold(op)
}

// splat returns the integer constant of a type, or nil if its shape is not static.
func splat(t *ir.Type, n int64) *ir.Attr {
	if t.IsShaped() && !t.HasStaticShape() {
		return nil
	}
	return ir.Splat(t, ir.IntAttr(t.ElemOrSelf(), n))
}

func truth(t *ir.Type, value bool) *ir.Attr { return splat(t, scalar.FromBool(value).Int64()) }

// otherOperand returns the operand of a commutative op that is not v, or nil if op is nil or does not use v.
func otherOperand(op *ir.Op, v *ir.Value) *ir.Value {
	switch {
	case op == nil:
		return nil
	case op.Operand(1) == v:
		return op.Operand(0)
	case op.Operand(0) == v:
		return op.Operand(1)
	}
	return nil
}

// complemented returns x if v is x ^ -1, and otherwise nil.
func complemented(v *ir.Value) *ir.Value {
	if xor := v.DefinedBy(XOrI); xor != nil && scalar.Matches(xor.Operand(1), scalar.Int.IsAllOnes) {
		return xor.Operand(0)
	}
	return nil
}

func foldSameToZero(op *ir.Op) []ir.Folded {
	if op.Operand(0) != op.Operand(1) {
		return nil
	}
	return ir.FoldToConstant(splat(op.Type(), 0))
}

// foldAddOfSub knows that (a - b) + b is a.
func foldAddOfSub(op *ir.Op) []ir.Folded {
	for i := range 2 {
		if sub := op.Operand(i).DefinedBy(SubI); sub != nil && sub.Operand(1) == op.Operand(1-i) {
			return ir.FoldTo(sub.Operand(0))
		}
	}
	return nil
}

// foldSubOfAdd knows that (a + b) - b and b - (b - a) are a.
func foldSubOfAdd(op *ir.Op) []ir.Folded {
	if sub := op.Operand(1).DefinedBy(SubI); sub != nil && sub.Operand(0) == op.Operand(0) {
		return ir.FoldTo(sub.Operand(1))
	}
	return ir.FoldTo(otherOperand(op.Operand(0).DefinedBy(AddI), op.Operand(1)))
}

// foldDivOfMul knows that (a * b) / b is a, if the product does not wrap.
func foldDivOfMul(needed Overflow) dialect.Fold {
	return func(op *ir.Op) []ir.Folded {
		if mul := op.Operand(0).DefinedBy(MulI); mul != nil && OverflowOf(mul)&needed != 0 {
			return ir.FoldTo(otherOperand(mul, op.Operand(1)))
		}
		return nil
	}
}

func foldRemByOne(op *ir.Op) []ir.Folded {
	if !scalar.Matches(op.Operand(1), scalar.Int.IsOne) {
		return nil
	}
	return ir.FoldToConstant(splat(op.Type(), 0))
}

func foldAddExtended(op *ir.Op) []ir.Folded {
	if !scalar.Matches(op.Operand(1), scalar.Int.IsZero) || splat(op.Result(1).Type(), 0) == nil {
		return nil
	}
	return []ir.Folded{{Value: op.Operand(0)}, {Attr: splat(op.Result(1).Type(), 0)}}
}

func foldMulExtended(op *ir.Op) []ir.Folded {
	switch y, ok := scalar.Constant(op.Operand(1)); {
	case ok && y.IsZero():
		return []ir.Folded{{Attr: Zero(op.Type())}, {Attr: Zero(op.Type())}}
	case ok && y.IsOne() && op.Is(MulUIExtended):
		return []ir.Folded{{Value: op.Operand(0)}, {Attr: Zero(op.Type())}}
	}
	return nil
}

// foldWithComplement returns the hook of an op that gives n for x and ^x.
func foldWithComplement(n int64) dialect.Fold {
	return func(op *ir.Op) []ir.Folded {
		if x, y := op.Operand(0), op.Operand(1); complemented(x) == y || complemented(y) == x {
			return ir.FoldToConstant(splat(op.Type(), n))
		}
		return nil
	}
}

// foldAndOfAnd knows that a & (a & b) is a & b.
func foldAndOfAnd(op *ir.Op) []ir.Folded {
	for i := range 2 {
		if otherOperand(op.Operand(i).DefinedBy(AndI), op.Operand(1-i)) != nil {
			return ir.FoldTo(op.Operand(i))
		}
	}
	return nil
}

// foldXorOfXor knows that (a ^ b) ^ b is a.
func foldXorOfXor(op *ir.Op) []ir.Folded {
	for i := range 2 {
		if a := otherOperand(op.Operand(i).DefinedBy(XOrI), op.Operand(1-i)); a != nil {
			return ir.FoldTo(a)
		}
	}
	return nil
}

// isFloat reports whether v is a constant with exactly this value and sign, or is any NaN if the value is.
func isFloat(v *ir.Value, value float64) bool {
	x, ok := scalar.Constant(v)
	if !ok {
		return false
	}
	f := scalar.FormatOf(v.Type())
	if math.IsNaN(value) {
		return f.IsNaN(x)
	}
	return math.Float64bits(f.Float64(x)) == math.Float64bits(value) && x.Equal(f.FromFloat64(value))
}

// floatIdentity is [scalar.Identity] for a float.
func floatIdentity(identity float64) dialect.Fold {
	return func(op *ir.Op) []ir.Folded {
		if !isFloat(op.Operand(1), identity) {
			return nil
		}
		return ir.FoldTo(op.Operand(0))
	}
}

func foldFastMulByZero(op *ir.Op) []ir.Folded {
	const needed = NoNaNs | NoSignedZeros
	if y, ok := scalar.Constant(op.Operand(1)); ok && FastMathOf(op)&needed == needed && scalar.FormatOf(op.Type()).IsZero(y) {
		return ir.FoldTo(op.Operand(1))
	}
	return nil
}

func foldCmpI(op *ir.Op) []ir.Folded {
	p, lhs, rhs := IntPredicateOf(op), op.Operand(0), op.Operand(1)
	if lhs == rhs {
		return ir.FoldToConstant(truth(op.Type(), p.Holds(0)))
	}
	if y, ok := scalar.Constant(rhs); ok {
		isTest := p == NE && y.IsZero()
		if ext := extension(lhs); isTest && ext != nil && ext.Operand(0).Type() == op.Type() {
			return ir.FoldTo(ext.Operand(0))
		}
		if lhs.Type() == op.Type() && (isTest || p == EQ && y.IsOne()) {
			return ir.FoldTo(lhs)
		}
	}
	if lhs.Constant() != nil && rhs.Constant() == nil {
		op.SetAttr(PredicateName, ir.I64Attr(int64(p.Swapped())))
		op.SetOperands(rhs, lhs)
		return ir.InPlace()
	}
	return nil
}

func foldCmpWithNaN(op *ir.Op) []ir.Folded {
	if isFloat(op.Operand(0), math.NaN()) || isFloat(op.Operand(1), math.NaN()) {
		return ir.FoldToConstant(truth(op.Type(), FloatPredicateOf(op).Holds(0, false)))
	}
	return nil
}

func foldSelect(op *ir.Op) []ir.Folded {
	condition, ifTrue, ifFalse := op.Operand(0), op.Operand(1), op.Operand(2)
	switch known, ok := scalar.Constant(condition); {
	case ifTrue == ifFalse, ok && known.IsOne():
		return ir.FoldTo(ifTrue)
	case ok, ub.IsPoison(ifTrue.Constant()):
		return ir.FoldTo(ifFalse)
	case ub.IsPoison(ifFalse.Constant()):
		return ir.FoldTo(ifTrue)
	}
	if compare := condition.DefinedBy(CmpI); otherOperand(compare, ifTrue) == ifFalse {
		switch IntPredicateOf(compare) {
		case EQ:
			return ir.FoldTo(ifFalse)
		case NE:
			return ir.FoldTo(ifTrue)
		}
	}
	return scalar.Fold(op)
}

// Package rewrite drives changes to IR: folding, applying patterns until nothing
// changes ([Greedy]), and converting ops and types to other dialects ([Conversion]).
package rewrite

import "github.com/outpass-dev/outpass/sdk/ir"

// Fold simplifies an op by its Fold hook and its traits. If the results equal other values it returns those,
// making constants in front of the op as needed, and the caller replaces the op.
// If it changed the op in place it returns no values, and true.
func Fold(b *ir.Builder, op *ir.Op) (values []*ir.Value, changed bool) {
	if op.Has(ir.ConstantLike) {
		return nil, false
	}
	var folded []ir.Folded
	if hook := op.Def().Fold; hook != nil {
		folded = hook(op)
	}
	if folded == nil {
		folded = foldByTraits(op)
	}
	if len(folded) == 0 {
		return nil, folded != nil
	}
	for _, f := range folded {
		if f.Value != nil && f.Value.Op() == op { // it is its own operand, as a graph region allows
			return nil, false
		}
	}
	values = materialize(b.Before(op), op, folded)
	return values, values != nil
}

func foldByTraits(op *ir.Op) []ir.Folded {
	switch n := op.NumOperands(); {
	case n == 2 && op.Has(ir.Commutative) && op.Operand(0).Constant() != nil && op.Operand(1).Constant() == nil:
		op.SetOperands(op.Operand(1), op.Operand(0))
		return ir.InPlace()
	case n == 2 && op.Has(ir.Idempotent) && op.Operand(0) == op.Operand(1),
		n == 1 && op.Has(ir.Idempotent) && op.Operand(0).Op().Is(op.Name()):
		return ir.FoldTo(op.Operand(0))
	case n == 1 && op.Has(ir.Involution) && op.Operand(0).Op().Is(op.Name()):
		return ir.FoldTo(op.Operand(0).Op().Operand(0))
	}
	return nil
}

func materialize(b *ir.Builder, op *ir.Op, folded []ir.Folded) []*ir.Value {
	b.Loc = op.Loc()
	values, constant := make([]*ir.Value, len(folded)), op.Def().Dialect().Materialize
	for i, f := range folded {
		if values[i] = f.Value; f.Value == nil && constant != nil {
			values[i] = constant(b, f.Attr, op.Result(i).Type())
		}
		if values[i] == nil {
			for j, made := range values[:i] {
				if folded[j].Value == nil {
					b.Erase(made.Op())
				}
			}
			return nil
		}
	}
	return values
}

// Folded takes the unused result of an op that was just made, and returns what it folds to.
// That is the value itself, or else the op is erased.
func Folded(b *ir.Builder, v *ir.Value) *ir.Value {
	values, changed := Fold(b, v.Op())
	if changed && values == nil {
		values, _ = Fold(b, v.Op())
	}
	if values == nil {
		return v
	}
	b.Erase(v.Op())
	return values[v.Index()]
}

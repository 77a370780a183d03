package dialect

import "github.com/outpass-dev/outpass/sdk/ir"

// Fold is the type of an op's Fold hook.
type Fold = func(op *ir.Op) []ir.Folded

// Folds returns the hook that tries several in turn.
func Folds(hooks ...Fold) Fold {
	return func(op *ir.Op) []ir.Folded {
		for _, hook := range hooks {
			if folded := hook(op); folded != nil {
				return folded
			}
		}
		return nil
	}
}

// Patterns lists an op's canonicalisation patterns.
func Patterns(patterns ...ir.Pattern) []ir.Pattern { return patterns }

// ResultsNamedAsDeclared is the ResultName hook of an op whose results are printed under their declared names.
func ResultsNamedAsDeclared(op *ir.Op, i int) string { return op.Def().Results[i].Name }

// Idempotent is the fold of an op that gives x when both its operands are x.
func Idempotent(op *ir.Op) []ir.Folded {
	if op.Operand(0) != op.Operand(1) {
		return nil
	}
	return ir.FoldTo(op.Operand(0))
}

// WithSource ends a fold by giving an op another first operand.
func WithSource(op *ir.Op, source *ir.Value) []ir.Folded {
	op.SetOperand(0, source)
	return ir.InPlace()
}

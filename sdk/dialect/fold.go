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

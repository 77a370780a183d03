// Package transforms holds the passes that clean up any IR, and those that lower the core dialects to each other.
package transforms

import (
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// Passes returns the passes of this package.
func Passes() []*pass.Pass { return append(functionPasses(), Inline, SymbolDCE) }

// functionPasses returns those that can run on one function.
func functionPasses() []*pass.Pass {
	return []*pass.Pass{ArithExpand, Canonicalize, CSE, LICM, SCFToCF}
}

func inParallel(ops []*ir.Op, work func(*ir.Op) error) error {
	if len(ops) == 0 {
		return nil
	}
	return ir.Parallel(len(ops), func(i int) error { return work(ops[i]) })
}

package transforms

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A loop is unrolled if it is short and the result still fits an instruction cache.
const (
	mostUnrolledTrips        = 32
	mostUnrolledInstructions = 4096
)

// hintUnrolling asks the driver to unroll the short loops in an op, which it does unasked only for the very smallest.
// Their loads can then start early, and their private arrays can live in registers. It returns about how many instructions result.
func hintUnrolling(op *ir.Op) (instructions int64) {
	instructions = 1
	if dialect := op.Name().Dialect(); op.NumResults() == 1 && op.Type().IsVector() && !op.Is(arith.Constant) &&
		(dialect == "arith" || dialect == "math" || op.Is(vector.FMA)) {
		instructions = op.Type().NumElements()
	}
	for child := range op.Children() {
		instructions += hintUnrolling(child)
	}
	if trips := shortTrips(op); trips > 1 && trips*instructions <= mostUnrolledInstructions {
		op.SetAttr(spirv.UnrollHint, ir.Unit)
		return trips * instructions
	}
	return instructions
}

// shortTrips returns how often an scf.for runs, or 0 if that is unknown or too often.
func shortTrips(op *ir.Op) int64 {
	if !op.Is(scf.For) {
		return 0
	}
	loop := scf.ForOp{Op: op}
	lower, knownLower := loop.Lower().ConstantInt()
	upper, knownUpper := loop.Upper().ConstantInt()
	step, knownStep := loop.Step().ConstantInt()
	if !knownLower || !knownUpper || !knownStep || step < 1 || upper-lower < 1 || (upper-lower-1)/step >= mostUnrolledTrips {
		return 0
	}
	return (upper-lower-1)/step + 1
}

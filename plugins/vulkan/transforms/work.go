package transforms

import (
	"math"

	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// briefWork is a count of ops that unoptimised code runs in less time than LLVM takes to optimise anything.
const briefWork = 2e6

// isBrief reports whether no function of the host can run more than briefWork ops.
func (p *program) isBrief() bool {
	known := map[*ir.Op]float64{}
	var work func(op *ir.Op) float64
	work = func(op *ir.Op) float64 {
		if op.Is(fn.Call) {
			callee := p.callee(op)
			if _, ok := known[callee]; !ok {
				// Recursion finds this.
				known[callee] = math.Inf(1)
				known[callee] = work(callee)
			}
			return known[callee]
		}
		sum := 1.0
		for child := range op.Children() {
			sum += work(child)
		}
		return sum * mostTrips(op)
	}
	for op := range p.module.Children() {
		if op.Has(ir.FunctionLike) && work(op) > briefWork {
			return false
		}
	}
	return true
}

// mostTrips bounds how often one op repeats what it holds or leads to. It is at least 1.
func mostTrips(op *ir.Op) float64 {
	if op.Is(scf.For) {
		loop := scf.ForOp{Op: op}
		lower, ok1 := loop.Lower().ConstantInt()
		upper, ok2 := loop.Upper().ConstantInt()
		step, ok3 := loop.Step().ConstantInt()
		if ok1 && ok2 && ok3 && step > 0 && !loop.IsUnsigned() {
			return max((float64(upper)-float64(lower))/float64(step), 0) + 1
		}
	}
	if mayLoop(op) || op.Is(fn.CallIndirect) || op.Name().Dialect() == "llvm" {
		return math.Inf(1)
	}
	return 1
}

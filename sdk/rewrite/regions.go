package rewrite

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// SimplifyRegions erases unreachable blocks and block arguments that nothing needs, inside an op
// but not inside nested ops that are isolated from above. It reports whether it changed anything.
func SimplifyRegions(op *ir.Op) (changed bool) {
	for _, region := range op.Regions() {
		if region.Entry() != region.Last() {
			changed = EraseUnreachable(region) || changed
			changed = eraseDeadArgs(region) || changed
		}
	}
	for child := range op.Children() {
		if child.NumRegions() > 0 && !child.Has(ir.Isolated) {
			changed = SimplifyRegions(child) || changed
		}
	}
	return changed
}

// EraseUnreachable erases the blocks of a region that no path from its entry reaches.
func EraseUnreachable(region *ir.Region) (changed bool) {
	reached := map[*ir.Block]bool{}
	for _, block := range region.ReversePostorder() {
		reached[block] = true
	}
	for block := range region.Blocks() {
		if !reached[block] {
			block.Erase()
			changed = true
		}
	}
	return changed
}

// liveness finds the values of a region that something with an effect needs,
// so that a cycle of block arguments and pure ops that only feed each other is dead.
type liveness struct {
	live    ir.ValueMap[bool]
	pending []*ir.Value
	region  *ir.Region
}

func (l *liveness) need(v *ir.Value) {
	if !l.live.Get(v) {
		l.live.Set(v, true)
		l.pending = append(l.pending, v)
	}
}

// needOperands marks all that an op uses, but what it only passes to successors.
func (l *liveness) needOperands(top *ir.Op) {
	passed := make([]bool, top.NumOperands())
	for i := range top.Successors() {
		start, end, declared := top.SuccessorSpan(i)
		for j := start; j < end; j++ {
			passed[j] = true
		}
		if !declared {
			for _, arg := range top.Successor(i).Args() {
				l.need(arg)
			}
		}
	}
	for op := range top.Walk() {
		for i := range op.NumOperands() {
			if op != top || !passed[i] {
				l.need(op.Operand(i))
			}
		}
	}
}

func removable(op *ir.Op) bool {
	return op.Def().Traits&(ir.Terminator|ir.Symbol) == 0 && op.NumResults() == 1 && op.Effects()&(ir.Writes|ir.Frees) == 0
}

func (l *liveness) solve() {
	for block := range l.region.Blocks() {
		for op := range block.Ops() {
			if !removable(op) {
				l.needOperands(op)
			}
		}
	}
	for len(l.pending) > 0 {
		v := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		switch block := v.Block(); {
		case block.Region() != l.region:
		case v.Op() != nil:
			if removable(v.Op()) {
				l.needOperands(v.Op())
			}
		default:
			forEachEdge(block, func(branch *ir.Op, i int) {
				if start, _, declared := branch.SuccessorSpan(i); declared {
					l.need(branch.Operand(start + v.Index()))
				}
			})
		}
	}
}

func forEachEdge(to *ir.Block, visit func(branch *ir.Op, successor int)) {
	seen := map[*ir.Op]bool{}
	for _, branch := range to.Branches() {
		for i, successor := range branch.Successors() {
			if successor == to && !seen[branch] {
				visit(branch, i)
			}
		}
		seen[branch] = true
	}
}

func eraseDeadArgs(region *ir.Region) (changed bool) {
	l := liveness{region: region}
	l.solve()
	for block := range region.Blocks() {
		for op := range block.Ops() {
			if removable(op) && !l.live.Get(op.Result(0)) {
				op.Erase()
				changed = true
			}
		}
		for i := block.NumArgs() - 1; i >= 0 && !block.IsEntry(); i-- {
			if l.live.Get(block.Arg(i)) {
				continue
			}
			forEachEdge(block, func(branch *ir.Op, successor int) {
				branch.SetSuccessorOperands(successor, slices.Delete(branch.SuccessorOperands(successor), i, i+1)...)
			})
			block.EraseArgs(i, i+1)
			changed = true
		}
	}
	return changed
}

package rewrite

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// simplifyRegions erases unreachable blocks and block arguments that nothing needs, inside an op
// but not inside nested ops that are isolated from above. It reports whether it changed anything.
func simplifyRegions(op *ir.Op) (changed bool) {
	for _, region := range op.Regions() {
		if region.Entry() != region.Last() {
			if _, keep := ir.InterfaceOf[KeepsUnreachable](region.Parent()); !keep {
				changed = EraseUnreachable(region) || changed
			}
			changed = eraseDeadArgs(region) || changed
		}
	}
	for child := range op.Children() {
		if child.NumRegions() > 0 && !child.Has(ir.Isolated) {
			changed = simplifyRegions(child) || changed
		}
	}
	return changed
}

// KeepsUnreachable, among an op's interfaces, says that its blocks have fixed roles, even if they never run.
type KeepsUnreachable struct{}

// InterfaceName implements [ir.Interface].
func (KeepsUnreachable) InterfaceName() string { return "KeepsUnreachable" }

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
	passed  ir.ValueMap[[]*ir.Value] // what branches pass to each block argument
}

func (l *liveness) need(v *ir.Value) {
	if !l.live.Get(v) {
		l.live.Set(v, true)
		l.pending = append(l.pending, v)
	}
}

// needOperands marks all that an op uses, but what it only passes to successors.
func (l *liveness) needOperands(top *ir.Op) {
	var onlyPassed []bool
	if successors := top.Successors(); len(successors) > 0 {
		onlyPassed = make([]bool, top.NumOperands())
		undeclared := slices.Clone(successors)
		for i, span := range top.SuccessorSpans() {
			undeclared[i] = nil
			for j, arg := range successors[i].Args() {
				onlyPassed[span[0]+j] = true
				l.passed.Set(arg, append(l.passed.Get(arg), top.Operand(span[0]+j)))
			}
		}
		for _, block := range undeclared {
			for j := 0; block != nil && j < block.NumArgs(); j++ {
				l.need(block.Arg(j))
			}
		}
	}
	for op := range top.Walk() {
		for i := range op.NumOperands() {
			if op != top || onlyPassed == nil || !onlyPassed[i] {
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
			for _, passed := range l.passed.Get(v) {
				l.need(passed)
			}
		}
	}
}

func eraseDeadArgs(region *ir.Region) (changed bool) {
	l := liveness{region: region}
	l.solve()
	isDead := func(v *ir.Value) bool { return !l.live.Get(v) }
	for block := range region.Blocks() {
		for op := range block.Ops() {
			if removable(op) && isDead(op.Result(0)) {
				op.Erase()
				changed = true
			} else if slices.ContainsFunc(op.Successors(), func(to *ir.Block) bool { return slices.ContainsFunc(to.Args(), isDead) }) {
				op.DropSuccessorOperands(isDead)
			}
		}
	}
	for block := range region.Blocks() {
		for i := block.NumArgs() - 1; i >= 0 && !block.IsEntry(); i-- {
			if isDead(block.Arg(i)) {
				block.EraseArgs(i, i+1)
				changed = true
			}
		}
	}
	return changed
}

package cf

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func dropTrueAssertion(b *ir.Builder, op *ir.Op) bool {
	if op.Operand(0).Constant() != ir.True {
		return false
	}
	b.Erase(op)
	return true
}

// edgesOf returns all edges of a branch.
func edgesOf(op *ir.Op) []Edge {
	edges := []Edge{EdgeOf(op, 0)}
	if op.Is(CondBr) {
		edges = append(edges, EdgeOf(op, 1))
	} else if op.Is(Switch) {
		for _, c := range Cases(op) {
			edges = append(edges, c.Edge)
		}
	}
	return edges
}

func (e Edge) equals(other Edge) bool {
	return e.Block == other.Block && slices.Equal(e.Args, other.Args)
}

// jump replaces a branch by one that always takes an edge.
func jump(b *ir.Builder, op *ir.Op, e Edge) bool {
	NewBr(b, e.Block, e.Args...)
	b.Erase(op)
	return true
}

// soleBranch returns the terminator with the only edge to a block, or nil.
func soleBranch(block *ir.Block) *ir.Op {
	if branches := block.Branches(); len(branches) == 1 && branches[0].Block() != block {
		return branches[0]
	}
	return nil
}

func mergeSoleSuccessor(b *ir.Builder, op *ir.Op) bool {
	next, args := op.Successor(0), op.Operands()
	// A chain is merged from its head, so that each op moves once.
	if soleBranch(op.Block()).Is(Br) {
		return false
	}
	// Only unreachable code can pass a block its own values.
	if soleBranch(next) != op || slices.ContainsFunc(args, func(v *ir.Value) bool { return v.Block() == next }) {
		return false
	}
	b.Erase(op)
	b.InlineBlock(next, args...)
	return true
}

// forwards reports whether a block only branches on, and keeps its arguments to itself.
func forwards(block *ir.Block) bool {
	br := block.First()
	if !br.Is(Br) || br.Discardable() != nil {
		return false
	}
	for _, arg := range block.Args() {
		for use := range arg.Uses() {
			if use.User() != br {
				return false
			}
		}
	}
	return true
}

// through returns the edge that leads where the forwarding block at the end of e does.
func (e Edge) through() Edge {
	next := EdgeOf(e.Block.First(), 0)
	for i, v := range next.Args {
		if v.Op() == nil && v.Block() == e.Block {
			next.Args[i] = e.Args[v.Index()]
		}
	}
	return next
}

// forwarded returns where an edge leads in the end. It is the edge itself if its blocks forward in a circle.
// The blocks on the way are made to lead there at once, for the next edge that comes by.
func (e Edge) forwarded(b *ir.Builder) Edge {
	var chain []*ir.Op
	for block := e.Block; forwards(block); block = block.First().Successor(0) {
		if len(chain) > 0 && chain[len(chain)/2].Block() == block {
			return e
		}
		chain = append(chain, block.First())
	}
	if chain == nil {
		return e
	}
	for _, br := range slices.Backward(chain[:len(chain)-1]) {
		end := EdgeOf(br, 0).through()
		br.SetSuccessor(0, end.Block)
		br.SetOperands(end.Args...)
		b.Changed(br)
	}
	return e.through()
}

func skipForwardingBlocks(b *ir.Builder, op *ir.Op) bool {
	if !slices.ContainsFunc(op.Successors(), forwards) {
		return false
	}
	edges, changed := edgesOf(op), false
	for i, e := range edges {
		edges[i] = e.forwarded(b)
		changed = changed || edges[i].Block != e.Block
	}
	if !changed {
		return false
	}
	var branch *ir.Op
	switch op.Name() {
	case Br:
		branch = NewBr(b, edges[0].Block, edges[0].Args...)
	case CondBr:
		branch = NewCondBr(b, op.Operand(0), edges[0], edges[1])
		branch.SetAttr(BranchWeightsName, op.Attr(BranchWeightsName))
	default:
		cases := Cases(op)
		for i := range cases {
			cases[i].Edge = edges[i+1]
		}
		branch = NewSwitch(b, op.Operand(0), edges[0], cases)
	}
	branch.SetDiscardable(op.Discardable())
	b.Erase(op)
	return true
}

// takeKnownEdge decides a condition that is constant, or that the only way here has just tested.
func takeKnownEdge(b *ir.Builder, op *ir.Op) bool {
	known := op.Operand(0).Constant()
	if earlier := soleBranch(op.Block()); earlier.Is(CondBr) && earlier.Operand(0) == op.Operand(0) && known == nil {
		known = ir.BoolAttr(earlier.Successor(0) == op.Block())
	}
	return known == ir.True && jump(b, op, EdgeOf(op, 0)) || known == ir.False && jump(b, op, EdgeOf(op, 1))
}

// mergeEqualTargets turns two edges to one block into one, whose arguments are selected.
func mergeEqualTargets(b *ir.Builder, op *ir.Op) bool {
	if op.Successor(0) != op.Successor(1) {
		return false
	}
	ifTrue, ifFalse := EdgeOf(op, 0), EdgeOf(op, 1)
	if !ifTrue.equals(ifFalse) && len(ifTrue.Block.Branches()) > 2 {
		return false
	}
	for i, v := range ifFalse.Args {
		if v != ifTrue.Args[i] {
			ifTrue.Args[i] = arith.NewSelect(b, op.Operand(0), ifTrue.Args[i], v)
		}
	}
	return jump(b, op, ifTrue)
}

// propagateCondition replaces the condition by a constant in a block that only one of the edges leads to.
func propagateCondition(b *ir.Builder, op *ir.Op) bool {
	condition, changed := op.Operand(0), false
	if condition.HasOneUse() {
		return false
	}
	for i, block := range op.Successors() {
		if soleBranch(block) != op {
			continue
		}
		var known *ir.Value
		for user := range block.Ops() {
			for j := range user.NumOperands() {
				if user.Operand(j) != condition {
					continue
				}
				if known == nil {
					known = arith.ConstantBool(b, i == 0)
				}
				user.OperandUse(j).Set(known)
				b.Changed(user)
				changed = true
			}
		}
	}
	return changed
}

func avoidUnreachable(b *ir.Builder, op *ir.Op) bool {
	for i, block := range op.Successors() {
		if block.First().Is(ub.Unreachable) {
			return jump(b, op, EdgeOf(op, 1-i))
		}
	}
	return false
}

// earlierSwitch returns a switch on the same flag that has the only edge to op's block, and that edge's number.
func earlierSwitch(op *ir.Op) (earlier *ir.Op, edge int) {
	if earlier = soleBranch(op.Block()); !earlier.Is(Switch) || earlier.Operand(0) != op.Operand(0) {
		return nil, 0
	}
	return earlier, slices.Index(earlier.Successors(), op.Block())
}

// takeKnownCase decides a switch that has no cases, or whose flag is constant or was just tested.
func takeKnownCase(b *ir.Builder, op *ir.Op) bool {
	known := op.Operand(0).Constant()
	if earlier, edge := earlierSwitch(op); edge > 0 {
		known = earlier.Attr(CaseValuesName).At(edge - 1)
	}
	if known.Kind() != ir.IntAttrKind && len(op.Successors()) > 1 {
		return false
	}
	for _, c := range Cases(op) {
		if c.Value == known {
			return jump(b, op, c.Edge)
		}
	}
	return jump(b, op, EdgeOf(op, 0))
}

// dropIdleCases drops the cases that do what the default does, or that an earlier test has ruled out.
func dropIdleCases(b *ir.Builder, op *ir.Op) bool {
	ruledOut := map[*ir.Attr]bool{}
	if earlier, edge := earlierSwitch(op); earlier != nil && edge == 0 {
		for _, c := range Cases(earlier) {
			ruledOut[c.Value] = true
		}
	}
	otherwise := EdgeOf(op, 0)
	cases := slices.DeleteFunc(Cases(op), func(c Case) bool {
		idle := ruledOut[c.Value] || c.equals(otherwise)
		ruledOut[c.Value] = true
		return idle
	})
	if len(cases) == len(op.Successors())-1 {
		return false
	}
	NewSwitch(b, op.Operand(0), otherwise, cases)
	b.Erase(op)
	return true
}

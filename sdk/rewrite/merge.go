package rewrite

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// mergeBlocks merges the blocks inside an op that differ at most in which outer values they use,
// and passes those as new arguments. It leaves nested ops that are isolated from above alone.
func mergeBlocks(op *ir.Op) (changed bool) {
	for _, region := range op.Regions() {
		changed = forwardArgs(region) || changed
		type shape struct {
			first, last *ir.OpDef
			successor   *ir.Block
			ops         int
		}
		leaders := map[shape][]*ir.Block{}
		for block := range region.Blocks() {
			if !isMergeable(block) {
				continue
			}
			key := shape{first: block.First().Def(), last: block.Last().Def()}
			for range block.Ops() {
				key.ops++
			}
			if successors := block.Successors(); len(successors) > 0 {
				key.successor = successors[0]
			}
			// Only the latest few are tried, which keeps the search linear.
			const tried = 16
			alike := leaders[key]
			if slices.ContainsFunc(alike[max(len(alike)-tried, 0):], func(leader *ir.Block) bool { return mergeInto(leader, block) }) {
				changed = true
			} else {
				leaders[key] = append(alike, block)
			}
		}
	}
	for child := range op.Children() {
		if child.NumRegions() > 0 && !child.Has(ir.Isolated) {
			changed = mergeBlocks(child) || changed
		}
	}
	return changed
}

// forwardArgs uses a value in place of each block argument to which every branch passes it.
func forwardArgs(region *ir.Region) (changed bool) {
	if region.HasOneBlock() {
		return false
	}
	type edge struct {
		branch    *ir.Op
		first     int
		knowsArgs bool
	}
	edges := map[*ir.Block][]edge{}
	blocks := region.ReversePostorder()
	for _, block := range blocks {
		for i, successor := range block.Successors() {
			first, _, ok := block.Last().SuccessorSpan(i)
			edges[successor] = append(edges[successor], edge{block.Last(), first, ok})
		}
	}
	for _, block := range blocks {
		into := edges[block]
		if into == nil || slices.ContainsFunc(into, func(e edge) bool { return !e.knowsArgs }) {
			continue
		}
		for i, arg := range block.Args() {
			v := into[0].branch.Operand(into[0].first + i)
			if arg.IsUsed() && !slices.ContainsFunc(into, func(e edge) bool { return e.branch.Operand(e.first+i) != v }) {
				arg.ReplaceUses(v)
				changed = true
			}
		}
	}
	return changed
}

// isMergeable reports whether a block holds no regions, keeps its values to itself, and can be given more arguments.
func isMergeable(block *ir.Block) bool {
	if block.IsEntry() || block.First() == nil || slices.Contains(block.Successors(), block) {
		return false
	}
	values, ok := block.Args(), true
	for op := range block.Ops() {
		values, ok = op.AppendResults(values), ok && op.NumRegions() == 0
	}
	for _, v := range values {
		for use := range v.Uses() {
			ok = ok && use.User().Block() == block
		}
	}
	forEachEdge(block, func(branch *ir.Op, i int) {
		_, _, declared := branch.SuccessorSpan(i)
		ok = ok && declared
	})
	return ok
}

func mergeInto(leader, block *ir.Block) bool {
	var ours, theirs []*ir.Use
	m := Matcher{excuse: func(a, b *ir.Use) bool {
		ours, theirs = append(ours, a), append(theirs, b)
		x, y := a.Value(), b.Value()
		return x.Type() == y.Type() && x.Block() != leader && y.Block() != block &&
			!x.Op().Has(ir.Terminator) && !y.Op().Has(ir.Terminator)
	}}
	if !m.matchBlocks(leader, block) {
		return false
	}
	passValues(leader, ours)
	passValues(block, theirs)
	for _, use := range ours {
		use.Set(leader.AddArg(use.Value().Type(), use.Value().Loc()))
	}
	block.RedirectBranches(leader)
	block.Erase()
	return true
}

func passValues(to *ir.Block, uses []*ir.Use) {
	forEachEdge(to, func(branch *ir.Op, i int) {
		operands := branch.SuccessorOperands(i)
		for _, use := range uses {
			operands = append(operands, use.Value())
		}
		branch.SetSuccessorOperands(i, operands...)
	})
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

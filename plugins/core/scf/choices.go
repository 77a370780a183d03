package scf

import (
	"cmp"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// onlyYields reports whether a block is absent or has nothing but its terminator.
func onlyYields(block *ir.Block) bool { return block == nil || block.First() == block.Last() }

func yielded(block *ir.Block) []*ir.Value {
	if block == nil {
		return nil
	}
	return block.Last().Operands()
}

// negated returns x if v is x ^ true, and otherwise nil.
func negated(v *ir.Value) *ir.Value {
	if xor := v.DefinedBy(arith.XOrI); xor != nil && xor.Operand(1).Constant() == ir.True && xor.Operand(0) != v {
		return xor.Operand(0)
	}
	return nil
}

// replaceUsesIn makes the ops in a block, at any depth, use another value, which is asked for only if needed.
func replaceUsesIn(b *ir.Builder, block *ir.Block, old *ir.Value, with func() *ir.Value) (changed bool) {
	var replacement *ir.Value
	for _, use := range usesIn(block, old) {
		if replacement == nil {
			replacement = with()
		}
		use.Set(replacement)
		b.Changed(use.User())
	}
	return replacement != nil
}

func isInside(use *ir.Use, block *ir.Block) bool {
	user := use.User()
	for user != nil && user.Block() != block && user.Block() != use.Value().Block() {
		user = user.Parent()
	}
	return user != nil && user.Block() == block
}

// usesIn finds the uses of a value in a block from the value's side if it has few, and otherwise from the block's.
func usesIn(block *ir.Block, v *ir.Value) (uses []*ir.Use) {
	const few = 16
	seen := 0
	for use := range v.Uses() {
		if seen++; seen > few {
			break
		}
		if isInside(use, block) {
			uses = append(uses, use)
		}
	}
	if seen <= few {
		return uses
	}
	uses = uses[:0]
	for top := range block.Ops() {
		for op := range top.Walk() {
			for i := range op.NumOperands() {
				if op.Operand(i) == v {
					uses = append(uses, op.OperandUse(i))
				}
			}
		}
	}
	return uses
}

// foldIfNot swaps the branches in place of negating the condition.
func foldIfNot(op *ir.Op) []ir.Folded {
	choice := IfOp{op}
	then, otherwise, condition := choice.Then(), choice.Else(), negated(choice.Condition())
	if otherwise == nil || condition == nil {
		return nil
	}
	op.SetOperands(condition)
	op.Region(0).Insert(otherwise, nil)
	op.Region(1).Insert(then, nil)
	return ir.InPlace()
}

func takeKnownBranch(b *ir.Builder, op *ir.Op) bool {
	switch choice := (IfOp{op}); choice.Condition().Constant() {
	case ir.True:
		return replace(b, op, b.InlineBody(choice.Then())...)
	case ir.False:
		if choice.Else() == nil {
			return replace(b, op)
		}
		return replace(b, op, b.InlineBody(choice.Else())...)
	}
	return false
}

func dropEmptyElse(b *ir.Builder, op *ir.Op) bool {
	otherwise := IfOp{op}.Else()
	if op.NumResults() > 0 || otherwise == nil || !onlyYields(otherwise) {
		return false
	}
	otherwise.Erase()
	b.Changed(op)
	return true
}

// propagateCondition replaces the condition by a constant inside each branch.
func propagateCondition(b *ir.Builder, op *ir.Op) (changed bool) {
	condition := op.Operand(0)
	if condition.HasOneUse() || condition.Constant() != nil {
		return false
	}
	for i, region := range op.Regions() {
		if !region.IsEmpty() && replaceUsesIn(b, region.Entry(), condition, func() *ir.Value { return arith.ConstantBool(b, i == 0) }) {
			changed = true
		}
	}
	return changed
}

// selectOuterValues turns each result that is a choice between two outer values into an arith.select.
func selectOuterValues(b *ir.Builder, op *ir.Op) (changed bool) {
	choice := IfOp{op}
	for i := range op.NumResults() {
		x, y := choice.Then().Last().Operand(i), choice.Else().Last().Operand(i)
		if op.Result(i).IsUsed() && x.Block() != choice.Then() && y.Block() != choice.Else() {
			b.ReplaceUses(op.Result(i), arith.NewSelect(b, choice.Condition(), x, y))
			changed = true
		}
	}
	return changed && dropUnusedLanes(b, op, flowsOf(op))
}

// branchesFor returns an op's then and else blocks as seen from a condition, if it is an scf.if that tests it or its opposite.
func branchesFor(condition *ir.Value, op *ir.Op) (blocks [2]*ir.Block, ok bool) {
	switch choice := (IfOp{op}); {
	case !op.Is(If):
		return blocks, false
	case choice.Condition() == condition:
		return [2]*ir.Block{choice.Then(), choice.Else()}, true
	default:
		return [2]*ir.Block{choice.Else(), choice.Then()}, negated(condition) == choice.Condition() || negated(choice.Condition()) == condition
	}
}

// joinAdjacentIfs joins an scf.if, and all that follow it, to the one before it, if they test the same or the opposite.
func joinAdjacentIfs(b *ir.Builder, op *ir.Op) bool {
	first := op.Prev()
	if !first.Is(If) {
		return false
	} else if _, ok := branchesFor(first.Operand(0), op); !ok {
		return false
	}
	var members []*ir.Op
	var results []*ir.Value
	var bodies [2][]*ir.Block
	for member := first; ; member = member.Next() {
		blocks, ok := branchesFor(first.Operand(0), member)
		if !ok {
			break
		}
		members, results = append(members, member), member.AppendResults(results)
		for i, block := range blocks {
			if block != nil {
				bodies[i] = append(bodies[i], block)
			}
		}
	}
	joined := NewIf(b.Before(first), first.Operand(0), bodies[1] != nil, ir.TypesOf(results)...)
	for i, blocks := range bodies {
		if blocks != nil {
			concatenate(b.AtEnd(joined.Region(i).Entry()), blocks, results)
		}
	}
	for i, v := range results {
		b.ReplaceUses(v, joined.Result(i))
	}
	for _, member := range members {
		b.Erase(member)
	}
	return true
}

// concatenate moves blocks to the end of another, which then yields all that they did, and uses that in place of results.
func concatenate(b *ir.Builder, blocks []*ir.Block, results []*ir.Value) {
	var values []*ir.Value
	for _, block := range blocks {
		values = append(values, b.InlineBody(block)...)
	}
	yield := b.Op(Yield, values...)
	for i, result := range results {
		for use := range result.Uses() {
			if isInside(use, yield.Block()) {
				use.Set(yield.Operand(i))
			}
		}
	}
}

// joinNestedIfs turns an scf.if that holds only another into one that tests both conditions.
func joinNestedIfs(b *ir.Builder, op *ir.Op) bool {
	outer := IfOp{op}
	inner := IfOp{outer.Then().First()}
	if !inner.Is(If) || inner.Next() != outer.Then().Last() || !onlyYields(outer.Else()) || !onlyYields(inner.Else()) {
		return false
	}
	thens, elses := yielded(outer.Then()), yielded(outer.Else())
	for i, v := range thens {
		if v.Op() == inner.Op && inner.Else().Last().Operand(v.Index()) != elses[i] {
			return false
		}
	}
	both := conjunction(b, outer.Condition(), inner.Condition())
	results := make([]*ir.Value, len(thens))
	for i, v := range thens {
		if v.Op() == inner.Op {
			thens[i] = inner.Then().Last().Operand(v.Index())
		} else {
			results[i] = arith.NewSelect(b, outer.Condition(), v, elses[i])
		}
	}
	joined := b.Create(If, ir.State{Operands: []*ir.Value{both}, Results: op.ResultTypes()})
	joined.Region(0).TakeBlocks(inner.Region(0), nil)
	joined.Body().Last().SetOperands(thens...)
	if len(results) > 0 {
		joined.Region(1).TakeBlocks(op.Region(1), nil)
	}
	for i := range results {
		results[i] = cmp.Or(results[i], joined.Result(i))
	}
	return replace(b, op, results...)
}

// conjunction returns x && y. A y that was computed may be poison where x is false, which only a select hides.
func conjunction(b *ir.Builder, x, y *ir.Value) *ir.Value {
	if y.Op() == nil && y.Block().IsEntry() && y.Block().Parent().Has(ir.FunctionLike) {
		return arith.Binary(b, arith.AndI, x, y)
	}
	return arith.NewSelect(b, x, y, arith.ConstantBool(b, false))
}

func takeKnownCase(b *ir.Builder, op *ir.Op) bool {
	value, ok := op.Operand(0).ConstantInt()
	return ok && replace(b, op, b.InlineBody(op.Region(slices.Index(IndexSwitchOp{op}.Cases(), value)+1).Entry())...)
}

func inlineExecuteRegion(b *ir.Builder, op *ir.Op) bool {
	switch {
	case op.Attr(NoInlineName) != nil:
		return false
	case op.Region(0).HasOneBlock() && op.Body().Last().Is(Yield):
		return replace(b, op, b.InlineBody(op.Body())...)
	case !op.Parent().Has(ir.FunctionLike) && !op.Parent().Is(ExecuteRegion):
		return false
	}
	// The later ones go first, so that splitting the block moves each op once.
	for later := op.Block().Last(); later != op; {
		next := later.Prev()
		if later.Is(ExecuteRegion) && later.Attr(NoInlineName) == nil && !later.Region(0).HasOneBlock() {
			inFront := b.Before(later)
			inFront.Loc = later.Loc()
			Dissolve(inFront, later)
		}
		later = next
	}
	Dissolve(b, op)
	return true
}

// Dissolve replaces an scf.execute_region by its blocks, and branches to and from them.
func Dissolve(b *ir.Builder, op *ir.Op) {
	entry := op.Body()
	rest := cf.SplitAfter(b, op)
	for block := range op.Region(0).Blocks() {
		if yield := block.Last(); yield.Is(Yield) {
			cf.NewBr(b.Before(yield), rest, yield.Operands()...)
			b.Erase(yield)
		}
	}
	rest.Region().TakeBlocks(op.Region(0), rest)
	cf.NewBr(b, entry)
	b.Erase(op)
}

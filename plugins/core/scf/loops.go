package scf

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// trips says how often a loop is known to run.
type trips uint8

const (
	unknown trips = iota
	never
	once
	often
)

// tripsOver returns how often a loop runs whose upper bound is a positive distance above its lower.
func tripsOver(distance, step scalar.Int, unsigned bool) trips {
	switch {
	case step.IsZero() || !unsigned && step.IsNegative():
		return unknown
	case distance.CompareU(step) <= 0:
		return once
	}
	return often
}

func tripsOf(lower, upper, step *ir.Value, unsigned bool) trips {
	below, promise := arith.SLT, arith.NoSignedWrap
	if unsigned {
		below, promise = arith.ULT, arith.NoUnsignedWrap
	}
	low, isLow := scalar.Constant(lower)
	high, isHigh := scalar.Constant(upper)
	if sum := upper.DefinedBy(arith.AddI); sum != nil && sum.Operand(0) == lower && arith.OverflowOf(sum)&promise != 0 {
		high, isHigh = scalar.Constant(sum.Operand(1))
		low, isLow = high.Like(0), true
	}
	by, isStep := scalar.Constant(step)
	switch {
	case lower == upper, isLow && isHigh && !below.Compare(low, high):
		return never
	case isLow && isHigh && isStep:
		return tripsOver(high.Sub(low), by, unsigned)
	}
	return unknown
}

func mixedTrips(lower, upper, step dialect.Mixed) trips {
	low, isLow := lower.Constant()
	high, isHigh := upper.Constant()
	by, isStep := step.Constant()
	switch {
	case lower.Equals(upper), isLow && isHigh && low >= high:
		return never
	case isLow && isHigh && isStep:
		return tripsOver(scalar.FromInt64(64, high-low), scalar.FromInt64(64, by), false)
	}
	return unknown
}

// dropTrivialLoop removes a loop that runs never or once, or that only yields values from outside.
func dropTrivialLoop(b *ir.Builder, op *ir.Op) bool {
	f := ForOp{op}
	switch tripsOf(f.Lower(), f.Upper(), f.Step(), f.IsUnsigned()) {
	case never:
		return replace(b, op, f.Inits()...)
	case once:
		return replace(b, op, b.InlineBody(op.Body(), slices.Insert(f.Inits(), 0, f.Lower())...)...)
	case often:
		return op.Body().First() == f.Yield() && !slices.ContainsFunc(f.Yield().Operands(), op.Region(0).Defines) &&
			replace(b, op, f.Yield().Operands()...)
	}
	return false
}

// dropTrivialDimensions removes a loop with a dimension that runs never, and the dimensions that run once.
func dropTrivialDimensions(b *ir.Builder, op *ir.Op) bool {
	p := ParallelOp{op}
	lowers, uppers, steps := p.Lowers(), p.Uppers(), p.Steps()
	var single []int
	for i := range steps {
		switch tripsOf(lowers[i], uppers[i], steps[i], false) {
		case never:
			return replace(b, op, p.Inits()...)
		case once:
			single = append(single, i)
		}
	}
	if len(single) == len(steps) {
		return replace(b, op, p.inlineIteration(b, lowers, p.Inits())...)
	}
	for _, i := range slices.Backward(single) {
		b.ReplaceUses(op.Body().Arg(i), lowers[i])
		op.Body().EraseArgs(i, i+1)
		for _, group := range [...]string{"lowerBound", "upperBound", "step"} {
			op.SetGroup(group, slices.Delete(op.Group(group), i, i+1)...)
		}
		op.SetDiscardable(nil) // such as a mapping, which has an entry for each dimension
		b.Changed(op)
	}
	return single != nil
}

// inlineIteration moves the body to the insertion point as one iteration, and returns what the reductions make of it.
func (p ParallelOp) inlineIteration(b *ir.Builder, inductions, sofar []*ir.Value) []*ir.Value {
	reduce := p.Reduce()
	b.InlineBlock(p.Body(), inductions...)
	results := make([]*ir.Value, len(sofar))
	for i, region := range reduce.Regions() {
		results[i] = b.InlineBody(region.Entry(), sofar[i], reduce.Operand(i))[0]
	}
	b.Erase(reduce)
	return results
}

// ToFor replaces the loop by a nest of scf.for, which it returns from the outermost in.
func (p ParallelOp) ToFor(b *ir.Builder) []ForOp {
	lowers, uppers, carried := p.Lowers(), p.Uppers(), p.Inits()
	var nest []ForOp
	var inductions []*ir.Value
	inside := b
	for i, step := range p.Steps() {
		loop := NewFor(inside, lowers[i], uppers[i], step, carried...)
		if i > 0 {
			inside.Op(Yield, loop.Results()...)
		}
		nest, inductions = append(nest, loop), append(inductions, loop.Induction())
		inside, carried = b.AtEnd(loop.Body()), loop.IterArgs()
	}
	inside.Op(Yield, p.inlineIteration(inside, inductions, carried)...)
	b.Replace(p.Op, nest[0].Results()...)
	return nest
}

func mergeNestedParallels(b *ir.Builder, op *ir.Op) bool {
	outer, inner := ParallelOp{op}, ParallelOp{op.Body().First()}
	if !inner.Is(Parallel) || inner.Next() != outer.Reduce() || op.NumResults()+inner.NumResults() > 0 ||
		slices.ContainsFunc(inner.Operands(), op.Region(0).Defines) {
		return false
	}
	merged := NewParallel(b, append(outer.Lowers(), inner.Lowers()...), append(outer.Uppers(), inner.Uppers()...),
		append(outer.Steps(), inner.Steps()...))
	for i, induction := range outer.Inductions() {
		b.ReplaceUses(induction, merged.Body().Arg(i))
	}
	b.AtEnd(merged.Body()).InlineBlock(inner.Body(), merged.Inductions()[len(outer.Inductions()):]...)
	return replace(b, op)
}

// useLoopCondition tells a while loop's body that its condition holds, where the body asks again.
func useLoopCondition(b *ir.Builder, op *ir.Op) (changed bool) {
	w := WhileOp{op}
	condition := w.Condition().Operand(0)
	test := condition.DefinedBy(arith.CmpI)
	for i, arg := range w.After().Args() {
		passed := w.Condition().Operand(i + 1)
		if passed == condition && arg.IsUsed() {
			b.ReplaceUses(arg, arith.ConstantBool(b, true))
			changed = true
		}
		for side := 0; test != nil && side < 2; side++ {
			if test.Operand(side) == passed {
				changed = decideRepeatedTests(b, test, side, arg) || changed
			}
		}
	}
	return changed
}

// decideRepeatedTests replaces the comparisons that repeat or negate one that held, with arg as one operand.
func decideRepeatedTests(b *ir.Builder, held *ir.Op, side int, arg *ir.Value) (changed bool) {
	p := arith.IntPredicateOf(held)
	for use := range arg.Uses() {
		again := use.User()
		if !again.Is(arith.CmpI) || use.Index() != side || again.Operand(1-side) != held.Operand(1-side) {
			continue
		}
		if q := arith.IntPredicateOf(again); q == p || q == p.Inverse() {
			changed = replace(b, again, arith.ConstantBool(b, q == p))
		}
	}
	return changed
}

// alignWhileArgs reorders the values that scf.condition passes on, if they are the block's arguments in another order.
func alignWhileArgs(b *ir.Builder, op *ir.Op) bool {
	w := WhileOp{op}
	passed, args := w.Condition().Operands()[1:], w.Before().Args()
	if len(passed) != len(args) || slices.Equal(passed, args) {
		return false
	}
	order := slices.Repeat([]int{-1}, len(args))
	for lane, v := range passed {
		if v.Op() != nil || v.Block() != w.Before() || order[v.Index()] >= 0 {
			return false
		}
		order[v.Index()] = lane
	}
	flowsOf(op)[1].keepLanes(b, op, order)
	return true
}

// moveIfIntoBody moves what an scf.if just before scf.condition does, when the loop goes on, to the loop's body.
func moveIfIntoBody(b *ir.Builder, op *ir.Op) bool {
	w := WhileOp{op}
	condition := w.Condition()
	choice := IfOp{condition.Prev()}
	if !choice.Is(If) || choice.Condition() != condition.Operand(0) || !onlyYields(choice.Else()) {
		return false
	}
	then := choice.Then()
	passed := condition.Operands()
	for i, v := range passed[1:] {
		if v.Op() == choice.Op {
			passed[i+1] = choice.Else().Last().Operand(v.Index())
		}
	}
	// What the moved ops need of the first region travels with the other values.
	for _, v := range choice.Region(0).Captures() {
		if v.Block() == w.Before() {
			arg := w.After().AddArg(v.Type(), v.Loc())
			replaceUsesIn(b, then, v, func() *ir.Value { return arg })
			passed = append(passed, v)
		}
	}
	yielded := b.AtStart(w.After()).InlineBody(then)
	for i, v := range condition.Operands()[1:] {
		if v.Op() == choice.Op {
			b.ReplaceUses(w.After().Arg(i), yielded[v.Index()])
		}
	}
	condition.SetOperands(passed...)
	b.Erase(choice.Op)
	return replace(b, op, rebuild(b, op, w.After().ArgTypes()).Results()[:op.NumResults()]...)
}

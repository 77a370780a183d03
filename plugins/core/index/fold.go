package index

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// foldAtBothWidths folds constants if the result is the same whether an index has 64 bits or 32.
func foldAtBothWidths(op *ir.Op) []ir.Folded {
	var wide, narrow [2]scalar.Int
	for i := range op.NumOperands() {
		x, ok := scalar.Constant(op.Operand(i))
		if !ok {
			return nil
		}
		if wide[i], narrow[i] = x, x; op.Operand(i).Type() == ir.Index {
			narrow[i] = x.ResizeU(32)
		}
	}
	kernel, _ := scalar.Bind(op)
	at64, _, status64 := kernel.Func(wide[0], wide[1], scalar.Int{})
	at32, _, status32 := kernel.Func(narrow[0], narrow[1], scalar.Int{})
	if status64 != scalar.OK || status32 != scalar.OK || !at64.ResizeU(at32.Width()).Equal(at32) {
		return nil
	}
	return ir.FoldToConstant(at64.Attr(op.Type()))
}

// foldCmp decides a comparison of a value with itself, or of a minimum or maximum with a constant beyond it.
func foldCmp(op *ir.Op) []ir.Folded {
	p, bounded := PredicateOf(op), op.Operand(0).Op()
	if op.Operand(0) == op.Operand(1) {
		return ir.FoldToConstant(ir.BoolAttr(p.Holds(0)))
	}
	signed := bounded.Is(MinS) || bounded.Is(MaxS)
	if !signed && !bounded.Is(MinU) && !bounded.Is(MaxU) {
		return nil
	}
	bound, isBound := scalar.Constant(bounded.Operand(1))
	y, isY := scalar.Constant(op.Operand(1))
	if !isBound || !isY {
		return nil
	}
	isMin := bounded.Is(MinS) || bounded.Is(MinU)
	at64 := decide(p, signed, isMin, bound, y)
	if at64 != decide(p, signed, isMin, bound.ResizeU(32), y.ResizeU(32)) {
		return nil
	}
	return ir.FoldToConstant(at64)
}

// decide returns what p says of y and every number on one side of a bound, or nil if that varies.
func decide(p arith.IntPredicate, signed, isMin bool, bound, y scalar.Int) *ir.Attr {
	leastS := y.Like(1).Lsh(y.Width() - 1)
	end, inside := y.Like(0), arith.ULE
	if signed {
		end, inside = leastS, arith.SLE
	}
	if !isMin {
		end, inside = end.Not(), inside.Swapped()
	}
	// The answer can change only at the ends, around y, and where either order wraps.
	answer := p.Compare(bound, y)
	for _, x := range [...]scalar.Int{end, y, y.Add(y.Like(1)), y.Sub(y.Like(1)), y.Like(0), y.Like(-1), leastS, leastS.Not()} {
		if inside.Compare(x, bound) && p.Compare(x, y) != answer {
			return nil
		}
	}
	return ir.BoolAttr(answer)
}

// gatherConstants turns (x op c1) op c2 into x op (c1 op c2), if the constants fold.
func gatherConstants(b *ir.Builder, op *ir.Op) bool {
	inner := op.Operand(0).DefinedBy(op.Name())
	if inner == nil || inner.Operand(0).Constant() != nil || inner.Operand(0) == op.Operand(0) ||
		inner.Operand(1).Constant() == nil || op.Operand(1).Constant() == nil {
		return false
	}
	merged := b.Value(op.Name(), ir.Index, inner.Operand(1), op.Operand(1))
	b.Replace(op, b.Value(op.Name(), ir.Index, inner.Operand(0), merged))
	return true
}

// equalityOfDifference turns x - y == 0 into x == y. An ordering is left alone, as the difference may wrap.
func equalityOfDifference(b *ir.Builder, op *ir.Op) bool {
	for i := range 2 {
		sub := op.Operand(i).DefinedBy(Sub)
		if sub != nil && PredicateOf(op) <= arith.NE && scalar.Matches(op.Operand(1-i), scalar.Int.IsZero) {
			b.Replace(op, NewCmp(b, PredicateOf(op), sub.Operand(i), sub.Operand(1-i)))
			return true
		}
	}
	return false
}

package unroll

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// Bodies makes the ops inside root, and the control flow between them, work on pieces. An op that it
// cannot split keeps its large vectors, which are put together in front of it and taken apart behind it.
// A function with no large vector costs one look at each op.
func Bodies(root *ir.Op) error {
	var nested []*ir.Op
	if holdsLarge(root, &nested) {
		u := unroller{pieces: map[*ir.Value]pieces{}}
		u.unrollInside(root, false)
		for _, op := range slices.Backward(u.replaced) {
			op.Erase()
		}
		for _, block := range u.splitBlocks {
			eraseLargeArgs(block)
		}
		// Folding removes the pieces that nothing uses, and the shuffles that undo each other.
		if err := rewrite.Greedy(root, rewrite.Config{KeepRegions: true}); err != nil {
			return err
		}
	}
	if len(nested) == 0 {
		return nil
	}
	return ir.Parallel(len(nested), func(i int) error { return Bodies(nested[i]) })
}

func touchesLarge(op *ir.Op) bool {
	for i := range op.NumResults() {
		if isLarge(op.Result(i).Type()) {
			return true
		}
	}
	for i := range op.NumOperands() {
		if isLarge(op.Operand(i).Type()) {
			return true
		}
	}
	return false
}

// holdsLarge looks for an op with a large vector, and collects the ops that are isolated from above instead of entering them.
func holdsLarge(parent *ir.Op, nested *[]*ir.Op) (found bool) {
	for op := range parent.Children() {
		if op.Has(ir.Isolated) {
			*nested = append(*nested, op)
		} else if op.NumRegions() > 0 && holdsLarge(op, nested) {
			found = true
		}
		found = found || touchesLarge(op)
	}
	return found
}

// An unroller makes one pass over the ops, definitions before uses.
type unroller struct {
	pieces      map[*ir.Value]pieces // of the large values that are to go
	replaced    []*ir.Op
	splitBlocks []*ir.Block
}

// piecesOf returns the pieces of any value.
func (u *unroller) piecesOf(b *ir.Builder, v *ir.Value) pieces {
	if parts := u.pieces[v]; parts != nil {
		return parts
	}
	return split(b, v)
}

func (u *unroller) flatten(b *ir.Builder, values []*ir.Value) (flat []*ir.Value) {
	for _, v := range values {
		flat = append(flat, u.piecesOf(b, v)...)
	}
	return flat
}

// passesOnly reports whether an op does nothing with its operands and results but pass them to and from its regions.
func passesOnly(op *ir.Op) bool {
	switch op.Name() {
	case scf.For, scf.If, scf.While, scf.IndexSwitch, scf.ExecuteRegion:
		return true
	}
	return false
}

func (u *unroller) unrollInside(parent *ir.Op, splitsEntry bool) {
	for _, region := range parent.Regions() {
		if region.IsEmpty() {
			continue
		}
		rewrite.EraseUnreachable(region)
		blocks := region.ReversePostorder()
		splitsBranches := !slices.ContainsFunc(blocks, hasOpaqueBranch)
		for _, block := range blocks {
			if block.IsEntry() && splitsEntry || !block.IsEntry() && splitsBranches {
				splitArgs(block, func(old *ir.Value, parts pieces) { u.pieces[old] = parts })
				u.splitBlocks = append(u.splitBlocks, block)
			}
			for op := range block.Ops() {
				if splitsBranches && len(op.Successors()) > 0 {
					for i := range op.Successors() {
						op.SetSuccessorOperands(i, u.flatten(ir.Before(op), op.SuccessorOperands(i))...)
					}
				}
				if splitsEntry && op == block.Last() && (op.Is(scf.Yield) || op.Is(scf.Condition)) {
					op.SetOperands(u.flatten(ir.Before(op), op.Operands())...)
				}
				u.unroll(op)
			}
		}
	}
}

// hasOpaqueBranch reports whether a block ends in a branch that does not say what it passes on.
func hasOpaqueBranch(block *ir.Block) bool {
	for i := range block.Successors() {
		if _, _, ok := block.Last().SuccessorSpan(i); !ok {
			return true
		}
	}
	return false
}

func (u *unroller) unroll(op *ir.Op) {
	b := ir.Before(op)
	switch {
	case !touchesLarge(op):
	case passesOnly(op):
		made := b.CreateLike(op, u.flatten(b, op.Operands()), pieceTypes(op.ResultTypes()))
		for i, region := range op.Regions() {
			made.Region(i).TakeBlocks(region, nil)
		}
		u.replace(op, resultPieces(op, made))
		op = made
	default:
		if results, ok := u.splitOp(b, op); ok {
			u.replace(op, results)
			return
		}
		for i, v := range op.Operands() {
			if parts := u.pieces[v]; parts != nil {
				op.SetOperand(i, join(b, v.Type(), parts))
			}
		}
	}
	if !op.Has(ir.Isolated) {
		u.unrollInside(op, passesOnly(op))
	}
}

func (u *unroller) replace(op *ir.Op, results []pieces) {
	for i, parts := range results {
		if old := op.Result(i); isLarge(old.Type()) {
			u.pieces[old] = parts
		} else {
			old.ReplaceUses(parts[0])
		}
	}
	u.replaced = append(u.replaced, op)
}

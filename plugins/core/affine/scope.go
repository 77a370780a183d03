package affine

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// scopeOf returns the nearest region around an op that belongs to an affine scope, or nil.
func scopeOf(op *ir.Op) *ir.Region {
	for ; op != nil && op.Parent() != nil; op = op.Parent() {
		if op.Parent().Has(ir.AffineScope) {
			return op.Block().Region()
		}
	}
	return nil
}

func ownerOf(v *ir.Value) *ir.Op {
	if v.Block() == nil {
		return nil
	}
	return v.Block().Parent()
}

func isTopLevel(v *ir.Value) bool { return ownerOf(v).Has(ir.AffineScope) }

// loopOf returns the affine.for whose induction variable v is, or nil.
func loopOf(v *ir.Value) *ir.Op {
	if loop := ownerOf(v); v.Op() == nil && v.Index() == 0 && loop.Is(For) {
		return loop
	}
	return nil
}

// isSymbol reports whether v may be a symbol where it is defined.
func isSymbol(v *ir.Value) bool {
	s := scope{region: scopeOf(v.Op())}
	return isTopLevel(v) || s.allowsSymbol(v) && !s.gaveUp
}

// isDim reports whether v may be a dimension where it is defined.
func isDim(v *ir.Value) bool {
	s := scope{region: scopeOf(v.Op())}
	return isTopLevel(v) || s.allowsDim(v) && !s.gaveUp
}

// A scope decides which values are symbols, fixed throughout a region, and which are dimensions,
// affine functions of symbols and induction variables.
type scope struct {
	region *ir.Region
	// The answers so far. An op is entered as false while its operands are looked at, which ends cycles.
	symbols, dims map[*ir.Op]bool
	gaveUp        bool
}

// maxTraced is how many ops a scope looks at before it allows the rest unseen,
// which keeps the checks on a long chain of indices from taking quadratic time.
const maxTraced = 64

func (s *scope) remember(answers *map[*ir.Op]bool, op *ir.Op, decide func() bool) bool {
	answer, known := (*answers)[op]
	if !known && len(*answers) >= maxTraced {
		s.gaveUp = true
		return true
	}
	if !known {
		if *answers == nil {
			*answers = map[*ir.Op]bool{}
		}
		(*answers)[op] = false
		answer = decide()
		(*answers)[op] = answer
	}
	return answer
}

func allOperands(op *ir.Op, test func(*ir.Value) bool) bool {
	return !slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return !test(v) })
}

func (s *scope) allowsDim(v *ir.Value) bool {
	switch op := v.Op(); {
	case v.Type() != ir.Index:
		return false
	case loopOf(v) != nil || s.allowsSymbol(v):
		return true
	case op.Is(Apply) || op.Is(Linearize) || op.Is(Delinearize):
		return s.remember(&s.dims, op, func() bool { return allOperands(op, s.allowsDim) })
	}
	return false
}

func (s *scope) allowsSymbol(v *ir.Value) bool {
	switch op := v.Op(); {
	case v.Type() != ir.Index:
		return false
	case s.isAtOrAbove(v) || op.Has(ir.ConstantLike):
		return true
	case op.Is(memref.Dim):
		return op.VerifyDeclared() == nil && s.remember(&s.symbols, op, func() bool { return s.allowsSize(op) })
	case op.Has(ir.Pure):
		return s.remember(&s.symbols, op, func() bool { return allOperands(op, s.allowsSymbol) })
	}
	return false
}

func (s *scope) isAtOrAbove(v *ir.Value) bool {
	for r := s.region; r != nil && v.Block() != nil; r = r.Parent().Block().Region() {
		if r == v.Block().Region() {
			return true
		}
		if r.Parent() == nil || r.Parent().Has(ir.Isolated) || r.Parent().Block() == nil {
			break
		}
	}
	return false
}

// allowsSize reports whether a memref.dim asks for a size that was given as a symbol.
func (s *scope) allowsSize(dim *ir.Op) bool {
	source := dim.Operand(0)
	if isTopLevel(source) {
		return true
	}
	if cast := source.DefinedBy(memref.Cast); cast != nil && cast.NumOperands() == 1 {
		source = cast.Operand(0)
	}
	i, constant := dim.Operand(1).ConstantInt()
	op := source.Op()
	if !constant || !op.Is(memref.Alloc) && !op.Is(memref.View) && !op.Is(memref.SubView) {
		return false
	}
	if op.VerifyDeclared() != nil || op.Def().Verify(op) != nil { // it may lie in a block that is yet to be verified
		return false
	}
	size, known := memref.SizeOf(source, i)
	return known && (size.Value == nil || s.allowsSymbol(size.Value))
}

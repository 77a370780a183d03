package rewrite

import (
	"cmp"
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// A Matcher finds out whether ops compute the same. The zero value is ready.
type Matcher struct {
	// excuse, if set, is asked about operands that do not match, and may let them pass.
	excuse func(a, b *ir.Use) bool

	paired ir.ValueMap[*ir.Value]
}

// Pair makes uses of one value in the first op match uses of another in the second.
func (m *Matcher) Pair(a, b []*ir.Value) bool {
	if len(a) != len(b) {
		return false
	}
	for i, v := range a {
		if v.Type() != b[i].Type() {
			return false
		}
		m.paired.Set(v, b[i])
	}
	return true
}

// Match reports whether two ops differ only in their locations, in the order of commutative operands,
// and in paired values. Ops with a region of several blocks never match.
func (m *Matcher) Match(a, b *ir.Op) bool {
	if a.Def() != b.Def() || a.Properties() != b.Properties() || a.Discardable() != b.Discardable() ||
		a.NumOperands() != b.NumOperands() || a.NumResults() != b.NumResults() || a.NumRegions() != b.NumRegions() ||
		!slices.Equal(a.Successors(), b.Successors()) || !m.matchOperands(a, b) {
		return false
	}
	for i := range a.NumResults() {
		if a.Result(i).Type() != b.Result(i).Type() {
			return false
		}
	}
	for i, region := range a.Regions() {
		other := b.Region(i)
		if !(region.IsEmpty() && other.IsEmpty() || region.HasOneBlock() && other.HasOneBlock() && m.matchBlocks(region.Entry(), other.Entry())) {
			return false
		}
	}
	return true
}

// matchBlocks reports whether two blocks match op by op, and pairs the values that they define.
func (m *Matcher) matchBlocks(a, b *ir.Block) bool {
	same := m.Pair(a.Args(), b.Args())
	x, y := a.First(), b.First()
	for ; same && x != nil && y != nil; x, y = x.Next(), y.Next() {
		same = m.Match(x, y) && m.Pair(x.Results(), y.Results())
	}
	return same && x == nil && y == nil
}

func (m *Matcher) same(a, b *ir.Value) bool { return cmp.Or(m.paired.Get(a), a) == b }

func (m *Matcher) matchOperands(a, b *ir.Op) bool {
	if a.NumOperands() == 2 && a.Has(ir.Commutative) && m.same(a.Operand(0), b.Operand(1)) && m.same(a.Operand(1), b.Operand(0)) {
		return true
	}
	for i := range a.NumOperands() {
		if !m.same(a.Operand(i), b.Operand(i)) && (m.excuse == nil || !m.excuse(a.OperandUse(i), b.OperandUse(i))) {
			return false
		}
	}
	return true
}

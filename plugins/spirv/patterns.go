package spirv

import (
	"math/bits"
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

func joinAccessChains(b *ir.Builder, op *ir.Op) bool {
	outer := op.Operand(0).DefinedBy(AccessChain)
	if outer == nil {
		return false
	}
	b.Replace(op, b.Value(AccessChain, op.Type(), append(outer.Operands(), op.Operands()[1:]...)...))
	return true
}

// joinRemainders turns (x % a) % b into x % b, where b divides a.
func joinRemainders(b *ir.Builder, op *ir.Op) bool {
	inner := op.Operand(0).DefinedBy(UMod)
	if inner == nil {
		return false
	}
	first, second := constantOf(inner.Operand(1)), constantOf(op.Operand(1))
	if first == nil || second == nil {
		return false
	}
	for i := range int(op.Type().NumElements()) {
		if divisor := laneAt(second, i).Bits(); divisor == 0 || laneAt(first, i).Bits()%divisor != 0 {
			return false
		}
	}
	b.Replace(op, b.Value(UMod, op.Type(), inner.Operand(0), op.Operand(1)))
	return true
}

func invertComparison(b *ir.Builder, op *ir.Op) bool {
	test := op.Operand(0).Op()
	for _, pair := range [...][2]ir.OpName{{IEqual, INotEqual}, {INotEqual, IEqual}, {LogicalEqual, LogicalNotEqual}, {LogicalNotEqual, LogicalEqual}} {
		if test.Is(pair[0]) {
			b.Replace(op, b.Value(pair[1], op.Type(), test.Operands()...))
			return true
		}
	}
	return false
}

// simplifyExtended computes a sum or a product in two halves where its operands are constant or neutral.
func simplifyExtended(b *ir.Builder, op *ir.Op) bool {
	x, y := op.Operand(0), op.Operand(1)
	t, low, high := x.Type(), laneFunc(multiply), laneFunc(unsignedHigh)
	switch op.Name() {
	case IAddCarry:
		low, high = add, carry
	case SMulExtended:
		high = signedHigh
	}
	var result *ir.Value
	switch lows := evaluate(op, t, low); {
	case isAll(y, 0) && op.Is(IAddCarry):
		result = b.Value(CompositeConstruct, op.Type(), x, y)
	case isAll(y, 0):
		result = b.Value(CompositeConstruct, op.Type(), y, y)
	case isAll(y, 1) && op.Is(UMulExtended):
		result = b.Value(CompositeConstruct, op.Type(), x, NewInt(b, t, 0))
	case lows != nil:
		lowHalf, highHalf := NewConstant(b, t, lows), NewConstant(b, t, evaluate(op, t, high))
		result = NewInsert(b, highHalf, NewInsert(b, lowHalf, b.Value(Undef, op.Type()), 0), 1)
	default:
		return false
	}
	b.Replace(op, result)
	return true
}

// upperHalf returns the bits of a 128-bit number from those of a's width up.
func upperHalf(a *ir.Attr, high, low uint64) (uint64, bool) {
	if width := a.Type().Width(); width < 64 {
		return low >> width, true
	}
	return high, true
}

func carry(a, b *ir.Attr) (uint64, bool) {
	low, high := bits.Add64(a.Bits(), b.Bits(), 0)
	return upperHalf(a, high, low)
}

func unsignedHigh(a, b *ir.Attr) (uint64, bool) {
	high, low := bits.Mul64(a.Bits(), b.Bits())
	return upperHalf(a, high, low)
}

func signedHigh(a, b *ir.Attr) (uint64, bool) {
	high, _ := unsignedHigh(a, b)
	if signed(a) < 0 {
		high -= b.Bits()
	}
	if signed(b) < 0 {
		high -= a.Bits()
	}
	return high, true
}

// selectionToSelect turns a selection whose two branches only store to one place into a select and a store.
func selectionToSelect(b *ir.Builder, op *ir.Op) bool {
	header, merge := op.Body(), op.Region(0).Last()
	if header == nil || op.NumResults() > 0 || !header.First().Is(BranchConditional) || header.Next().Next() == nil || header.Next().Next().Next() != merge {
		return false
	}
	branch := header.First()
	onlyStore := func(block *ir.Block) *ir.Op {
		if store := block.First(); block.NumArgs() == 0 && store.Is(Store) && store.Next().Is(Branch) && store.Next().Successor(0) == merge {
			return store
		}
		return nil
	}
	then, otherwise := onlyStore(branch.Successor(0)), onlyStore(branch.Successor(1))
	if then == nil || otherwise == nil || then.Operand(0) != otherwise.Operand(0) || !slices.Equal(then.Attrs(), otherwise.Attrs()) {
		return false
	}
	t := then.Operand(1).Type()
	if !scalars.Allows(t) {
		return false
	}
	value := b.Value(Select, t, branch.Operand(0), then.Operand(1), otherwise.Operand(1))
	b.CreateLike(then, []*ir.Value{then.Operand(0), value}, nil)
	b.Erase(op)
	return true
}

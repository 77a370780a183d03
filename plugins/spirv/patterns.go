package spirv

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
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
	divides := laneWise(inner.Operand(1), op.Operand(1), func(a, b scalar.Int) scalar.Int {
		rest, status := a.RemU(b)
		return scalar.FromBool(status == scalar.OK && rest.IsZero())
	})
	if divides == nil || slices.ContainsFunc(divides, scalar.Int.IsZero) {
		return false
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

// laneWise returns what f gives for each element of two constants, or nil if either value is none.
func laneWise(x, y *ir.Value, f func(x, y scalar.Int) scalar.Int) []scalar.Int {
	a, b := x.Constant(), y.Constant()
	if a.Kind() != b.Kind() || a.Kind() != ir.IntAttrKind && a.Kind() != ir.DenseKind {
		return nil
	}
	if a.Kind() == ir.IntAttrKind {
		return []scalar.Int{f(scalar.FromAttr(a), scalar.FromAttr(b))}
	}
	lanes := make([]scalar.Int, a.Len())
	for i := range lanes {
		lanes[i] = f(scalar.FromAttr(a.At(i)), scalar.FromAttr(b.At(i)))
	}
	return lanes
}

func newLanes(b *ir.Builder, t *ir.Type, lanes []scalar.Int) *ir.Value {
	if !t.IsVector() {
		return NewConstant(b, t, lanes[0].Attr(t))
	}
	elems := make([]*ir.Attr, len(lanes))
	for i, x := range lanes {
		elems[i] = x.Attr(t.Elem())
	}
	return NewConstant(b, t, ir.Dense(t, elems...))
}

func carry(x, y scalar.Int) scalar.Int {
	_, wraps := x.AddWraps(y)
	return scalar.FromBool(wraps).ResizeU(x.Width())
}

// simplifyExtended computes a sum or a product in two halves where its operands are constant or neutral.
func simplifyExtended(b *ir.Builder, op *ir.Op) bool {
	x, y := op.Operand(0), op.Operand(1)
	low, high := scalar.Int.Mul, scalar.Int.MulHighU
	switch op.Name() {
	case IAddCarry:
		low, high = scalar.Int.Add, carry
	case SMulExtended:
		high = scalar.Int.MulHighS
	}
	var result *ir.Value
	switch lows, isZero := laneWise(x, y, low), scalar.Matches(y, scalar.Int.IsZero); {
	case isZero && op.Is(IAddCarry):
		result = b.Value(CompositeConstruct, op.Type(), x, y)
	case isZero:
		result = b.Value(CompositeConstruct, op.Type(), y, y)
	case op.Is(UMulExtended) && scalar.Matches(y, scalar.Int.IsOne):
		result = b.Value(CompositeConstruct, op.Type(), x, NewInt(b, x.Type(), 0))
	case lows != nil:
		lowHalf, highHalf := newLanes(b, x.Type(), lows), newLanes(b, x.Type(), laneWise(x, y, high))
		result = NewInsert(b, highHalf, NewInsert(b, lowHalf, b.Value(Undef, op.Type()), 0), 1)
	default:
		return false
	}
	b.Replace(op, result)
	return true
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

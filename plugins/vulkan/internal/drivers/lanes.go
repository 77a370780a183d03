package drivers

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// worksOnIntegerLanes reports whether an op computes each lane apart, from or to integers or booleans.
func worksOnIntegerLanes(op *ir.Op) bool {
	if op.NumOperands() == 0 || !op.Has(ir.Pure) || onlyMoves(op) {
		return false
	}
	result, last := op.Type(), op.Operand(op.NumOperands()-1).Type()
	if result.Is(spirv.StructName) {
		result = spirv.MemberType(result, 0)
	}
	return result.IsVector() && slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return v.Type().IsVector() }) &&
		(!last.IsVector() || last.NumElements() == result.NumElements()) &&
		(result.Elem().IsInteger() || op.Operand(0).Type().ElemOrSelf().IsInteger())
}

// splitLanes replaces such an op by one for each lane.
func splitLanes(op *ir.Op) {
	b := ir.Before(op)
	onLane := func(i int, t *ir.Type) *ir.Value {
		operands := op.Operands()
		for k, v := range operands {
			operands[k] = spirv.NewLane(b, v, i)
		}
		return b.CreateLike(op, operands, []*ir.Type{t}).Result(0)
	}
	if t := op.Type(); t.IsVector() {
		b.Replace(op, spirv.NewFromLanes(b, t, func(i int) *ir.Value { return onLane(i, t.Elem()) }))
		return
	}
	// The op gives a low and a high half.
	half := spirv.MemberType(op.Type(), 0)
	var pairs []*ir.Value
	for i := range int(half.NumElements()) {
		pairs = append(pairs, onLane(i, spirv.StructType(half.Elem(), half.Elem())))
	}
	member := func(k int64) *ir.Value {
		return spirv.NewFromLanes(b, half, func(i int) *ir.Value { return spirv.NewExtract(b, pairs[i], k) })
	}
	b.Replace(op, b.Value(spirv.CompositeConstruct, op.Type(), member(0), member(1)))
}

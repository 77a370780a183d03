package transforms

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// expandRounding replaces an arith.truncf with a rounding mode, which Vulkan lacks, by one to the
// nearest number and then perhaps a step to its neighbour.
func expandRounding(op *ir.Op) {
	mode, _ := arith.RoundingModeOf(op)
	if mode == arith.ToNearestEven {
		return
	}
	e, x, t := before(op), op.Operand(0), op.Type()
	less := func(x, y *ir.Value) *ir.Value { return arith.NewCmpF(e.Builder, arith.OLT, x, y) }
	bits := e.bitcast(e.Value(arith.TruncF, t, x), t.WithElem(ir.Integer(t.ElemOrSelf().Width())))
	widened := func(bits *ir.Value) *ir.Value { return e.Value(arith.ExtF, x.Type(), e.bitcast(bits, t)) }
	nearest, negative := widened(bits), e.compare(arith.SLT, bits, e.like(bits, 0))
	outward, inward := e.with(arith.AddI, bits, 1), e.with(arith.SubI, bits, 1)
	tooLow, tooHigh := less(nearest, x), less(x, nearest)
	var wrong, neighbour *ir.Value
	switch mode {
	case arith.Upward:
		wrong, neighbour = tooLow, e.choose(negative, inward, outward)
	case arith.Downward:
		wrong, neighbour = tooHigh, e.choose(negative, outward, inward)
	case arith.TowardZero:
		wrong, neighbour = e.choose(negative, tooLow, tooHigh), inward
	default: // a tie goes away from zero
		gap := func(x, y *ir.Value) *ir.Value { return arith.Binary(e.Builder, arith.SubF, x, y) }
		wrong, neighbour = arith.NewCmpF(e.Builder, arith.OEQ, gap(x, nearest), gap(widened(outward), x)), outward
	}
	e.Replace(op, e.bitcast(e.choose(wrong, neighbour, bits), t))
}

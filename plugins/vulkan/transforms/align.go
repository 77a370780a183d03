package transforms

import (
	"math/bits"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// maxZeros is more trailing zeros than any access needs.
const maxZeros = 8

// alignments knows how many of the low bits of an integer are sure to be zero.
type alignments map[*ir.Value]int

func (a alignments) zeros(v *ir.Value) int {
	n, known := a[v]
	if !known {
		n = min(a.compute(v), maxZeros)
		a[v] = n
	}
	return n
}

func (a alignments) compute(v *ir.Value) int {
	if n, ok := v.ConstantInt(); ok {
		return bits.TrailingZeros64(uint64(n))
	}
	op := v.Op()
	if op == nil {
		if v.Block() != nil && v.Block().Parent().Is(scf.For) && v.Index() == 0 {
			loop := v.Block().Parent()
			return min(a.zeros(loop.Operand(0)), a.zeros(loop.Operand(2)))
		}
		return 0
	}
	switch op.Name() {
	case arith.AddI, arith.SubI, arith.OrI, arith.XOrI, arith.RemUI, arith.RemSI, arith.MinSI, arith.MaxSI, arith.MinUI, arith.MaxUI:
		return min(a.zeros(op.Operand(0)), a.zeros(op.Operand(1)))
	case arith.Select:
		return min(a.zeros(op.Operand(1)), a.zeros(op.Operand(2)))
	case arith.MulI:
		return a.zeros(op.Operand(0)) + a.zeros(op.Operand(1))
	case arith.AndI:
		return max(a.zeros(op.Operand(0)), a.zeros(op.Operand(1)))
	case arith.ShLI:
		shift, _ := op.Operand(1).ConstantInt()
		return a.zeros(op.Operand(0)) + int(min(max(shift, 0), maxZeros))
	case arith.IndexCast, arith.IndexCastUI, arith.ExtSI, arith.ExtUI, arith.TruncI:
		return a.zeros(op.Operand(0))
	}
	return 0
}

// divide returns an index into memory, as an i32, over the power of two with that many zeros, which divides it.
// It divides the terms where it can, so that the driver sees which accesses are a constant apart.
func (a alignments) divide(e emitter, v *ir.Value, zeros int) *ir.Value {
	if exact := a.divideTerms(e, v, zeros, 0); exact != nil {
		return exact
	}
	return e.with(arith.ShRUI, e.resize(v, ir.I32), int64(zeros))
}

// divideTerms works modulo 2^32, which is exact for any index that is in bounds. It returns nil if it cannot.
func (a alignments) divideTerms(e emitter, v *ir.Value, zeros, depth int) *ir.Value {
	const maxDepth = 8
	if zeros == 0 {
		return e.resize(v, ir.I32)
	}
	if a.zeros(v) < zeros {
		return nil
	}
	if n, ok := v.ConstantInt(); ok {
		return e.i32(int64(int32(n >> zeros)))
	}
	op := v.Op()
	switch {
	case depth == maxDepth || v.Type() != ir.Index:
	case op.Is(arith.AddI), op.Is(arith.SubI):
		return e.binary(op.Name(), a.divideTerms(e, op.Operand(0), zeros, depth+1), a.divideTerms(e, op.Operand(1), zeros, depth+1))
	case op.Is(arith.MulI):
		right := min(a.zeros(op.Operand(1)), zeros)
		return e.mul(a.divideTerms(e, op.Operand(0), zeros-right, depth+1), a.divideTerms(e, op.Operand(1), right, depth+1))
	}
	// A term may be negative or large where the sum is not.
	return e.resize(e.with(arith.ShRSI, v, int64(zeros)), ir.I32)
}

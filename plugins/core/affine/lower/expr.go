package lower

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Expr computes an affine expression with arith ops. A divisor is taken to be positive.
func Expr(b *ir.Builder, e *ir.AffineExpr, dims, symbols []*ir.Value) *ir.Value {
	switch n, constant := e.Constant(); {
	case constant:
		return arith.ConstantIndex(b, n)
	case e.Kind() == ir.AffineDimKind:
		return dims[e.Position()]
	case e.Kind() == ir.AffineSymbolKind:
		return symbols[e.Position()]
	}
	x, y := Expr(b, e.LHS(), dims, symbols), Expr(b, e.RHS(), dims, symbols)
	sub := func(x, y *ir.Value) *ir.Value { return arith.Binary(b, arith.SubI, x, y) }
	switch e.Kind() {
	case ir.AffineAddKind:
		return arith.Binary(b, arith.AddI, x, y)
	case ir.AffineMulKind:
		return promising(b, arith.MulI, arith.NoSignedWrap, x, y)
	case ir.AffineModKind:
		remainder := arith.Binary(b, arith.RemSI, x, y)
		return madePositive(b, remainder, y, arith.ConstantIndex(b, 0), 0)
	case ir.AffineFloorDivKind: // below zero, floor(x / y) is -1 - (-1 - x) / y
		zero, minusOne := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, -1)
		negative := arith.NewCmpI(b, arith.SLT, x, zero)
		quotient := arith.Binary(b, arith.DivSI, arith.NewSelect(b, negative, sub(minusOne, x), x), y)
		return arith.NewSelect(b, negative, sub(minusOne, quotient), quotient)
	}
	// Above zero, ceil(x / y) is (x - 1) / y + 1, and otherwise -(-x / y).
	zero, one := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1)
	notPositive := arith.NewCmpI(b, arith.SLE, x, zero)
	quotient := arith.Binary(b, arith.DivSI, arith.NewSelect(b, notPositive, sub(zero, x), sub(x, one)), y)
	return arith.NewSelect(b, notPositive, sub(zero, quotient), arith.Binary(b, arith.AddI, quotient, one))
}

// Map computes each result of an affine map, whose inputs are its dimensions and then its symbols.
func Map(b *ir.Builder, m *ir.Attr, inputs []*ir.Value) []*ir.Value {
	results := make([]*ir.Value, m.NumExprs())
	for i := range results {
		results[i] = Expr(b, m.Expr(i), inputs[:m.NumDims()], inputs[m.NumDims():])
	}
	return results
}

func promising(b *ir.Builder, name ir.OpName, flags arith.Overflow, x, y *ir.Value) *ir.Value {
	return b.ValueWith(name, ir.Index, ir.Named(arith.OverflowName, flags.Attr()), x, y)
}

// madePositive adds the divisor to a remainder that is negative.
func madePositive(b *ir.Builder, remainder, divisor, zero *ir.Value, flags arith.Overflow) *ir.Value {
	negative := arith.NewCmpI(b, arith.SLT, remainder, zero)
	return arith.NewSelect(b, negative, promising(b, arith.AddI, flags, remainder, divisor), remainder)
}

// strides returns how much each of n indices but the last counts in a linear index.
func strides(b *ir.Builder, basis []dialect.Mixed, n int, flags arith.Overflow) []*ir.Value {
	result := make([]*ir.Value, n-1)
	var dynamic *ir.Value
	static := int64(1)
	for i, size := range slices.Backward(basis[len(basis)-len(result):]) {
		switch {
		case size.Value == nil:
			static *= size.Number
		case dynamic == nil:
			dynamic = size.Value
		default:
			dynamic = promising(b, arith.MulI, flags, dynamic, size.Value)
		}
		if result[i] = dynamic; dynamic == nil {
			result[i] = arith.ConstantIndex(b, static)
		} else if static != 1 {
			result[i] = promising(b, arith.MulI, flags, dynamic, arith.ConstantIndex(b, static))
		}
	}
	return result
}

func linearize(b *ir.Builder, op *ir.Op) *ir.Value {
	terms, flags := op.Group("multi_index"), arith.NoSignedWrap
	if affine.IsDisjoint(op) {
		flags |= arith.NoUnsignedWrap
	}
	for i, stride := range strides(b, affine.Basis(op), len(terms), flags) {
		terms[i] = promising(b, arith.MulI, arith.NoSignedWrap, terms[i], stride)
	}
	sum := terms[0]
	for _, term := range terms[1:] {
		sum = promising(b, arith.AddI, arith.NoSignedWrap, sum, term)
	}
	return sum
}

func delinearize(b *ir.Builder, op *ir.Op) []*ir.Value {
	if op.NumResults() == 0 {
		return nil
	}
	linear := op.Operand(0)
	steps := strides(b, affine.Basis(op), op.NumResults(), arith.NoSignedWrap|arith.NoUnsignedWrap)
	zero := arith.ConstantIndex(b, 0)
	indices := []*ir.Value{arith.Binary(b, arith.FloorDivSI, linear, steps[0])}
	for i, step := range steps {
		index := madePositive(b, arith.Binary(b, arith.RemSI, linear, step), step, zero, arith.NoSignedWrap)
		if i+1 < len(steps) {
			index = arith.Binary(b, arith.DivSI, index, steps[i+1])
		}
		indices = append(indices, index)
	}
	return indices
}

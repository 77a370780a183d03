package arith

import "github.com/outpass-dev/outpass/sdk/ir"

// Expand computes what a rounding division, a minimum or a maximum gives for these operands, with plain
// divisions, comparisons and selects, for a target that lacks the op. For any other op it returns nil.
func Expand(b *ir.Builder, op *ir.Op, x, y *ir.Value) *ir.Value {
	if t := x.Type(); t.IsShaped() && !t.HasStaticShape() {
		return nil
	}
	switch name := op.Name(); name {
	case MaxSI:
		return NewSelect(b, NewCmpI(b, SGT, x, y), x, y)
	case MaxUI:
		return NewSelect(b, NewCmpI(b, UGT, x, y), x, y)
	case MinSI:
		return NewSelect(b, NewCmpI(b, SLT, x, y), x, y)
	case MinUI:
		return NewSelect(b, NewCmpI(b, ULT, x, y), x, y)
	case MaximumF, MinimumF:
		return expandExtremum(b, op, x, y)
	case MaxNumF, MinNumF:
		return expandNumberExtremum(b, op, x, y)
	default:
		return expandDivision(b, name, x, y)
	}
}

// expandDivision is [Expand] for [CeilDivUI], [CeilDivSI] and [FloorDivSI] alone.
func expandDivision(b *ir.Builder, name ir.OpName, x, y *ir.Value) *ir.Value {
	t := x.Type()
	switch name {
	case CeilDivUI:
		zero := ConstantInt(b, t, 0)
		isZero := NewCmpI(b, EQ, x, zero)
		one := ConstantInt(b, t, 1)
		return NewSelect(b, isZero, zero, Binary(b, AddI, Binary(b, DivUI, Binary(b, SubI, x, one), y), one))
	case CeilDivSI:
		zero, one := ConstantInt(b, t, 0), ConstantInt(b, t, 1)
		quotient, inexact := truncatedQuotient(b, x, y)
		adjust := Binary(b, AndI, inexact, compareSigns(b, EQ, x, y, zero))
		return NewSelect(b, adjust, Binary(b, AddI, quotient, one), quotient)
	case FloorDivSI:
		quotient, inexact := truncatedQuotient(b, x, y)
		adjust := Binary(b, AndI, inexact, compareSigns(b, NE, x, y, ConstantInt(b, t, 0)))
		return NewSelect(b, adjust, Binary(b, AddI, quotient, ConstantInt(b, t, -1)), quotient)
	}
	return nil
}

func truncatedQuotient(b *ir.Builder, x, y *ir.Value) (quotient, inexact *ir.Value) {
	quotient = Binary(b, DivSI, x, y)
	return quotient, NewCmpI(b, NE, x, Binary(b, MulI, quotient, y))
}

func compareSigns(b *ir.Builder, p IntPredicate, x, y, zero *ir.Value) *ir.Value {
	return NewCmpI(b, p, NewCmpI(b, SLT, x, zero), NewCmpI(b, SLT, y, zero))
}

// beats returns whether x is NaN or lies further out than y, in the direction of a minimum or a maximum.
func beats(b *ir.Builder, op *ir.Op, x, y *ir.Value) *ir.Value {
	if op.Is(MaximumF) || op.Is(MaxNumF) {
		return NewCmpF(b, FUGT, x, y)
	}
	return NewCmpF(b, FULT, x, y)
}

func expandNumberExtremum(b *ir.Builder, op *ir.Op, x, y *ir.Value) *ir.Value {
	winner := NewSelect(b, beats(b, op, x, y), x, y)
	return NewSelect(b, NewCmpF(b, UNO, x, x), y, winner)
}

func expandExtremum(b *ir.Builder, op *ir.Op, x, y *ir.Value) *ir.Value {
	winner := NewSelect(b, beats(b, op, x, y), x, y)
	winner = NewSelect(b, NewCmpF(b, UNO, y, y), y, winner)
	if FastMathOf(op)&NoSignedZeros != 0 {
		return winner
	}
	// Equal operands differ at most in the sign of zero, which a comparison does not see.
	bits, merge := x.Type().WithElem(ir.Integer(width(x.Type()))), AndI
	if op.Is(MinimumF) {
		merge = OrI
	}
	merged := b.Value(Bitcast, x.Type(), Binary(b, merge, b.Value(Bitcast, bits, x), b.Value(Bitcast, bits, y)))
	return NewSelect(b, NewCmpF(b, OEQ, x, y), merged, winner)
}

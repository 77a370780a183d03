package drivers

import (
	"math/bits"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// isLongDivision finds the divisions of 64 bits that the conversion to SPIR-V makes.
func isLongDivision(op *ir.Op) bool {
	return (op.Is(spirv.UDiv) || op.Is(spirv.UMod) || op.Is(spirv.SDiv)) && op.Type() == ir.I64
}

type words struct{ *ir.Builder }

func (b words) apply(name ir.OpName, x, y *ir.Value) *ir.Value {
	return rewrite.Folded(b.Builder, b.Value(name, x.Type(), x, y))
}

func (b words) int(n int64) *ir.Value { return spirv.NewInt(b.Builder, ir.I64, n) }

// spellOutDivision replaces a long division by code with none.
func spellOutDivision(op *ir.Op) {
	b, x, y := words{ir.Before(op)}, op.Operand(0), op.Operand(1)
	if op.Is(spirv.SDiv) {
		// A sign is 0 or -1.
		withSign := func(v, sign *ir.Value) *ir.Value {
			return b.apply(spirv.ISub, b.apply(spirv.BitwiseXor, v, sign), sign)
		}
		xSign, ySign := b.apply(spirv.ShiftRightArithmetic, x, b.int(63)), b.apply(spirv.ShiftRightArithmetic, y, b.int(63))
		quotient, _ := b.divide(withSign(x, xSign), withSign(y, ySign))
		b.Replace(op, withSign(quotient, b.apply(spirv.BitwiseXor, xSign, ySign)))
	} else if quotient, remainder := b.divide(x, y); op.Is(spirv.UDiv) {
		b.Replace(op, quotient)
	} else {
		b.Replace(op, remainder)
	}
}

// divide divides unsigned numbers by estimates in f32.
func (b words) divide(x, y *ir.Value) (quotient, remainder *ir.Value) {
	if n, ok := y.ConstantInt(); ok && n != 0 && n&(n-1) == 0 {
		return b.apply(spirv.ShiftRightLogical, x, b.int(int64(bits.TrailingZeros64(uint64(n))))), b.apply(spirv.BitwiseAnd, x, b.int(n-1))
	}
	// Vulkan lets the two conversions, the division and the product of an estimate err by 5.5 × 2⁻²³ in all. So with this
	// margin none is too high, and each leaves less than 2⁻¹⁸ of the quotient, plus 1. Four leave less than 2.
	const margin, estimates = 1 - 0x1p-19, 4
	float := func(v *ir.Value) *ir.Value { return b.Value(spirv.ConvertUToF, ir.F32, v) }
	inverse := b.apply(spirv.FDiv, spirv.NewFloat(b.Builder, ir.F32, margin), float(y))
	quotient, remainder = b.int(0), x
	for range estimates {
		part := b.Value(spirv.ConvertFToU, ir.I64, b.apply(spirv.FMul, float(remainder), inverse))
		quotient, remainder = b.apply(spirv.IAdd, quotient, part), b.apply(spirv.ISub, remainder, b.apply(spirv.IMul, part, y))
	}
	fits := spirv.NewCompare(b.Builder, spirv.UGreaterThanEqual, remainder, y)
	return b.Value(spirv.Select, ir.I64, fits, b.apply(spirv.IAdd, quotient, b.int(1)), quotient),
		b.Value(spirv.Select, ir.I64, fits, b.apply(spirv.ISub, remainder, y), remainder)
}

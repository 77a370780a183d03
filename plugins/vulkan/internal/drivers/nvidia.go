package drivers

import (
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// fromNVIDIA works round driver 580. It leaves arithmetic on scalars of 32 bits alone, which fast kernels are made of.
func (h *hider) fromNVIDIA() {
	for _, op := range instructions(h.function) {
		// The driver mixes up the lanes of integers and booleans. A GPU has no instructions for those vectors, so nothing is lost.
		if worksOnIntegerLanes(op) {
			splitLanes(op)
		}
	}
	for _, op := range instructions(h.function) {
		// It calls a routine for each, and takes what two calls give for the same number.
		if isLongDivision(op) {
			spellOutDivision(op)
		}
	}
	for _, op := range instructions(h.function) {
		for i, v := range op.Operands() {
			if v.Constant() == nil && hidesOperand(op, v) {
				h.hideOperand(op, i)
			}
		}
		if op.Is(spirv.Select) && op.Type() != ir.I1 && areConstant(op.Operands()[1:]) {
			// It fails to compile two choices that together give -1, 0 or 1, and loses the signs of -1.0 and -0.0.
			h.hideOperand(op, 1)
		} else if isLibraryCall(op) && isFloat(op.Result(0)) && areConstant(op.Operands()) {
			// It folds these late, and may crash if that decides a comparison in a loop.
			h.hideOperand(op, 0)
		}
		if hidesResult(op) {
			h.hideResult(op)
		}
		if (op.Is(spirv.ConvertFToS) || op.Is(spirv.ConvertFToU)) && integerWidth(op.Result(0)) == 64 {
			// If only the low word were used, it would convert to 32 bits, and saturate.
			h.needHighWord(op)
		}
	}
	h.widenFlags()
}

func isShort(v *ir.Value) bool { return integerWidth(v) == 8 || integerWidth(v) == 16 }
func isLong(v *ir.Value) bool  { return integerWidth(v) == 64 }
func resizes(op *ir.Op) bool   { return op.Is(spirv.SConvert) || op.Is(spirv.UConvert) }

func isLibraryCall(op *ir.Op) bool { return strings.HasPrefix(string(op.Name()), "spirv.GL.") }

func areConstant(values []*ir.Value) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool { return v.Constant() == nil })
}

func isBound(op *ir.Op) bool {
	return op.Is(spirv.GLSMin) || op.Is(spirv.GLSMax) || op.Is(spirv.GLUMin) || op.Is(spirv.GLUMax)
}

func hidesOperand(op *ir.Op, v *ir.Value) bool {
	switch {
	case resizes(op):
		// It would compute in the short type what is cut to that.
		return isShort(op.Result(0))
	case !isShort(v) && !isLong(v):
		return false
	case op.Type() == ir.I1 || isBound(op):
		// It joins a comparison and a sum into a saturating sum, but of 32 bits. It compares a shifted i64 without its sign.
		return true
	case op.Is(spirv.IMul) || op.Is(spirv.ShiftLeftLogical):
		// It swaps the bytes of an i16 wrongly, and scales an extended i32 by -2³¹ in place of 2³¹.
		return isShort(v) && !op.Is(spirv.IMul) || isLong(v) && v.DefinedBy(spirv.UConvert) == nil
	}
	return false
}

func hidesResult(op *ir.Op) bool {
	switch result := op.Result(0); {
	case op.Is(spirv.GLSAbs):
		// It takes the result for never negative, though that of the lowest number is.
		return true
	case isShort(result):
		// It holds these in 32 bits, and may forget to wrap between two ops.
		return op.NumOperands() > 0 && op.Has(ir.Pure) && !onlyMoves(op)
	case resizes(op):
		// It narrows ops whose operands it knows to be short. For a long operand, see below.
		return isShort(op.Operand(0)) || isLong(op.Operand(0))
	case isLong(result):
		// From these it can come to cut an i64 to a boolean, for which it reads stray bits of the high word.
		return op.Is(spirv.Select) || op.Is(spirv.BitwiseAnd) || isBound(op)
	case op.Is(spirv.FConvert):
		// It does not round a float that is narrowed and widened again.
		return op.Type().ElemOrSelf().Width() < op.Operand(0).Type().ElemOrSelf().Width()
	}
	// It computes these in f32.
	return op.Type().ElemOrSelf() == ir.F16 && isLibraryCall(op)
}

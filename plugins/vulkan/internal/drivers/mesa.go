package drivers

import (
	"math"
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// fromOldLavapipe works round Mesa 22.
func (h *hider) fromOldLavapipe() {
	// The runs are found first, as hiding changes what an op is given.
	ops, endsBitwiseRun := instructions(h.function), map[*ir.Op]bool{}
	for _, op := range ops {
		endsBitwiseRun[op] = isBitwise(op) && slices.ContainsFunc(op.Operands(), mayBeBitwise)
	}
	for _, op := range ops {
		switch result := op.Result(0); {
		case endsBitwiseRun[op]:
			// With AVX-512 its LLVM joins two bitwise ops and a later choice into one instruction, and may swap the operands.
			h.hideResult(op)
		case isFromInteger(op) || holds(op, isZero):
			// It takes x * 0 and 0 / x for 0 and x + 0 for x, whatever the float x is. It may find an integer to be 0.
			h.hideResult(op)
		case op.Is(spirv.SConvert) && integerWidth(result) == 64:
			// It compares some extended integers as if they were never negative.
			h.hideResult(op)
		case op.Is(spirv.Bitcast) && integerWidth(op.Operand(0)) == 64 && op.Type().ElemOrSelf().Width() == 16:
			// If it finds the word to be a constant, it loses the top quarter.
			h.hideOperand(op, 0)
		}
	}
}

func isBitwise(op *ir.Op) bool {
	switch op.Name() {
	case spirv.BitwiseAnd, spirv.BitwiseOr, spirv.BitwiseXor, spirv.Not, spirv.FNegate, spirv.GLFAbs:
		return true
	}
	return false
}

func mayBeBitwise(v *ir.Value) bool {
	for v.DefinedBy(spirv.Bitcast) != nil {
		v = v.Op().Operand(0)
	}
	return v.Op() != nil && (isBitwise(v.Op()) || onlyMoves(v.Op()))
}

// fromMesa works round the compiler that all drivers of Mesa 26 share, which may lose the sign of a zero.
func (h *hider) fromMesa() {
	for _, op := range instructions(h.function) {
		// It takes a conversion to an integer and back for a truncation, and a maximum with -0 for one with 0.
		if op.Is(spirv.ConvertFToS) || op.Is(spirv.ConvertFToU) || holds(op, func(x float64) bool { return x == 0 && math.Signbit(x) }) {
			h.hideResult(op)
		}
	}
}

// fromMesaOnGPU works round the faults of Mesa 26 that fromOldLavapipe covers on the CPU.
func (h *hider) fromMesaOnGPU() {
	ops := instructions(h.function)
	widensToDouble := slices.ContainsFunc(ops, func(op *ir.Op) bool { return op.Is(spirv.FConvert) && op.Type().ElemOrSelf() == ir.F64 })
	for _, op := range ops {
		if t := op.Type().ElemOrSelf(); isFromInteger(op) && (t == ir.F16 || t == ir.F32 && widensToDouble) {
			// It skips the rounding if the float is then widened.
			h.hideResult(op)
		} else if op.Is(spirv.FDiv) && holds(op.Operand(0).Op(), isZero) {
			// It takes 0 / x for 0.
			h.hideOperand(op, 0)
		}
	}
}

func isZero(x float64) bool { return x == 0 }

func isFromInteger(op *ir.Op) bool { return op.Is(spirv.ConvertSToF) || op.Is(spirv.ConvertUToF) }

// holds reports whether an op is a constant with a float that passes a test.
func holds(op *ir.Op, test func(float64) bool) bool {
	if !op.Is(spirv.Constant) || !isFloat(op.Result(0)) {
		return false
	}
	constant := op.Result(0).Constant()
	if scalar := constant.Scalar(); scalar != nil {
		return test(scalar.Float())
	}
	for i := 0; constant.Kind() == ir.DenseKind && i < constant.Len(); i++ {
		if test(constant.At(i).Float()) {
			return true
		}
	}
	return false
}

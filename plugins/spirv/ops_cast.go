package spirv

import (
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func castOps(t *table) {
	cast := func(operand string, from, to *ir.TypeRule, traits ir.Trait, verify func(*ir.Op) error) ir.OpDef {
		return ir.OpDef{
			Operands: dialect.Values(dialect.One(operand, from)), Results: dialect.Values(dialect.One("result", to)), Traits: traits, Verify: verify,
			Format: "operands attr-dict ':' type(operands) 'to' type($result)",
		}
	}
	resize := checks(verifySameShape, verifyWidthChanges)
	t.family(cast("operand", anyFloatsOrMatrix, integersOrMatrix, ir.Pure, verifySameShape),
		op(ConvertFToS, "Float to signed integer, towards zero."),
		op(ConvertFToU, "Float to unsigned integer, towards zero."))
	t.family(cast("operand", integersOrMatrix, anyFloatsOrMatrix, ir.Pure, verifySameShape),
		op(ConvertSToF, "Signed integer to float."),
		op(ConvertUToF, "Unsigned integer to float."))
	t.family(cast("operand", anyFloatsOrMatrix, anyFloatsOrMatrix, ir.Pure, resize), op(FConvert, "Changes the width of floats."))
	t.family(cast("operand", integersOrMatrix, integersOrMatrix, ir.Pure, resize),
		op(SConvert, "Truncates integers, or extends their sign."),
		op(UConvert, "Truncates integers, or extends them with zeros."))
	t.family(cast("operand", scalarsOrPointer, scalarsOrPointer, ir.Pure, verifyBitcast),
		op(Bitcast, "Reads the same bits as another type.").folds(foldBitcast))

	address := dialect.TypeWhere("a signless integer of 8, 16, 32 or 64 bits", func(t *ir.Type) bool { return isInteger(t) && t.IsSignless() })
	t.family(cast("pointer", pointer, address, 0, func(op *ir.Op) error { return verifyPhysical(op, op.Operand(0).Type()) }),
		op(ConvertPtrToU, "The address in a physical pointer."))
	t.family(cast("operand", address, pointer, 0, func(op *ir.Op) error { return verifyPhysical(op, op.Type()) }),
		op(ConvertUToPtr, "The physical pointer to an address."))

	generic := dialect.TypeWhere("a pointer into Generic", func(t *ir.Type) bool {
		return t.Is(PointerName) && StorageClassOf(t) == spec.StorageClassGeneric
	})
	specific := dialect.TypeWhere("a pointer into Workgroup, CrossWorkgroup or Function", func(t *ir.Type) bool {
		return t.Is(PointerName) && isOneOf(StorageClassOf(t), spec.StorageClassWorkgroup, spec.StorageClassCrossWorkgroup, spec.StorageClassFunction)
	})
	t.family(cast("pointer", specific, generic, ir.Pure, verifySamePointee), op(PtrCastToGeneric, "Forgets a pointer's storage class."))
	t.family(cast("pointer", generic, specific, ir.Pure, verifySamePointee),
		op(GenericCastToPtr, "Gives a generic pointer a storage class."),
		op(GenericCastToPtrExplicit, "The same, but null if it points elsewhere."))
}

func verifySameShape(op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	same := from.Is(CoopMatrixName) == to.Is(CoopMatrixName) && from.NumElements() == to.NumElements()
	if same && from.Is(CoopMatrixName) {
		a, b := CoopMatrixOf(from), CoopMatrixOf(to)
		same = a.Rows == b.Rows && a.Columns == b.Columns
	}
	if !same {
		return op.Errorf("converts element by element, so '%v' and '%v' must have one shape", from, to)
	}
	return nil
}

func verifyWidthChanges(op *ir.Op) error {
	if from, to := op.Operand(0).Type(), op.Type(); matrixLane(from).Width() == matrixLane(to).Width() {
		return op.Errorf("must change the width, but '%v' and '%v' are equally wide", from, to)
	}
	return nil
}

func verifyBitcast(op *ir.Op) error {
	switch from, to := op.Operand(0).Type(), op.Type(); {
	case from == to:
		return op.Errorf("must change the type")
	case from.Is(PointerName) != to.Is(PointerName):
		return op.Errorf("can turn a pointer only into a pointer, not '%v' into '%v'", from, to)
	case totalBits(from) != totalBits(to):
		return op.Errorf("cannot turn %d bits into %d", totalBits(from), totalBits(to))
	}
	return nil
}

func verifyPhysical(op *ir.Op, pointer *ir.Type) error {
	module := op.Ancestor(Module)
	if module == nil {
		return nil
	}
	model := EnumOf[spec.AddressingModel](module.Attr("addressing_model"))
	if model == spec.AddressingModelLogical || model == spec.AddressingModelPhysicalStorageBuffer64 && !isPhysicalPointers(pointer) {
		return op.Errorf("needs a physical pointer, and '%v' is none under the addressing model %v", pointer, model)
	}
	return nil
}

func verifySamePointee(op *ir.Op) error {
	if from, to := Pointee(op.Operand(0).Type()), Pointee(op.Type()); from != to {
		return op.Errorf("cannot change what is pointed to, from '%v' to '%v'", from, to)
	}
	return nil
}

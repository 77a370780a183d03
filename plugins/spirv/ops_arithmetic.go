package spirv

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

const (
	typeLast  = "operands attr-dict ':' type($result)"
	attrsLast = "operands ':' type($result) attr-dict"
)

// uniform returns the model of a pure op whose operands and result all have one type.
func uniform(rule *ir.TypeRule, format string, operands ...string) ir.OpDef {
	def := ir.OpDef{Results: dialect.Values(dialect.One("result", rule)), Traits: ir.Pure | ir.SameType, Format: format}
	for _, name := range operands {
		def.Operands = append(def.Operands, dialect.One(name, nil))
	}
	return def
}

func binary(rule *ir.TypeRule) ir.OpDef { return uniform(rule, typeLast, "operand1", "operand2") }

func arithmeticOps(t *table) {
	t.family(binary(floatsOrMatrix),
		op(FAdd, "Adds floats.").commutative(),
		op(FSub, "Subtracts floats."),
		op(FMul, "Multiplies floats.").commutative(),
		op(FDiv, "Divides floats."))
	t.family(binary(floats),
		op(FMod, "The remainder of floats, with the sign of the divisor."),
		op(FRem, "The remainder of floats, with the sign of the dividend."))
	t.family(binary(integersOrMatrix),
		op(IAdd, "Adds integers.").commutative().computes(scalar.Binary(scalar.Int.Add), foldByZero),
		op(ISub, "Subtracts integers.").computes(scalar.Binary(scalar.Int.Sub), ofSelf(0)),
		op(IMul, "Multiplies integers.").commutative().computes(scalar.Binary(scalar.Int.Mul), scalar.Absorbing(scalar.Int.IsZero), foldByOne),
		op(SDiv, "Divides signed integers, towards zero.").computes(scalar.Partial(scalar.Int.DivS), foldByOne),
		op(UDiv, "Divides unsigned integers.").computes(scalar.Partial(scalar.Int.DivU), foldByOne))
	t.family(binary(integers),
		op(SMod, "The remainder of signed integers, with the sign of the divisor.").computes(scalar.Partial(modulus), remainderByOne),
		op(SRem, "The remainder of signed integers, with the sign of the dividend.").computes(scalar.Partial(remainder), remainderByOne),
		op(UMod, "The remainder of unsigned integers.").computes(scalar.Partial(scalar.Int.RemU), remainderByOne).rewrites(joinRemainders))
	t.family(uniform(floatsOrMatrix, typeLast, "operand"), op(FNegate, "Negates floats."))
	t.family(uniform(integersOrMatrix, typeLast, "operand"), op(SNegate, "Negates integers.").computes(scalar.Unary(scalar.Int.Neg), undoes))

	half := func(name string) ir.ValueDef {
		return ir.ValueDef{Name: name, Type: integers, TypeFrom: "result", Derive: func(t *ir.Type) *ir.Type { return MemberType(t, 0) }}
	}
	pair := dialect.TypeWhere("a struct of two members of one type", func(t *ir.Type) bool {
		return t.Is(StructName) && NumMembers(t) == 2 && MemberType(t, 0) == MemberType(t, 1)
	})
	t.family(ir.OpDef{
		Operands: dialect.Values(half("operand1"), half("operand2")), Results: dialect.Values(dialect.One("result", pair)),
		Traits: ir.Pure, Format: "attr-dict operands ':' type($result)",
	},
		op(IAddCarry, "The sum of integers, and the carry.").commutative().rewrites(simplifyExtended),
		op(ISubBorrow, "The difference of integers, and the borrow."),
		op(SMulExtended, "The low and the high half of a signed product.").commutative().rewrites(simplifyExtended),
		op(UMulExtended, "The low and the high half of an unsigned product.").commutative().rewrites(simplifyExtended))

	shortVector := dialect.TypeWhere("a vector of 2, 3 or 4 floats", func(t *ir.Type) bool { return floatVector.Allows(t) && t.NumElements() <= 4 })
	t.add(ir.OpDef{
		Name: VectorTimesScalar, Summary: "Scales a vector of floats.",
		Operands: dialect.Values(dialect.One("vector", shortVector), dialect.Derived("scalar", "vector", ElemType)), Results: dialect.Values(dialect.SameAs("result", "vector")),
		Traits: ir.Pure, Format: "operands attr-dict ':' '(' type(operands) ')' '->' type($result)",
	})
}

func dotProductOps(t *table) {
	anyFloatVector := dialect.TypeWhere("a vector of f16, bf16, f32 or f64", func(t *ir.Type) bool { return IsVector(t) && isAnyFloat(t.Elem()) })
	t.add(ir.OpDef{
		Name: Dot, Summary: "The dot product of two vectors of floats.",
		Operands: dialect.Values(dialect.One("vector1", anyFloatVector), dialect.SameAs("vector2", "vector1")), Results: dialect.Values(dialect.Derived("result", "vector1", ElemType)),
		Traits: ir.Pure, Format: "operands attr-dict ':' type($vector1) '->' type($result)",
		Interfaces: []ir.Interface{ownNeeds(floatDotNeeds)},
	})
	dot := ir.OpDef{
		Operands: dialect.Values(dialect.One("vector1", integers), dialect.SameAs("vector2", "vector1")), Results: dialect.Values(dialect.One("result", integer)),
		Attrs:  dialect.Attrs(optional(enumAttr[spec.PackedVectorFormat]("format"))),
		Traits: ir.Pure, Format: "$vector1 ',' $vector2 (',' $format^)? attr-dict ':' type($vector1) '->' type($result)",
		Verify:     verifyIntegerDot,
		Interfaces: []ir.Interface{ownNeeds(integerDotNeeds)},
	}
	t.family(dot,
		op(SDot, "The dot product of signed integers.").commutative(),
		op(UDot, "The dot product of unsigned integers.").commutative(),
		op(SUDot, "The dot product of signed with unsigned integers."))
	dot.Operands = slices.Concat(dot.Operands, dialect.Values(dialect.SameAs("accumulator", "result")))
	dot.Format = "$vector1 ',' $vector2 ',' $accumulator (',' $format^)? attr-dict ':' type($vector1) '->' type($result)"
	t.family(dot,
		op(SDotAccSat, "Adds a signed dot product to an accumulator, saturating."),
		op(UDotAccSat, "Adds an unsigned dot product to an accumulator, saturating."),
		op(SUDotAccSat, "Adds a dot product of mixed signedness to an accumulator, saturating."))
}

func floatDotNeeds(op *ir.Op) Needs {
	if op.Type() != ir.BF16 {
		return nil
	}
	return Needs{needExtension(spec.SPV_KHR_bfloat16), needCapability(spec.CapabilityBFloat16DotProductKHR)}
}

func integerDotNeeds(op *ir.Op) Needs {
	switch t := op.Operand(0).Type(); {
	case !t.IsVector():
		return Needs{needCapability(spec.CapabilityDotProductInput4x8BitPacked)}
	case t.NumElements() == 4 && t.Elem().Width() == 8:
		return Needs{needCapability(spec.CapabilityDotProductInput4x8Bit)}
	}
	return Needs{needCapability(spec.CapabilityDotProductInputAll)}
}

func verifyIntegerDot(op *ir.Op) error {
	switch t, packed := op.Operand(0).Type(), op.Attr("format") != nil; {
	case t.IsVector() && packed:
		return op.Errorf("takes a 'format' only with scalar operands")
	case !t.IsVector() && (!packed || t.Width() != 32):
		return op.Errorf("takes scalar operands only if they have 32 bits and a 'format' says how they are packed")
	case totalBits(t) > totalBits(op.Type()):
		return op.Errorf("needs a result of at least %d bits for operands of type '%v'", totalBits(t), t)
	}
	return nil
}

func bitOps(t *table) {
	t.family(binary(integers),
		op(BitwiseAnd, "Bitwise and.").likeAnd(),
		op(BitwiseOr, "Bitwise or.").likeOr(),
		op(BitwiseXor, "Bitwise exclusive or.").likeXor())
	t.family(uniform(integers, attrsLast, "operand"),
		op(Not, "Flips every bit.").computes(scalar.Unary(scalar.Int.Not), undoes),
		op(BitCount, "Counts the bits that are set."),
		op(BitReverse, "Reverses the order of bits."))
	t.family(ir.OpDef{
		Operands: dialect.Values(dialect.One("operand1", integers), dialect.One("operand2", integers)), Results: dialect.Values(dialect.SameAs("result", "operand1")),
		Traits: ir.Pure | ir.SameShape, Format: "operands attr-dict ':' type($operand1) ',' type($operand2)",
	},
		op(ShiftLeftLogical, "Shifts left.").computes(shift(scalar.Int.Shl), foldByZero),
		op(ShiftRightLogical, "Shifts right, filling with zeros.").computes(shift(scalar.Int.ShrU), foldByZero),
		op(ShiftRightArithmetic, "Shifts right, filling with the sign.").computes(shift(scalar.Int.ShrS), foldByZero))

	field := ir.OpDef{
		Operands: dialect.Values(dialect.One("base", integers), dialect.One("offset", integer), dialect.One("count", integer)), Results: dialect.Values(dialect.SameAs("result", "base")),
		Traits: ir.Pure, Format: "operands attr-dict ':' type($base) ',' type($offset) ',' type($count)",
	}
	t.family(field,
		op(BitFieldSExtract, "Takes a field of bits, and extends its sign."),
		op(BitFieldUExtract, "Takes a field of bits, and fills with zeros."))
	field.Operands = slices.Insert(slices.Clone(field.Operands), 1, dialect.SameAs("insert", "base"))
	t.family(field, op(BitFieldInsert, "Replaces a field of bits."))
}

func logicalOps(t *table) {
	comparison := func(rule *ir.TypeRule) ir.OpDef {
		return ir.OpDef{
			Operands: dialect.Values(dialect.One("operand1", rule), dialect.SameAs("operand2", "operand1")), Results: dialect.Values(dialect.Derived("result", "operand1", dialect.BoolLike)),
			Traits: ir.Pure, Format: "$operand1 ',' $operand2 ':' type($operand1) attr-dict",
		}
	}
	t.family(comparison(floats),
		op(FOrdEqual, "a = b, and false for NaN.").commutative(),
		op(FOrdNotEqual, "a ≠ b, and false for NaN.").commutative(),
		op(FOrdLessThan, "a < b, and false for NaN."),
		op(FOrdLessThanEqual, "a ≤ b, and false for NaN."),
		op(FOrdGreaterThan, "a > b, and false for NaN."),
		op(FOrdGreaterThanEqual, "a ≥ b, and false for NaN."),
		op(FUnordEqual, "a = b, and true for NaN.").commutative(),
		op(FUnordNotEqual, "a ≠ b, and true for NaN.").commutative(),
		op(FUnordLessThan, "a < b, and true for NaN."),
		op(FUnordLessThanEqual, "a ≤ b, and true for NaN."),
		op(FUnordGreaterThan, "a > b, and true for NaN."),
		op(FUnordGreaterThanEqual, "a ≥ b, and true for NaN."),
		op(Ordered, "Neither is NaN.").commutative(),
		op(Unordered, "Either is NaN.").commutative())
	t.family(comparison(integers),
		op(IEqual, "a = b for integers.").commutative().compares(scalar.Int.CompareU, equal),
		op(INotEqual, "a ≠ b for integers.").commutative().compares(scalar.Int.CompareU, less|greater),
		op(SLessThan, "a < b, signed.").compares(scalar.Int.CompareS, less),
		op(SLessThanEqual, "a ≤ b, signed.").compares(scalar.Int.CompareS, less|equal),
		op(SGreaterThan, "a > b, signed.").compares(scalar.Int.CompareS, greater),
		op(SGreaterThanEqual, "a ≥ b, signed.").compares(scalar.Int.CompareS, greater|equal),
		op(ULessThan, "a < b, unsigned.").compares(scalar.Int.CompareU, less),
		op(ULessThanEqual, "a ≤ b, unsigned.").compares(scalar.Int.CompareU, less|equal),
		op(UGreaterThan, "a > b, unsigned.").compares(scalar.Int.CompareU, greater),
		op(UGreaterThanEqual, "a ≥ b, unsigned.").compares(scalar.Int.CompareU, greater|equal))
	t.family(comparison(bools),
		op(LogicalAnd, "Both are true.").likeAnd(),
		op(LogicalOr, "Either is true.").likeOr(),
		op(LogicalEqual, "a = b for booleans.").commutative().compares(scalar.Int.CompareU, equal),
		op(LogicalNotEqual, "a ≠ b for booleans.").likeXor())
	t.family(uniform(bools, attrsLast, "operand"), op(LogicalNot, "Negates booleans.").computes(scalar.Unary(scalar.Int.Not), undoes).rewrites(invertComparison))
	t.family(ir.OpDef{
		Operands: dialect.Values(dialect.One("operand", floats)), Results: dialect.Values(dialect.Derived("result", "operand", dialect.BoolLike)),
		Traits: ir.Pure, Format: "$operand ':' type($operand) attr-dict",
	},
		op(IsNan, "Is it NaN?"),
		op(IsInf, "Is it infinite?"),
		op(IsFinite, "Is it neither infinite nor NaN?"))
	t.add(ir.OpDef{
		Name: Select, Summary: "Picks one of two values, or of their elements.",
		Operands: dialect.Values(dialect.One("condition", bools), dialect.SameAs("true_value", "result"), dialect.SameAs("false_value", "result")),
		Results:  dialect.Values(dialect.One("result", scalarsOrPointer)),
		Traits:   ir.Pure, Format: "operands attr-dict ':' type($condition) ',' type($result)",
		Verify: verifySelect, Fold: foldSelect,
		Interfaces: []ir.Interface{ownNeeds(selectNeeds), scalar.Plain(scalar.Select)},
	})
}

func verifySelect(op *ir.Op) error {
	if condition := op.Operand(0).Type(); condition.IsVector() && condition != dialect.BoolLike(op.Type()) {
		return op.Errorf("has a condition of type '%v', so its values must be vectors of that length", condition)
	}
	return nil
}

func selectNeeds(op *ir.Op) Needs {
	if op.Type().IsVector() && !op.Operand(0).Type().IsVector() {
		return Needs{{Min: spec.V1_4}}
	}
	return nil
}

package spirv

import (
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func glslOps(t *table) {
	t.family(uniform(floats, attrsLast, "operand"),
		op(GLFAbs, "The magnitude of a float."),
		op(GLFSign, "-1, 0 or 1, by the sign of a float."),
		op(GLCeil, "Rounds up."),
		op(GLFloor, "Rounds down."),
		op(GLRound, "Rounds to the nearest whole number, halves either way."),
		op(GLRoundEven, "Rounds to the nearest whole number, halves to even."),
		op(GLFract, "x minus its floor."),
		op(GLSqrt, "The square root."),
		op(GLInverseSqrt, "One over the square root."),
		op(GLNormalize, "A vector of length one in the same direction."))
	t.family(uniform(narrowFloats, attrsLast, "operand"),
		op(GLSin, "The sine."), op(GLCos, "The cosine."), op(GLTan, "The tangent."),
		op(GLAsin, "The inverse sine."), op(GLAcos, "The inverse cosine."), op(GLAtan, "The inverse tangent."),
		op(GLSinh, "The hyperbolic sine."), op(GLCosh, "The hyperbolic cosine."), op(GLTanh, "The hyperbolic tangent."),
		op(GLAsinh, "The inverse of sinh."), op(GLAcosh, "The inverse of cosh."), op(GLAtanh, "The inverse of tanh."),
		op(GLExp, "e to a power."), op(GLExp2, "2 to a power."),
		op(GLLog, "The natural logarithm."), op(GLLog2, "The logarithm to base 2."))
	t.family(uniform(integers, attrsLast, "operand"),
		op(GLSAbs, "The magnitude of a signed integer."),
		op(GLSSign, "-1, 0 or 1, by the sign of an integer."),
		op(GLFindILsb, "The position of the lowest bit that is set, or -1."))
	t.family(uniform(int32s, attrsLast, "operand"),
		op(GLFindSMsb, "The position of the highest bit that differs from the sign, or -1."),
		op(GLFindUMsb, "The position of the highest bit that is set, or -1."))
	t.family(uniform(narrowFloats, typeLast, "lhs", "rhs"), op(GLPow, "x to the power y, for positive x."))
	t.family(uniform(floats, typeLast, "lhs", "rhs"),
		op(GLFMax, "The greater float; either, if one is NaN."),
		op(GLFMin, "The lesser float; either, if one is NaN."),
		op(GLCross, "The cross product."),
		op(GLReflect, "A direction mirrored in the surface with a given normal."))
	t.family(uniform(integers, typeLast, "lhs", "rhs"),
		op(GLSMax, "The greater signed integer."), op(GLSMin, "The lesser signed integer."),
		op(GLUMax, "The greater unsigned integer."), op(GLUMin, "The lesser unsigned integer."))
	t.family(uniform(floats, typeLast, "x", "y", "z"),
		op(GLFClamp, "A float held between two bounds."),
		op(GLFma, "x·y + z."))
	t.family(uniform(integers, typeLast, "x", "y", "z"),
		op(GLSClamp, "A signed integer held between two bounds."),
		op(GLUClamp, "An unsigned integer held between two bounds."))
	t.family(uniform(floats, "attr-dict $x ':' type($x) ',' $y ':' type($y) ',' $a ':' type($a) '->' type($result)", "x", "y", "a"),
		op(GLFMix, "x·(1 - a) + y·a."))
	glslConversions(t)
}

// glslConversions adds the ops whose result differs in type from an operand.
func glslConversions(t *table) {
	convert := func(from, to *ir.TypeRule) ir.OpDef {
		return ir.OpDef{
			Operands: dialect.Values(dialect.One("operand", from)), Results: dialect.Values(dialect.One("result", to)),
			Traits: ir.Pure, Format: "attr-dict $operand ':' type($operand) '->' type($result)",
		}
	}
	pair, quad := dialect.Exactly("vector<2xf32>", ir.Vector(ir.F32, 2)), dialect.Exactly("vector<4xf32>", ir.Vector(ir.F32, 4))
	t.family(convert(pair, dialect.I32), op(GLPackHalf2x16, "Two floats as two f16 in one word."))
	t.family(convert(dialect.I32, pair), op(GLUnpackHalf2x16, "The two f16 in one word."))
	t.family(convert(quad, dialect.I32), op(GLPackSnorm4x8, "Four floats from -1 to 1 as four bytes in one word."))
	t.family(convert(dialect.I32, quad), op(GLUnpackSnorm4x8, "The four bytes of one word as floats from -1 to 1."))
	frexp := convert(floats, structure)
	frexp.Verify = verifyFrexp
	t.family(frexp, op(GLFrexpStruct, "The significand and the exponent of a float."))
	t.add(ir.OpDef{
		Name: GLLdexp, Summary: "x times 2 to an integer power.",
		Operands: dialect.Values(dialect.One("x", floats), dialect.One("exp", integers)), Results: dialect.Values(dialect.SameAs("y", "x")),
		Traits: ir.Pure | ir.SameShape, Format: "attr-dict $x ':' type($x) ',' $exp ':' type($exp) '->' type($y)",
	}, ir.OpDef{
		Name: GLLength, Summary: "The length of a vector.",
		Operands: dialect.Values(dialect.One("operand", floats)), Results: dialect.Values(dialect.Derived("result", "operand", lane)),
		Traits: ir.Pure, Format: "$operand attr-dict ':' type($operand) '->' type($result)",
	}, ir.OpDef{
		Name: GLDistance, Summary: "The distance between two points.",
		Operands: dialect.Values(dialect.One("p0", floats), dialect.SameAs("p1", "p0")), Results: dialect.Values(dialect.Derived("result", "p0", lane)),
		Traits: ir.Pure, Format: "operands attr-dict ':' type($p0) ',' type($p1) '->' type($result)",
	})
}

func verifyFrexp(op *ir.Op) error {
	x, parts := op.Operand(0).Type(), op.Type()
	if exponent := MemberType(parts, 1); NumMembers(parts) != 2 || MemberType(parts, 0) != x ||
		!integers.Allows(exponent) || lane(exponent).Width() != 32 || exponent.NumElements() != x.NumElements() {
		return op.Errorf("must give a struct of '%v' and as many integers of 32 bits, not '%v'", x, parts)
	}
	return nil
}

func openCLOps(t *table) {
	t.family(uniform(floats, attrsLast, "operand"),
		op(CLFAbs, "The magnitude of a float."), op(CLCeil, "Rounds up."), op(CLFloor, "Rounds down."),
		op(CLRound, "Rounds to the nearest whole number, halves away from zero."),
		op(CLRint, "Rounds to the nearest whole number, halves to even."),
		op(CLSqrt, "The square root."), op(CLRsqrt, "One over the square root."),
		op(CLSin, "The sine."), op(CLCos, "The cosine."), op(CLTan, "The tangent."),
		op(CLAsin, "The inverse sine."), op(CLAcos, "The inverse cosine."), op(CLAtan, "The inverse tangent."),
		op(CLSinh, "The hyperbolic sine."), op(CLCosh, "The hyperbolic cosine."), op(CLTanh, "The hyperbolic tangent."),
		op(CLAsinh, "The inverse of sinh."), op(CLAcosh, "The inverse of cosh."), op(CLAtanh, "The inverse of tanh."),
		op(CLExp, "e to a power."), op(CLLog, "The natural logarithm."), op(CLErf, "The error function."))
	t.family(uniform(integers, attrsLast, "operand"), op(CLSAbs, "The magnitude of a signed integer."))
	t.family(uniform(floats, typeLast, "lhs", "rhs"),
		op(CLAtan2, "The angle of the point (rhs, lhs)."), op(CLPow, "x to the power y."),
		op(CLFMax, "The greater float, ignoring NaN."), op(CLFMin, "The lesser float, ignoring NaN."))
	t.family(uniform(integers, typeLast, "lhs", "rhs"),
		op(CLSMax, "The greater signed integer."), op(CLSMin, "The lesser signed integer."),
		op(CLUMax, "The greater unsigned integer."), op(CLUMin, "The lesser unsigned integer."))
	t.family(uniform(floats, typeLast, "x", "y", "z"), op(CLFma, "x·y + z, rounded once."), op(CLMix, "x + (y - x)·z."))
	t.add(ir.OpDef{
		Name: CLPrintf, Summary: "Prints values by a format.",
		Operands: dialect.Values(dialect.One("format", pointer), dialect.Variadic("arguments", anyType)), Results: dialect.Values(dialect.One("result", integer)),
		Format: "$format ($arguments^)? attr-dict ':' type($format) (',' type($arguments)^)? '->' type($result)",
	})
}

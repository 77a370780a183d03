package math

import (
	gomath "math"
	"strings"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// Dialect is the math dialect.
var Dialect = &ir.Dialect{Name: "math", Summary: "Elementary functions and bit counts.",
	Ops: ops, Materialize: arith.Materialize}

const resultFormat = " attr-dict ':' type($result)"

// uniform declares an op whose operands and result have one type.
func uniform(name ir.OpName, summary string, rule *ir.TypeRule, semantics scalar.Semantics, operands ...string) ir.OpDef {
	def := ir.OpDef{Name: name, Summary: summary, Results: dialect.Values(dialect.One("result", rule)),
		Traits: ir.Pure | ir.Elementwise | ir.SameType, Format: "$" + strings.Join(operands, " ',' $"),
		Fold: arith.FoldConstants, Interfaces: []ir.Interface{semantics}}
	for _, operand := range operands {
		def.Operands = append(def.Operands, dialect.One(operand, rule))
	}
	if rule == dialect.FloatLike {
		def.Attrs, def.Format = dialect.Attrs(arith.FastMathDef()), def.Format+arith.FastMathFormat
	}
	def.Format += resultFormat
	return def
}

func intUnary(name ir.OpName, summary string, compute func(scalar.Int) scalar.Int) ir.OpDef {
	return uniform(name, summary, dialect.SignlessOrIndexLike, scalar.Unary(compute), "operand")
}

func bitCount(name ir.OpName, summary string, count func(scalar.Int) int) ir.OpDef {
	return intUnary(name, summary, func(x scalar.Int) scalar.Int { return x.Like(int64(count(x))) })
}

func rounding(name ir.OpName, summary string, mode scalar.Rounding) ir.OpDef {
	return uniform(name, summary, dialect.FloatLike,
		arith.FloatUnary(func(f scalar.Format, x scalar.Int) scalar.Int { return f.Integral(x, mode) }), "operand")
}

func elementary(name ir.OpName, summary string, compute func(float64) float64) ir.OpDef {
	return approximate(uniform(name, summary, dialect.FloatLike,
		inFloat64(func(x, _ float64) float64 { return compute(x) }), "operand"))
}

// approximate folds a function only for f32 and f64, as targets compute narrower types in different ways.
func approximate(def ir.OpDef) ir.OpDef {
	def.Fold = func(op *ir.Op) []ir.Folded {
		if elem := op.Type().ElemOrSelf(); elem != ir.F32 && elem != ir.F64 {
			return nil
		}
		return arith.FoldConstants(op)
	}
	return def
}

// partial leaves a function unfolded where it has no value, as the sign of that NaN is the target's.
func partial(def ir.OpDef) ir.OpDef {
	fold := def.Fold
	def.Fold = func(op *ir.Op) []ir.Folded {
		folded := fold(op)
		if folded != nil && hasNaN(folded[0].Attr) {
			return nil
		}
		return folded
	}
	return def
}

func hasNaN(a *ir.Attr) bool {
	if one := a.Scalar(); one != nil {
		return gomath.IsNaN(one.Float())
	}
	for i := 0; a.Kind() == ir.DenseKind && i < a.Len(); i++ {
		if f := scalar.FormatOf(a.Type()); f.IsNaN(scalar.FromInt64(f.Width, a.IntAt(i))) {
			return true
		}
	}
	return false
}

// unfolded is for the ops that MLIR keeps even when their operands are constants.
func unfolded(def ir.OpDef) ir.OpDef {
	def.Fold = nil
	return def
}

func classification(name ir.OpName, summary string, test func(scalar.Format, scalar.Int) bool) ir.OpDef {
	def := uniform(name, summary, dialect.FloatLike,
		arith.FloatUnary(func(f scalar.Format, x scalar.Int) scalar.Int { return scalar.FromBool(test(f, x)) }), "operand")
	def.Traits &^= ir.SameType
	def.Results = dialect.Values(dialect.Derived("result", "operand", dialect.BoolLike))
	def.Format = "$operand attr-dict ':' type($operand)"
	return def
}

func irregularOps() []ir.OpDef {
	clamp := unfolded(uniform(ClampF, "Keeps a float between two others.", dialect.FloatLike, ternary(clamp), "value", "min", "max"))
	clamp.Format = "$value 'to' ' ' '[' $min ',' $max ']'" + arith.FastMathFormat + resultFormat
	const traits = ir.Pure | ir.Elementwise | ir.SameShape
	return []ir.OpDef{clamp, {
		Name: Sincos, Summary: "Gives the sine and the cosine.",
		Operands: dialect.Values(dialect.One("operand", dialect.FloatLike)),
		Results:  dialect.Values(dialect.SameAs("sin", "operand"), dialect.SameAs("cos", "operand")),
		Attrs:    dialect.Attrs(arith.FastMathDef()), Traits: traits,
		Format:     "$operand" + arith.FastMathFormat + "attr-dict ':' type($operand)",
		ResultName: dialect.ResultsNamedAsDeclared,
		Interfaces: []ir.Interface{scalar.Semantics(sincos)},
	}, {
		Name: FPowI, Summary: "Raises a float to a signed integer power.",
		Operands: dialect.Values(dialect.One("lhs", dialect.FloatLike), dialect.One("rhs", dialect.SignlessOrIndexLike)),
		Results:  dialect.Values(dialect.SameAs("result", "lhs")),
		Attrs:    dialect.Attrs(arith.FastMathDef()), Traits: traits,
		Format:     "$lhs ',' $rhs" + arith.FastMathFormat + "attr-dict ':' type($lhs) ',' type($rhs)",
		Interfaces: []ir.Interface{scalar.Semantics(floatToIntPower)},
	}}
}

func ops() []ir.OpDef {
	type f = scalar.Format
	floats := dialect.FloatLike
	return append(irregularOps(),
		intUnary(AbsI, "Gives a signed integer's magnitude.", scalar.Int.Abs),
		bitCount(Ctlz, "Counts the leading zero bits.", func(x scalar.Int) int { return x.Width() - x.BitLen() }),
		bitCount(Cttz, "Counts the trailing zero bits.", scalar.Int.TrailingZeros),
		bitCount(CtPop, "Counts the bits that are set.", scalar.Int.OnesCount),
		uniform(IPowI, "Raises a signed integer to a power.", dialect.SignlessOrIndexLike, scalar.Partial(scalar.Int.PowS), "lhs", "rhs"),

		uniform(AbsF, "Clears a float's sign.", floats, arith.FloatUnary(f.Abs), "operand"),
		uniform(CopySign, "Gives one float with the sign of another.", floats, arith.FloatBinary(f.CopySign), "lhs", "rhs"),
		unfolded(uniform(Fma, "Gives a * b + c, rounded once.", floats, ternary(f.FMA), "a", "b", "c")),
		rounding(Ceil, "Rounds up to a whole number.", scalar.Upward),
		rounding(Floor, "Rounds down to a whole number.", scalar.Downward),
		rounding(Trunc, "Rounds toward zero to a whole number.", scalar.TowardZero),
		rounding(Round, "Rounds to the nearest whole number, ties away from zero.", scalar.ToNearestAway),
		rounding(RoundEven, "Rounds to the nearest whole number, ties to even.", scalar.ToNearestEven),
		classification(IsFinite, "Asks whether a float is neither infinite nor NaN.", f.IsFinite),
		classification(IsInf, "Asks whether a float is infinite.", f.IsInf),
		classification(IsNaN, "Asks whether a float is NaN.", f.IsNaN),
		classification(IsNormal, "Asks whether a float is finite, and neither zero nor subnormal.", f.IsNormal),

		partial(approximate(uniform(Sqrt, "Gives the square root.", floats, arith.FloatUnary(f.Sqrt), "operand"))),
		unfolded(elementary(Rsqrt, "Gives one over the square root.", func(x float64) float64 { return 1 / gomath.Sqrt(x) })),
		unfolded(elementary(Cbrt, "Gives the cube root.", gomath.Cbrt)),
		approximate(uniform(PowF, "Raises a float to a power.", floats, inFloat64(pow), "lhs", "rhs")),
		elementary(Exp, "Raises e to a power.", gomath.Exp),
		elementary(Exp2, "Raises 2 to a power.", gomath.Exp2),
		elementary(ExpM1, "Raises e to a power, and takes away 1.", gomath.Expm1),
		partial(elementary(Log, "Gives the natural logarithm.", log)),
		partial(elementary(Log2, "Gives the logarithm to base 2.", logarithm(2, gomath.Ln2))),
		partial(elementary(Log10, "Gives the logarithm to base 10.", logarithm(10, gomath.Ln10))),
		partial(elementary(Log1p, "Gives the natural logarithm of one more than a number.", gomath.Log1p)),
		elementary(Erf, "Gives the error function.", gomath.Erf),
		elementary(Erfc, "Gives one minus the error function.", gomath.Erfc),
		elementary(Sin, "Gives the sine.", gomath.Sin),
		elementary(Cos, "Gives the cosine.", gomath.Cos),
		elementary(Tan, "Gives the tangent.", gomath.Tan),
		elementary(Asin, "Gives the inverse sine.", func(x float64) float64 { return gomath.Atan2(x, otherLeg(x)) }),
		elementary(Acos, "Gives the inverse cosine.", func(x float64) float64 { return gomath.Atan2(otherLeg(x), x) }),
		elementary(Atan, "Gives the inverse tangent.", gomath.Atan),
		approximate(uniform(Atan2, "Gives the angle of the point (rhs, lhs).", floats, inFloat64(gomath.Atan2), "lhs", "rhs")),
		elementary(Sinh, "Gives the hyperbolic sine.", gomath.Sinh),
		elementary(Cosh, "Gives the hyperbolic cosine.", gomath.Cosh),
		elementary(Tanh, "Gives the hyperbolic tangent.", gomath.Tanh),
		elementary(Asinh, "Gives the inverse hyperbolic sine.", gomath.Asinh),
		elementary(Acosh, "Gives the inverse hyperbolic cosine.", gomath.Acosh),
		elementary(Atanh, "Gives the inverse hyperbolic tangent.", gomath.Atanh),
	)
}

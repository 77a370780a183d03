package index

import (
	"strconv"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// Dialect is the index dialect.
var Dialect = &ir.Dialect{Name: "index", Summary: "Arithmetic on index, whatever its width.",
	Ops: ops, Attrs: attrs, Materialize: materialize}

func attrs() []ir.TermDef {
	return []ir.TermDef{dialect.EnumDef(predicateAttr, arith.IntPredicates, "$value")}
}

func materialize(b *ir.Builder, value *ir.Attr, t *ir.Type) *ir.Value {
	switch {
	case value.Kind() != ir.IntAttrKind || value.Type() != t:
		return nil
	case t == ir.I1:
		return b.ValueWith(BoolConstant, t, ir.Named("value", value))
	case t == ir.Index:
		return NewConstant(b, value.Int())
	}
	return nil
}

func pair() []ir.ValueDef {
	return dialect.Values(dialect.One("lhs", dialect.Index), dialect.One("rhs", dialect.Index))
}

func result(rule *ir.TypeRule) []ir.ValueDef { return dialect.Values(dialect.One("result", rule)) }

func binary(name ir.OpName, summary string, traits ir.Trait, semantics scalar.Semantics, folds ...dialect.Fold) ir.OpDef {
	def := ir.OpDef{Name: name, Summary: summary, Operands: pair(), Results: result(dialect.Index), Traits: traits,
		Format: "$lhs ',' $rhs attr-dict", Interfaces: []ir.Interface{semantics},
		Fold: dialect.Folds(append([]dialect.Fold{foldAtBothWidths}, folds...)...)}
	if traits&ir.Commutative != 0 {
		def.Canonicalize = dialect.Patterns(gatherConstants)
	}
	return def
}

func cast(name ir.OpName, summary string, resize func(scalar.Int, int) scalar.Int) ir.OpDef {
	rule := dialect.AnyOf(dialect.Integer, dialect.Index)
	return ir.OpDef{Name: name, Summary: summary, Traits: ir.Pure,
		Operands: dialect.Values(dialect.One("input", rule)), Results: dialect.Values(dialect.One("output", rule)),
		Format: "$input attr-dict ':' type($input) 'to' type($output)",
		Verify: verifyCast, Fold: foldAtBothWidths, Interfaces: []ir.Interface{arith.Resize(resize)}}
}

func verifyCast(op *ir.Op) error {
	if from := op.Operand(0).Type(); (from == ir.Index) == (op.Type() == ir.Index) {
		return op.Errorf("cannot cast '%v' to '%v': exactly one must be index", from, op.Type())
	}
	return nil
}

func ops() []ir.OpDef {
	type n = scalar.Int
	const commutative, dividing = ir.Pure | ir.Commutative, ir.NoEffects
	return []ir.OpDef{
		binary(Add, "Adds.", commutative, scalar.Binary(n.Add), scalar.Identity(n.IsZero)),
		binary(Sub, "Subtracts.", ir.Pure, scalar.Binary(n.Sub), scalar.Identity(n.IsZero)),
		binary(Mul, "Multiplies.", commutative, scalar.Binary(n.Mul), scalar.Identity(n.IsOne), scalar.Absorbing(n.IsZero)),
		binary(DivS, "Divides signed numbers, rounding toward zero.", dividing, scalar.Partial(n.DivS)),
		binary(DivU, "Divides unsigned numbers, rounding down.", dividing, scalar.Partial(n.DivU)),
		binary(CeilDivS, "Divides signed numbers, rounding up.", dividing, scalar.Partial(n.CeilDivS)),
		binary(CeilDivU, "Divides unsigned numbers, rounding up.", dividing, scalar.Partial(n.CeilDivU)),
		binary(FloorDivS, "Divides signed numbers, rounding down.", dividing, scalar.Partial(n.FloorDivS)),
		binary(RemS, "Gives the remainder of a signed division.", dividing, scalar.Partial(n.RemS)),
		binary(RemU, "Gives the remainder of an unsigned division.", dividing, scalar.Partial(n.RemU)),
		binary(MaxS, "Gives the greater signed number.", commutative, scalar.Binary(n.MaxS)),
		binary(MaxU, "Gives the greater unsigned number.", commutative, scalar.Binary(n.MaxU)),
		binary(MinS, "Gives the lesser signed number.", commutative, scalar.Binary(n.MinS)),
		binary(MinU, "Gives the lesser unsigned number.", commutative, scalar.Binary(n.MinU)),
		binary(Shl, "Shifts left.", ir.Pure, scalar.Partial(n.Shl)),
		binary(ShrS, "Shifts right, bringing in the sign.", ir.Pure, scalar.Partial(n.ShrS)),
		binary(ShrU, "Shifts right, bringing in zeros.", ir.Pure, scalar.Partial(n.ShrU)),
		binary(And, "Keeps the bits that are set in both.", commutative, scalar.Binary(n.And)),
		binary(Or, "Keeps the bits that are set in either.", commutative, scalar.Binary(n.Or)),
		binary(XOr, "Keeps the bits that are set in exactly one.", commutative, scalar.Binary(n.Xor)),
		cast(CastS, "Casts to or from index, extending the sign.", n.ResizeS),
		cast(CastU, "Casts to or from index, extending with zeros.", n.ResizeU),
		{
			Name: Cmp, Summary: "Compares.",
			Operands: pair(), Results: result(dialect.I1),
			Attrs:        dialect.Attrs(dialect.Attr("pred", dialect.AttrNamed(predicateAttr))),
			Traits:       ir.Pure,
			Format:       "'' $pred '(' $lhs ',' $rhs ')' attr-dict",
			Fold:         dialect.Folds(foldAtBothWidths, foldCmp),
			Canonicalize: dialect.Patterns(equalityOfDifference),
			Interfaces:   []ir.Interface{scalar.Semantics(func(op *ir.Op) scalar.Func { return PredicateOf(op).Semantics() })},
		}, {
			Name: SizeOf, Summary: "The number of bits in an index on the target.",
			Results: result(dialect.Index), Traits: ir.Pure, Format: "attr-dict",
			Interfaces: []ir.Interface{scalar.Unary(func(n) n { return scalar.FromBits(64, 64) })},
		}, {
			Name: Constant, Summary: "A number.",
			Results: result(dialect.Index), Attrs: dialect.Attrs(dialect.Attr("value", dialect.IndexAttr)),
			Traits: ir.ConstantLike | ir.Pure, Format: "attr-dict $value",
			ResultName: func(op *ir.Op, _ int) string { return "idx" + strconv.FormatInt(op.Attr("value").Int(), 10) },
		}, {
			Name: BoolConstant, Summary: "True or false.",
			Results: result(dialect.I1), Attrs: dialect.Attrs(dialect.Attr("value", dialect.BoolAttr)),
			Traits: ir.ConstantLike | ir.Pure, Format: "attr-dict $value",
			ResultName: func(op *ir.Op, _ int) string { return strconv.FormatBool(op.Attr("value").Bool()) },
		},
	}
}

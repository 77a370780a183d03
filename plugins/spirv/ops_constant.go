package spirv

import (
	"strconv"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func constantOps(t *table) {
	symbol := dialect.Attr(ir.SymName, dialect.SymbolName)
	t.add(ir.OpDef{
		Name: Constant, Summary: "A constant scalar, vector, array or cooperative matrix.",
		Attrs: dialect.Attrs(dialect.Attr("value", nil)), Results: dialect.Values(dialect.One("constant", anyType)),
		Traits:     ir.Pure | ir.ConstantLike,
		ResultName: constantName,
		Verify:     verifyConstant,
		Syntax:     &asm.OpSyntax{Parse: parseConstant, Print: printConstant},
	}, ir.OpDef{
		Name: Undef, Summary: "A value that may be anything.",
		Results: dialect.Values(dialect.One("result", anyType)),
		Traits:  ir.Pure,
		Format:  "attr-dict ':' type($result)",
	}, ir.OpDef{
		Name: EXTConstantCompositeReplicate, Summary: "A constant composite whose members are all one value.",
		Attrs: dialect.Attrs(dialect.Attr("value", nil)), Results: dialect.Values(dialect.One("replicated_constant", composite)),
		Traits: ir.Pure,
		Format: "' ' '[' $value ']' ':' type($replicated_constant) attr-dict",
		Verify: verifyReplicatedConstant,
	}, ir.OpDef{
		Name: SpecConstant, Summary: "A scalar constant that may be set when a pipeline is made.",
		Attrs:  dialect.Attrs(symbol, dialect.Attr("default_value", dialect.TypedAttr)),
		Traits: ir.Symbol,
		Verify: checks(inModule, verifySpecConstant),
		Syntax: &asm.OpSyntax{Parse: parseSpecConstant, Print: printSpecConstant},
	}, ir.OpDef{
		Name: SpecConstantComposite, Summary: "A composite of specialisation constants.",
		Attrs:  dialect.Attrs(dialect.Attr("type", dialect.TypeAttrOf(composite)), symbol, dialect.Attr("constituents", dialect.ArrayOf(dialect.SymbolRef))),
		Traits: ir.Symbol,
		Verify: checks(inModule, verifyConstituentCount),
		VerifySymbols: func(op *ir.Op, s *ir.Symbols) error {
			return verifyConstituents(op, s, op.Attr("constituents").Elems()...)
		},
		Format: "$sym_name ' ' '(' custom<Symbols>($constituents) ')' attr-dict ':' $type",
		Syntax: directives("Symbols", symbolList(false)),
	}, ir.OpDef{
		Name: EXTSpecConstantCompositeReplicate, Summary: "A composite whose members are all one specialisation constant.",
		Attrs:         dialect.Attrs(dialect.Attr("type", dialect.TypeAttrOf(composite)), symbol, dialect.Attr("constituent", dialect.SymbolRef)),
		Traits:        ir.Symbol,
		Verify:        inModule,
		VerifySymbols: func(op *ir.Op, s *ir.Symbols) error { return verifyConstituents(op, s, op.Attr("constituent")) },
		Format:        "$sym_name ' ' '(' $constituent ')' attr-dict ':' $type",
	}, ir.OpDef{
		Name: ReferenceOf, Summary: "The value of a specialisation constant.",
		Attrs: dialect.Attrs(dialect.Attr("spec_const", dialect.FlatSymbolRef)), Results: dialect.Values(dialect.One("reference", anyType)),
		Traits:        ir.Pure,
		Format:        "$spec_const attr-dict ':' type($reference)",
		VerifySymbols: refersTo("spec_const", "a specialisation constant", SpecConstant, SpecConstantComposite, EXTSpecConstantCompositeReplicate),
	}, ir.OpDef{
		Name: SpecConstantOperation, Summary: "One op on constants, computed when a pipeline is made.",
		Results: dialect.Values(dialect.One("result", nil)), Regions: dialect.Body("body"),
		Traits: ir.Pure | ir.SingleBlock, ImplicitTerminator: Yield,
		Verify: inFunction, VerifyRegions: verifySpecConstantOperation,
		Syntax: &asm.OpSyntax{Parse: parseSpecOperation, Print: printSpecOperation},
	}, ir.OpDef{
		Name: Yield, Summary: "Gives a spirv.SpecConstantOperation its result.",
		Operands: dialect.Values(dialect.One("operand", nil)),
		Traits:   ir.Pure | ir.Terminator, Parents: []ir.OpName{SpecConstantOperation},
		Format: "attr-dict $operand ':' type($operand)",
	})
}

// constantName gives names such as cst42_i32, true, cst_f32 and cst_vec_2xi32.
func constantName(op *ir.Op, _ int) string {
	t, value := op.Type(), op.Attr("value")
	switch {
	case t == ir.I1 && value.Bool():
		return "true"
	case t == ir.I1:
		return "false"
	case t.IsUnsigned() && value.Kind() == ir.IntAttrKind:
		return "cst" + strconv.FormatUint(value.Bits(), 10) + "_" + scalarName(t)
	case value.Kind() == ir.IntAttrKind:
		return "cst" + strconv.FormatInt(value.Int(), 10) + "_" + scalarName(t)
	case t.IsScalar():
		return "cst_" + scalarName(t)
	case IsVector(t):
		return "cst_vec_" + strconv.FormatInt(t.NumElements(), 10) + "x" + scalarName(t.Elem())
	}
	return "cst"
}

func scalarName(t *ir.Type) string {
	if t.IsFloat() {
		return t.FloatFormat().Name
	}
	return [...]string{ir.Signless: "i", ir.Signed: "si", ir.Unsigned: "ui"}[t.Signedness()] + strconv.Itoa(t.Width())
}

func verifyConstant(op *ir.Op) error {
	if value := op.Attr("value"); !IsConstantOf(value, op.Type()) {
		return op.Errorf("has the value %v, which is not a constant of type '%v'", value, op.Type())
	}
	return nil
}

// IsConstantOf reports whether a spirv.Constant of type t may have a value. That is a number or elements of type t,
// elements that fill nested arrays, or a list with a constant for each member.
func IsConstantOf(value *ir.Attr, t *ir.Type) bool {
	switch value.Kind() {
	case ir.IntAttrKind, ir.FloatAttrKind, ir.DenseKind, ir.SparseKind:
		elem, count := t, int64(1)
		for ; elem.Is(ArrayName); elem = ElemType(elem) {
			count *= NumMembers(elem)
		}
		have := value.Type()
		return have == t || t.Is(ArrayName) && have.Elem() == elem && have.NumElements() == count
	case ir.ArrayAttrKind:
		for i, member := range value.Elems() {
			if !IsConstantOf(member, MemberType(t, int64(i))) {
				return false
			}
		}
		return IsComposite(t) && !t.IsVector() && int64(value.Len()) == NumMembers(t) && (value.Len() > 0 || t.Is(StructName))
	}
	return false
}

// verifyReplicatedConstant allows the value to stand for a member, or for a member of a member and so on.
func verifyReplicatedConstant(op *ir.Op) error {
	for t := MemberType(op.Type(), 0); t != nil; t = MemberType(t, 0) {
		if IsConstantOf(op.Attr("value"), t) {
			return nil
		}
	}
	return op.Errorf("has the value %v, which fits no member of '%v'", op.Attr("value"), op.Type())
}

func isSpecConstant(op *ir.Op) bool {
	return op.Is(SpecConstant) || op.Is(SpecConstantComposite) || op.Is(EXTSpecConstantCompositeReplicate)
}

func verifySpecConstant(op *ir.Op) error {
	if id := op.Attr("spec_id"); id != nil && (id.Kind() != ir.IntAttrKind || id.Int() < 0) {
		return op.Errorf("has the spec_id %v; it must be an integer and not negative", id)
	}
	if value := op.Attr("default_value"); value.Scalar() != value || !IsScalar(value.Type()) {
		return op.Errorf("has the default %v; it must be a boolean, an integer or a float of SPIR-V", value)
	}
	return nil
}

func verifyConstituentCount(op *ir.Op) error {
	t, have := SymbolType(op), op.Attr("constituents").Len()
	if t.Is(CoopMatrixName) || t.Is(RuntimeArrayName) {
		return op.Errorf("cannot have the type '%v', whose size is not fixed", t)
	}
	if int64(have) != NumMembers(t) {
		return op.Errorf("needs %d constituents for '%v', but has %d", NumMembers(t), t, have)
	}
	return nil
}

func verifyConstituents(op *ir.Op, symbols *ir.Symbols, names ...*ir.Attr) error {
	for i, name := range names {
		constituent := symbols.Lookup(op, name)
		if !isSpecConstant(constituent) {
			return op.Errorf("has the constituent %v, which is not a specialisation constant", name)
		}
		if want := MemberType(SymbolType(op), int64(i)); SymbolType(constituent) != want {
			return op.Errorf("needs a constituent of type '%v', but %v has type '%v'", want, name, SymbolType(constituent))
		}
	}
	return nil
}

// isSpecOperation reports whether a spirv.SpecConstantOperation may wrap an op.
func isSpecOperation(name ir.OpName) bool {
	switch name {
	case IAdd, ISub, IMul, SDiv, UDiv, SMod, UMod, SRem, SNegate,
		BitwiseAnd, BitwiseOr, BitwiseXor, Not, ShiftLeftLogical, ShiftRightLogical, ShiftRightArithmetic,
		IEqual, INotEqual, SLessThan, SLessThanEqual, SGreaterThan, SGreaterThanEqual,
		ULessThan, ULessThanEqual, UGreaterThan, UGreaterThanEqual,
		LogicalAnd, LogicalOr, LogicalNot, LogicalEqual, LogicalNotEqual, Select,
		FConvert, SConvert, UConvert, CompositeExtract, CompositeInsert, VectorShuffle:
		return true
	}
	return false
}

func verifySpecConstantOperation(op *ir.Op) error {
	wrapped, yield := op.Body().First(), op.Body().Last()
	if wrapped.Next() != yield || !isSpecOperation(wrapped.Name()) {
		return op.Errorf("must hold one op of a kind that SPIR-V allows on specialisation constants")
	}
	if yield.Operand(0) != wrapped.Result(0) || op.Type() != wrapped.Type() {
		return op.Errorf("must give the result of the op that it holds")
	}
	for i, operand := range wrapped.Operands() {
		if from := operand.Op(); !from.Is(Constant) && !from.Is(ReferenceOf) && !from.Is(SpecConstantOperation) {
			return op.Errorf("needs constants, but operand #%d is none", i)
		}
	}
	return nil
}

package cf

import (
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Dialect is the cf dialect.
var Dialect = &ir.Dialect{Name: "cf", Summary: "Branches between blocks.", Ops: ops}

func edgeFormat(block, args string) string {
	return "$" + block + " ('(' $" + args + "^ ':' type($" + args + ") ')')? "
}

func ops() []ir.OpDef {
	const branch = ir.Pure | ir.Terminator
	return []ir.OpDef{{
		Name: Assert, Summary: "Stops the program with a message unless a condition holds.",
		Operands:     dialect.Values(dialect.One("arg", dialect.I1)),
		Attrs:        dialect.Attrs(dialect.Attr(MessageName, dialect.StringAttr)),
		Effects:      ir.Writes,
		Format:       "$arg ',' $msg attr-dict",
		Canonicalize: dialect.Patterns(dropTrueAssertion),
	}, {
		Name: Br, Summary: "Goes to a block.",
		Operands:     dialect.Values(dialect.Variadic("destOperands", nil)),
		Successors:   []ir.SuccessorDef{{Name: "dest", Operands: "destOperands"}},
		Traits:       branch,
		Format:       edgeFormat("dest", "destOperands") + "attr-dict",
		Canonicalize: dialect.Patterns(mergeSoleSuccessor, skipForwardingBlocks),
	}, {
		Name: CondBr, Summary: "Goes to one of two blocks, as a condition says.",
		Operands: dialect.Values(dialect.One("condition", dialect.I1),
			dialect.Variadic("trueDestOperands", nil), dialect.Variadic("falseDestOperands", nil)),
		Attrs: dialect.Attrs(dialect.OptionalAttr(BranchWeightsName, dialect.DenseI32Array)),
		Successors: []ir.SuccessorDef{{Name: "trueDest", Operands: "trueDestOperands"},
			{Name: "falseDest", Operands: "falseDestOperands"}},
		Traits: branch,
		Format: "$condition ('weights' '(' $branch_weights^ ')')? ',' " + edgeFormat("trueDest", "trueDestOperands") +
			"',' " + edgeFormat("falseDest", "falseDestOperands") + "attr-dict",
		Verify: verifyWeights,
		Canonicalize: dialect.Patterns(takeKnownEdge, skipForwardingBlocks, mergeEqualTargets, propagateCondition,
			avoidUnreachable),
	}, {
		Name: Switch, Summary: "Goes to the block whose case equals an integer, or to a default.",
		Operands: dialect.Values(dialect.One("flag", dialect.Integer), dialect.Variadic("defaultOperands", nil),
			ir.ValueDef{Name: "caseOperands", Arity: ir.Variadic, Segments: caseSegmentsName}),
		Attrs: dialect.Attrs(dialect.OptionalAttr(CaseValuesName, dialect.DenseAttr),
			dialect.Attr(caseSegmentsName, dialect.DenseI32Array)),
		Successors: []ir.SuccessorDef{{Name: "defaultDestination", Operands: "defaultOperands"},
			{Name: "caseDestinations", Variadic: true, Operands: "caseOperands"}},
		Traits:       branch,
		Syntax:       &asm.OpSyntax{Parse: parseSwitch, Print: printSwitch},
		Verify:       verifySwitch,
		Canonicalize: dialect.Patterns(takeKnownCase, dropIdleCases, skipForwardingBlocks),
	}}
}

func verifyWeights(op *ir.Op) error {
	switch weights := op.Attr(BranchWeightsName); {
	case weights.Len() == 0:
	case weights.Len() != 2:
		return op.Errorf("needs one weight for each of its 2 successors, but has %d", weights.Len())
	case weights.IntAt(0) == 0 && weights.IntAt(1) == 0:
		return op.Errorf("needs a weight other than zero")
	}
	return nil
}

func verifySwitch(op *ir.Op) error {
	values, flag, cases := op.Attr(CaseValuesName), op.Operand(0).Type(), len(op.Successors())-1
	switch {
	case values != nil && values.ElemType() != flag:
		return op.Errorf("has a flag of type '%v', but cases of type '%v'", flag, values.ElemType())
	case values.Len() != cases || op.Attr(caseSegmentsName).Len() != cases:
		return op.Errorf("needs a value and a list of operands for each of its %d cases", cases)
	}
	return nil
}

func parseSwitch(p *asm.Parser, s *asm.OpState) {
	name := p.Operand()
	p.Expect(":")
	t := p.TypeAs(dialect.Integer)
	s.AddOperands(p.Resolve(name, t))
	p.Expect(",", "[", "default", ":")
	block, args := p.SuccessorAndOperands()
	s.AddSuccessor(block)
	s.AddOperands(args...)

	var values []*ir.Attr
	var caseArgs []*ir.Value
	var sizes []int64
	for p.Accept(",") {
		values = append(values, parseCaseValue(p, t))
		p.Expect(":")
		block, args := p.SuccessorAndOperands()
		s.AddSuccessor(block)
		caseArgs, sizes = append(caseArgs, args...), append(sizes, int64(len(args)))
	}
	p.Expect("]")
	s.AddOperands(caseArgs...)
	s.SetAttr(CaseValuesName, caseValues(t, values))
	s.SetAttr(caseSegmentsName, ir.DenseArray(ir.I32, sizes...))
	p.AttrDict(s)
}

// parseCaseValue reads a signed or an unsigned number, which wraps to the flag's type.
func parseCaseValue(p *asm.Parser, t *ir.Type) *ir.Attr {
	at := p.Pos()
	value := p.AttrOfType(ir.Integer(min(max(t.Width(), 64)+1, ir.MaxIntegerWidth)))
	if value.Kind() != ir.IntAttrKind {
		p.FailAt(at, "expected an integer as the value of a case")
	}
	return ir.BigIntAttr(t, value.BigInt())
}

func printSwitch(p *asm.Printer, op *ir.Op) {
	flag, cases := op.Operand(0), Cases(op)
	p.Text(" ").Value(flag).Text(" : ").Type(flag.Type()).Text(", [").Newline()
	p.Text("  default: ").SuccessorAndOperands(op.Successor(0), op.SuccessorOperands(0))
	for _, c := range cases {
		p.Text(",").Newline().Text("  ").Text(c.Value.BigBits().String()).Text(": ").SuccessorAndOperands(c.Block, c.Args)
	}
	if len(cases) > 0 {
		p.Newline()
	}
	p.Text("]").AttrDict(op, CaseValuesName, caseSegmentsName, ir.OperandSegmentSizes)
}

package llvm

import (
	"math"
	"slices"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// printOtherAttrs writes the attributes but those named, and fast-math flags only if there are any.
func printOtherAttrs(p *asm.Printer, op *ir.Op, elided ...string) {
	if dialect.EnumValue(op.Attr(FastMathFlags)) == 0 {
		elided = append(elided, FastMathFlags)
	}
	p.AttrDict(op, elided...)
}

func parseOverflow(p *asm.Parser, args []*asm.Slot) {
	args[0].Attr = ir.I32Attr(int64(p.Enum(overflowEnum())))
}

func printOverflow(p *asm.Printer, op *ir.Op, _ []*asm.Slot) { p.Text(EnumName(op, OverflowFlags)) }

func compareSyntax() *asm.OpSyntax {
	return &asm.OpSyntax{
		Parse: func(p *asm.Parser, s *asm.OpState) {
			s.SetAttr("predicate", p.AttrAs(s.Def.AttrDef("predicate").Is))
			lhs := p.Operand()
			p.Expect(",")
			rhs := p.Operand()
			p.AttrDict(s)
			t := p.ColonType()
			s.AddOperands(p.Resolve(lhs, t), p.Resolve(rhs, t))
			s.AddResults(dialect.BoolLike(t))
		},
		Print: func(p *asm.Printer, op *ir.Op) {
			p.Text(" ").Quoted(EnumName(op, "predicate")).Text(" ").Value(op.Operand(0)).Text(", ").Value(op.Operand(1))
			printOtherAttrs(p, op, "predicate")
			p.Text(" : ").Type(op.Operand(0).Type())
		},
	}
}

// memberSyntax is that of llvm.extractvalue and llvm.insertvalue.
func memberSyntax() *asm.OpSyntax { return &asm.OpSyntax{Parse: parseMember, Print: printMember} }

func parseMember(p *asm.Parser, s *asm.OpState) {
	var value asm.Operand
	if s.Def.Name == InsertValue {
		value = p.Operand()
		p.Expect(",")
	}
	container, position := p.Operand(), p.AttrAs(dialect.DenseI64Array)
	s.SetAttr("position", position)
	p.AttrDict(s)
	t := p.ColonType()
	member := MemberAt(t, position)
	if member == nil {
		p.FailAt(container.Pos, "the position %v lies outside '%v'", position.Ints(), t)
	}
	s.AddOperands(p.Resolve(container, t))
	if s.Def.Name == InsertValue {
		s.AddOperands(p.Resolve(value, member))
		member = t
	}
	s.AddResults(member)
}

func printMember(p *asm.Printer, op *ir.Op) {
	p.Text(" ")
	if op.NumOperands() > 1 {
		p.Value(op.Operand(1)).Text(", ")
	}
	p.Value(op.Operand(0)).AttrAs(dialect.DenseI64Array, op.Attr("position"))
	p.OptionalDict(op.Discardable()).Text(" : ").Type(op.Operand(0).Type()).Text(" ") // MLIR ends the line so
}

func addressSyntax() *asm.OpSyntax { return &asm.OpSyntax{Parse: parseAddress, Print: printAddress} }

func parseAddress(p *asm.Parser, s *asm.OpState) {
	if !p.At("%") {
		s.SetAttr("noWrapFlags", ir.I32Attr(int64(p.Enum(enumOf(s.Def, "noWrapFlags")))))
	}
	operands := []asm.Operand{p.Operand()}
	var indices []int64
	p.List("[", "]", func() {
		at := p.Pos()
		index, ok := p.OptionalInt()
		if !ok {
			operands, index = append(operands, p.Operand()), DynamicIndex
		} else if index <= DynamicIndex || index > math.MaxInt32 {
			p.FailAt(at, "a constant index must fit 32 bits; pass a larger one as a value")
		}
		indices = append(indices, index)
	})
	s.SetAttr("rawConstantIndices", ir.DenseArray(ir.I32, indices...))
	p.AttrDict(s)
	p.Expect(":")
	t := p.FunctionType()
	s.AddOperands(p.ResolveEach(operands, t.Inputs())...)
	s.AddResults(t.Results()...)
	p.Expect(",")
	s.SetAttr("elem_type", ir.TypeAttr(p.Type()))
}

func printAddress(p *asm.Printer, op *ir.Op) {
	printKeywords(p, op, "noWrapFlags")
	p.Text(" ").Value(op.Operand(0)).Text("[")
	indices, next := op.Attr("rawConstantIndices"), 1
	for i := range indices.Len() {
		if index := indices.IntAt(i); index != DynamicIndex {
			p.Comma(i).Int(index)
		} else {
			p.Comma(i).Value(op.Operand(next))
			next++
		}
	}
	p.Text("]").OptionalDict(op.Discardable()).Text(" : (").TypesOf(op.Operands()).Text(") -> ").Type(op.Type())
	p.Text(", ").Type(op.Attr("elem_type").TypeValue())
}

// parseBundles reads ["tag"(%a, %b : i32, i32), ...], if it is there.
func parseBundles(p *asm.Parser, s *asm.OpState) (values []*ir.Value) {
	if !p.At("[") {
		return nil
	}
	var tags []*ir.Attr
	var sizes []int64
	p.List("[", "]", func() {
		tags = append(tags, ir.StringAttr(p.Quoted()))
		p.Expect("(")
		operands := p.Operands()
		if len(operands) > 0 {
			values = append(values, p.ResolveEach(operands, p.ColonTypes())...)
		}
		p.Expect(")")
		sizes = append(sizes, int64(len(operands)))
	})
	if tags != nil {
		s.SetAttr("op_bundle_tags", ir.ArrayAttr(tags...))
		s.SetAttr("op_bundle_sizes", ir.DenseArray(ir.I32, sizes...))
	}
	return values
}

func printBundles(p *asm.Printer, op *ir.Op) {
	tags := op.Attr("op_bundle_tags").Elems()
	if len(tags) == 0 {
		return
	}
	p.Text(" [")
	values := op.Group("op_bundle_operands")
	for i, tag := range tags {
		p.Comma(i).Quoted(tag.Text()).Text("(")
		if n := op.Attr("op_bundle_sizes").IntAt(i); n > 0 {
			p.Values(values[:n]).Text(" : ").TypesOf(values[:n])
			values = values[n:]
		}
		p.Text(")")
	}
	p.Text("]")
}

func assumeSyntax() *asm.OpSyntax {
	return &asm.OpSyntax{
		Parse: func(p *asm.Parser, s *asm.OpState) {
			s.AddOperands(p.Resolve(p.Operand(), ir.I1))
			s.AddOperands(parseBundles(p, s)...)
			p.Expect(":")
			p.TypeAs(dialect.I1)
			p.AttrDict(s)
		},
		Print: func(p *asm.Printer, op *ir.Op) {
			printBundles(p.Text(" ").Value(op.Operand(0)), op)
			p.Text(" : i1").OptionalDict(op.Discardable())
		},
	}
}

// callSyntax is that of llvm.call and llvm.call_intrinsic.
func callSyntax() *asm.OpSyntax { return &asm.OpSyntax{Parse: parseCall, Print: printCall} }

func parseCall(p *asm.Parser, s *asm.OpState) {
	var pointer []asm.Operand
	if s.Def.Name == CallIntrinsic {
		s.SetAttr("intrin", ir.StringAttr(p.Quoted()))
	} else if parseKeywords(p, s, "CConv", "TailCallKind"); p.At("%") {
		pointer = append(pointer, p.Operand())
	} else {
		s.SetAttr("callee", ir.SymbolRef(p.SymbolName()))
	}
	args := p.OperandsIn("(", ")")
	if p.Accept("vararg") {
		p.Expect("(")
		s.SetAttr("var_callee_type", ir.TypeAttr(p.Type()))
		p.Expect(")")
	}
	bundled := parseBundles(p, s)
	p.AttrDict(s)
	p.Expect(":")
	var types []*ir.Type
	if pointer != nil {
		types = append(types, p.Type())
		p.Expect(",")
	}
	at := p.Pos()
	signature := p.Signature(false)
	if len(signature.Results) > 1 || slices.Contains(signature.Results, Void) {
		p.FailAt(at, "a call has one result that is not void, or none")
	}
	signature.SetAttrs(s)
	s.AddOperands(p.ResolveEach(append(pointer, args...), append(types, signature.Inputs()...))...)
	s.AddOperands(bundled...)
	s.AddResults(signature.Results...)
}

func printCall(p *asm.Printer, op *ir.Op) {
	callee := op.Attr("callee")
	indirect := op.Is(Call) && callee == nil
	if op.Is(CallIntrinsic) {
		p.Text(" ").Attr(op.Attr("intrin"))
	} else if printKeywords(p, op, "CConv", "TailCallKind"); indirect {
		p.Text(" ").Value(op.Operand(0))
	} else {
		p.Text(" ").SymbolName(callee.Text())
	}
	args := Arguments(op)
	p.Text("(").Values(args).Text(")")
	if t := op.Attr("var_callee_type"); t != nil {
		p.Text(" vararg(").Type(t.TypeValue()).Text(")")
	}
	printBundles(p, op)
	printOtherAttrs(p, op, "callee", "intrin", "CConv", "TailCallKind", "var_callee_type", ir.OperandSegmentSizes,
		"op_bundle_sizes", "op_bundle_tags", dialect.ArgAttrs, dialect.ResAttrs)
	p.Text(" : ")
	if indirect {
		p.Type(op.Operand(0).Type()).Text(", ")
	}
	p.Text("(")
	for i, arg := range args {
		p.Comma(i).Type(arg.Type()).OptionalDict(dialect.ArgDict(op, i))
	}
	switch attrs := dialect.ResultDict(op, 0); {
	case op.NumResults() == 0:
		p.Text(") -> ()")
	case attrs.NumEntries() == 0:
		p.Text(") -> ").Type(op.Type())
	default:
		p.Text(") -> (").Type(op.Type()).OptionalDict(attrs).Text(")")
	}
}

func switchSyntax() *asm.OpSyntax { return &asm.OpSyntax{Parse: parseSwitch, Print: printSwitch} }

func parseSwitch(p *asm.Parser, s *asm.OpState) {
	selector := p.Operand()
	p.Expect(":")
	t := p.TypeAs(dialect.Signless)
	s.AddOperands(p.Resolve(selector, t))
	p.Expect(",")
	block, args := p.SuccessorAndOperands()
	s.AddSuccessor(block)
	s.AddOperands(args...)
	var values, sizes []int64
	var passed []*ir.Value
	p.List("[", "]", func() {
		values = append(values, p.Int())
		p.Expect(":")
		block, args := p.SuccessorAndOperands()
		s.AddSuccessor(block)
		passed, sizes = append(passed, args...), append(sizes, int64(len(args)))
	})
	s.AddOperands(passed...)
	s.SetAttr("case_operand_segments", ir.DenseArray(ir.I32, sizes...))
	if values != nil {
		s.SetAttr("case_values", ir.DenseInts(ir.Vector(t, int64(len(values))), values...))
	}
	p.AttrDict(s)
}

func printSwitch(p *asm.Printer, op *ir.Op) {
	p.Text(" ").Value(op.Operand(0)).Text(" : ").Type(op.Operand(0).Type()).Text(", ")
	p.SuccessorAndOperands(op.Successor(0), op.SuccessorOperands(0)).Text(" [")
	values, passed := op.Attr("case_values"), op.Group("caseOperands")
	for i, block := range op.Successors()[1:] {
		if i > 0 {
			p.Text(",")
		}
		n := op.Attr("case_operand_segments").IntAt(i)
		p.Newline().Text("  ").Int(values.IntAt(i)).Text(": ").SuccessorAndOperands(block, passed[:n])
		passed = passed[n:]
	}
	p.Newline().Text("]").AttrDict(op, "case_values", "case_operand_segments", ir.OperandSegmentSizes)
}

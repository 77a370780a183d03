package spirv

import (
	"strconv"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func parseQuotedEnum[E spec.Value](p *asm.Parser) E {
	at, name := p.Pos(), p.Quoted()
	return enumCase[E](p, at, name)
}

func printQuotedEnum(p *asm.Printer, a *ir.Attr) {
	p.Quoted(EnumNamed(a.Name()).Format(dialect.EnumValue(a)))
}

// quotedEnum is an enum attribute written as a string.
func quotedEnum[E spec.Value]() asm.Directive {
	return asm.Directive{
		Parse: func(p *asm.Parser, args []*asm.Slot) { args[0].Attr = EnumAttr(parseQuotedEnum[E](p)) },
		Print: func(p *asm.Printer, _ *ir.Op, args []*asm.Slot) { printQuotedEnum(p, args[0].Attr) },
	}
}

// symbolList is symbols, each after a comma if leading is set and otherwise between commas.
func symbolList(leading bool) asm.Directive {
	return asm.Directive{
		Parse: func(p *asm.Parser, args []*asm.Slot) {
			var symbols []*ir.Attr
			for more := !leading; more || p.Accept(","); more = false {
				symbols = append(symbols, ir.SymbolRef(p.SymbolName()))
			}
			args[0].Attr = ir.ArrayAttr(symbols...)
		},
		Print: func(p *asm.Printer, _ *ir.Op, args []*asm.Slot) {
			for i, symbol := range args[0].Attr.Elems() {
				if leading || i > 0 {
					p.Text(", ")
				}
				p.Attr(symbol)
			}
		},
	}
}

func directives(name string, directive asm.Directive) *asm.OpSyntax {
	return &asm.OpSyntax{Directives: asm.Directives{name: directive}}
}

func entryPointSyntax() *asm.OpSyntax {
	return &asm.OpSyntax{Directives: asm.Directives{"Model": quotedEnum[spec.ExecutionModel](), "Interface": symbolList(true)}}
}

func executionModeSyntax() *asm.OpSyntax {
	return &asm.OpSyntax{Directives: asm.Directives{"Mode": quotedEnum[spec.ExecutionMode](), "Values": {
		Parse: func(p *asm.Parser, args []*asm.Slot) {
			var values []*ir.Attr
			for p.Accept(",") {
				values = append(values, p.AttrOfType(ir.I32))
			}
			args[0].Attr = ir.ArrayAttr(values...)
		},
		Print: func(p *asm.Printer, _ *ir.Op, args []*asm.Slot) {
			for _, value := range args[0].Attr.Elems() {
				p.Text(", ").Int(value.Int())
			}
		},
	}}}
}

func imageOperandsSyntax() *asm.OpSyntax {
	return directives("ImageOperands", asm.Directive{
		Parse: func(p *asm.Parser, args []*asm.Slot) {
			if p.Accept("[") {
				args[0].Attr = EnumAttr(parseQuotedEnum[spec.ImageOperands](p))
				p.Expect("]")
			}
		},
		Print: func(p *asm.Printer, _ *ir.Op, args []*asm.Slot) {
			if args[0].Attr != nil {
				printQuotedEnum(p.Text("["), args[0].Attr)
				p.Text("]")
			}
		},
	})
}

func parseModule(p *asm.Parser, s *asm.OpState) {
	if p.PeekKeyword() == "" && !p.At("{") {
		s.SetAttr(ir.SymName, ir.StringAttr(p.SymbolName()))
	}
	s.SetAttr("addressing_model", EnumAttr(parseEnum[spec.AddressingModel](p)))
	s.SetAttr("memory_model", EnumAttr(parseEnum[spec.MemoryModel](p)))
	if p.Accept("requires") {
		s.SetAttr("vce_triple", p.Attr())
	}
	p.AttrDictWithKeyword(s)
	body := p.Region()
	if body.IsEmpty() {
		body.AddBlock(s.Loc)
	}
	s.AddRegion(body)
}

func printModule(p *asm.Printer, op *ir.Op) {
	if name := op.Attr(ir.SymName); name != nil {
		p.Text(" ").SymbolName(name.Text())
	}
	p.Text(" ").Text(EnumOf[spec.AddressingModel](op.Attr("addressing_model")).String())
	p.Text(" ").Text(EnumOf[spec.MemoryModel](op.Attr("memory_model")).String())
	if vce := op.Attr("vce_triple"); vce != nil {
		p.Text(" requires ").Attr(vce)
	}
	p.AttrDictWithKeyword(op, ir.SymName, "addressing_model", "memory_model", "vce_triple").Text(" ").Region(op.Region(0), 0)
}

func parseFunc(p *asm.Parser, s *asm.OpState) {
	s.SetAttr(ir.SymName, ir.StringAttr(p.SymbolName()))
	signature := p.Signature(false)
	s.SetAttr(dialect.FunctionType, ir.TypeAttr(ir.Function(signature.Inputs(), signature.Results)))
	s.SetAttr("function_control", EnumAttr(parseQuotedEnum[spec.FunctionControl](p)))
	p.AttrDictWithKeyword(s)
	if signature.SetAttrs(s); p.At("{") {
		s.AddRegion(p.Region(signature.EntryArgs()...))
	}
}

func printFunc(p *asm.Printer, op *ir.Op) {
	signature := dialect.Signature(op)
	p.Text(" ").SymbolName(op.SymbolName()).Signature(op, signature.Inputs(), signature.Results(), false)
	printQuotedEnum(p.Text(" "), op.Attr("function_control"))
	p.AttrDictWithKeyword(op, ir.SymName, dialect.FunctionType, dialect.ArgAttrs, dialect.ResAttrs, "function_control")
	if op.Body() != nil {
		p.Text(" ").Region(op.Region(0), asm.HideEntryArgs)
	}
}

// parseVariableTail reads the decorations and the type of a variable.
func parseVariableTail(p *asm.Parser, s *asm.OpState) *ir.Type {
	if p.Accept("bind") {
		p.Expect("(")
		s.SetAttr("descriptor_set", p.AttrOfType(ir.I32))
		p.Expect(",")
		s.SetAttr("binding", p.AttrOfType(ir.I32))
		p.Expect(")")
	} else if p.Accept("built_in") {
		p.Expect("(")
		s.SetAttr("built_in", ir.StringAttr(p.Quoted()))
		p.Expect(")")
	}
	p.AttrDict(s)
	p.Expect(":")
	at, t := p.Pos(), p.Type()
	if !t.Is(PointerName) {
		p.FailAt(at, "the type of a variable is a !spirv.ptr")
	}
	return t
}

func parseGlobal(p *asm.Parser, s *asm.OpState) {
	s.SetAttr(ir.SymName, ir.StringAttr(p.SymbolName()))
	if p.Accept("initializer") {
		p.Expect("(")
		s.SetAttr("initializer", ir.SymbolRef(p.SymbolName()))
		p.Expect(")")
	}
	s.SetAttr("type", ir.TypeAttr(parseVariableTail(p, s)))
}

func printGlobal(p *asm.Printer, op *ir.Op) {
	elided := append(make([]string, 0, 5), ir.SymName, "type", "initializer")
	p.Text(" ").SymbolName(op.SymbolName())
	if initializer := op.Attr("initializer"); initializer != nil {
		p.Text(" initializer(").Attr(initializer).Text(")")
	}
	if set, binding := op.Attr("descriptor_set"), op.Attr("binding"); set != nil && binding != nil {
		p.Text(" bind(").Int(set.Int()).Text(", ").Int(binding.Int()).Text(")")
		elided = append(elided, "descriptor_set", "binding")
	} else if builtIn := op.Attr("built_in"); builtIn != nil {
		p.Text(" built_in(").Quoted(builtIn.Text()).Text(")")
		elided = append(elided, "built_in")
	}
	p.AttrDict(op, elided...).Text(" : ").Type(SymbolType(op))
}

func parseVariable(p *asm.Parser, s *asm.OpState) {
	var initializer []asm.Operand
	if p.Accept("init") {
		initializer = p.OperandsIn("(", ")")
	}
	t := parseVariableTail(p, s)
	s.AddOperands(p.ResolveAll(initializer, Pointee(t))...)
	s.SetAttr("storage_class", EnumAttr(StorageClassOf(t)))
	s.AddResults(t)
}

func printVariable(p *asm.Printer, op *ir.Op) {
	if op.NumOperands() > 0 {
		p.Text(" init(").Value(op.Operand(0)).Text(")")
	}
	p.AttrDict(op, "storage_class").Text(" : ").Type(op.Type())
}

func parseConstant(p *asm.Parser, s *asm.OpState) {
	value := p.Attr()
	t := value.Type()
	if t == nil || t.IsTensor() {
		t = p.ColonType()
	}
	s.SetAttr("value", value)
	s.AddResults(t)
}

func printConstant(p *asm.Printer, op *ir.Op) {
	value := op.Attr("value")
	if p.Text(" ").Attr(value); value.Type() != op.Type() {
		p.Text(" : ").Type(op.Type())
	}
}

func parseSpecConstant(p *asm.Parser, s *asm.OpState) {
	s.SetAttr(ir.SymName, ir.StringAttr(p.SymbolName()))
	if p.Accept("spec_id") {
		p.Expect("(")
		s.SetAttr("spec_id", p.Attr())
		p.Expect(")")
	}
	p.Expect("=")
	s.SetAttr("default_value", p.Attr())
}

func printSpecConstant(p *asm.Printer, op *ir.Op) {
	p.Text(" ").SymbolName(op.SymbolName())
	if id := op.Attr("spec_id"); id != nil {
		p.Text(" spec_id(").Int(id.Int()).Text(")")
	}
	p.Text(" = ").Attr(op.Attr("default_value"))
}

func parseSpecOperation(p *asm.Parser, s *asm.OpState) {
	p.Expect("wraps")
	at, wrapped := p.Pos(), p.GenericOp()
	if wrapped.NumResults() != 1 {
		p.FailAt(at, "the wrapped op must have one result")
	}
	body := new(ir.Region)
	b := ir.NewBuilder(p.Context()).AtEnd(body.AddBlock(s.Loc))
	b.Loc = wrapped.Loc()
	b.Op(Yield, b.Insert(wrapped).Result(0))
	s.AddRegion(body)
	s.AddResults(wrapped.Type())
	p.AttrDict(s)
}

func printSpecOperation(p *asm.Printer, op *ir.Op) { p.Text(" wraps ").GenericOp(op.Body().First()) }

// parseAccess reads an optional ["Volatile|Aligned", 4].
func parseAccess(p *asm.Parser, s *asm.OpState, access, alignment string) {
	if !p.Accept("[") {
		return
	}
	flags := parseQuotedEnum[spec.MemoryAccess](p)
	if s.SetAttr(access, EnumAttr(flags)); flags&spec.MemoryAccessAligned != 0 {
		p.Expect(",")
		s.SetAttr(alignment, p.AttrOfType(ir.I32))
	}
	p.Expect("]")
}

func printAccess(p *asm.Printer, op *ir.Op, access, alignment string) {
	if flags := op.Properties().Get(access); flags != nil {
		if printQuotedEnum(p.Text(" ["), flags); op.Attr(alignment) != nil {
			p.Text(", ").Int(op.Attr(alignment).Int())
		}
		p.Text("]")
	}
}

// parsePointer reads a storage class and a pointer, and returns how to resolve it once the pointee is known.
func parsePointer(p *asm.Parser) func(pointee *ir.Type) *ir.Value {
	class, operand := parseQuotedEnum[spec.StorageClass](p), p.Operand()
	return func(pointee *ir.Type) *ir.Value { return p.Resolve(operand, PointerType(pointee, class)) }
}

func printPointer(p *asm.Printer, pointer *ir.Value) *asm.Printer {
	return p.Text(" ").Quoted(StorageClassOf(pointer.Type()).String()).Text(" ").Value(pointer)
}

func parseLoad(p *asm.Parser, s *asm.OpState) {
	pointer := parsePointer(p)
	parseAccess(p, s, "memory_access", "alignment")
	p.AttrDict(s)
	t := p.ColonType()
	s.AddOperands(pointer(t))
	s.AddResults(t)
}

func printLoad(p *asm.Printer, op *ir.Op) {
	printAccess(printPointer(p, op.Operand(0)), op, "memory_access", "alignment")
	p.OptionalDict(op.Discardable()).Text(" : ").Type(op.Type())
}

func parseStore(p *asm.Parser, s *asm.OpState) {
	pointer := parsePointer(p)
	p.Expect(",")
	value := p.Operand()
	parseAccess(p, s, "memory_access", "alignment")
	t := p.ColonType()
	s.AddOperands(pointer(t), p.Resolve(value, t))
	p.AttrDict(s)
}

func printStore(p *asm.Printer, op *ir.Op) {
	printAccess(printPointer(p, op.Operand(0)).Text(", ").Value(op.Operand(1)), op, "memory_access", "alignment")
	p.Text(" : ").Type(op.Operand(1).Type()).OptionalDict(op.Discardable())
}

func parseCopy(p *asm.Parser, s *asm.OpState) {
	target := parsePointer(p)
	p.Expect(",")
	source := parsePointer(p)
	if parseAccess(p, s, "memory_access", "alignment"); p.Accept(",") {
		parseAccess(p, s, "source_memory_access", "source_alignment")
	}
	p.AttrDict(s)
	t := p.ColonType()
	p.AttrDict(s)
	s.AddOperands(target(t), source(t))
}

// printCopy doubles some spaces, as MLIR does.
func printCopy(p *asm.Printer, op *ir.Op) {
	printPointer(p.Text(" "), op.Operand(0))
	printPointer(p.Text(", "), op.Operand(1))
	printAccess(p, op, "memory_access", "alignment")
	if p.Text(", "); op.Attr("source_memory_access") != nil {
		printAccess(p, op, "source_memory_access", "source_alignment")
	} else {
		printAccess(p, op, "memory_access", "alignment") // one set of operands stands for both
	}
	p.OptionalDict(op.Discardable()).Text(" : ").Type(Pointee(op.Operand(0).Type()))
}

func parseBranchConditional(p *asm.Parser, s *asm.OpState) {
	s.AddOperands(p.Resolve(p.Operand(), ir.I1))
	if p.At("[") {
		var weights []*ir.Attr
		p.List("[", "]", func() { weights = append(weights, p.AttrOfType(ir.I32)) })
		s.SetAttr("branch_weights", ir.ArrayAttr(weights...))
	}
	for range 2 {
		p.Expect(",")
		target, args := p.SuccessorAndOperands()
		s.AddSuccessor(target)
		s.AddOperands(args...)
	}
}

func printTargetOf(p *asm.Printer, branch *ir.Op, i int) {
	p.SuccessorAndOperands(branch.Successor(i), branch.SuccessorOperands(i))
}

func printBranchConditional(p *asm.Printer, op *ir.Op) {
	p.Text(" ").Value(op.Operand(0))
	if weights := op.Attr("branch_weights"); weights != nil {
		p.Text(" [").Int(weights.IntAt(0)).Text(", ").Int(weights.IntAt(1)).Text("]")
	}
	printTargetOf(p.Text(", "), op, 0)
	printTargetOf(p.Text(", "), op, 1)
}

func parseSwitch(p *asm.Parser, s *asm.OpState) {
	selector := p.Resolve(p.Operand(), p.ColonType())
	s.AddOperands(selector)
	p.Expect(",", "[", "default", ":")
	target, args := p.SuccessorAndOperands()
	s.AddSuccessor(target)
	s.AddOperands(args...)

	var literals, sizes []int64
	var caseArgs []*ir.Value
	for p.Accept(",") {
		literals = append(literals, p.AttrOfType(ir.I64).Int())
		p.Expect(":")
		target, args := p.SuccessorAndOperands()
		s.AddSuccessor(target)
		caseArgs, sizes = append(caseArgs, args...), append(sizes, int64(len(args)))
	}
	if p.Expect("]"); !isInteger(selector.Type()) {
		p.FailAt(s.Pos, "a switch selects on %s", integer.Summary)
	}
	s.AddOperands(caseArgs...)
	s.Attrs = append(s.Attrs, SwitchAttrs(selector.Type(), literals, sizes)...)
	p.AttrDict(s)
}

func printSwitch(p *asm.Printer, op *ir.Op) {
	p.Text(" ").Value(op.Operand(0)).Text(" : ").Type(op.Operand(0).Type()).Text(", [").Newline()
	printTargetOf(p.Text("  default: "), op, 0)
	literals := op.Attr("literals")
	for i := range literals.Len() {
		p.Text(",").Newline().Text("  ").Text(strconv.FormatUint(literals.At(i).Bits(), 10))
		printTargetOf(p.Text(": "), op, i+1)
	}
	if literals != nil {
		p.Newline()
	}
	p.Text("]").OptionalDict(op.Discardable())
}

// constructSyntax is that of a selection or a loop, whose control attribute has a name.
func constructSyntax[E spec.Value](control string) *asm.OpSyntax {
	return &asm.OpSyntax{
		Parse: func(p *asm.Parser, s *asm.OpState) {
			var flags E
			if p.Accept("control") {
				p.Expect("(")
				for more := true; more; more = p.Accept("|") {
					flags |= parseEnum[E](p)
				}
				p.Expect(")")
			}
			if s.SetAttr(control, EnumAttr(flags)); p.Accept("->") {
				s.AddResults(p.Types()...)
			}
			s.AddRegion(p.Region())
		},
		Print: func(p *asm.Printer, op *ir.Op) {
			if flags := dialect.EnumValue(op.Attr(control)); flags != 0 {
				p.Text(" control(").Text(E(0).Enum().Format(flags)).Text(")")
			}
			if op.NumResults() > 0 {
				p.Text(" -> ").Types(op.ResultTypes())
			}
			p.Text(" ").Region(op.Region(0), asm.HideEntryArgs)
		},
	}
}

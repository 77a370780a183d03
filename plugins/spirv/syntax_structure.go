package spirv

import (
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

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

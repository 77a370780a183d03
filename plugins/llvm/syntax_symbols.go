package llvm

import (
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// parseKeywords reads the optional keywords that stand for enum attributes, in order. One left out is case 0.
func parseKeywords(p *asm.Parser, s *asm.OpState, attrs ...string) {
	for _, name := range attrs {
		value := EnumCase(s.Def, name, p.PeekKeyword())
		if value != nil {
			p.Keyword()
		} else {
			value = EnumCase(s.Def, name, enumOf(s.Def, name).Format(0))
		}
		s.SetAttr(name, value)
	}
}

func printKeywords(p *asm.Printer, op *ir.Op, attrs ...string) {
	for _, name := range attrs {
		if dialect.EnumValue(op.Attr(name)) != 0 {
			p.Text(" ").Text(EnumName(op, name))
		}
	}
}

func parseFlag(p *asm.Parser, s *asm.OpState, keyword, attr string) {
	s.SetAttr(attr, UnitIf(p.Accept(keyword)))
}

func printFlag(p *asm.Printer, op *ir.Op, keyword, attr string) {
	if op.Attr(attr) != nil {
		p.Text(" ").Text(keyword)
	}
}

func parseComdat(p *asm.Parser, s *asm.OpState) {
	if p.Accept("comdat") {
		p.Expect("(")
		s.SetAttr("comdat", p.AttrAs(dialect.SymbolRef))
		p.Expect(")")
	}
}

func printComdat(p *asm.Printer, op *ir.Op) {
	if comdat := op.Attr("comdat"); comdat != nil {
		p.Text(" comdat(").Attr(comdat).Text(")")
	}
}

func funcSyntax() *asm.OpSyntax { return &asm.OpSyntax{Parse: parseFunc, Print: printFunc} }

func parseFunc(p *asm.Parser, s *asm.OpState) {
	parseKeywords(p, s, "linkage", "visibility_", "unnamed_addr", "CConv")
	s.SetAttr(ir.SymName, ir.StringAttr(p.SymbolName()))
	at := p.Pos()
	signature := p.Signature(true)
	result := Void
	if len(signature.Results) > 1 {
		p.FailAt(at, "an llvm.func has at most one result; return a struct")
	} else if len(signature.Results) == 1 {
		result = signature.Results[0]
	}
	t := Function(result, signature.Inputs(), signature.Variadic)
	if !IsCompatible(t) || verifyFunctionType(t.Params()) != nil {
		p.FailAt(at, "an llvm.func takes and returns only values of types that LLVM has")
	}
	s.SetAttr(dialect.FunctionType, ir.TypeAttr(t))
	signature.SetAttrs(s)
	parseComdat(p, s)
	p.AttrDictWithKeyword(s)
	if p.At("{") {
		s.AddRegion(p.Region(signature.EntryArgs()...))
	}
}

func printFunc(p *asm.Printer, op *ir.Op) {
	printKeywords(p, op, "linkage", "visibility_", "unnamed_addr", "CConv")
	t := dialect.Signature(op)
	p.Text(" ").SymbolName(op.SymbolName()).Signature(op, Params(t), Results(t), IsVariadic(t))
	printComdat(p, op)
	p.AttrDictWithKeyword(op, ir.SymName, dialect.FunctionType, dialect.ArgAttrs, dialect.ResAttrs,
		"linkage", "visibility_", "unnamed_addr", "CConv", "comdat")
	if op.Body() != nil {
		p.Text(" ").Region(op.Region(0), asm.HideEntryArgs)
	}
}

func globalSyntax() *asm.OpSyntax { return &asm.OpSyntax{Parse: parseGlobal, Print: printGlobal} }

func parseGlobal(p *asm.Parser, s *asm.OpState) {
	parseKeywords(p, s, "linkage", "visibility_")
	parseFlag(p, s, "thread_local", "thread_local_")
	parseKeywords(p, s, "unnamed_addr")
	parseFlag(p, s, "constant", "constant")
	s.SetAttr(ir.SymName, ir.StringAttr(p.SymbolName()))
	p.Expect("(")
	if !p.At(")") {
		s.SetAttr("value", p.Attr())
	}
	p.Expect(")")
	parseComdat(p, s)
	p.AttrDict(s)
	if value := s.Attr("value"); value.Kind() == ir.StringAttrKind && !p.At(":") {
		s.SetAttr("global_type", ir.TypeAttr(Array(int64(len(value.Text())), ir.I8)))
		return
	}
	s.SetAttr("global_type", ir.TypeAttr(p.ColonType()))
	if p.At("{") {
		s.AddRegion(p.Region())
	}
}

func printGlobal(p *asm.Printer, op *ir.Op) {
	p.Text(" ").Text(EnumName(op, "linkage"))
	printKeywords(p, op, "visibility_")
	printFlag(p, op, "thread_local", "thread_local_")
	printKeywords(p, op, "unnamed_addr")
	printFlag(p, op, "constant", "constant")
	p.Text(" ").SymbolName(op.SymbolName()).Text("(")
	value := op.Attr("value")
	if value != nil {
		p.Attr(value)
	}
	printComdat(p.Text(")"), op)
	p.AttrDict(op, ir.SymName, "global_type", "constant", "value", "linkage", "unnamed_addr", "thread_local_", "visibility_", "comdat")
	if value.Kind() == ir.StringAttrKind {
		return
	}
	p.Text(" : ").Type(op.Attr("global_type").TypeValue())
	if op.Body() != nil {
		p.Text(" ").Region(op.Region(0), asm.HideEntryArgs)
	}
}

package spirv

import (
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

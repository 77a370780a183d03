package llvm

import (
	"strings"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// typeSyntax returns the syntax of a type that has parameters, or nil.
func typeSyntax(name string) ir.Syntax {
	switch name {
	case PointerType:
		return &asm.TermSyntax{Parse: parsePointer, Print: printPointer}
	case ArrayType:
		return &asm.TermSyntax{Parse: parseArray, Print: printArray}
	case StructType:
		return &asm.TermSyntax{Parse: parseStruct, Print: printStruct}
	case FunctionType:
		return &asm.TermSyntax{Parse: parseFunctionType, Print: printFunctionType}
	}
	return nil
}

// parseNested reads a type inside another, where those of this dialect drop their "!llvm.".
func parseNested(p *asm.Parser) *ir.Type {
	switch keyword := p.PeekKeyword(); keyword {
	case "ptr", "array", "struct", "func", "void", "token", "label", "metadata":
		p.Keyword()
		return p.TypeBody("llvm." + keyword)
	}
	return p.Type()
}

func printNested(p *asm.Printer, t *ir.Type) {
	if short, ok := strings.CutPrefix(t.Name(), "llvm."); ok && t.Kind() == ir.DialectTypeKind {
		p.Text(short).TypeBody(t)
	} else {
		p.Type(t)
	}
}

func printNestedList(p *asm.Printer, types []*ir.Type) {
	for i, t := range types {
		printNested(p.Comma(i), t)
	}
}

func parsePointer(p *asm.Parser) []*ir.Attr {
	if !p.Accept("<") {
		return Ptr.Params()
	}
	space := p.Int()
	p.Expect(">")
	return Pointer(space).Params()
}

func printPointer(p *asm.Printer, params []*ir.Attr) {
	if space := params[0].Int(); space != 0 {
		p.Text("<").Int(space).Text(">")
	}
}

func parseArray(p *asm.Parser) []*ir.Attr {
	p.Expect("<")
	at := p.Pos()
	shape := p.Dimensions()
	if len(shape) != 1 || shape[0] == ir.Dynamic {
		p.FailAt(at, "an array needs one fixed length, as in array<4 x f32>")
	}
	elem := parseNested(p)
	p.Expect(">")
	return Array(shape[0], elem).Params()
}

func printArray(p *asm.Printer, params []*ir.Attr) {
	printNested(p.Text("<").Int(params[0].Int()).Text(" x "), params[1].TypeValue())
	p.Text(">")
}

func parseStruct(p *asm.Parser) []*ir.Attr {
	p.Expect("<")
	var name *ir.Attr
	if p.At(`"`) {
		name = ir.StringAttr(p.Quoted())
		if p.At(">") {
			p.Failf("a struct cannot contain itself; hold an !llvm.ptr in its place")
		}
		p.Expect(",")
	}
	if p.Accept("opaque") {
		p.Expect(">")
		return []*ir.Attr{nil, nil, name}
	}
	packed := p.Accept("packed")
	var fields []*ir.Type
	p.List("(", ")", func() { fields = append(fields, parseNested(p)) })
	p.Expect(">")
	return []*ir.Attr{ir.TypeAttr(ir.Tuple(fields...)), UnitIf(packed), name}
}

func printStruct(p *asm.Printer, params []*ir.Attr) {
	p.Text("<")
	if name := params[2]; name != nil {
		p.Quoted(name.Text()).Text(", ")
	}
	if params[0] == nil {
		p.Text("opaque>")
		return
	}
	if params[1] != nil {
		p.Text("packed ")
	}
	printNestedList(p.Text("("), params[0].TypeValue().Members())
	p.Text(")>")
}

func parseFunctionType(p *asm.Parser) []*ir.Attr {
	p.Expect("<")
	result, variadic := parseNested(p), false
	var params []*ir.Type
	p.List("(", ")", func() {
		if variadic {
			p.Failf("nothing may follow '...'")
		}
		if variadic = p.Accept("..."); !variadic {
			params = append(params, parseNested(p))
		}
	})
	p.Expect(">")
	return Function(result, params, variadic).Params()
}

func printFunctionType(p *asm.Printer, params []*ir.Attr) {
	signature := params[0].TypeValue()
	printNested(p.Text("<"), signature.Results()[0])
	printNestedList(p.Text(" ("), signature.Inputs())
	if params[1] != nil {
		p.Comma(len(signature.Inputs())).Text("...")
	}
	p.Text(")>")
}

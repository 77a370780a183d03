package asm

import (
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// FunctionSyntax returns the syntax of func.func, for any op with its attributes and one region.
func FunctionSyntax() *OpSyntax { return &OpSyntax{Parse: parseFunction, Print: printFunction} }

func parseFunction(p *Parser, s *OpState) {
	p.visibility(s)
	s.SetAttr(ir.SymName, ir.StringAttr(p.SymbolName()))
	sig := p.Signature(false)
	at, before := p.Pos(), len(s.Attrs)
	p.AttrDictWithKeyword(s)
	for _, a := range s.Attrs[before:] {
		if a.Name == ir.SymName || a.Name == ir.SymVisibility || a.Name == dialect.FunctionType {
			p.FailAt(at, "'%s' follows from the function's heading, so it may not be among its attributes", a.Name)
		}
	}
	s.SetAttr(dialect.FunctionType, ir.TypeAttr(ir.Function(sig.Inputs(), sig.Results)))
	sig.SetAttrs(s)
	if at = p.Pos(); p.At("{") {
		body := p.Region(sig.EntryArgs()...)
		if body.IsEmpty() {
			p.FailAt(at, "a function's body may not be empty; leave out the braces to declare it")
		}
		s.AddRegion(body)
	}
}

func printFunction(p *Printer, fn *ir.Op) {
	t := dialect.Signature(fn)
	p.Text(" ").visibility(fn).SymbolName(fn.SymbolName()).Signature(fn, t.Inputs(), t.Results(), false)
	p.AttrDictWithKeyword(fn, ir.SymName, ir.SymVisibility, dialect.FunctionType, dialect.ArgAttrs, dialect.ResAttrs)
	if body := fn.Region(0); !body.IsEmpty() {
		p.Text(" ").Region(body, HideEntryArgs)
	}
}

// visibility reads public, private or nested into an op's attributes, if one comes next.
func (p *Parser) visibility(s *OpState) {
	if p.At("private") || p.At("public") || p.At("nested") {
		s.SetAttr(ir.SymVisibility, ir.StringAttr(p.Keyword()))
	}
}

// visibility writes that of a symbol and a space, if it states one.
func (p *Printer) visibility(op *ir.Op) *Printer {
	if a := op.Attr(ir.SymVisibility); a != nil {
		p.Text(a.Text()).Text(" ")
	}
	return p
}

// Signature reads (arguments) and, if an arrow follows, results.
func (p *Parser) Signature(allowVariadic bool) (sig Signature) {
	p.List("(", ")", func() {
		named := p.At("%")
		switch {
		case sig.Variadic:
			p.Failf("'...' must be the last argument")
		case allowVariadic && p.Accept("..."):
			sig.Variadic = true
		case len(sig.Args) > 0 && named != (sig.Args[0].Name.name != ""):
			p.Failf("either every argument has a name, or none has")
		case named:
			sig.Args = append(sig.Args, p.TypedArgument())
		default:
			sig.Args = append(sig.Args, Argument{Name: Operand{Pos: p.Pos()}, Type: p.Type(), Attrs: p.OptionalDict(), loc: p.trailingLoc()})
		}
	})
	if !p.Accept("->") {
		return sig
	}
	if !p.At("(") {
		sig.Results, sig.ResultAttrs = []*ir.Type{p.Type()}, []*ir.Attr{nil}
		return sig
	}
	p.List("(", ")", func() {
		sig.Results = append(sig.Results, p.Type())
		sig.ResultAttrs = append(sig.ResultAttrs, p.OptionalDict())
	})
	return sig
}

// Inputs returns the types of the arguments.
func (sig Signature) Inputs() []*ir.Type {
	types := make([]*ir.Type, len(sig.Args))
	for i := range sig.Args {
		types[i] = sig.Args[i].Type
	}
	return types
}

// SetAttrs gives an op the attributes of the arguments and results, if they have any.
func (sig Signature) SetAttrs(s *OpState) {
	dicts := make([]*ir.Attr, len(sig.Args))
	for i := range sig.Args {
		dicts[i] = sig.Args[i].Attrs
	}
	s.SetAttr(dialect.ArgAttrs, dialect.DictList(dicts))
	s.SetAttr(dialect.ResAttrs, dialect.DictList(sig.ResultAttrs))
}

// EntryArgs returns the arguments if they have names, and otherwise nil.
func (sig Signature) EntryArgs() []Argument {
	if len(sig.Args) == 0 || sig.Args[0].Name.name == "" {
		return nil
	}
	return sig.Args
}

// Signature writes (arguments) -> results, with the attributes that an op has for them.
// The arguments have names if the op has a body.
func (p *Printer) Signature(fn *ir.Op, inputs, results []*ir.Type, variadic bool) *Printer {
	p.Text("(")
	for i, t := range inputs {
		if p.Comma(i); fn.NumRegions() > 0 && fn.Body() != nil {
			p.TypedArgument(fn.Body().Arg(i), dialect.ArgDict(fn, i))
		} else {
			p.Type(t).OptionalDict(dialect.ArgDict(fn, i))
		}
	}
	if variadic {
		p.Comma(len(inputs)).Text("...")
	}
	p.Text(")")
	if len(results) < 2 && dialect.ResultDict(fn, 0).NumEntries() == 0 {
		return p.OptionalArrowTypes(results)
	}
	p.Text(" -> (")
	for i, t := range results {
		p.Comma(i).Type(t).OptionalDict(dialect.ResultDict(fn, i))
	}
	return p.Text(")")
}

// DynamicIndexList reads a list such as [%a, 4]. It returns the operands,
// and an array<i64> that has [ir.Dynamic] in their places.
func (p *Parser) DynamicIndexList(open, close string) (operands []Operand, constants *ir.Attr) {
	var values []int64
	p.List(open, close, func() {
		if p.At("%") {
			operands, values = append(operands, p.Operand()), append(values, ir.Dynamic)
		} else {
			values = append(values, p.Int())
		}
	})
	return operands, ir.DenseArray(ir.I64, values...)
}

// DynamicIndexList writes what [Parser.DynamicIndexList] reads.
func (p *Printer) DynamicIndexList(open, close string, values []*ir.Value, constants *ir.Attr) *Printer {
	p.Text(open)
	for i := range constants.Len() {
		if n := constants.IntAt(i); n == ir.Dynamic && len(values) > 0 {
			p.Comma(i).Value(values[0])
			values = values[1:]
		} else {
			p.Comma(i).Int(n)
		}
	}
	return p.Text(close)
}

func dynamicIndexList() Directive {
	return Directive{
		Parse: func(p *Parser, args []*Slot) { args[0].Operands, args[1].Attr = p.DynamicIndexList("[", "]") },
		Print: func(p *Printer, _ *ir.Op, args []*Slot) { p.DynamicIndexList("[", "]", args[0].Values, args[1].Attr) },
	}
}

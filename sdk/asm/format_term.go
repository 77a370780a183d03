package asm

import (
	"slices"
	"sync"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// termSyntax is the hooks of a type or an attribute, and its compiled format.
type termSyntax struct {
	TermSyntax
	format *termFormat
	err    error
}

type termFormat struct {
	def      *ir.TermDef
	elements []*element
}

var termSyntaxes sync.Map // *ir.TermDef to *termSyntax

func termSyntaxOf(c *ir.Context, def *ir.TermDef) *termSyntax {
	syntax, ok := termSyntaxes.Load(def)
	if !ok {
		syntax, _ = termSyntaxes.LoadOrStore(def, compileTerm(c, def))
	}
	return syntax.(*termSyntax)
}

func compileTerm(context *ir.Context, def *ir.TermDef) *termSyntax {
	s := new(termSyntax)
	if hooks, ok := def.Syntax.(*TermSyntax); ok && hooks != nil {
		s.TermSyntax = *hooks
	}
	s.err = compileFormat(def.Name, func() {
		f := &termFormat{def: def}
		shared := dialectSyntax(context.Dialect(ir.OpName(def.Name).Dialect()))
		c := compiler{rest: def.Format, variable: f.variable, directives: []Directives{shared.Directives, s.Directives}}
		f.elements = c.compile()
		s.format = f
	})
	return s
}

func (f *termFormat) variable(name string) *element {
	all := &element{kind: paramsElement}
	for i := range f.def.Params {
		e := &element{kind: attrElement, index: i, attr: &f.def.Params[i]}
		if f.def.Variadic && i == len(f.def.Params)-1 {
			e.arity = ir.Variadic
		} else if e.attr.Optional || e.attr.Default != nil {
			e.arity = ir.Optional
		}
		if name == "$"+e.attr.Name {
			return e
		}
		all.children = append(all.children, e)
	}
	if name == "params" {
		return all
	}
	return nil
}

// A termReader keeps one slot for each parameter.
type termReader struct {
	*Parser
	slots []Slot
}

func (f *termFormat) parse(p *Parser) []*ir.Attr {
	r := termReader{p, make([]Slot, len(f.def.Params))}
	r.elements(f.elements)
	params := make([]*ir.Attr, 0, len(r.slots))
	for i, slot := range r.slots {
		switch def := &f.def.Params[i]; {
		case f.def.Variadic && i == len(r.slots)-1:
			params = append(params, slot.Attr.Elems()...)
		case slot.Attr == nil && !def.Optional:
			params = append(params, def.Default)
		case slot.Attr == def.Default && def.Optional:
			params = append(params, nil)
		default:
			params = append(params, slot.Attr)
		}
	}
	return params
}

func (r termReader) elements(elements []*element) {
	for _, e := range elements {
		r.element(e, false)
	}
}

// element reads one element. One that opens a group may be absent.
func (r termReader) element(e *element, opensGroup bool) {
	switch e.kind {
	case literalElement:
		if !r.Accept(e.text) && !opensGroup {
			r.Expect(e.text)
		}
	case attrElement:
		if e.silent {
			r.slots[e.index].Attr = ir.Unit
		} else {
			r.slots[e.index].Attr = r.parameter(e, opensGroup || e.arity != ir.One)
		}
	case customElement:
		args := make([]*Slot, len(e.children))
		for i, arg := range e.children {
			args[i] = &r.slots[arg.index]
		}
		e.directive.Parse(r.Parser, args)
	case paramsElement:
		for i, param := range e.children {
			if i > 0 && !r.accept(',') {
				break // the definition's check names what is missing
			}
			r.element(param, opensGroup && i == 0)
		}
	case structElement:
		r.fields(e)
	case groupElement:
		start, first := r.pos, slices.Index(e.children, firstToken(e.children))
		if r.element(e.children[first], true); r.pos != start {
			r.elements(e.children[first+1:])
		} else {
			r.elements(e.otherwise)
		}
	}
}

func (r termReader) parameter(e *element, mayBeAbsent bool) *ir.Attr {
	if e.arity != ir.Variadic {
		return r.oneParameter(e, mayBeAbsent)
	}
	var list []*ir.Attr
	for a := r.oneParameter(e, true); a != nil; a = r.oneParameter(e, false) {
		if list = append(list, a); !r.accept(',') {
			break
		}
	}
	return ir.ArrayAttr(list...)
}

func (r termReader) oneParameter(e *element, mayBeAbsent bool) *ir.Attr {
	switch rule := e.attr.Is; {
	case rule != nil && rule.Enum != nil && (!mayBeAbsent || r.atEnum(rule.Enum)):
		return enumAttr(rule, r.Enum(rule.Enum))
	case rule != nil && rule.Kind == ir.DenseArrayKind && rule.Type != nil && !e.qualified:
		if r.atNumber() || r.At("true") || r.At("false") {
			return r.arrayElements(rule.Type)
		} else if mayBeAbsent {
			return nil
		}
		return ir.DenseArrayBytes(rule.Type, nil)
	case rule != nil && rule.Kind == ir.AffineMapKind && r.peek() == '(':
		return r.affineBody(rule.Kind)
	case mayBeAbsent:
		return r.optionalAttrAs(rule)
	default:
		return r.AttrAs(rule)
	}
}

func (r termReader) fields(e *element) {
	if !is(r.peek(), letter) {
		return
	}
	for read := 1; ; read++ {
		at, name := r.Pos(), r.Keyword()
		i := slices.IndexFunc(e.children, func(field *element) bool { return fieldParameter(field).attr.Name == name })
		if i < 0 || r.slots[fieldParameter(e.children[i]).index].Attr != nil {
			r.FailAt(at, "'%s' is not a parameter here, or is given twice", name)
		}
		r.expect('=')
		if field := e.children[i]; field.kind == attrElement {
			r.slots[field.index].Attr = r.parameter(field, false)
		} else {
			r.element(field, false)
		}
		if read == len(e.children) || !r.accept(',') {
			return
		}
	}
}

// fieldParameter returns the parameter that a member of struct(...) is, or that its directive is for.
func fieldParameter(e *element) *element {
	if e.kind == customElement {
		return e.children[0]
	}
	return e
}

func parameterAt(params []*ir.Attr, e *element) *ir.Attr {
	switch {
	case e.arity == ir.Variadic:
		return ir.ArrayAttr(params[min(e.index, len(params)):]...)
	case e.index < len(params):
		return params[e.index]
	}
	return nil
}

func hasParameter(params []*ir.Attr, e *element) bool {
	if e.kind != attrElement {
		return slices.ContainsFunc(e.children, func(child *element) bool { return hasParameter(params, child) })
	}
	a := parameterAt(params, e)
	return a != nil && a != e.attr.Default && (e.arity != ir.Variadic || a.Len() > 0)
}

func (f *termFormat) print(p *Printer, params []*ir.Attr, elements []*element) {
	for _, e := range elements {
		if e.kind == attrElement && !hasParameter(params, e) || p.layout(e) {
			continue
		}
		switch e.kind {
		case attrElement:
			printParameter(p, e, parameterAt(params, e))
		case customElement:
			args := make([]*Slot, len(e.children))
			for i, arg := range e.children {
				args[i] = &Slot{Attr: parameterAt(params, arg)}
			}
			e.directive.Print(p, nil, args)
		case paramsElement, structElement:
			written := 0
			for i, field := range e.children {
				if hasParameter(params, field) {
					if p.Comma(written); e.kind == structElement {
						p.Text(fieldParameter(field).attr.Name).Text(" = ")
					}
					f.print(p, params, e.children[i:i+1])
					written++
				}
			}
		case groupElement:
			if hasParameter(params, e.anchor) != e.inverted {
				f.print(p, params, e.children)
			} else {
				f.print(p, params, e.otherwise)
			}
		}
	}
}

func printParameter(p *Printer, e *element, value *ir.Attr) {
	list := []*ir.Attr{value}
	if e.arity == ir.Variadic {
		list = value.Elems()
	}
	for i, a := range list {
		switch rule := e.attr.Is; {
		case rule == nil || e.qualified:
			p.Comma(i).Attr(a)
		case rule.Enum != nil && rule.Enum.Separator != "":
			p.Comma(i).Text(rule.Enum.Format(a.Bits()))
		case rule.Kind == ir.DenseArrayKind && rule.Type != nil:
			p.Comma(i).arrayElements(a)
		case rule.Kind == ir.AffineMapKind:
			p.Comma(i).affineBody(a)
		default:
			p.Comma(i).AttrAs(rule, a)
		}
	}
}

package asm

import (
	"bytes"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A dialect's types and attributes are read and written alike, so here a type too is held as an *ir.Attr.

func sigil(term *ir.Attr) string {
	if term.Kind().IsType() {
		return "!"
	}
	return "#"
}

func lookUpTerm(c *ir.Context, isType bool, name string) *ir.TermDef {
	if isType {
		return c.TypeDef(name)
	}
	return c.AttrDef(name)
}

func termDef(c *ir.Context, term *ir.Attr) *ir.TermDef {
	return lookUpTerm(c, term.Kind().IsType(), term.Name())
}

func dialectSyntax(d *ir.Dialect) *DialectSyntax {
	if d != nil {
		if syntax, ok := d.Syntax.(*DialectSyntax); ok && syntax != nil {
			return syntax
		}
	}
	return &noDialectSyntax
}

var noDialectSyntax DialectSyntax

func (p *Parser) atAlias(name string) bool {
	return !strings.Contains(name, ".") && p.byteAt(p.pos+len(name)) != '<'
}

func (p *Parser) dialectType() *ir.Type {
	if p.relays() {
		return p.relay.Term(p, nil).TypeValue()
	}
	if p.atAlias(p.prefixedName()) {
		return (*ir.Type)(p.aliasedTerm())
	}
	return (*ir.Type)(p.dialectTerm())
}

func (p *Parser) dialectAttr(known *ir.Type) *ir.Attr {
	if p.relays() {
		return p.relay.Term(p, known)
	}
	if p.atAlias(p.prefixedName()) {
		return p.aliasedTerm()
	}
	a, t := p.dialectTerm(), known
	if p.accept(':') {
		t = p.Type()
	}
	switch {
	case a.Kind() == ir.OpaqueAttrKind:
		return ir.OpaqueAttr(a.Name(), a.OpaqueBody(), t)
	case t != nil && a.Kind() == ir.DialectAttrKind && p.context.AttrDef(a.Name()).Typed:
		return ir.TypedDialectAttr(a.Name(), t, a.Params()...)
	}
	return a
}

// dialectTerm reads !dialect.name<...> or !dialect<...>, or the same with #.
func (p *Parser) dialectTerm() *ir.Attr {
	at, name := p.Pos(), p.prefixedName()
	isType, end := name[0] == '!', p.pos+len(name)
	dialect, _, dotted := strings.Cut(name[1:], ".")
	start := p.pos + len(dialect) + 2 // past the dot or the '<'
	d := p.context.Dialect(dialect)
	if d != nil {
		text, hasBody := p.text, p.byteAt(end) == '<'
		if !hasBody {
			p.text = text[:end] // so that its syntax takes nothing of what follows
		}
		p.advance(start)
		term := p.knownTerm(d, isType, at)
		p.text = text
		if term != nil {
			if !dotted {
				p.expect('>')
			}
			p.advance(p.lastEnd)
			return term
		}
	}
	switch {
	case dialect == "spv" && !p.context.AllowUnregistered:
		p.FailAt(at, "unknown %s%s", name, renameHint)
	case d != nil && !d.Partial:
		p.FailAt(at, "the dialect '%s' has no %s%s.%s", dialect, name[:1], dialect, p.PeekKeyword())
	case !p.context.AllowUnregistered:
		p.FailAt(at, "unknown %s; pass --allow-unregistered-dialect to keep it as it is, or load its dialect with --plugin", name)
	case !isKeyword(dialect):
		p.FailAt(at, "'%s' cannot be the name of a dialect", dialect)
	}
	if p.byteAt(end) == '<' {
		end = p.balancedEnd(end)
	}
	body := p.text[start:end]
	if !dotted {
		body = body[:len(body)-1]
	}
	body = strings.ReplaceAll(body, "\r\n", "\n")
	p.advance(end)
	if isType {
		return (*ir.Attr)(ir.OpaqueType(dialect, body))
	}
	return ir.OpaqueAttr(dialect, body, nil)
}

// knownTerm reads what follows a dialect's name, or returns nil.
func (p *Parser) knownTerm(d *ir.Dialect, isType bool, at Pos) *ir.Attr {
	if word := p.PeekKeyword(); word != "" {
		if def := lookUpTerm(p.context, isType, d.Name+"."+word); def != nil {
			p.advance(p.pos + len(word))
			return p.termBody(def, isType, at)
		}
	}
	switch syntax := dialectSyntax(d); {
	case isType && syntax.ParseType != nil:
		return (*ir.Attr)(syntax.ParseType(p))
	case !isType && syntax.ParseAttr != nil:
		return syntax.ParseAttr(p)
	}
	return nil
}

// balancedEnd returns the end of the brackets that open at i.
func (p *Parser) balancedEnd(i int) int {
	const openers, closers = "<([{", ">)]}"
	var open []byte
	for start := i; ; {
		if i >= len(p.text) {
			p.FailAt(Pos(start), "this '<' is never closed")
		}
		c := p.text[i]
		i++
		if n := strings.IndexByte(openers, c); n >= 0 {
			open = append(open, closers[n])
		} else if c == '-' && p.byteAt(i) == '>' {
			i++
		} else if c == '"' {
			p.pos = i - 1
			p.Quoted()
			i = p.lastEnd
		} else if strings.IndexByte(closers, c) >= 0 {
			if c != open[len(open)-1] {
				p.FailAt(Pos(start), "the brackets in here do not match: expected '%c', found '%c'", open[len(open)-1], c)
			}
			if open = open[:len(open)-1]; len(open) == 0 {
				return i
			}
		}
	}
}

// TypeBody reads what follows the name of the dialect type with a full name.
func (p *Parser) TypeBody(name string) *ir.Type {
	return (*ir.Type)(p.termBody(p.mustLookUp(true, name), true, p.Pos()))
}

// AttrBody reads what follows the name of the dialect attribute with a full name.
func (p *Parser) AttrBody(name string) *ir.Attr {
	return p.termBody(p.mustLookUp(false, name), false, p.Pos())
}

func (p *Parser) mustLookUp(isType bool, name string) *ir.TermDef {
	def := lookUpTerm(p.context, isType, name)
	if def == nil {
		p.Failf("no dialect here declares '%s'", name)
	}
	return def
}

// atAttrBody guesses from its first token whether the body of a dialect attribute comes next.
func (p *Parser) atAttrBody(name string) bool {
	def := p.mustLookUp(false, name)
	if syntax := termSyntaxOf(p.context, def); syntax.format != nil && syntax.Parse == nil {
		switch first := firstToken(syntax.format.elements); {
		case first == nil:
			return false
		case first.kind == literalElement:
			return p.At(first.text)
		case first.kind == attrElement && first.attr.Is != nil && first.attr.Is.Enum != nil:
			return p.atEnum(first.attr.Is.Enum)
		}
	}
	return p.peek() == '<'
}

func (p *Parser) termBody(def *ir.TermDef, isType bool, at Pos) *ir.Attr {
	var params []*ir.Attr
	p.enter()
	switch syntax := termSyntaxOf(p.context, def); {
	case syntax.err != nil:
		p.check(at, syntax.err)
	case syntax.Parse != nil:
		params = syntax.Parse(p)
	default:
		params = syntax.format.parse(p)
	}
	p.leave()
	p.check(at, def.Check(params))
	if isType {
		return (*ir.Attr)(ir.DialectType(def.Name, params...))
	}
	return ir.DialectAttr(def.Name, params...)
}

// dialectTerm writes !dialect.body where the body is a name and at most one <...>, and otherwise !dialect<body>.
func (p *Printer) dialectTerm(term *ir.Attr) {
	dialect, name, _ := strings.Cut(term.Name(), ".")
	start := len(p.Text(sigil(term)).Text(dialect).Text(".").buf)
	p.openTerms++
	syntax := dialectSyntax(p.context.Dialect(dialect))
	isOpaque := term.Kind() == ir.OpaqueTypeKind || term.Kind() == ir.OpaqueAttrKind
	switch kind := term.Kind(); {
	case isOpaque:
		p.Text(term.OpaqueBody())
	case kind == ir.DialectTypeKind && syntax.PrintType != nil && syntax.PrintType(p, (*ir.Type)(term)):
	case kind == ir.DialectAttrKind && syntax.PrintAttr != nil && syntax.PrintAttr(p, term):
	default:
		p.Text(name).AttrBody(term)
	}
	p.openTerms--
	body := p.buf[start:]
	rest := slices.IndexFunc(body, func(c byte) bool { return !is(c, letter|digit) && c != '.' })
	if bytes.HasSuffix(body, []byte("-")) { // with a '>' it would be read as an arrow
		return
	}
	if len(body) == 0 || !is(body[0], letter) || body[0] == '_' ||
		rest >= 0 && (body[rest] != '<' || body[len(body)-1] != '>' || isOpaque && !isOneGroup(p.context, term.OpaqueBody()[rest:])) {
		p.buf[start-1] = '<'
		p.Text(">")
	}
}

// isOneGroup reports whether the bracket that starts a text closes at its end.
func isOneGroup(c *ir.Context, text string) bool {
	if strings.IndexAny(text[1:], `<>"-`) == len(text)-2 {
		return true
	}
	end := 0
	_ = abort.Catch(func() { end = newParser(c, text, ParseOptions{}).balancedEnd(0) })
	return end == len(text)
}

// TypeBody writes what follows the name of a dialect type.
func (p *Printer) TypeBody(t *ir.Type) *Printer { return p.AttrBody((*ir.Attr)(t)) }

// AttrBody writes what follows the name of a dialect attribute.
func (p *Printer) AttrBody(a *ir.Attr) *Printer {
	if def := termDef(p.context, a); def != nil {
		if syntax := termSyntaxOf(p.context, def); syntax.Print != nil {
			syntax.Print(p, a.Params())
			return p
		} else if syntax.format != nil {
			syntax.format.print(p, a.Params(), syntax.format.elements)
			return p
		}
	}
	if p.holes != nil {
		return p.leave(Hole{Kind: BodyHole, Term: a})
	}
	if params := a.Params(); len(params) > 0 { // for a message about a term of a dialect that is not loaded
		p.Text("<")
		for i, param := range params {
			p.Comma(i).Attr(param)
		}
		p.Text(">")
	}
	return p
}

// strippedAttr writes a dialect's attribute or type without its name, unless it has an alias or nothing else.
func (p *Printer) strippedAttr(term *ir.Attr) *Printer {
	if p.holes != nil {
		return p.leave(Hole{Kind: StrippedHole, Term: term})
	}
	if kind := term.Kind(); p.collector != nil || kind != ir.DialectAttrKind && kind != ir.DialectTypeKind {
		return p.Attr(term)
	}
	if start := len(p.buf); !p.alias(term) && len(p.AttrBody(term).buf) == start {
		p.Attr(term)
	}
	return p
}

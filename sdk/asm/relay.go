package asm

import (
	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// This file lets the syntax hooks of a plugin run in its process while the host reads or writes the file.
// The plugin protocol is built on it; a dialect needs none of it.

// A Relay reads what a parser that has only one op's text, and one plugin's dialects, cannot.
type Relay interface {
	// Term reads an alias, a distinct attribute or a term of another dialect. A type is wrapped in an attribute.
	Term(p *Parser, known *ir.Type) *ir.Attr
	// Region stands for [Parser.Region].
	Region(p *Parser, args []Argument) *ir.Region
}

// ParseRelayed calls read at the start of a text.
func ParseRelayed(c *ir.Context, text string, relay Relay, read func(*Parser)) error {
	p := newParser(c, text, ParseOptions{})
	p.relay = relay
	return abort.Catch(func() { read(p) })
}

// relays reports whether the term that comes next, after its sigil, is for the relay to read.
func (p *Parser) relays() bool {
	if p.relay == nil {
		return false
	}
	name := p.prefixedName()
	return p.atAlias(name) || p.context.Dialect(ir.OpName(name[1:]+".").Dialect()) == nil
}

// Source returns all of the text that may be read.
func (p *Parser) Source() string { return p.text }

// End returns where the last token ended.
func (p *Parser) End() Pos { return Pos(p.lastEnd) }

// SkipTo goes on as if the last token had ended at a place in [Parser.Source].
func (p *Parser) SkipTo(end Pos) { p.advance(int(end)) }

// CustomOp reads an op's name and custom form, but no location. The text has named some results.
func (p *Parser) CustomOp(dialect string, named int) *ir.Op {
	f := p.openFrame()
	f.Pos, f.NumNamed, p.defaultDialect = p.Pos(), named, dialect
	p.customForm(f)
	p.openOps--
	return f.build()
}

// Undefined returns where each value and each block that has been used, but not defined, was first named.
func (p *Parser) Undefined() (map[Pos]*ir.Value, map[Pos]*ir.Block) {
	values, blocks := map[Pos]*ir.Value{}, map[Pos]*ir.Block{}
	for _, use := range p.forward {
		values[use.pos] = use.placeholder
	}
	for _, l := range p.blocks.byName {
		blocks[l.pos] = l.block
	}
	return values, blocks
}

// Written returns whether the argument has a name, and its location: an attribute, an alias, or neither.
func (a *Argument) Written() (named bool, loc *ir.Attr, alias string) {
	if a.loc != nil && a.loc.alias == "" {
		loc = a.loc.loc.Attr()
	} else if a.loc != nil {
		alias = a.loc.alias
	}
	return a.Name.name != "", loc, alias
}

// ArgumentAt is the reverse of [Argument.Written], for an argument whose name comes next.
func (p *Parser) ArgumentAt(t *ir.Type, loc *ir.Attr, alias string) Argument {
	arg := Argument{Name: p.argumentName(), Type: t}
	if alias != "" {
		arg.loc = &writtenLoc{alias: alias, pos: arg.Name.Pos}
	} else if loc != nil {
		arg.loc = &writtenLoc{loc: p.asLoc(arg.Name.Pos, loc)}
	}
	return arg
}

// HoleKind says what goes into a [Hole]. The numbers are part of the plugin protocol.
type HoleKind uint8

// The kinds of hole.
const (
	TermHole     HoleKind = iota // Term, with its type as Style says
	StrippedHole                 // Term, without its name unless it has an alias
	BodyHole                     // what follows the name of Term
	ValueHole
	LocationHole // of Value, if those are shown
	BlockHole
	RegionHole // with a RegionStyle
	NewlineHole
)

// A Hole is a part of a text that depends on the rest of the file.
type Hole struct {
	Kind   HoleKind
	Offset int // in the text
	Indent int
	Style  uint8
	Term   *ir.Attr // or a type, converted
	Value  *ir.Value
	Block  *ir.Block
	Region *ir.Region
}

// PrintWithHoles returns what write prints, but for the parts that [Printer.Fill] must supply.
func PrintWithHoles(c *ir.Context, write func(*Printer)) (string, []Hole) {
	p := &Printer{output: &output{context: c}, holes: new([]Hole)}
	write(p)
	return string(p.buf), *p.holes
}

func (p *Printer) leave(h Hole) *Printer {
	h.Offset, h.Indent = len(p.buf), p.indent
	*p.holes = append(*p.holes, h)
	return p
}

// CustomOp writes what follows the name of an op that has a custom form.
func (p *Printer) CustomOp(op *ir.Op) {
	if syntax := syntaxOf(op.Def()); syntax.Print != nil {
		syntax.Print(p, op)
	} else {
		syntax.format.print(p, op, syntax.format.elements)
	}
}

// Fill writes what a hole stands for.
func (p *Printer) Fill(h *Hole) {
	p.indent += h.Indent
	switch h.Kind {
	case TermHole:
		p.term(h.Term, typeStyle(h.Style))
	case StrippedHole:
		p.strippedAttr(h.Term)
	case BodyHole:
		p.AttrBody(h.Term)
	case ValueHole:
		p.Value(h.Value)
	case LocationHole:
		p.argumentLoc(h.Value)
	case BlockHole:
		p.Successor(h.Block)
	case RegionHole:
		p.Region(h.Region, RegionStyle(h.Style))
	case NewlineHole:
		p.Newline()
	}
	p.indent -= h.Indent
}

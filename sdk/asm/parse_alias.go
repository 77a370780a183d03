package asm

import (
	"strings"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// aliased is what an alias stands for. A location is not made an attribute, as a file may have one for each op.
type aliased struct {
	term *ir.Attr // a type stands here as an attribute, which has the same form
	loc  ir.Loc   // if there is no term
}

type aliasDefinition struct {
	name string
	pos  Pos
	aliased
}

func (p *Parser) atAliasDefinition() bool { return p.peek() == '#' || p.peek() == '!' }

func (p *Parser) aliasDefinitions() {
	for ahead := p.planAhead(true); p.atAliasDefinition(); {
		if !ahead.read(p, nil) {
			p.addAlias(p.aliasDefinition())
		}
	}
}

func (p *Parser) aliasDefinition() aliasDefinition {
	d := aliasDefinition{pos: p.Pos(), name: p.readPrefixedName()}
	if strings.Contains(d.name, ".") {
		p.FailAt(d.pos, "the alias %s may not have a '.', which marks a dialect's name", d.name)
	}
	switch p.expect('='); {
	case d.name[0] == '!':
		d.term = (*ir.Attr)(p.Type())
	case p.Accept("loc"):
		p.expect('(')
		d.loc = p.location()
		p.expect(')')
	default:
		d.term = p.Attr()
	}
	return d
}

func (p *Parser) addAlias(d aliasDefinition) {
	if p.aliases == nil {
		p.aliases = map[string]aliased{}
	}
	count := len(p.aliases)
	if p.aliases[d.name] = d.aliased; len(p.aliases) == count {
		p.FailAt(d.pos, "the alias %s is defined twice", d.name)
	}
}

func (p *Parser) aliasedLoc(at Pos, a aliased) ir.Loc {
	if a.term == nil {
		return a.loc
	}
	return p.asLoc(at, a.term)
}

func (p *Parser) aliasedTerm() *ir.Attr {
	at, name := p.Pos(), p.readPrefixedName()
	a, defined := p.aliases[name]
	if !defined {
		p.FailAt(at, "the alias %s is not defined above", name)
	}
	if a.term == nil {
		return a.loc.Attr()
	}
	return a.term
}

package asm

import (
	"strings"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// A writtenLoc is the loc(...) after an op or an argument. It may name an alias that is defined later.
type writtenLoc struct {
	loc   ir.Loc
	alias string
	pos   Pos
}

type lateLoc struct {
	*writtenLoc
	set func(ir.Loc)
}

func (p *Parser) trailingLoc() *writtenLoc {
	if p.peek() != 'l' || !p.Accept("loc") {
		return nil
	}
	p.expect('(')
	written := &writtenLoc{pos: p.Pos()}
	if p.peek() != '#' || strings.Contains(p.prefixedName(), ".") {
		written.loc = p.location()
	} else if a, defined := p.aliases[p.prefixedName()]; defined {
		written.loc = p.aliasedLoc(written.pos, a)
		p.readPrefixedName()
	} else {
		written.alias = p.readPrefixedName()
	}
	p.expect(')')
	return written
}

func (p *Parser) applyLoc(written *writtenLoc, set func(ir.Loc)) {
	if written.alias == "" {
		set(written.loc)
	} else {
		p.lateLocs = append(p.lateLocs, lateLoc{written, set})
	}
}

func (p *Parser) resolveLateLocs() {
	for _, late := range p.lateLocs {
		a, defined := p.aliases[late.alias]
		if !defined {
			p.FailAt(late.pos, "the alias %s is never defined", late.alias)
		}
		late.set(p.aliasedLoc(late.pos, a))
	}
}

func (p *Parser) asLoc(at Pos, a *ir.Attr) ir.Loc {
	if !a.Kind().IsLoc() {
		p.FailAt(at, "expected a location, found %v", a)
	}
	return a.Loc()
}

func (p *Parser) location() (loc ir.Loc) {
	p.enter()
	switch at := p.Pos(); {
	case p.peek() == '#':
		loc = p.asLoc(at, p.Attr())
	case p.peek() == '"':
		loc = p.nameOrFileLoc()
	case p.Accept("callsite"):
		p.expect('(')
		callee := p.location()
		if !p.Accept("at") {
			p.missing("'at'")
		}
		loc = ir.CallSiteLoc(callee, p.location())
		p.expect(')')
	case p.Accept("fused"):
		var metadata *ir.Attr
		if p.accept('<') {
			metadata = p.Attr()
			p.expect('>')
		}
		var parts []ir.Loc
		p.List("[", "]", func() { parts = append(parts, p.location()) })
		loc = ir.FusedLoc(metadata, parts...)
	case !p.Accept("unknown"):
		p.missing("a location")
	}
	if base, _, _ := loc.Parts(); base != nil {
		p.check(p.Pos(), base.CheckSize())
	}
	p.leave()
	return loc
}

func (p *Parser) nameOrFileLoc() ir.Loc {
	name := p.Quoted()
	if !p.accept(':') {
		var child ir.Loc
		if p.accept('(') {
			child = p.location()
			p.expect(')')
		}
		return ir.NameLoc(name, child)
	}
	line, col := p.count("a line number"), 0
	if p.accept(':') {
		col = p.count("a column number")
	} else {
		return ir.FileLoc(ir.StringAttr(name), line, 0)
	}
	if !p.Accept("to") {
		return ir.FileLoc(ir.StringAttr(name), line, col)
	}
	endLine := line
	if p.peek() != ':' {
		endLine = p.count("a line number")
	}
	p.expect(':')
	endCol := p.count("a column number")
	if endLine == line {
		return ir.FileRangeLoc(name, int64(line), int64(col), int64(endCol))
	}
	return ir.FileRangeLoc(name, int64(line), int64(col), int64(endLine), int64(endCol))
}

// trailingLoc writes the location of an op, if those are shown.
func (p *Printer) trailingLoc(loc ir.Loc) {
	if p.options.DebugInfo {
		p.Text(" loc(").nestedLoc(loc).Text(")")
	}
}

// argumentLoc writes the location of an argument, which unlike an op's is never an alias.
func (p *Printer) argumentLoc(arg *ir.Value) *Printer {
	if p.holes != nil {
		return p.leave(Hole{Kind: LocationHole, Value: arg})
	}
	if !p.options.DebugInfo {
		return p
	}
	if p.collector != nil {
		return p.nestedLoc(arg.Loc())
	}
	return p.Text(" loc(").location(arg.Loc()).Text(")")
}

func (p *Printer) nestedLoc(loc ir.Loc) *Printer {
	if p.collector != nil {
		p.collector.visitLoc(loc)
		return p
	}
	if m := p.aliases.ofLoc(loc); m != nil {
		return p.aliasOf(m)
	}
	return p.location(loc)
}

func (p *Printer) location(loc ir.Loc) *Printer {
	switch loc.Kind() {
	case ir.FileLocKind:
		if p.Quoted(loc.Name()); isPosition(loc) {
			_, line, col := loc.Parts()
			p.fileRange([]int64{int64(line), int64(col)})
		} else {
			p.fileRange(loc.Numbers())
		}
	case ir.NameLocKind:
		p.Quoted(loc.Name())
		if child := loc.Children()[0]; child.Kind() != ir.UnknownLocKind {
			p.Text("(").nestedLoc(child).Text(")")
		}
	case ir.CallSiteLocKind:
		ends := loc.Children()
		p.Text("callsite(").nestedLoc(ends[0]).Text(" at ").nestedLoc(ends[1]).Text(")")
	case ir.FusedLocKind:
		p.Text("fused")
		if metadata := loc.Metadata(); metadata != nil {
			p.Text("<").Attr(metadata).Text(">")
		}
		p.Text("[")
		for i, part := range loc.Children() {
			p.Comma(i).nestedLoc(part)
		}
		p.Text("]")
	default:
		p.Text("unknown")
	}
	return p
}

func (p *Printer) fileRange(numbers []int64) {
	var n [4]int64
	copy(n[:], numbers)
	line, col, endLine, endCol := n[0], n[1], n[0], n[1]
	switch len(numbers) {
	case 3:
		endCol = n[2]
	case 4:
		endLine, endCol = n[2], n[3]
	}
	p.Text(":").Int(line).Text(":").Int(col)
	if endLine != line {
		p.Text(" to ").Int(endLine).Text(":").Int(endCol)
	} else if endCol != col {
		p.Text(" to :").Int(endCol)
	}
}

package plugin

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// standIns is the dialect of the ops that stand for what the host has read.
func standIns() *ir.Dialect {
	return &ir.Dialect{Name: protocol.StandIn.Dialect(), Ops: func() []ir.OpDef {
		return []ir.OpDef{{Name: protocol.StandIn}, {Name: protocol.TerminatedStandIn, Traits: ir.Terminator}}
	}}
}

// Parse runs the syntax hooks that the host has no way to.
func (s *service) Parse(r *protocol.ParseRequest) (*protocol.ParseReply, error) {
	c, text := s.lenient(), string(r.Bytes())
	given, err := protocol.DecodeTerms(c, r.Terms)
	if err != nil {
		return nil, err
	}
	g := &guest{request: r, given: given}
	err = asm.ParseRelayed(c, text, g, g.read)
	if d, ok := errors.AsType[*ir.Diagnostic](err); ok && g.reply.Question == nil {
		_, line, col, _ := d.Loc.Position()
		g.reply.Error, g.reply.End = d.Message, offset(text, line, col)
	}
	g.reply.Terms = g.terms.Encode()
	return &g.reply, nil
}

func offset(text string, line, col int) int {
	start := 0
	for range line - 1 {
		start += strings.IndexByte(text[start:], '\n') + 1
	}
	return start + max(col-1, 0)
}

// guest is one attempt to read a part of the host's text.
type guest struct {
	request      *protocol.ParseRequest
	answered     int
	given, terms protocol.Terms
	reply        protocol.ParseReply
}

func (g *guest) read(p *asm.Parser) {
	r := g.request
	var term *ir.Attr
	switch shared := sharedSyntax(p.Context().Dialect(r.Dialect)); {
	case r.Op:
		g.enclose(p, p.CustomOp(r.Dialect, r.Named))
	case r.Term != "" && r.IsType:
		term = (*ir.Attr)(p.TypeBody(r.Term))
	case r.Term != "":
		term = p.AttrBody(r.Term)
	case r.IsType && shared.ParseType != nil:
		term = (*ir.Attr)(shared.ParseType(p))
	case !r.IsType && shared.ParseAttr != nil:
		term = shared.ParseAttr(p)
	}
	g.reply.Term, g.reply.End = g.terms.Add(term), int(p.End())
}

func sharedSyntax(d *ir.Dialect) *asm.DialectSyntax {
	if d != nil {
		if syntax, ok := d.Syntax.(*asm.DialectSyntax); ok && syntax != nil {
			return syntax
		}
	}
	return new(asm.DialectSyntax)
}

// enclose puts an op into another, which defines the values and blocks that it names.
func (g *guest) enclose(p *asm.Parser, op *ir.Op) {
	outer := ir.NewOp(p.Context().OpDef(protocol.StandIn), ir.Loc{}, nil, nil, nil)
	region := outer.AddRegion(nil)
	entry := region.AddBlock(ir.Loc{})
	entry.Append(op)
	values, blocks := p.Undefined()
	for _, at := range slices.Sorted(maps.Keys(values)) {
		values[at].ReplaceUses(entry.AddArg(values[at].Type(), ir.Loc{}))
		g.reply.Values = append(g.reply.Values, int(at))
	}
	for _, at := range slices.Sorted(maps.Keys(blocks)) {
		region.Insert(blocks[at], nil)
		g.reply.Blocks = append(g.reply.Blocks, int(at))
	}
	g.reply.Body = protocol.OpBody(outer)
}

// ask returns the host's next answer, or ends the attempt with the question.
func (g *guest) ask(p *asm.Parser, question func() protocol.Question) *protocol.Answer {
	if g.answered == len(g.request.Answers) {
		g.reply.Question = new(question())
		g.reply.Question.At = int(p.Pos())
		p.Failf("the host must read this")
	}
	answer := &g.request.Answers[g.answered]
	g.answered++
	p.SkipTo(asm.Pos(answer.End))
	return answer
}

// Term implements [asm.Relay].
func (g *guest) Term(p *asm.Parser, known *ir.Type) *ir.Attr {
	answer := g.ask(p, func() protocol.Question { return protocol.Question{Known: g.terms.Add((*ir.Attr)(known))} })
	return g.given.Attr(answer.Term)
}

// Region implements [asm.Relay].
func (g *guest) Region(p *asm.Parser, args []asm.Argument) *ir.Region {
	answer := g.ask(p, func() protocol.Question {
		question := protocol.Question{Region: true}
		for _, arg := range args {
			named, loc, alias := arg.Written()
			described := protocol.Argument{Type: g.terms.Add((*ir.Attr)(arg.Type)), Loc: g.terms.Add(loc), LocAlias: alias}
			if named {
				described.At = int(arg.Name.Pos)
			}
			question.Args = append(question.Args, described)
		}
		return question
	})
	region := new(ir.Region)
	if !answer.HasBlocks {
		return region
	}
	entry := region.AddBlock(ir.Loc{})
	for _, t := range answer.ArgTypes {
		entry.AddArg(g.given.Type(t), ir.Loc{})
	}
	name := protocol.StandIn
	if answer.Terminated {
		name = protocol.TerminatedStandIn
	}
	ir.NewBuilder(p.Context()).AtEnd(entry).Op(name).SetAttr(protocol.StandInAnswer, ir.IntAttr(ir.I64, int64(g.answered)))
	return region
}

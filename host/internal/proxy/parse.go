package proxy

import (
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// An exchange has a plugin read one op or term. The plugin is sent the text from there on,
// without the regions that the host has read for it, and no further than seems needed.
type exchange struct {
	*Plugin
	parser  *asm.Parser
	request *protocol.ParseRequest
	terms   protocol.Terms
	regions []*ir.Region // for each answer, or nil

	kept  []byte // the text before the last cut
	cuts  []cut  // the first is the start
	ahead int    // how much text to send past the last answer
}

// A cut says that the plugin's text goes on, from an offset, with the host's from a place.
type cut struct {
	offset int
	place  asm.Pos
}

const (
	firstLookAhead = 512
	cutRegion      = "{}"
)

func (p *Plugin) newExchange(parser *asm.Parser, request *protocol.ParseRequest, start asm.Pos) *exchange {
	return &exchange{Plugin: p, parser: parser, request: request, cuts: []cut{{0, start}}, ahead: firstLookAhead}
}

// place returns where an offset that the plugin gave is in the host's text.
func (e *exchange) place(offset int) asm.Pos {
	if offset < 0 || offset > len(e.request.Bytes()) {
		e.refuse()
	}
	at, exact := slices.BinarySearchFunc(e.cuts, offset, func(c cut, offset int) int { return c.offset - offset })
	if !exact {
		at--
	}
	return e.cuts[at].place + asm.Pos(offset-e.cuts[at].offset)
}

func (e *exchange) refuse() { e.parser.FailAt(e.cuts[0].place, "%v", e.malformed()) }

// run asks until the plugin has read all that it wants to, and leaves the parser after that.
func (e *exchange) run() (*protocol.ParseReply, protocol.Terms) {
	source, answered := e.parser.Source(), 0
	for {
		last := e.cuts[len(e.cuts)-1]
		end := min(int(last.place)+answered-last.offset+e.ahead, len(source))
		if rest := strings.IndexByte(source[end:min(end+e.ahead, len(source))], '\n'); rest >= 0 {
			end += rest + 1
		}
		text := append(e.kept, source[last.place:end]...)
		e.request.Body, e.request.Terms = protocol.DataBody(text), e.terms.Encode()
		reply, err := e.Service.Parse(e.request)
		if err != nil {
			d := ir.Diagnostics(e.Explain(err))[0]
			for _, note := range d.Notes {
				d.Message += "\n" + note.Message
			}
			e.parser.FailAt(e.cuts[0].place, "%s", d.Message)
		}
		terms, err := protocol.DecodeTerms(e.Context, reply.Terms)
		switch {
		case err != nil:
			e.parser.FailAt(e.cuts[0].place, "%v", err)
		case reply.Question != nil && reply.Question.At >= answered:
			answered = e.answer(reply.Question, &terms)
		case reply.Question != nil || reply.Error == "" && reply.End < answered:
			e.refuse()
		case end < len(source) && (reply.Error != "" || !e.sawNextToken(reply.End, end)):
			e.ahead *= 8
		case reply.Error != "":
			e.parser.FailAt(e.place(reply.End), "%s", reply.Error)
		default:
			return reply, terms
		}
	}
}

// sawNextToken reports whether the plugin had enough text to know that it was done.
func (e *exchange) sawNextToken(offset, end int) bool {
	const longestToken = 64
	e.parser.SkipTo(e.place(offset))
	return int(e.parser.Pos())+longestToken < end
}

// answer reads what the plugin cannot, and returns the offset after it.
func (e *exchange) answer(q *protocol.Question, terms *protocol.Terms) int {
	p, start := e.parser, e.place(q.At)
	if start <= e.cuts[0].place && e.request.Op {
		e.refuse()
	}
	var answer protocol.Answer
	var region *ir.Region
	if q.Region && e.request.Op {
		region = e.region(q, terms, &answer)
		answer.End = q.At + len(cutRegion)
		e.kept = append(e.request.Bytes()[:q.At], cutRegion...)
		e.cuts = append(e.cuts, cut{answer.End, p.End()})
	} else {
		if p.SkipTo(start); strings.HasPrefix(p.Source()[p.Pos():], "!") {
			answer.Term = e.terms.Add(ir.TypeAttr(p.Type()))
		} else {
			answer.Term = e.terms.Add(p.AttrOfType(terms.Type(q.Known)))
		}
		answer.End = q.At + int(p.End()-start)
	}
	e.request.Answers, e.regions = append(e.request.Answers, answer), append(e.regions, region)
	return answer.End
}

func (e *exchange) region(q *protocol.Question, terms *protocol.Terms, answer *protocol.Answer) *ir.Region {
	p := e.parser
	args := make([]asm.Argument, len(q.Args))
	for i, arg := range q.Args {
		if args[i].Type = terms.Type(arg.Type); args[i].Type == nil {
			e.refuse()
		} else if arg.At > 0 {
			p.SkipTo(e.place(arg.At))
			args[i] = p.ArgumentAt(args[i].Type, terms.Attr(arg.Loc), arg.LocAlias)
		}
	}
	p.SkipTo(e.place(q.At))
	region := p.Region(args...)
	if answer.HasBlocks = !region.IsEmpty(); answer.HasBlocks {
		for _, t := range region.Entry().ArgTypes() {
			answer.ArgTypes = append(answer.ArgTypes, e.terms.Add((*ir.Attr)(t)))
		}
		answer.Terminated = region.Last().Last().Has(ir.Terminator)
	}
	return region
}

// parseTerm returns nil if the dialect's shared syntax declines.
func (p *Plugin) parseTerm(parser *asm.Parser, request *protocol.ParseRequest) *ir.Attr {
	before := parser.End()
	e := p.newExchange(parser, request, parser.Pos())
	reply, terms := e.run()
	if parser.SkipTo(before); reply.End > 0 {
		parser.SkipTo(e.place(reply.End))
	}
	if request.IsType {
		return (*ir.Attr)(terms.Type(reply.Term))
	}
	return terms.Attr(reply.Term)
}

func (p *Plugin) parseOp(parser *asm.Parser, s *asm.OpState, dialect string) {
	afterName := parser.End()
	e := p.newExchange(parser, &protocol.ParseRequest{Dialect: dialect, Op: true, Named: s.NumNamed}, s.Pos)
	reply, _ := e.run()
	outer, err := reply.Op(p.Context)
	if err != nil {
		parser.FailAt(s.Pos, "%v", err)
	}
	if outer.NumRegions() != 1 || outer.Body() == nil || outer.Body().NumArgs() != len(reply.Values) || e.place(reply.End) < afterName {
		e.refuse()
	}
	op := outer.Body().First()
	if op == nil || op.Next() != nil || op.Def() != s.Def || op.IsUsed() || len(outer.Body().Branches()) > 0 {
		e.refuse()
	}
	for i, arg := range outer.Body().Args() {
		parser.SkipTo(e.place(reply.Values[i]))
		arg.ReplaceUses(parser.Resolve(parser.Operand(), arg.Type()))
	}
	block := outer.Body().Next()
	for _, at := range reply.Blocks {
		if block == nil || block.NumArgs() > 0 || block.First() != nil {
			e.refuse()
		}
		parser.SkipTo(e.place(at))
		block.RedirectBranches(parser.Successor())
		block = block.Next()
	}
	if block != nil {
		e.refuse()
	}
	for inner := range op.Walk() {
		inner.SetLoc(s.Loc)
	}
	for _, region := range op.Regions() {
		s.AddRegion(e.restore(region, s.Loc))
	}
	s.Operands, s.Results = op.AppendOperands(s.Operands), append(s.Results, op.ResultTypes()...)
	s.Attrs, s.Successors = append(s.Attrs, op.Attrs()...), append(s.Successors, op.Successors()...)
	op.Erase()
	parser.SkipTo(e.place(reply.End))
}

// restore returns the region that one of the plugin's stands for, with whatever its hook has added.
func (e *exchange) restore(region *ir.Region, loc ir.Loc) *ir.Region {
	entry, restored := region.Entry(), new(ir.Region)
	if entry == nil || entry.First() == nil || entry.First().Name().Dialect() != protocol.StandIn.Dialect() {
		restored.TakeBlocks(region, nil)
		return restored
	}
	standIn, number := entry.First(), 0
	if a := standIn.Attr(protocol.StandInAnswer); a.Kind() == ir.IntAttrKind {
		number = int(a.Int())
	}
	if restored = protocol.At(e.regions, number); restored == nil || restored.IsEmpty() || standIn.IsUsed() || !region.HasOneBlock() {
		e.refuse()
	}
	e.regions[number-1] = nil
	for i, arg := range entry.Args() {
		if i == restored.Entry().NumArgs() {
			restored.Entry().AddArg(arg.Type(), loc)
		}
		arg.ReplaceUses(restored.Entry().Arg(i))
	}
	standIn.Erase()
	restored.Last().TakeOps(entry, nil)
	return restored
}

package proxy

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// text is what a hook wrote, with its holes checked.
type text struct {
	written string
	holes   []asm.Hole
}

func (t *text) write(p *asm.Printer) {
	done := 0
	for i := range t.holes {
		p.Text(t.written[done:t.holes[i].Offset]).Fill(&t.holes[i])
		done = t.holes[i].Offset
	}
	p.Text(t.written[done:])
}

const maxIndent = 100

// check refuses any hole that could make printing endless: allows must pass only what is inside the thing written.
func (p *Plugin) check(from *protocol.Text, terms *protocol.Terms, n *protocol.Numbering, allows func(*asm.Hole) bool) (*text, error) {
	t, done := &text{written: from.Text}, 0
	for _, encoded := range from.Holes {
		hole, ok := encoded.Decode(terms, n)
		if !ok || hole.Offset < done || hole.Offset > len(t.written) || hole.Indent < 0 || hole.Indent > maxIndent || !allows(&hole) {
			return nil, p.malformed()
		}
		t.holes, done = append(t.holes, hole), hole.Offset
	}
	return t, nil
}

type printedOp struct {
	text  *text
	names map[*ir.Value]string
}

// Prepare has the plugin write all its ops within root in one call. They are kept until release is called.
func (p *Plugin) Prepare(root *ir.Op) (release func(), err error) {
	ops, err := p.printOps(root)
	for op, printed := range ops {
		p.printed.Store(op, printed)
	}
	return func() {
		for op := range ops {
			p.printed.Delete(op)
		}
	}, err
}

// printedOp is slow for an op that has not been prepared, but right.
func (p *Plugin) printedOp(op *ir.Op) *printedOp {
	if printed, ok := p.printed.Load(op); ok {
		return printed.(*printedOp)
	}
	root := op
	for root.Parent() != nil {
		root = root.Parent()
	}
	return must(p.printOps(root))[op]
}

func (p *Plugin) printOps(root *ir.Op) (map[*ir.Op]*printedOp, error) {
	if len(p.hookedOps) == 0 {
		return nil, nil
	}
	n := protocol.Number(root)
	wanted := slices.DeleteFunc(slices.Clone(n.Ops), func(op *ir.Op) bool { return !p.hookedOps[op.Name()] })
	if len(wanted) == 0 {
		return nil, nil
	}
	reply, err := p.Service.Print(&protocol.PrintRequest{Input: p.Input(root)})
	if err != nil {
		return nil, p.Explain(err)
	}
	terms, err := protocol.DecodeTerms(p.Context, reply.Terms)
	if err != nil || len(reply.Ops) != len(wanted) {
		return nil, errors.Join(p.malformed(), err)
	}
	ops := make(map[*ir.Op]*printedOp, len(wanted))
	for i, op := range wanted {
		from, printed := &reply.Ops[i], new(printedOp)
		var regions []*ir.Region
		printed.text, err = p.check(&from.Text, &terms, &n, func(h *asm.Hole) bool {
			if h.Region == nil {
				return true
			}
			regions = append(regions, h.Region)
			return h.Region.Parent() == op && slices.Index(regions, h.Region) == len(regions)-1
		})
		if err != nil || protocol.At(n.Ops, from.Op) != op {
			return nil, p.malformed()
		}
		for value, name := range from.Names {
			if printed.names == nil {
				printed.names = map[*ir.Value]string{}
			}
			printed.names[protocol.At(n.Values, value)] = name
		}
		ops[op] = printed
	}
	return ops, nil
}

type printedTerm struct {
	body, shared *text
	alias        string
	invalid      error
}

// printedTerm asks about each type or attribute once. Its error may be that the term is invalid.
func (p *Plugin) printedTerm(term *ir.Attr) (*printedTerm, error) {
	known, ok := p.terms.Load(term)
	if !ok {
		printed, err := p.printTerm(term)
		if err != nil {
			return nil, err
		}
		known, _ = p.terms.LoadOrStore(term, printed)
	}
	printed := known.(*printedTerm)
	return printed, printed.invalid
}

func (p *Plugin) printTerm(term *ir.Attr) (*printedTerm, error) {
	var sent protocol.Terms
	sent.Add(term)
	reply, err := p.Service.Print(&protocol.PrintRequest{Input: protocol.Input{AllowUnregistered: true}, Terms: sent.Encode()})
	if err != nil {
		return nil, p.Explain(err)
	}
	if reply.Error != "" {
		return &printedTerm{invalid: errors.New(reply.Error)}, nil
	}
	// Checking these against the context could ask about this very term again. Below, they must be parts of it.
	terms, err := protocol.DecodeTerms(ir.NewContext(), reply.Terms)
	if err != nil {
		return nil, p.malformed()
	}
	parts := dialectTermsIn(term)
	delete(parts, term)
	printed, n := &printedTerm{alias: reply.Alias, body: new(text)}, new(protocol.Numbering)
	allows := func(h *asm.Hole) bool {
		for inner := range dialectTermsIn(h.Term) {
			if !parts[inner] {
				return false
			}
		}
		return true
	}
	if reply.TermBody != nil {
		printed.body, err = p.check(reply.TermBody, &terms, n, allows)
	}
	if reply.Shared != nil && err == nil {
		printed.shared, err = p.check(reply.Shared, &terms, n, allows)
	}
	return printed, err
}

// dialectTermsIn returns the types and attributes of dialects within a term, itself included.
func dialectTermsIn(root *ir.Attr) map[*ir.Attr]bool {
	found, seen := map[*ir.Attr]bool{}, map[*ir.Attr]bool{nil: true}
	for work := []*ir.Attr{root}; len(work) > 0; {
		term := work[len(work)-1]
		if work = work[:len(work)-1]; seen[term] {
			continue
		}
		seen[term] = true
		parts := term.Parts()
		if parts.Kind == ir.DialectTypeKind || parts.Kind == ir.DialectAttrKind {
			found[term] = true
		}
		work = append(append(work, parts.Attrs...), (*ir.Attr)(parts.Type))
		for _, t := range parts.Types {
			work = append(work, (*ir.Attr)(t))
		}
	}
	return found
}

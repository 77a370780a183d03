package plugin

import (
	"errors"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// Print runs the hooks that write text, and those that check a type or an attribute.
func (s *service) Print(r *protocol.PrintRequest) (*protocol.PrintReply, error) {
	c, err := s.contextFor(&r.Input)
	if err != nil {
		return nil, err
	}
	w := &writer{context: c}
	if r.Terms != nil {
		w.term(r.Terms)
	} else if root, err := r.Op(c); err == nil {
		w.ops(root, s.hookedOps())
	} else {
		return nil, err
	}
	w.reply.Terms = w.terms.Encode()
	return &w.reply, nil
}

// listHookedOps returns the plugin's ops that the host cannot write alone.
func (s *service) listHookedOps() map[ir.OpName]*protocol.Op {
	hooked := map[ir.OpName]*protocol.Op{}
	for _, d := range s.described() {
		for i := range d.Ops {
			if op := &d.Ops[i]; op.Hooked || op.Names {
				hooked[op.Name] = op
			}
		}
	}
	return hooked
}

type writer struct {
	context *ir.Context
	terms   protocol.Terms
	values  map[*ir.Value]int
	blocks  map[*ir.Block]int
	regions map[*ir.Region]int
	reply   protocol.PrintReply
}

func numbers[T any](list []*T) map[*T]int {
	index := make(map[*T]int, len(list))
	for i, item := range list {
		index[item] = i + 1
	}
	return index
}

func (w *writer) ops(root *ir.Op, hooked map[ir.OpName]*protocol.Op) {
	n := protocol.Number(root)
	w.values, w.blocks, w.regions = numbers(n.Values), numbers(n.Blocks), numbers(n.Regions)
	for i, op := range n.Ops {
		described := hooked[op.Name()]
		if described == nil {
			continue
		}
		printed := protocol.PrintedOp{Op: i + 1}
		if described.Hooked {
			printed.Text = *w.text(func(p *asm.Printer) { p.CustomOp(op) })
		}
		if described.Names {
			printed.Names = w.names(op)
		}
		w.reply.Ops = append(w.reply.Ops, printed)
	}
}

func (w *writer) names(op *ir.Op) (names map[int]string) {
	suggest := func(v *ir.Value, name string) {
		if name != "" && names == nil {
			names = map[int]string{}
		}
		if name != "" {
			names[w.values[v]] = name
		}
	}
	for i := 0; i < op.NumResults() && op.Def().ResultName != nil; i++ {
		suggest(op.Result(i), op.Def().ResultName(op, i))
	}
	if hooks, ok := op.Def().Syntax.(*asm.OpSyntax); ok && hooks != nil && hooks.ArgName != nil {
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				for _, arg := range block.Args() {
					suggest(arg, hooks.ArgName(op, arg))
				}
			}
		}
	}
	return names
}

// term writes the first of some terms. Decoding them is what checks them.
func (w *writer) term(encoded []byte) {
	terms, err := protocol.DecodeTerms(w.context, encoded)
	if err != nil {
		w.reply.Error = innermost(err).Error()
		return
	}
	term, def := terms.Any(1), w.context.AttrDef
	shared, wrote := sharedSyntax(w.context.Dialect(ir.OpName(term.Name()).Dialect())), false
	text := w.text(func(p *asm.Printer) {
		if term.Kind().IsType() {
			def = w.context.TypeDef
			wrote = shared.PrintType != nil && shared.PrintType(p, (*ir.Type)(term))
		} else {
			wrote = shared.PrintAttr != nil && shared.PrintAttr(p, term)
		}
	})
	if wrote {
		w.reply.Shared = text
	}
	if def := def(term.Name()); def != nil {
		w.reply.TermBody = w.text(func(p *asm.Printer) { p.AttrBody(term) })
		if hooks, ok := def.Syntax.(*asm.TermSyntax); ok && hooks != nil && hooks.Alias != nil {
			w.reply.Alias = hooks.Alias(term.Params())
		}
	}
}

// innermost takes the decoder's words off the error of a dialect's own check.
func innermost(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

func (w *writer) text(write func(*asm.Printer)) *protocol.Text {
	written, holes := asm.PrintWithHoles(w.context, write)
	text := &protocol.Text{Text: written}
	for _, h := range holes {
		item := w.terms.Add(h.Term) + w.values[h.Value] + w.blocks[h.Block] + w.regions[h.Region] // all but one are nil
		text.Holes = append(text.Holes, protocol.Hole{int(h.Kind), h.Offset, h.Indent, int(h.Style), item})
	}
	return text
}

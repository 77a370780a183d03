// Package proxy gives the host the dialects of a plugin that it does not link. Their data is used here,
// and their hooks are called there. Nothing that comes back is trusted.
package proxy

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// Plugin is the far end of some dialects.
type Plugin struct {
	// Name is for messages.
	Name    string
	Context *ir.Context
	Service protocol.Service
	// Input returns IR as the plugin is sent it.
	Input func(root *ir.Op) protocol.Input
	// Explain turns the error of a call into one for the user.
	Explain func(error) error

	hookedOps map[ir.OpName]bool
	printed   sync.Map // *ir.Op to *printedOp, while its module is printed
	failure   atomic.Pointer[error]
	terms     sync.Map // *ir.Attr to *printedTerm
}

// Add brings a dialect into the context, and checks that its description holds together.
func (p *Plugin) Add(described *protocol.Dialect) error {
	defs, err := described.Definitions()
	if err != nil {
		return err
	}
	for i := range defs.Ops {
		p.hookOp(&defs.Ops[i], &described.Ops[i], described.Name)
	}
	for i := range defs.Types {
		p.hookTerm(&defs.Types[i], &described.Types[i], described.Name, true)
	}
	for i := range defs.Attrs {
		p.hookTerm(&defs.Attrs[i], &described.Attrs[i], described.Name, false)
	}
	d := defs.Dialect()
	if described.SharedSyntax {
		d.Syntax = p.sharedSyntax(d.Name)
	}
	p.Context.Add(d)
	return ir.CatchPanic(func() error {
		p.Context.RegisteredOp(ir.OpName(d.Name + ".")) // which resolves every definition
		return nil
	})
}

func (p *Plugin) hookOp(def *ir.OpDef, described *protocol.Op, dialect string) {
	if described.Arithmetic {
		def.Interfaces = append(def.Interfaces, scalar.Semantics(p.semantics))
	}
	if !described.Hooked && !described.Names {
		return
	}
	if p.hookedOps == nil {
		p.hookedOps = map[ir.OpName]bool{}
	}
	p.hookedOps[def.Name] = true
	syntax := new(asm.OpSyntax)
	if def.Syntax = syntax; described.Hooked {
		syntax.Parse = func(parser *asm.Parser, s *asm.OpState) { p.parseOp(parser, s, dialect) }
		syntax.Print = func(printer *asm.Printer, op *ir.Op) { p.printedOp(op).text.write(printer) }
	}
	if described.Names {
		def.ResultName = func(op *ir.Op, i int) string { return p.printedOp(op).names[op.Result(i)] }
		syntax.ArgName = func(op *ir.Op, arg *ir.Value) string { return p.printedOp(op).names[arg] }
	}
}

func (p *Plugin) hookTerm(def *ir.TermDef, described *protocol.Term, dialect string, isType bool) {
	build := func(params []*ir.Attr) *ir.Attr {
		if isType {
			return (*ir.Attr)(ir.DialectType(def.Name, params...))
		}
		return ir.DialectAttr(def.Name, params...)
	}
	if len(def.Params) > 0 {
		def.Verify = func(params []*ir.Attr) error {
			_, err := p.printedTerm(build(params))
			return err
		}
	}
	syntax := new(asm.TermSyntax)
	if def.Syntax = syntax; described.Hooked {
		syntax.Parse = func(parser *asm.Parser) []*ir.Attr {
			term := p.parseTerm(parser, &protocol.ParseRequest{Dialect: dialect, Term: def.Name, IsType: isType})
			if term == nil || term != build(term.Params()) {
				parser.Failf("%v", p.malformed())
			}
			return term.Params()
		}
		syntax.Print = func(printer *asm.Printer, params []*ir.Attr) { must(p.printedTerm(build(params))).body.write(printer) }
	}
	if described.Names {
		syntax.Alias = func(params []*ir.Attr) string { return must(p.printedTerm(build(params))).alias }
	}
}

func (p *Plugin) sharedSyntax(dialect string) *asm.DialectSyntax {
	print := func(printer *asm.Printer, term *ir.Attr) bool {
		shared := must(p.printedTerm(term)).shared
		if shared != nil {
			shared.write(printer)
		}
		return shared != nil
	}
	return &asm.DialectSyntax{
		ParseType: func(parser *asm.Parser) *ir.Type {
			return (*ir.Type)(p.parseTerm(parser, &protocol.ParseRequest{Dialect: dialect, IsType: true}))
		},
		ParseAttr: func(parser *asm.Parser) *ir.Attr {
			return p.parseTerm(parser, &protocol.ParseRequest{Dialect: dialect})
		},
		PrintType: func(printer *asm.Printer, t *ir.Type) bool { return print(printer, (*ir.Attr)(t)) },
		PrintAttr: print,
	}
}

func (p *Plugin) malformed() error {
	return fmt.Errorf("the syntax hooks of %s gave a malformed answer", p.Name)
}

// hookFailure carries an error out of a hook that has no way to return one.
type hookFailure struct{ error }

func must[T any](value T, err error) T {
	if err != nil {
		panic(hookFailure{err})
	}
	return value
}

// Catch runs work that may write a proxy's syntax, and returns a failure of the plugin as its error.
func Catch(work func() error) error {
	err := ir.CatchPanic(work)
	p, panicked := errors.AsType[*ir.Panic](err)
	if !panicked {
		return err
	}
	if failure, ok := p.Value.(hookFailure); ok {
		return failure.error
	}
	panic(p)
}

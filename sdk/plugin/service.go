package plugin

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/outpass-dev/outpass/internal/gcpolicy"
	"github.com/outpass-dev/outpass/internal/inputfile"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
	"github.com/outpass-dev/outpass/sdk/rewrite"
	"github.com/outpass-dev/outpass/sdk/wire"
)

// InProcess returns the service of a plugin that the host links. It works on IR of the host's own context.
func InProcess(p *Plugin, c *ir.Context, streams backend.Streams) protocol.Service {
	s := newService(p, streams)
	s.context, s.shared = c, true
	return s
}

type service struct {
	plugin  *Plugin
	streams backend.Streams
	context *ir.Context
	shared  bool // the context is the host's, and knows every dialect

	lenient   func() *ir.Context
	described func() []protocol.Dialect
	hookedOps func() map[ir.OpName]*protocol.Op
}

func newService(p *Plugin, streams backend.Streams) *service {
	s := &service{plugin: p, streams: streams, context: builtin.NewContext(p.linked()...)}
	s.lenient = sync.OnceValue(func() *ir.Context { return s.lenientContext(standIns()) })
	s.hookedOps = sync.OnceValue(s.listHookedOps)
	s.described = sync.OnceValue(func() (list []protocol.Dialect) {
		for _, d := range p.Dialects {
			list = append(list, protocol.DescribeDialect(d))
		}
		return list
	})
	return s
}

func (s *service) contextFor(in *protocol.Input) (*ir.Context, error) {
	switch {
	case s.shared || !in.AllowUnregistered:
		return s.context, nil
	case len(in.Dialects) == 0:
		return s.lenient(), nil
	}
	others := make([]*ir.Dialect, len(in.Dialects))
	for i := range others {
		defs, err := in.Dialects[i].Definitions()
		if err != nil {
			return nil, err
		}
		others[i] = defs.Dialect()
	}
	return s.lenientContext(others...), nil
}

func (s *service) lenientContext(others ...*ir.Dialect) *ir.Context {
	c := builtin.NewContext(append(s.plugin.linked(), others...)...)
	c.AllowUnregistered = true
	return c
}

func (s *service) decode(in *protocol.Input) (*ir.Op, error) {
	c, err := s.contextFor(in)
	if err != nil {
		return nil, err
	}
	return s.decodeIn(c, in)
}

func (s *service) decodeIn(c *ir.Context, in *protocol.Input) (*ir.Op, error) {
	if !s.shared {
		gcpolicy.ExpectEncoded(len(in.Bytes()))
	}
	return in.Op(c)
}

func (s *service) read(r *protocol.PassRequest) (*ir.Op, error) {
	c, err := s.contextFor(&r.Input)
	if err != nil {
		return nil, err
	}
	go loadTargets(c, r.Steps)
	if r.Text == nil {
		return s.decodeIn(c, &r.Input)
	}
	text := unsafe.String(unsafe.SliceData(r.Bytes()), len(r.Bytes())) // nothing else has these bytes
	if r.Text.Path != "" {
		if text, err = inputfile.Read(r.Text.Path); err != nil {
			return nil, err
		}
	}
	gcpolicy.Expect(len(text))
	return asm.Parse(c, text, r.Text.Parse)
}

func (s *service) writeText(op *ir.Op, form *protocol.TextForm, reply *protocol.Reply) error {
	if !form.Last {
		return asm.Print(&reply.Body, op, form.Print)
	}
	if _, err := s.streams.Stdout.Write(reply.Output); err != nil {
		return err
	}
	reply.Output = nil
	return asm.Print(s.streams.Stdout, op, form.Print)
}

func (s *service) Describe(*protocol.Empty) (*protocol.Description, error) {
	d, err := s.plugin.Describe()
	d.Dialects = s.described()
	return d, err
}

// answer turns the error of some work, or a panic in it, into a reply.
func answer(work func(reply *protocol.Reply) error) (*protocol.Reply, error) {
	reply := new(protocol.Reply)
	err := ir.CatchPanic(func() error { return work(reply) })
	if p, ok := errors.AsType[*ir.Panic](err); ok {
		err = (&ir.Diagnostic{Message: "the plugin crashed: " + p.Message}).WithNote(ir.Loc{}, p.Stack)
	}
	if err != nil {
		return protocol.Failure(err), nil
	}
	return reply, nil
}

func (s *service) RunPasses(r *protocol.PassRequest) (*protocol.Reply, error) {
	return answer(func(reply *protocol.Reply) error {
		op, err := s.read(r)
		if err == nil && r.VerifyFirst {
			err = ir.Verify(op)
		}
		if err != nil || len(r.Steps) == 0 {
			return err
		}
		simplify := &pass.Pass{Name: protocol.SimplifyPass, Run: func(_ *pass.Context, op *ir.Op) error {
			return rewrite.Greedy(op, rewrite.Config{Canonical: true, KeepRegions: true})
		}}
		runner := pass.Runner{Passes: append(slices.Clip(s.plugin.Passes), simplify), SkipVerify: r.SkipVerify, Log: s.streams.Log}
		if r.Timing {
			runner.Timed = timer(r.Steps, reply)
		}
		result, err := runner.Run(op, r.Steps)
		if len(result.Diagnostics) > 0 {
			reply.Diagnostics = wire.EncodeDiagnostics(result.Diagnostics)
		}
		if result.Output != "" {
			reply.Output = []byte(result.Output)
		}
		if failure, ok := errors.AsType[*pass.Failure](err); ok {
			reply.Failed, reply.FailedPass = true, failure.Pass
			return nil
		}
		if r.Text != nil && err == nil {
			return s.writeText(op, r.Text, reply)
		}
		if reply.Body = protocol.OpBody(op); r.ListOps {
			reply.Ops = protocol.OpNames(op)
		}
		return err
	})
}

// loadTargets builds the tables of the dialects that some passes name, as convert-gpu-to-spirv does, ahead of their use.
func loadTargets(c *ir.Context, steps []pass.Step) {
	for _, step := range steps {
		for word := range strings.SplitSeq(step.Pass, "-") {
			c.RegisteredOp(ir.OpName(word))
		}
		loadTargets(c, step.Steps)
	}
}

// timer returns a function that adds up the time of each pass in a reply.
func timer(steps []pass.Step, reply *protocol.Reply) func(*pass.Step, time.Duration) {
	index := map[*pass.Step]int{}
	var number func([]pass.Step)
	number = func(steps []pass.Step) {
		for i := range steps {
			if number(steps[i].Steps); steps[i].Pass != "" {
				index[&steps[i]] = len(index)
			}
		}
	}
	number(steps)
	reply.Times = make([]time.Duration, len(index))
	var mu sync.Mutex
	return func(step *pass.Step, took time.Duration) {
		mu.Lock()
		defer mu.Unlock()
		reply.Times[index[step]] += took
	}
}

func (s *service) Translate(r *protocol.TranslateRequest) (*protocol.Reply, error) {
	at := slices.IndexFunc(s.plugin.Translations, func(t *pass.Translation) bool { return t.Name == r.Name })
	if at < 0 {
		return nil, fmt.Errorf("unknown translation '%s'", r.Name)
	}
	t := s.plugin.Translations[at]
	c, err := s.contextFor(&r.Input)
	if err != nil {
		return nil, err
	}
	return answer(func(reply *protocol.Reply) error {
		if t.Import != nil {
			op, err := t.Import(c, r.Bytes())
			reply.Body = protocol.OpBody(op)
			return err
		}
		op, err := r.Op(c)
		if err != nil {
			return err
		}
		if t.Export != nil {
			data, err := t.Export(op)
			reply.Body = protocol.DataBody(data)
			return err
		}
		op, err = t.Transform(op)
		reply.Body = protocol.OpBody(op)
		return err
	})
}

func (s *service) withBackend(name string, work func(*backend.Backend, *protocol.Reply) error) (*protocol.Reply, error) {
	at := slices.IndexFunc(s.plugin.Backends, func(b *backend.Backend) bool { return b.Name == name })
	if at < 0 {
		return nil, fmt.Errorf("unknown backend '%s'", name)
	}
	return answer(func(reply *protocol.Reply) error { return work(s.plugin.Backends[at], reply) })
}

func (s *service) Devices(r *protocol.BackendRequest) (*protocol.Reply, error) {
	return s.withBackend(r.Name, func(b *backend.Backend, reply *protocol.Reply) (err error) {
		if b.Devices != nil {
			reply.Devices, err = b.Devices()
		}
		return err
	})
}

func (s *service) Target(r *protocol.BackendRequest) (*protocol.Reply, error) {
	return s.withBackend(r.Name, func(b *backend.Backend, reply *protocol.Reply) (err error) {
		if b.Target != nil {
			reply.Parameters, err = b.Target(r.Request.Device)
		}
		return err
	})
}

func (s *service) Run(r *protocol.BackendRequest) (*protocol.Reply, error) {
	return s.withBackend(r.Name, func(b *backend.Backend, _ *protocol.Reply) error {
		op, err := s.decode(&r.Input)
		if err != nil {
			return err
		}
		return b.Run(op, &r.Request, s.streams)
	})
}

package host

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/outpass-dev/outpass/host/process"
	"github.com/outpass-dev/outpass/internal/rpc"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// Backend is a backend in a process of its own, which is good for one run.
type Backend struct {
	Name       string
	lowered    []string
	offloads   []string
	interprets bool
	provider   *provider
	process    *process.Plugin // nil if the backend runs in the host
	service    protocol.Service
}

// HasBackend reports whether a loaded plugin offers a backend.
func (h *Host) HasBackend(name string) bool { return h.backends[name] != nil }

// Backend starts a backend's process, without waiting for it.
func (h *Host) Backend(name string) (*Backend, error) {
	if err := (planCatalog{h}).CheckBackend(name); err != nil {
		return nil, err
	}
	owner := h.backends[name]
	at := slices.IndexFunc(owner.Backends, func(b *backend.Backend) bool { return b.Name == name })
	b := &Backend{Name: name, lowered: owner.Backends[at].Lowered, offloads: owner.Backends[at].Offloads,
		interprets: owner.Backends[at].Interprets, provider: owner.provider, service: h.local}
	if !owner.provider.isLocal() {
		spec := owner.provider.spec
		spec.Env = append(slices.Clip(spec.Env), rpc.BackendVariable+"="+name)
		b.process = h.start(spec)
		b.service = clientOf(b.process)
	}
	return b, nil
}

// Devices lists what the backend can run on.
func (b *Backend) Devices() ([]backend.Device, error) {
	reply, err := b.service.Devices(&protocol.BackendRequest{Name: b.Name})
	return reply.Devices, b.check(reply, err)
}

// Target returns values for a pipeline's parameters that suit a device.
func (b *Backend) Target(device string) (map[string]string, error) {
	reply, err := b.service.Target(&protocol.BackendRequest{Name: b.Name, Request: backend.Request{Device: device}})
	return reply.Parameters, b.check(reply, err)
}

// Accepts reports whether a module is already lowered to what the backend runs.
func (b *Backend) Accepts(m *Module) bool {
	op, err := m.decode()
	if err != nil {
		return false
	}
	for op := range op.Walk() {
		if !lists(b.lowered, op.Name()) && op.Name().Dialect() != builtin.Dialect.Name {
			return false
		}
	}
	return true
}

// NeedsTarget reports whether the way to compile a module may depend on the device, which takes time to ask.
func (b *Backend) NeedsTarget(m *Module) bool {
	op, err := m.decode()
	if err != nil || b.offloads == nil {
		return true
	}
	for op := range op.Walk() {
		if lists(b.offloads, op.Name()) {
			return true
		}
	}
	return false
}

func lists(dialectsAndOps []string, name ir.OpName) bool {
	return slices.Contains(dialectsAndOps, name.Dialect()) || slices.Contains(dialectsAndOps, string(name))
}

// Run runs a module, whose output goes to the host's streams as it is printed, and then ends the process.
func (b *Backend) Run(m *Module, request backend.Request) error {
	return b.RunTo(m.host.config.Stdout, m.host.config.Stderr, m, request)
}

// RunTo is [Backend.Run] with other streams.
func (b *Backend) RunTo(stdout, stderr io.Writer, m *Module, request backend.Request) error {
	if err := m.Verify(); err != nil {
		return err
	}
	if b.process == nil || b.interprets && b.provider.isBundled() && len(m.dialectPlugins()) > 0 {
		return b.runHere(backend.Streams{Stdout: stdout, Stderr: stderr, Log: m.host.config.Log}, m, request)
	}
	var reply *protocol.Reply
	err := b.process.Forward(stdout, stderr, func() (err error) {
		reply, err = b.service.Run(&protocol.BackendRequest{Input: m.inputFor(b.provider), Name: b.Name, Request: request})
		return err
	})
	return b.check(reply, err)
}

// runHere runs a bundled backend in the host, where the ops of every plugin have their hooks.
func (b *Backend) runHere(streams backend.Streams, m *Module, request backend.Request) error {
	b.Stop()
	h := m.host
	service := plugin.InProcess(plugin.Merge("bundled", h.config.Bundled), h.context, streams)
	err := b.check(service.Run(&protocol.BackendRequest{Input: protocol.Input{Body: m.body}, Name: b.Name, Request: request}))
	for _, p := range h.remoteDialects {
		if failure := p.proxy.TakeFailure(); failure != nil {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// Stop ends the process of a backend that is not going to run anything.
func (b *Backend) Stop() {
	if b.process != nil {
		b.process.Stop()
	}
}

func (b *Backend) check(reply *protocol.Reply, err error) error {
	p := b.provider
	switch {
	case err != nil && p.isBundled():
		return brokeDown(fmt.Sprintf("the process of backend '%s'", b.Name), &p.spec, err)
	case err != nil:
		return brokeDown(fmt.Sprintf("backend '%s' of %v", b.Name, p), &p.spec, err)
	case reply.Unavailable:
		return unavailable{ir.Diagnostics(p.host.failure(reply, p))[0]}
	case reply.Failed:
		return p.host.failure(reply, p)
	}
	return nil
}

// unavailable is a diagnostic that is also [backend.ErrUnavailable].
type unavailable struct{ *ir.Diagnostic }

func (u unavailable) Unwrap() error      { return u.Diagnostic }
func (unavailable) Is(target error) bool { return target == backend.ErrUnavailable }

package host

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/outpass-dev/outpass/host/process"
	"github.com/outpass-dev/outpass/host/sandbox"
	"github.com/outpass-dev/outpass/internal/rpc"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// A provider is a program that serves plugins: the worker, or one third-party plugin.
// Its process starts when first needed, and again after a crash.
type provider struct {
	host   *Host
	spec   process.Spec
	plugin *Plugin // nil for the worker

	mu      sync.Mutex
	process *process.Plugin
	// turn gives a third-party plugin one call at a time, so that its limits and its crashes concern one input.
	turn sync.Mutex
}

func (p *provider) isBundled() bool { return p.plugin == nil }

func (p *provider) isLocal() bool { return p.isBundled() && p.host.config.InProcess }

// links reports whether the provider has the real definitions of a dialect.
func (p *provider) links(dialect string) bool {
	if owner := p.host.dialects[dialect]; owner == nil || owner.provider == p {
		return true
	}
	return !p.isBundled() && slices.Contains(p.plugin.Uses, dialect)
}

func (p *provider) running() *process.Plugin {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.process == nil || !p.process.Alive() {
		p.process = p.host.start(p.spec)
	}
	return p.process
}

func (p *provider) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.process != nil {
		p.process.Stop()
	}
}

func (p *provider) service() protocol.Service {
	if p.isLocal() {
		return p.host.local
	}
	if p.isBundled() {
		return clientOf(p.running())
	}
	return rpc.Client(func(method string, request, reply any) error {
		p.turn.Lock()
		defer p.turn.Unlock()
		return clientOf(p.running())(method, request, reply)
	})
}

func clientOf(p *process.Plugin) rpc.Client {
	if p == nil {
		return func(string, any, any) error { return errClosed }
	}
	return p.Call
}

// String names the provider in messages.
func (p *provider) String() string {
	switch {
	case p.isBundled():
		return "the bundled plugins"
	case p.plugin.Description == nil:
		return "plugin " + p.plugin.Path
	}
	return "plugin '" + p.plugin.Name + "'"
}

// brokeDown turns the error of a process into a diagnostic. The subject names what it was running.
func brokeDown(subject string, spec *process.Spec, err error) *ir.Diagnostic {
	failure, ok := errors.AsType[*process.Failure](err)
	if !ok {
		d := &ir.Diagnostic{Message: fmt.Sprintf("%s cannot be started: %v", subject, err)}
		if errors.Is(err, sandbox.ErrUnavailable) {
			d.WithNote(ir.Loc{}, "to run it with all your rights, pass --trust "+spec.Path)
		}
		return d
	}
	d := &ir.Diagnostic{Message: subject + " " + failure.Cause}
	if failure.Stderr != "" {
		d.WithNote(ir.Loc{}, "its standard error:\n"+failure.Stderr)
	}
	if spec.Sandboxed && failure.WasRefused() {
		d.WithNote(ir.Loc{}, "it ran in the sandbox; --allow-read PATH lets it read more, and --trust "+spec.Path+" lifts the sandbox")
	}
	return d
}

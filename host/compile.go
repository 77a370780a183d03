package host

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/internal/gcpolicy"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// Observer follows a compile. Every field is optional.
type Observer struct {
	// Report gets the warnings and remarks of the steps that succeed.
	Report func(*ir.Diagnostic)
	// Output gets what passes print.
	Output io.Writer
	// Timed is told how long each pass or command took. A pass that runs on several ops at once counts them all.
	Timed func(step *pipeline.Step, took time.Duration)
	// Before and After are called around each pass or command. Setting either makes each a call of its own.
	Before, After func(step *pipeline.Step, m *Module) error
	// Failed is given steps that failed, with their input.
	Failed func(steps []pipeline.Step, input *Module)
}

// Compile runs a plan. Its error holds diagnostics, which [ir.Diagnostics] lists.
func (m *Module) Compile(plan *pipeline.Plan, o Observer) error {
	if plan.Anchor != "" && plan.Anchor != m.root {
		return fmt.Errorf("the pipeline is for '%s', but the input's outermost op is '%s'", plan.Anchor, m.root)
	}
	return m.Run(plan.Steps, o)
}

// Run runs some of a plan's steps, one or many.
func (m *Module) Run(steps []pipeline.Step, o Observer) error {
	for len(steps) > 0 {
		n := m.host.stageLength(steps, &o)
		run := m.runStage
		if steps[0].Try != nil {
			run = m.try
		}
		if err := run(steps[:n], &o); err != nil {
			return err
		}
		steps = steps[n:]
	}
	return nil
}

// stageLength counts the leading steps that go in one call: a run of bundled passes. Any other pass is alone,
// as is every pass when there are third-party dialects, because only the host can then verify all of its result.
func (h *Host) stageLength(steps []pipeline.Step, o *Observer) int {
	if o.Before != nil || o.After != nil || len(h.remoteDialects) > 0 {
		return 1
	}
	n := 0
	for n < len(steps) && steps[n].Pass != nil && h.steps[steps[n].Pass.Name].provider.isBundled() {
		n++
	}
	return max(n, 1)
}

func (m *Module) try(steps []pipeline.Step, o *Observer) error {
	if err := m.Verify(); err != nil {
		return err
	}
	before := m.Clone()
	err := m.Run(steps[0].Try, *o)
	if err == nil {
		err = m.Verify()
	}
	if err == nil {
		return nil
	}
	*m = *before
	warning := &ir.Diagnostic{Severity: ir.Warning, Message: fmt.Sprintf("step '%s' failed, and is skipped", steps[0].Name())}
	for _, d := range ir.Diagnostics(err) {
		warning.WithNote(d.Loc, d.Message)
		warning.Notes = append(warning.Notes, d.Notes...)
	}
	o.report(warning)
	return nil
}

func (o *Observer) report(list ...*ir.Diagnostic) {
	for i := 0; i < len(list) && o.Report != nil; i++ {
		o.Report(list[i])
	}
}

func (m *Module) runStage(steps []pipeline.Step, o *Observer) (err error) {
	if o.Before != nil {
		if err := o.Before(&steps[0], m); err != nil {
			return err
		}
	}
	var input *Module
	if o.Failed != nil {
		if err := m.Verify(); err != nil {
			return err
		}
		input = m.Clone()
	}
	if steps[0].Command != nil {
		err = m.runCommand(&steps[0], o)
	} else {
		err = m.runPasses(steps, o)
	}
	if o.Failed != nil && err == nil && m.maker != "" {
		err = m.Verify()
	}
	if err != nil && o.Failed != nil {
		o.Failed(steps, input)
	}
	if err != nil || o.After == nil {
		return err
	}
	return o.After(&steps[0], m)
}

// maxAlternations is how often, at most, a canonicalizing pass takes turns with other processes' dialects.
const maxAlternations = 10

func (m *Module) runPasses(steps []pipeline.Step, o *Observer) error {
	owner := m.host.steps[steps[0].Pass.Name].provider
	for round := 1; ; round++ {
		if err := m.call(owner, steps, o); err != nil || !steps[0].Pass.Canonicalizes || round == maxAlternations {
			return err
		}
		changed, err := m.simplifyRemotely(&steps[0], owner)
		if err != nil || !changed {
			return err
		}
	}
}

// simplifyRemotely applies the folders and patterns that the owner of a canonicalizing pass does not have.
func (m *Module) simplifyRemotely(step *pipeline.Step, owner *provider) (changed bool, err error) {
	simplify := []pipeline.Step{{Pass: &pass.Pass{Name: protocol.SimplifyPass, On: step.Pass.On}, Nest: step.Nest}}
	for _, p := range m.dialectPlugins() {
		if p.provider == owner {
			continue
		}
		before := m.body.Bytes()
		if err := m.call(p.provider, simplify, &Observer{}); err != nil {
			return false, err
		}
		changed = changed || !bytes.Equal(before, m.body.Bytes())
	}
	return changed, nil
}

// call runs passes of one provider.
func (m *Module) call(p *provider, steps []pipeline.Step, o *Observer) error {
	h := m.host
	// The worker can verify what it links, which spares the host a decoding.
	complete := p.isBundled() && len(h.remoteDialects) == 0
	if !complete {
		if err := m.Verify(); err != nil {
			return err
		}
	}
	request := &protocol.PassRequest{Input: m.inputFor(p), Steps: pipeline.Nested(steps), Timing: o.Timed != nil,
		VerifyFirst: !m.verified, SkipVerify: !complete || h.config.SkipVerify, ListOps: complete && len(h.loaded) > len(h.config.Bundled)}
	if !p.isLocal() {
		go gcpolicy.Reclaim(len(request.Bytes()), complete) // the worker keeps it long, and the host may never decode it
	}
	reply, err := m.send(p, request, steps, o)
	if err != nil {
		return err
	}
	m.body, m.ops, m.verified, m.maker = reply.Body, reply.Ops, complete && !h.config.SkipVerify, subject(steps, p)
	return nil
}

// send makes a request for passes, and gives the observer what they said.
func (m *Module) send(p *provider, request *protocol.PassRequest, steps []pipeline.Step, o *Observer) (*protocol.Reply, error) {
	h := m.host
	h.config.Log.Debug("running passes", "in", p, "first", steps[0].Name(), "count", len(steps))
	reply, err := p.service().RunPasses(request)
	if err != nil {
		return nil, brokeDown(subject(steps, p), &p.spec, err)
	}
	if o.Output != nil && len(reply.Output) > 0 {
		if _, err := o.Output.Write(reply.Output); err != nil {
			return nil, err
		}
	}
	said := h.diagnostics(reply, p)
	if reply.Failed || slices.ContainsFunc(said, func(d *ir.Diagnostic) bool { return d.Severity == ir.Error }) {
		return nil, m.passError(joined(said, p), reply, request.VerifyFirst, subject(steps, p), p)
	}
	o.report(said...)
	for i := 0; i < min(len(steps), len(reply.Times)) && o.Timed != nil; i++ {
		o.Timed(&steps[i], reply.Times[i])
	}
	return reply, nil
}

func (m *Module) passError(err error, reply *protocol.Reply, verifiedFirst bool, subject string, p *provider) error {
	switch {
	case verifiedFirst && reply.FailedPass == "":
		return m.blame(err)
	case p.isBundled():
		return err
	}
	return errors.Join(err, &ir.Diagnostic{Severity: ir.Note, Message: subject + " failed"})
}

func subject(steps []pipeline.Step, p *provider) string {
	if len(steps) == 1 {
		return fmt.Sprintf("pass '%s' of %v", steps[0].Name(), p)
	}
	names := make([]string, len(steps))
	for i := range steps {
		names[i] = steps[i].Name()
	}
	return fmt.Sprintf("the worker that ran %s", strings.Join(names, ", "))
}

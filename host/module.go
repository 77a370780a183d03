package host

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/host/internal/proxy"
	"github.com/outpass-dev/outpass/internal/gcpolicy"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/bytecode"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
	"github.com/outpass-dev/outpass/sdk/wire"
)

// Module is a program on its way through a compile. It is kept in the form that it last arrived in, so IR
// that only passes from one process to another is not decoded, and it is verified once, as late as is safe.
// After an error it is in no useful state.
type Module struct {
	host     *Host
	body     protocol.Body
	root     ir.OpName
	ops      []ir.OpName // all that it holds, or nil if that is not known
	verified bool
	// maker names the step to blame if the IR is invalid. It is empty for the user's input.
	maker string
}

// Parse reads MLIR text or bytecode. The module is verified by whatever first needs it to be valid.
func (h *Host) Parse(text string, options asm.ParseOptions) (*Module, error) {
	gcpolicy.Expect(len(text))
	var op *ir.Op
	err := proxy.Catch(func() (err error) {
		if bytecode.Is(text) {
			op, err = bytecode.Read(h.context, text, options)
		} else {
			op, err = asm.Parse(h.context, text, options)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return h.Adopt(op), nil
}

// Adopt takes over IR that was built in the host's context.
func (h *Host) Adopt(op *ir.Op) *Module {
	return &Module{host: h, body: protocol.OpBody(op), root: op.Name()}
}

// Clone returns an independent copy. It costs an encoding at most.
func (m *Module) Clone() *Module {
	m.body.Bytes()
	return new(*m)
}

// Digest is equal for modules that are equal.
func (m *Module) Digest() [sha256.Size]byte { return sha256.Sum256(m.body.Bytes()) }

// Op returns the verified IR. It is the module's own until the next step, and must not be changed.
func (m *Module) Op() (*ir.Op, error) {
	if err := m.Verify(); err != nil {
		return nil, err
	}
	return m.decode()
}

// Print writes the module as text, once it is known to be valid.
func (m *Module) Print(w io.Writer, options asm.PrintOptions) error {
	op, err := m.Op()
	if err != nil {
		return err
	}
	return m.host.Print(w, op, options)
}

// WriteBytecode writes the module as MLIR bytecode, once it is known to be valid.
func (m *Module) WriteBytecode(w io.Writer) error {
	op, err := m.Op()
	if err != nil {
		return err
	}
	return proxy.Catch(func() error { return bytecode.Write(w, op) })
}

// VerifyRoundTrip checks that the module is the same after it is written and read again, as text and as bytecode.
func (m *Module) VerifyRoundTrip() error {
	generic := asm.PrintOptions{Generic: true} // without locations, which an implicit terminator does not keep
	var want, text, binary strings.Builder
	if err := cmp.Or(m.Print(&want, generic), m.Print(&text, asm.PrintOptions{}), m.WriteBytecode(&binary)); err != nil {
		return err
	}
	for _, form := range [][2]string{{"text", text.String()}, {"bytecode", binary.String()}} {
		var got strings.Builder
		again, err := m.host.Parse(form[1], asm.ParseOptions{Name: "<" + form[0] + ">", NoImplicitModule: true})
		if err == nil {
			err = again.Print(&got, generic)
		}
		if err != nil || got.String() != want.String() {
			return errors.Join(fmt.Errorf("the IR does not survive a round trip through %s", form[0]), err)
		}
	}
	return nil
}

func (m *Module) decode() (*ir.Op, error) {
	op, err := m.body.Op(m.host.context)
	if err != nil {
		return nil, m.blame(err)
	}
	return op, nil
}

// Verify checks the module, unless that has been done since it last changed.
func (m *Module) Verify() error {
	if m.verified {
		return nil
	}
	op, err := m.decode()
	if err != nil {
		return err
	}
	if err := proxy.Catch(func() error { return ir.Verify(op) }); err != nil {
		return m.blame(err)
	}
	if m.root != "" && !op.Is(m.root) {
		return m.blame(fmt.Errorf("its outermost op is '%s', not '%s'", op.Name(), m.root))
	}
	m.root = op.Name()
	if err := m.verifyRemotely(op); err != nil {
		return err
	}
	m.verified = true
	return nil
}

// verifyRemotely has each plugin whose dialects occur in the IR run its own verifiers, in one call.
func (m *Module) verifyRemotely(op *ir.Op) error {
	if len(m.host.remoteDialects) == 0 {
		return nil
	}
	encoded := *m // a copy, which leaves the module decoded
	encoded.ops = protocol.OpNames(op)
	for _, p := range encoded.dialectPlugins() {
		reply, err := p.provider.service().RunPasses(&protocol.PassRequest{Input: encoded.inputFor(p.provider), VerifyFirst: true})
		if err != nil {
			return brokeDown("the verifier of "+p.provider.String(), &p.provider.spec, err)
		}
		if reply.Failed {
			return m.blame(m.host.failure(reply, p.provider))
		}
	}
	return nil
}

// dialectPlugins lists the third-party plugins whose dialects may occur in the module.
// The encoding spells out the name of every op, type and attribute.
func (m *Module) dialectPlugins() []*Plugin {
	return slices.DeleteFunc(slices.Clone(m.host.remoteDialects), func(p *Plugin) bool {
		return !slices.ContainsFunc(p.Dialects, func(d protocol.Dialect) bool {
			return bytes.Contains(m.body.Bytes(), []byte(d.Name+"."))
		})
	})
}

// blame says which step a fault in the IR is due to.
func (m *Module) blame(err error) error {
	if m.maker == "" {
		return err
	}
	d := ir.Diagnostics(err)[0]
	if d.Loc == (ir.Loc{}) {
		d.Message = m.maker + " returned invalid IR: " + d.Message
		return d
	}
	return d.WithNote(ir.Loc{}, m.maker+" returned invalid IR")
}

// inputFor returns the module as a request to a provider holds it, with outlines of the ops that it does not link.
func (m *Module) inputFor(p *provider) protocol.Input {
	h := m.host
	in := protocol.Input{AllowUnregistered: h.config.AllowUnregistered}
	if !p.isLocal() && (!p.isBundled() || len(h.remoteDialects) > 0) {
		if m.ops == nil {
			if op, err := m.decode(); err == nil { // else the provider reports it
				m.ops = protocol.OpNames(op)
			}
		}
		foreign := slices.DeleteFunc(slices.Clone(m.ops), func(name ir.OpName) bool { return p.links(name.Dialect()) })
		in.Dialects, in.AllowUnregistered = protocol.Outline(h.context, foreign), true
	}
	if !p.isLocal() {
		m.body.Bytes()
	}
	in.Body = m.body
	return in
}

// diagnostics decodes those of a reply.
func (h *Host) diagnostics(reply *protocol.Reply, from *provider) []*ir.Diagnostic {
	if len(reply.Diagnostics) == 0 {
		return nil
	}
	list, err := wire.DecodeDiagnostics(h.context, reply.Diagnostics)
	if err != nil {
		reply.Failed = true
		return []*ir.Diagnostic{{Message: fmt.Sprintf("%v sent corrupt diagnostics: %v", from, err)}}
	}
	return list
}

// failure returns the error of a reply that has failed.
func (h *Host) failure(reply *protocol.Reply, from *provider) error {
	return joined(h.diagnostics(reply, from), from)
}

func joined(list []*ir.Diagnostic, from *provider) error {
	var errs []error
	for _, d := range list {
		errs = append(errs, d)
	}
	if !slices.ContainsFunc(list, func(d *ir.Diagnostic) bool { return d.Severity == ir.Error }) {
		errs = append(errs, fmt.Errorf("%v failed and gave no reason", from))
	}
	return errors.Join(errs...)
}

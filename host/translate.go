package host

import (
	"errors"
	"fmt"
	"slices"

	"github.com/outpass-dev/outpass/internal/gcpolicy"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// Translation converts between IR and another format.
type Translation struct {
	protocol.Translation
	provider *provider
}

// Translation returns the translation with a name.
func (h *Host) Translation(name string) (*Translation, error) {
	owner := h.translations[name]
	if owner == nil {
		return nil, fmt.Errorf("unknown translation '%s'%s", name, pass.Suggest(name, h.translations.names()))
	}
	at := slices.IndexFunc(owner.Translations, func(t protocol.Translation) bool { return t.Name == name })
	return &Translation{owner.Translations[at], owner.provider}, nil
}

// Apply translates a module if the translation takes IR, and otherwise bytes. It returns one or the other likewise.
// A bundled translation is no pass, and runs in the host.
func (t *Translation) Apply(m *Module, data []byte) (*Module, []byte, error) {
	p, h := t.provider, t.provider.host
	request := &protocol.TranslateRequest{Name: t.Name, Input: protocol.Input{Body: protocol.DataBody(data), AllowUnregistered: true}}
	gcpolicy.Expect(len(data))
	if t.TakesIR {
		if err := m.Verify(); err != nil {
			return nil, nil, err
		}
		if request.Body = m.body; !p.isBundled() {
			request.Input = m.inputFor(p)
		}
	}
	service, subject := h.local, fmt.Sprintf("translation '%s' of %v", t.Name, p)
	if !p.isBundled() {
		service = p.service()
	}
	reply, err := service.Translate(request)
	switch {
	case err != nil:
		return nil, nil, brokeDown(subject, &p.spec, err)
	case reply.Failed && p.isBundled():
		return nil, nil, h.failure(reply, p)
	case reply.Failed:
		return nil, nil, errors.Join(h.failure(reply, p), &ir.Diagnostic{Severity: ir.Note, Message: subject + " failed"})
	case !t.ReturnsIR:
		return nil, reply.Bytes(), nil
	}
	result := &Module{host: h, body: reply.Body, maker: subject}
	return result, nil, result.Verify()
}

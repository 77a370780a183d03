package host

import (
	"fmt"
	"io"

	"github.com/outpass-dev/outpass/host/internal/proxy"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// addDialects brings those of a third-party plugin into the context.
func (h *Host) addDialects(p *Plugin) error {
	if len(p.Dialects) == 0 {
		return nil
	}
	h.remoteDialects = append(h.remoteDialects, p)
	p.proxy = &proxy.Plugin{
		Name: p.provider.String(), Context: h.context, Service: p.provider.service(),
		Input:   func(root *ir.Op) protocol.Input { return h.Adopt(root).inputFor(p.provider) },
		Explain: func(err error) error { return brokeDown("a dialect of "+p.provider.String(), &p.provider.spec, err) },
	}
	for i := range p.Dialects {
		if err := p.proxy.Add(&p.Dialects[i]); err != nil {
			return fmt.Errorf("the dialect '%s' of %s is malformed: %w", p.Dialects[i].Name, p.origin(), err)
		}
	}
	return nil
}

// Print writes valid IR as text. It is [asm.Print], but asks each plugin that has a dialect
// for the text of all its ops at once, and copes with that plugin's failure.
func (h *Host) Print(w io.Writer, op *ir.Op, options asm.PrintOptions) error {
	for i := 0; i < len(h.remoteDialects) && !options.Generic; i++ {
		release, err := h.remoteDialects[i].proxy.Prepare(op)
		defer release()
		if err != nil {
			return err
		}
	}
	return proxy.Catch(func() error { return asm.Print(w, op, options) })
}

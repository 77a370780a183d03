package host

import (
	"fmt"
	"maps"
	"slices"

	"github.com/outpass-dev/outpass/host/internal/proxy"
	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// Plugin is a loaded plugin.
type Plugin struct {
	*protocol.Description
	// Path is the plugin's program. It is empty for a bundled one.
	Path string

	provider *provider
	proxy    *proxy.Plugin // if it has dialects that the host does not link
}

// IsBundled reports whether this program links the plugin.
func (p *Plugin) IsBundled() bool { return p.provider.isBundled() }

// Isolation says where the plugin's passes run: "host", "worker", "sandboxed" or "trusted".
func (p *Plugin) Isolation() string {
	switch {
	case p.provider.isLocal():
		return "host"
	case p.provider.isBundled():
		return "worker"
	case p.provider.spec.Sandboxed:
		return "sandboxed"
	}
	return "trusted"
}

func (p *Plugin) origin() string {
	if p.Path == "" {
		return fmt.Sprintf("the bundled plugin '%s'", p.Name)
	}
	return fmt.Sprintf("the plugin '%s' at %s", p.Name, p.Path)
}

// catalog says which plugin offers each name.
type catalog struct {
	loaded []*Plugin
	// Passes and pipelines share their names, as both are flags of `outpass opt`.
	plugins, steps, dialects, translations, backends owners
	// remoteDialects are the plugins whose dialects this process does not link.
	remoteDialects []*Plugin
}

type owners map[string]*Plugin

func (o *owners) claim(kind, name string, p *Plugin) error {
	if *o == nil {
		*o = owners{}
	}
	switch earlier := (*o)[name]; {
	case !isName(name):
		return fmt.Errorf("%s has a %s named %q; a name is made of letters, digits, '-' and '_'", p.origin(), kind, name)
	case earlier == p:
		return fmt.Errorf("%s offers the name '%s' twice", p.origin(), name)
	case earlier != nil:
		return fmt.Errorf("the %s '%s' is claimed twice: by %s, and by %s", kind, name, earlier.origin(), p.origin())
	}
	(*o)[name] = p
	return nil
}

func (o owners) names() []string { return slices.Sorted(maps.Keys(o)) }

func isName(name string) bool {
	for i, c := range []byte(name) {
		if letter := c | 0x20; !('a' <= letter && letter <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '-' && i > 0) {
			return false
		}
	}
	return name != ""
}

func (c *catalog) add(p *Plugin) (err error) {
	claim := func(o *owners, kind, name string) {
		if err == nil {
			err = o.claim(kind, name, p)
		}
	}
	if slices.Contains(p.Passes, nil) || slices.Contains(p.Backends, nil) {
		return fmt.Errorf("%s lists a pass or a backend that is nil", p.origin())
	}
	claim(&c.plugins, "plugin name", p.Name)
	for _, d := range p.Dialects {
		if claim(&c.dialects, "dialect", d.Name); d.Name == builtin.Dialect.Name || d.Name == protocol.StandIn.Dialect() {
			return fmt.Errorf("%s claims the dialect '%s', which is the host's", p.origin(), d.Name)
		}
	}
	for _, pass := range p.Passes {
		claim(&c.steps, "pass", pass.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Pipelines)) {
		claim(&c.steps, "pipeline", name)
	}
	for _, t := range p.Translations {
		claim(&c.translations, "translation", t.Name)
	}
	for _, b := range p.Backends {
		claim(&c.backends, "backend", b.Name)
	}
	c.loaded = append(c.loaded, p)
	return err
}

// Plugins lists the loaded plugins, in order.
func (h *Host) Plugins() []*Plugin { return h.loaded }

// StepOwner returns the plugin that offers a pass or a pipeline, or nil.
func (h *Host) StepOwner(name string) *Plugin { return h.steps[name] }

// HasPipeline reports whether a loaded plugin ships a manifest.
func (h *Host) HasPipeline(name string) bool {
	_, _, ok := planCatalog{h}.Pipeline(name)
	return ok
}

// planCatalog is the host as package pipeline sees it.
type planCatalog struct{ *Host }

func (c planCatalog) Require(ref pipeline.PluginRef) error {
	if ref.Path != "" {
		return c.load([]pipeline.PluginRef{ref}, false)
	}
	if c.plugins[ref.Name] == nil {
		return fmt.Errorf("the plugin '%s' is not loaded: pass --plugin PATH, or give its 'path' here%s",
			ref.Name, pass.Suggest(ref.Name, c.plugins.names()))
	}
	return nil
}

func (c planCatalog) Pass(name string) *pass.Pass {
	if owner := c.steps[name]; owner != nil {
		if at := slices.IndexFunc(owner.Passes, func(p *pass.Pass) bool { return p.Name == name }); at >= 0 {
			return owner.Passes[at]
		}
	}
	return nil
}

func (c planCatalog) Pipeline(name string) (text []byte, bundled, ok bool) {
	owner := c.steps[name]
	if owner == nil {
		return nil, false, false
	}
	manifest, ok := owner.Pipelines[name]
	return []byte(manifest), owner.Path == "", ok
}

func (c planCatalog) StepNames() []string { return c.steps.names() }

func (c planCatalog) CheckBackend(name string) error {
	if c.backends[name] == nil {
		return fmt.Errorf("unknown backend '%s'%s", name, pass.Suggest(name, c.backends.names()))
	}
	return nil
}

func (c planCatalog) CheckOp(name ir.OpName) error {
	if name == pass.AnyOp {
		return nil
	}
	if def := c.context.RegisteredOp(name); def != nil {
		if def.Traits&ir.Isolated == 0 {
			return fmt.Errorf("passes cannot be nested in '%s', which is not isolated from above", name)
		}
		return nil
	}
	var isolated []string
	for _, d := range c.context.Dialects() {
		for _, def := range opsOf(d) {
			if def.Traits&ir.Isolated != 0 {
				isolated = append(isolated, string(def.Name))
			}
		}
	}
	return fmt.Errorf("passes cannot be nested in the unknown op '%s'%s", name, pass.Suggest(string(name), isolated))
}

func opsOf(d *ir.Dialect) []ir.OpDef {
	if d.Ops == nil {
		return nil
	}
	return d.Ops()
}

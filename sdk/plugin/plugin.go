// Package plugin makes dialects, passes, translations, backends and pipelines into a program
// that Outpass can load:
//
//	func main() {
//		plugin.Main(&plugin.Plugin{Name: "acme", Version: "0.1.0", Passes: []*pass.Pass{Unroll}})
//	}
package plugin

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
	"github.com/outpass-dev/outpass/sdk/wire"
)

// Plugin is what a plugin offers. Only the name is required.
// No two loaded plugins may offer things of the same kind under one name.
type Plugin struct {
	// Name identifies the plugin in manifests and messages.
	Name    string
	Version string
	Summary string

	// Dialects are those that the plugin defines.
	Dialects []*ir.Dialect
	// Uses are dialects of other plugins that this one links, because it builds or folds their ops.
	// The ops of any other dialect reach it with their traits and effects only.
	Uses []*ir.Dialect

	Passes       []*pass.Pass
	Translations []*pass.Translation
	Backends     []*backend.Backend
	// Pipelines holds manifests, as NAME.yaml at its root.
	Pipelines fs.FS
}

// Merge returns one plugin that offers the dialects, passes, translations and backends of several.
func Merge(name string, plugins []*Plugin) *Plugin {
	merged := &Plugin{Name: name}
	for _, p := range plugins {
		merged.Dialects = append(merged.Dialects, p.Dialects...)
		merged.Uses = append(merged.Uses, p.Uses...)
		merged.Passes = append(merged.Passes, p.Passes...)
		merged.Translations = append(merged.Translations, p.Translations...)
		merged.Backends = append(merged.Backends, p.Backends...)
	}
	return merged
}

func (p *Plugin) linked() []*ir.Dialect { return slices.Concat(p.Dialects, p.Uses) }

// Describe returns what the plugin offers, with only the names of its dialects.
func (p *Plugin) Describe() (*protocol.Description, error) {
	d := &protocol.Description{Name: p.Name, Version: p.Version, Summary: p.Summary, WireVersion: wire.Version,
		Passes: p.Passes, Backends: p.Backends}
	for _, dialect := range p.Dialects {
		d.Dialects = append(d.Dialects, protocol.Dialect{Name: dialect.Name})
	}
	for _, dialect := range p.Uses {
		d.Uses = append(d.Uses, dialect.Name)
	}
	for _, t := range p.Translations {
		d.Translations = append(d.Translations,
			protocol.Translation{Name: t.Name, Summary: t.Summary, TakesIR: t.Import == nil, ReturnsIR: t.Export == nil})
	}
	if p.Pipelines == nil {
		return d, nil
	}
	files, err := fs.Glob(p.Pipelines, "*.yaml")
	d.Pipelines = make(map[string]string, len(files))
	for _, file := range files {
		text, readErr := fs.ReadFile(p.Pipelines, file)
		d.Pipelines[strings.TrimSuffix(file, ".yaml")], err = string(text), errors.Join(err, readErr)
	}
	return d, err
}

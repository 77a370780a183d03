// Package plugin makes dialects, passes, translations, backends and pipelines into a program
// that Outpass can load:
//
//	func main() {
//		plugin.Main(&plugin.Plugin{Name: "acme", Version: "0.1.0", Passes: []*pass.Pass{Unroll}})
//	}
package plugin

import (
	"io/fs"

	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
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

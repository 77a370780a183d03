// Package plugin offers the gpu dialect and its passes.
package plugin

import (
	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/gpu/dlti"
	"github.com/outpass-dev/outpass/plugins/gpu/transforms"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

// Plugin returns what the plugin offers.
func Plugin() *plugin.Plugin {
	return &plugin.Plugin{
		Name:     "gpu",
		Summary:  "Kernels and their launches: mapping loops to threads, outlining, and embedding compiled code.",
		Dialects: []*ir.Dialect{gpu.Dialect, dlti.Dialect},
		Uses:     []*ir.Dialect{affine.Dialect, arith.Dialect, memref.Dialect, scf.Dialect},
		Passes:   transforms.Passes(),

		Translations: []*pass.Translation{transforms.ExtractBinary},
	}
}

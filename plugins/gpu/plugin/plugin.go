// Package plugin offers the gpu dialect and its passes.
package plugin

import (
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/gpu/dlti"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

// Plugin returns what the plugin offers.
func Plugin() *plugin.Plugin {
	return &plugin.Plugin{
		Name:     "gpu",
		Summary:  "Kernels and their launches: mapping loops to threads, outlining, and embedding compiled code.",
		Dialects: []*ir.Dialect{gpu.Dialect, dlti.Dialect},
	}
}

// Package plugin bundles the llvm dialect, the conversions to it and its export as LLVM IR.
package plugin

import (
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/plugins/llvm/convert"
	"github.com/outpass-dev/outpass/plugins/llvm/export"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

// Plugin returns what the plugin offers.
func Plugin() *plugin.Plugin {
	return &plugin.Plugin{
		Name:         "llvm",
		Summary:      "The llvm dialect, the lowering of host code to it, and LLVM IR.",
		Dialects:     []*ir.Dialect{llvm.Dialect},
		Uses:         convert.Sources(),
		Passes:       convert.Passes(),
		Translations: []*pass.Translation{export.Translation},
	}
}

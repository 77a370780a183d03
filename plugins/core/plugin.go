// Package core is the plugin with the dialects that nearly every program uses, and the passes that clean up any IR.
package core

import (
	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/affine/lower"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/index"
	"github.com/outpass-dev/outpass/plugins/core/math"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/transforms"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

// Plugin returns what the plugin offers.
func Plugin() *plugin.Plugin {
	return &plugin.Plugin{
		Name:    "core",
		Summary: "Functions, arithmetic, control flow, vectors and affine loops, and the clean-up passes.",
		Dialects: []*ir.Dialect{affine.Dialect, arith.Dialect, cf.Dialect, fn.Dialect, index.Dialect, math.Dialect,
			scf.Dialect, ub.Dialect, vector.Dialect},
		Uses:   []*ir.Dialect{memref.Dialect},
		Passes: append(transforms.Passes(), lower.Pass),
	}
}

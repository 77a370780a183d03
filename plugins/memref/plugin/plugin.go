// Package plugin offers the memref dialect and its passes.
package plugin

import (
	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/memref/transforms"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

// Plugin returns the memref plugin.
func Plugin() *plugin.Plugin {
	return &plugin.Plugin{
		Name:     "memref",
		Summary:  "Buffers and views, and passes that simplify their addressing.",
		Dialects: []*ir.Dialect{memref.Dialect},
		Uses:     []*ir.Dialect{affine.Dialect, arith.Dialect, scf.Dialect, ub.Dialect, vector.Dialect},
		Passes:   []*pass.Pass{transforms.FoldAliasOps, transforms.ExpandStridedMetadata, transforms.Expand, transforms.ExpandRealloc},
	}
}

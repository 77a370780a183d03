// Package plugin offers the spirv dialect, its passes and its binary form.
package plugin

import (
	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/index"
	"github.com/outpass-dev/outpass/plugins/core/math"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv/binary"
	"github.com/outpass-dev/outpass/plugins/spirv/convert"
	"github.com/outpass-dev/outpass/plugins/spirv/transforms"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

// Plugin returns the plugin "spirv".
func Plugin() *plugin.Plugin {
	return &plugin.Plugin{
		Name:     "spirv",
		Summary:  "The spirv dialect, the conversions to it, and its binary form.",
		Dialects: []*ir.Dialect{binary.Dialect()},
		Uses: []*ir.Dialect{affine.Dialect, arith.Dialect, cf.Dialect, fn.Dialect, gpu.Dialect, index.Dialect, math.Dialect,
			memref.Dialect, scf.Dialect, ub.Dialect, vector.Dialect},
		Passes: append(convert.Passes(), transforms.Passes()...),
		Translations: []*pass.Translation{
			{Name: "serialize-spirv", Summary: "Write a spirv.module as a SPIR-V binary.", Export: binary.Serialize},
			{Name: "deserialize-spirv", Summary: "Read a SPIR-V binary as a spirv.module.", Import: binary.Deserialize},
			{Name: "test-spirv-roundtrip", Summary: "Write a spirv.module as a SPIR-V binary, and read it back.", Transform: binary.RoundTrip},
		},
	}
}

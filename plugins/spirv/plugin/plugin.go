// Package plugin offers the spirv dialect, its passes and its binary form.
package plugin

import (
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/binary"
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
		Dialects: []*ir.Dialect{spirv.Dialect},
		Passes: []*pass.Pass{
			transforms.AttachTarget, transforms.LowerABI, transforms.UpdateVCE, transforms.WebGPUPrepare, transforms.DecorateLayout,
			transforms.PrintAvailability, transforms.ProbeTargetEnv,
		},
		Translations: []*pass.Translation{
			{Name: "serialize-spirv", Summary: "Write a spirv.module as a SPIR-V binary.", Export: binary.Serialize},
		},
	}
}

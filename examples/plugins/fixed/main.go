// Fixed is a plugin with a small dialect of fixed-point numbers, its lowering, and a pipeline that runs it on Vulkan.
package main

import (
	"embed"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

//go:embed *.yaml
var pipelines embed.FS

func main() {
	plugin.Main(&plugin.Plugin{
		Name:      "fixed",
		Version:   "1.0.0",
		Dialects:  []*ir.Dialect{fixed},
		Uses:      []*ir.Dialect{arith.Dialect},
		Passes:    []*pass.Pass{lowerToArith},
		Pipelines: pipelines,
	})
}

// Outpass-gpu is the bundled plugin gpu as a program of its own.
package main

import (
	gpu "github.com/outpass-dev/outpass/plugins/gpu/plugin"
	spirv "github.com/outpass-dev/outpass/plugins/spirv/plugin"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

func main() {
	p := gpu.Plugin()
	// gpu-module-to-binary compiles for a target through the dialect of that target's attribute.
	p.Uses = append(p.Uses, spirv.Plugin().Dialects...)
	plugin.Main(p)
}

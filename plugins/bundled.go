// Package plugins lists the plugins that the outpass binary links.
package plugins

import (
	"github.com/outpass-dev/outpass/pipelines"
	"github.com/outpass-dev/outpass/plugins/core"
	gpu "github.com/outpass-dev/outpass/plugins/gpu/plugin"
	llvm "github.com/outpass-dev/outpass/plugins/llvm/plugin"
	memref "github.com/outpass-dev/outpass/plugins/memref/plugin"
	"github.com/outpass-dev/outpass/plugins/reference"
	spirv "github.com/outpass-dev/outpass/plugins/spirv/plugin"
	"github.com/outpass-dev/outpass/plugins/vulkan"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

// Bundled returns the plugins that ship with Outpass.
func Bundled() []*plugin.Plugin {
	return []*plugin.Plugin{
		// Dialects and their passes.
		memref.Plugin(),
		core.Plugin(),
		gpu.Plugin(),
		spirv.Plugin(),
		llvm.Plugin(),

		// Backends.
		vulkan.Plugin(),
		reference.Plugin(),

		pipelines.Plugin(),
	}
}

// Outpass compiles MLIR programs with gpu kernels, and runs them on Vulkan.
package main

import (
	"github.com/outpass-dev/outpass/host/cli"
	"github.com/outpass-dev/outpass/plugins"
)

func main() { cli.Main(plugins.Bundled) }

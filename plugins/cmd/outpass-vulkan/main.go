// Outpass-vulkan is the bundled plugin vulkan as a program of its own.
package main

import (
	"github.com/outpass-dev/outpass/plugins/vulkan"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

func main() { plugin.Main(vulkan.Plugin()) }

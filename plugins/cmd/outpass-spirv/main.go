// Outpass-spirv is the bundled plugin spirv as a program of its own.
package main

import (
	spirv "github.com/outpass-dev/outpass/plugins/spirv/plugin"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

func main() { plugin.Main(spirv.Plugin()) }

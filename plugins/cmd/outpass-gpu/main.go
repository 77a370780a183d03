// Outpass-gpu is the bundled plugin gpu as a program of its own.
package main

import (
	gpu "github.com/outpass-dev/outpass/plugins/gpu/plugin"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

func main() { plugin.Main(gpu.Plugin()) }

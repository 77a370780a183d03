// Outpass-core is the bundled plugin core as a program of its own.
package main

import (
	"github.com/outpass-dev/outpass/plugins/core"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

func main() { plugin.Main(core.Plugin()) }

// Outpass-memref is the bundled plugin memref as a program of its own.
package main

import (
	memref "github.com/outpass-dev/outpass/plugins/memref/plugin"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

func main() { plugin.Main(memref.Plugin()) }

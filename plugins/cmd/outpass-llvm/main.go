// Outpass-llvm is the bundled plugin llvm as a program of its own.
package main

import (
	llvm "github.com/outpass-dev/outpass/plugins/llvm/plugin"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

func main() { plugin.Main(llvm.Plugin()) }

// Outpass-reference is the bundled plugin reference as a program of its own.
package main

import (
	"github.com/outpass-dev/outpass/plugins/reference"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

func main() { plugin.Main(reference.Plugin()) }

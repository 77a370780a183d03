// Bare is a host that links no dialect, pass or backend.
package main

import (
	"github.com/outpass-dev/outpass/host/cli"
	"github.com/outpass-dev/outpass/pipelines"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

func main() { cli.Main(func() []*plugin.Plugin { return []*plugin.Plugin{pipelines.Plugin()} }) }

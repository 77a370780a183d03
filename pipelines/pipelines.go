// Package pipelines holds the manifests that ship with Outpass, one a target.
package pipelines

import (
	"embed"

	"github.com/outpass-dev/outpass/sdk/plugin"
)

//go:embed *.yaml
var manifests embed.FS

// Plugin offers the manifests.
func Plugin() *plugin.Plugin {
	return &plugin.Plugin{Name: "pipelines", Summary: "The manifests for each target.", Pipelines: manifests}
}

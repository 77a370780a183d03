// Package outpass compiles an MLIR program once, for a Vulkan device, so that Go code can call it many times.
// All of it happens in the calling process.
package outpass

import (
	"errors"
	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/plugins"
	"github.com/outpass-dev/outpass/plugins/vulkan"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/backend"
)

// Compile runs the vulkan pipeline on MLIR text and loads the result. Errors call the text by its name.
// Pass arguments to the program with [vulkan.Slice] and [vulkan.Scalar], and close it when done.
func Compile(name, text string, options vulkan.Options) (*vulkan.Program, error) {
	h, err := host.New(host.Config{Bundled: plugins.Bundled(), InProcess: true})
	if err != nil {
		return nil, err
	}
	defer h.Close()
	module, err := h.Parse(text, asm.ParseOptions{Name: name})
	if err != nil {
		return nil, err
	}
	target, err := vulkan.Target(options.Device)
	if err != nil && !errors.Is(err, backend.ErrUnavailable) { // a program may launch no kernel
		return nil, err
	}
	plan, err := h.Plan("vulkan", target)
	if err != nil {
		return nil, err
	}
	if err := module.Compile(plan, host.Observer{}); err != nil {
		return nil, err
	}
	lowered, err := module.Op()
	if err != nil {
		return nil, err
	}
	return vulkan.Load(lowered, options)
}

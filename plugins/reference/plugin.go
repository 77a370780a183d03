// Package reference is the backend that needs nothing installed: an interpreter that reports what is undefined.
package reference

import (
	"errors"
	"fmt"

	"github.com/outpass-dev/outpass/plugins/core"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/reference/array"
	"github.com/outpass-dev/outpass/plugins/reference/interp"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

// Plugin returns the backend.
func Plugin() *plugin.Plugin {
	return &plugin.Plugin{
		Name:    "reference",
		Summary: "Interprets programs, and reports what is undefined.",
		Uses:    append(core.Plugin().Dialects, memref.Dialect, gpu.Dialect, spirv.Dialect),
		Backends: []*backend.Backend{{
			Name:       "reference",
			Summary:    "Interprets host code and kernels, and checks memory, races and barriers.",
			Interprets: true,
			Devices: func() ([]backend.Device, error) {
				details := fmt.Sprintf("checks memory, races and barriers; subgroups of %d", interp.DefaultSubgroupSize)
				return []backend.Device{{Name: "interpreter", Kind: "CPU", Details: details, Default: true}}, nil
			},
			Run: run,
		}},
	}
}

func run(module *ir.Op, request *backend.Request, streams backend.Streams) error {
	const maxSubgroupSize = 128
	if n := request.SubgroupSize; n < 0 || n > maxSubgroupSize || n&(n-1) != 0 {
		return fmt.Errorf("the subgroup size must be a power of two up to %d, not %d", maxSubgroupSize, n)
	}
	if !module.Has(ir.SymbolTable) {
		return errors.New("the program is not a module")
	}
	library := &support.Library{Stdout: streams.Stdout, Stderr: streams.Stderr}
	machine := interp.New(module, interp.Options{Stdout: streams.Stdout, Resolve: library.Resolve,
		SubgroupSize: request.SubgroupSize, MarkFloats: request.Probe != nil})
	err := array.Serve(module.Context(), machine, request, streams.Stdout)
	if err == nil && request.Profile {
		fmt.Fprintln(streams.Stderr, "no kernel ran on a device")
	}
	return err
}

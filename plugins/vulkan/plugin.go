// Package vulkan is the backend that runs a program's host code in LLVM's JIT and its kernels on a Vulkan device.
package vulkan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
	"github.com/outpass-dev/outpass/plugins/vulkan/transforms"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/plugin"
)

// Plugin returns the backend and the passes of its pipeline.
func Plugin() *plugin.Plugin {
	return &plugin.Plugin{
		Name:    "vulkan",
		Summary: "Runs programs on a Vulkan device.",
		Uses:    transforms.Dialects(),
		Passes:  transforms.Passes(),
		Backends: []*backend.Backend{{
			Name:     "vulkan",
			Summary:  "Runs host code in LLVM's JIT, and kernels on a Vulkan device.",
			Lowered:  []string{"llvm", "gpu.binary", "gpu.launch_func"},
			Offloads: []string{"gpu", "scf.parallel"},
			Prepare:  func() { _ = jit.Load() }, // a run meets the error again
			Devices:  devices,
			Target:   Target,
			Run:      run,
		}},
	}
}

// unavailable marks an error as one that another backend may not have.
type unavailable struct{ error }

func (unavailable) Is(target error) bool { return target == backend.ErrUnavailable }

func devices() ([]backend.Device, error) {
	infos, err := device.List()
	if err != nil {
		return nil, unavailable{err}
	}
	best, _ := device.Choose(infos, "")
	var list []backend.Device
	for _, info := range infos {
		details := fmt.Sprintf("Vulkan %v, %s, %d MiB, subgroups of %d", info.API, info.Driver, info.Memory>>20, info.SubgroupSize)
		if info.Unusable != "" {
			details = "unusable: " + info.Unusable
		} else if len(info.Matrices) > 0 {
			details += ", cooperative matrices"
		}
		list = append(list, backend.Device{Index: info.Index, Name: info.Name, Kind: info.Kind.String(), Details: details, Default: info == best})
	}
	return list, nil
}

// Target returns the parameters of the vulkan pipeline for a device, given its index or part of its name.
// If none is asked for and none is to be had, the error is [backend.ErrUnavailable].
func Target(selector string) (map[string]string, error) {
	go jit.Load()
	info, err := device.Find(selector)
	if err != nil && selector != "" {
		return nil, err
	} else if err != nil {
		return nil, unavailable{err}
	}
	var matrices []string
	for _, m := range info.Matrices {
		matrices = append(matrices, fmt.Sprintf("%dx%dx%d:%s:%s:%s", m.M, m.N, m.K, m.A, m.B, m.C))
	}
	return map[string]string{
		"spirv-version":  "v" + info.SPIRV().String(),
		"capabilities":   strings.Join(info.Capabilities, ","),
		"extensions":     strings.Join(info.Extensions, ","),
		"matrices":       strings.Join(slices.Compact(matrices), ","),
		"subgroup-size":  strconv.Itoa(info.SubgroupSize),
		"interpret-host": strconv.FormatBool(jit.Load() != nil),
		"cpu":            strconv.FormatBool(info.Kind == device.CPU),
	}, nil
}

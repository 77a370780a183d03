// Package device runs compute shaders on a Vulkan device. It is the only user of the Vulkan API.
package device

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Kind says what sort of hardware a device is. A greater Kind is preferred.
type Kind int

// The kinds of device.
const (
	Other Kind = iota
	CPU
	Virtual
	Integrated
	Discrete
)

func (k Kind) String() string {
	return [...]string{"other", "cpu", "virtual GPU", "integrated GPU", "discrete GPU"}[k]
}

// Version is a Vulkan or SPIR-V version.
type Version struct{ Major, Minor int }

func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// Before reports whether v is older than w.
func (v Version) Before(w Version) bool {
	return v.Major < w.Major || v.Major == w.Major && v.Minor < w.Minor
}

// Info describes a device as plain data.
type Info struct {
	Index        int
	Name, Driver string
	Kind         Kind
	API          Version
	// Unusable says why Outpass cannot run on the device. It is empty if it can.
	Unusable string
	// Memory is the size of the largest device-local heap, in bytes.
	Memory       uint64
	SubgroupSize int
	Limits       Limits
	// Capabilities and Extensions name what a SPIR-V module may declare.
	Capabilities, Extensions []string
	Matrices                 []MatrixShape
}

// MaxThreads bounds a workgroup on any device, so that kernels can set memory aside for each thread.
const MaxThreads = 1024

// Limits holds the limits of a device that a compute program can meet.
type Limits struct {
	GridSize, WorkgroupSize [3]uint32
	WorkgroupInvocations    uint32
	WorkgroupMemory         uint32
	StorageBuffers          uint32
	DescriptorSets          uint32
	PushConstantBytes       uint32
	// BindingRange is the most bytes that a kernel can reach through one buffer argument.
	BindingRange uint64
	// BindingAlignment divides the offset of every binding.
	BindingAlignment uint64
	Allocation       uint64
}

// MatrixShape is a cooperative matrix product that a subgroup can compute: an M×K
// matrix times a K×N matrix, plus an M×N matrix. Types are spelled f16, si8, ui32 and so on.
type MatrixShape struct {
	M, N, K         int
	A, B, C, Result string
}

// SPIRV is the newest version of SPIR-V that the device takes.
func (i *Info) SPIRV() Version {
	if i.API.Before(Version{1, 3}) {
		return Version{1, 5}
	}
	return Version{1, 6}
}

// Choose picks a device by its index or by a part of its name, in any case.
// Among several, and for an empty selector, it prefers the strongest kind.
func Choose(devices []*Info, selector string) (*Info, error) {
	index, err := strconv.Atoi(selector)
	byIndex := err == nil && index >= 0 && index < len(devices)
	// A number too large for an index may be a model, as in "4090".
	byName := err != nil || index >= 100
	var matches []*Info
	for _, d := range devices {
		if byIndex && d.Index == index || byName && strings.Contains(strings.ToLower(d.Name), strings.ToLower(selector)) {
			matches = append(matches, d)
		}
	}
	if len(matches) == 0 {
		var names []string
		for _, d := range devices {
			names = append(names, fmt.Sprintf("%d (%s)", d.Index, d.Name))
		}
		return nil, fmt.Errorf("no Vulkan device matches %q; the devices are %s", selector, strings.Join(names, ", "))
	}
	rank := func(d *Info) int {
		if d.Unusable != "" {
			return -1
		}
		return int(d.Kind)
	}
	best := slices.MaxFunc(matches, func(a, b *Info) int { return rank(a) - rank(b) })
	if best.Unusable != "" {
		return nil, fmt.Errorf("cannot use the Vulkan device %s: %s", best.Name, best.Unusable)
	}
	return best, nil
}

// CheckWorkgroup names the limit that a workgroup of the given size exceeds.
func (l *Limits) CheckWorkgroup(size [3]uint64) error {
	for axis, n := range size {
		if n > uint64(l.WorkgroupSize[axis]) {
			return fmt.Errorf("a workgroup of %d threads along %c exceeds the device's maxComputeWorkGroupSize of %d", n, "xyz"[axis], l.WorkgroupSize[axis])
		}
	}
	if n := size[0] * size[1] * size[2]; n > uint64(l.WorkgroupInvocations) {
		return fmt.Errorf("a workgroup of %d threads exceeds the device's maxComputeWorkGroupInvocations of %d", n, l.WorkgroupInvocations)
	}
	return nil
}

// CheckGrid names the limit that a grid of the given size exceeds.
func (l *Limits) CheckGrid(grid [3]uint64) error {
	for axis, n := range grid {
		if n > uint64(l.GridSize[axis]) {
			return fmt.Errorf("a grid of %d blocks along %c exceeds the device's maxComputeWorkGroupCount of %d", n, "xyz"[axis], l.GridSize[axis])
		}
	}
	return nil
}

// CheckBinding names the limit that a buffer argument of the given size exceeds.
func (l *Limits) CheckBinding(bytes uint64) error {
	if bytes > l.BindingRange {
		return fmt.Errorf("a buffer of %d bytes exceeds the device's maxStorageBufferRange of %d", bytes, l.BindingRange)
	}
	return nil
}

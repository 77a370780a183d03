// Package launch is the runtime behind a program's GPU calls: those that the vulkan
// pipeline emits, and the mgpu calls of IR that was lowered for MLIR's Vulkan runner.
package launch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/residency"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/shader"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/span"
)

// Options configure a Runtime.
type Options struct {
	// Device is an index or part of a name. If empty, the best device is used.
	Device  string
	Profile bool
	// Stdout receives what kernels print.
	Stdout io.Writer
}

// Runtime serves one program. It connects to a device only when a kernel is launched or Warm is called.
type Runtime struct {
	// Memory tracks which side has the current bytes of each buffer.
	Memory residency.Memory

	options Options
	open    func() (*device.Device, error)
	// wanted tells that open was called, and device is set once a launch has its result.
	wanted bool
	device *device.Device

	kernels []*kernel
	modules []*shader.Module
	stack   []span.Span
	// blank stands in for an empty buffer.
	blank, printBuffer, status *device.Buffer
	// statusDue tells that a kernel may have written to status since it was last read.
	statusDue bool
	bindings  []device.Binding
	arguments []argument
	words     []uint32
}

// New returns a runtime for a kernel table, given the SPIR-V of each of its modules.
func New(table []abi.Kernel, binaries map[string][]byte, options Options) (*Runtime, error) {
	r := &Runtime{options: options}
	r.open = sync.OnceValues(func() (*device.Device, error) {
		info, err := device.Find(options.Device)
		if err != nil {
			return nil, err
		}
		return device.Open(info, device.Options{CacheDir: cacheDir(), Profile: options.Profile})
	})
	r.Memory.Open, r.Memory.Finish = r.connect, r.Finish
	modules := map[string]*shader.Module{}
	for _, entry := range table {
		var err error
		if modules[entry.Module] == nil {
			if modules[entry.Module], err = shader.Parse(binaries[entry.Module]); err != nil {
				return nil, fmt.Errorf("@%s: %w", entry.Module, err)
			}
		}
		k, err := newKernel(modules[entry.Module], entry)
		if err != nil {
			return nil, err
		}
		r.kernels = append(r.kernels, k)
	}
	return r, nil
}

func cacheDir() string {
	root, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(root, "outpass", "pipelines")
}

// Warm starts to connect to the device in the background. A failure waits for the first launch.
func (r *Runtime) Warm() {
	r.wanted = true
	go r.open()
}

func (r *Runtime) connect() (_ *device.Device, err error) {
	if r.device == nil {
		r.wanted = true
		r.device, err = r.open()
	}
	return r.device, err
}

// Finish waits for all launches.
func (r *Runtime) Finish() error {
	if r.device == nil {
		return nil
	}
	var status [4]byte
	if r.statusDue {
		r.statusDue = false
		if err := r.device.Download(status[:], r.status, 0); err != nil {
			return err
		}
	}
	if err := r.device.Finish(); err != nil || status == [4]byte{} {
		return err
	}
	return fmt.Errorf("%s cut a kernel's loops short, as it allows a thread 65535 iterations in all; spread the work over more threads or launches, or use a GPU", r.device.Name)
}

// Close releases the device.
func (r *Runtime) Close() {
	if !r.wanted {
		return
	}
	if d, err := r.open(); err == nil {
		d.Close()
	}
	r.wanted, r.device = false, nil
}

// Profile tells what the device has done.
type Profile struct {
	Device  string
	Kernels []KernelProfile
	device.Stats
}

// KernelProfile sums up the launches of one kernel.
type KernelProfile struct {
	Name     string
	Launches int
	Time     time.Duration
}

// Profile returns the counts of all finished work.
func (r *Runtime) Profile() Profile {
	if r.device == nil {
		return Profile{}
	}
	p := Profile{Device: r.device.Name, Stats: r.device.Stats()}
	for _, k := range r.kernels {
		sum := KernelProfile{Name: k.Name, Launches: k.launches}
		if k.entry.Module != "" {
			sum.Name = k.entry.Module + "::" + k.Name
		}
		for _, pipeline := range k.pipelines {
			sum.Time += pipeline.Time
		}
		p.Kernels = append(p.Kernels, sum)
	}
	p.Kernels = slices.DeleteFunc(p.Kernels, func(k KernelProfile) bool { return k.Launches == 0 })
	return p
}

// leave forgets the stack memory that was allocated after a mark.
func (r *Runtime) leave(mark uint64) (err error) {
	for _, s := range r.stack[mark:] {
		err = errors.Join(err, r.Memory.Freed(s))
	}
	r.stack = r.stack[:mark]
	return err
}

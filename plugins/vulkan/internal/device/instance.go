package device

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/outpass-dev/outpass/plugins/vulkan/internal/vk"
)

const apiVersion = 1<<22 | 3<<12

const installDriver = "install your GPU's Vulkan driver, or lavapipe to run on the CPU (Debian and Ubuntu: apt install mesa-vulkan-drivers)"

// instance is the process's connection to the Vulkan loader, made on first use.
var instance struct {
	once     sync.Once
	adapters []*adapter
	err      error
}

// List describes every Vulkan device of the system.
func List() ([]*Info, error) {
	instance.once.Do(func() { instance.adapters, instance.err = findAdapters() })
	infos := make([]*Info, len(instance.adapters))
	for i, a := range instance.adapters {
		infos[i] = &a.info
	}
	return infos, instance.err
}

// Find describes the device that Choose picks among those of the system.
func Find(selector string) (*Info, error) {
	infos, err := List()
	if err != nil {
		return nil, err
	}
	return Choose(infos, selector)
}

func findAdapters() ([]*adapter, error) {
	if err := vk.Load(); err != nil {
		return nil, fmt.Errorf("cannot load Vulkan (%w); install its loader (Debian and Ubuntu: apt install libvulkan1 mesa-vulkan-drivers)", err)
	}
	create := vk.InstanceCreateInfo{
		SType: vk.StructureTypeInstanceCreateInfo,
		ApplicationInfo: &vk.ApplicationInfo{
			SType:           vk.StructureTypeApplicationInfo,
			ApplicationName: cString("outpass"),
			ApiVersion:      apiVersion,
		},
	}
	extensions := extensionNames(func(n *uint32, out *vk.ExtensionProperties) {
		vk.EnumerateInstanceExtensionProperties(nil, n, out)
	})
	// Drivers layered on another API, as on macOS, are listed only on request.
	if slices.Contains(extensions, vk.KHRPortabilityEnumerationExtensionName) {
		name := cString(vk.KHRPortabilityEnumerationExtensionName)
		create.Flags = vk.InstanceCreateEnumeratePortabilityBitKHR
		create.EnabledExtensionCount, create.EnabledExtensionNames = 1, &name
	}
	var handle vk.Instance
	if err := check("vkCreateInstance", vk.CreateInstance(&create, &handle)); err != nil {
		return nil, fmt.Errorf("%w; %s", err, installDriver)
	}
	vk.LoadInstance(handle)
	var adapters []*adapter
	for i, physical := range enumerate(0, func(n *uint32, out *vk.PhysicalDevice) { vk.EnumeratePhysicalDevices(handle, n, out) }) {
		adapters = append(adapters, describe(i, physical))
	}
	if len(adapters) == 0 {
		return nil, errors.New("found no Vulkan device; " + installDriver)
	}
	return adapters, nil
}

// enumerate runs Vulkan's two-call idiom. Every element starts as blank.
func enumerate[T any](blank T, query func(count *uint32, out *T)) []T {
	var count uint32
	query(&count, nil)
	items := slices.Repeat([]T{blank}, int(count))
	if count > 0 {
		query(&count, &items[0])
	}
	return items[:count]
}

func extensionNames(query func(count *uint32, out *vk.ExtensionProperties)) []string {
	var names []string
	for _, e := range enumerate(vk.ExtensionProperties{}, query) {
		names = append(names, goString(e.ExtensionName[:]))
	}
	return names
}

func cString(s string) *byte { return &[]byte(s + "\x00")[0] }

func goString(text []byte) string {
	before, _, _ := bytes.Cut(text, []byte{0})
	return string(before)
}

// first is the C pointer for a slice.
func first[T any](items []T) *T {
	if len(items) == 0 {
		return nil
	}
	return &items[0]
}

var errOutOfMemory = errors.New("the device is out of memory")

// check turns the result of a Vulkan call into an error.
func check(call string, result vk.Result) error {
	var cause error
	switch result {
	case vk.Success:
		return nil
	case vk.ErrorOutOfDeviceMemory:
		cause = errOutOfMemory
	case vk.ErrorOutOfHostMemory:
		cause = errors.New("the host is out of memory")
	case vk.ErrorDeviceLost:
		cause = errors.New("the device was lost, most often to a kernel that faulted or ran too long")
	case vk.ErrorIncompatibleDriver:
		cause = errors.New("found no Vulkan driver")
	case vk.ErrorInitializationFailed:
		cause = errors.New("the driver could not initialise the object")
	case vk.ErrorLayerNotPresent:
		cause = errors.New("a requested layer is not installed")
	default:
		cause = errors.New("the driver reported an error")
	}
	return fmt.Errorf("%s: %w (VkResult %d)", call, cause, result)
}

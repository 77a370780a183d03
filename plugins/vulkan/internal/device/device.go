package device

import (
	"unsafe"

	"github.com/outpass-dev/outpass/plugins/vulkan/internal/vk"
)

// Device is an open device with one queue. Transfers and launches take effect in
// the order of the calls, and run while the caller goes on; Finish waits for them.
// It is not safe for concurrent use.
type Device struct {
	*Info
	adapter *adapter
	handle  vk.Device
	queue   vk.Queue
	options Options

	blocks    []*block
	buffers   map[*Buffer]struct{}
	pipelines []*Pipeline
	// doomed counts the bytes of freed buffers that unfinished work may still use.
	doomed uint64

	commandPool vk.CommandPool
	batches     [3]batch
	current     int
	// epoch counts barriers. Work within one epoch may overlap.
	epoch uint64
	// streak counts the batches submitted since the queue was last idle.
	streak int
	stats  Stats
}

// Options configure Open.
type Options struct {
	// CacheDir is the folder for compiled pipelines. If empty, none are kept.
	CacheDir string
	// Profile measures the device time of each launch.
	Profile bool
}

// Stats counts the work given to a device.
type Stats struct {
	BytesUploaded, BytesDownloaded uint64
	Barriers, Submits              int
}

// Open connects to a device that List or Find returned.
func Open(info *Info, options Options) (*Device, error) {
	a := instance.adapters[info.Index]
	d := &Device{Info: info, adapter: a, options: options, epoch: 1, buffers: map[*Buffer]struct{}{}}
	var extensions []*byte
	for _, name := range a.extensions {
		extensions = append(extensions, cString(name))
	}
	priority := float32(1)
	err := check("vkCreateDevice", vk.CreateDevice(a.handle, &vk.DeviceCreateInfo{
		SType:                vk.StructureTypeDeviceCreateInfo,
		Next:                 unsafe.Pointer(&a.features.core),
		QueueCreateInfoCount: 1,
		QueueCreateInfos: &vk.DeviceQueueCreateInfo{
			SType: vk.StructureTypeDeviceQueueCreateInfo, QueueFamilyIndex: a.queueFamily, QueueCount: 1, QueuePriorities: &priority,
		},
		EnabledExtensionCount: uint32(len(extensions)),
		EnabledExtensionNames: first(extensions),
	}, &d.handle))
	if err != nil {
		return nil, err
	}
	vk.GetDeviceQueue(d.handle, a.queueFamily, 0, &d.queue)
	err = check("vkCreateCommandPool", vk.CreateCommandPool(d.handle, &vk.CommandPoolCreateInfo{
		SType:            vk.StructureTypeCommandPoolCreateInfo,
		Flags:            vk.CommandPoolCreateTransientBit | vk.CommandPoolCreateResetCommandBufferBit,
		QueueFamilyIndex: a.queueFamily,
	}, &d.commandPool))
	if err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Stats returns the counts so far.
func (d *Device) Stats() Stats { return d.stats }

// Close drops unfinished downloads and releases the device, with its buffers and pipelines.
func (d *Device) Close() {
	vk.DeviceWaitIdle(d.handle)
	for i := range d.batches {
		d.destroyBatch(&d.batches[i])
	}
	vk.DestroyCommandPool(d.handle, d.commandPool)
	for _, p := range d.pipelines {
		p.destroy(d.handle)
	}
	for b := range d.buffers {
		vk.DestroyBuffer(d.handle, b.handle)
	}
	for _, b := range d.blocks {
		vk.FreeMemory(d.handle, b.memory)
	}
	vk.DestroyDevice(d.handle)
}

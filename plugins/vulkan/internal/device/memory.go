package device

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/outpass-dev/outpass/plugins/vulkan/internal/span"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/vk"
)

// Granule divides the size of every buffer and binding, so that a shader may
// reach a buffer's last bytes through a word or a vector.
const Granule = 16

const (
	// Drivers allow few allocations and are slow to make them, so small buffers share a block.
	blockSize = 16 << 20
	// maxDoomed bounds the memory that waits for the queue before it can be used again.
	maxDoomed = 256 << 20
)

// block is one allocation of device-local memory.
type block struct {
	memory vk.DeviceMemory
	size   uint64
	free   span.Set
}

// Buffer is memory on the device.
type Buffer struct {
	handle vk.Buffer
	size   uint64
	block  *block
	place  span.Span
	// The epochs of the last read and write.
	read, written uint64
}

// RoundUp returns the least multiple of a power of two that is not below n.
func RoundUp(n, multiple uint64) uint64 { return (n + multiple - 1) &^ (multiple - 1) }

// NewBuffer allocates device-local memory, whose contents are undefined.
func (d *Device) NewBuffer(size uint64) (*Buffer, error) {
	if size > d.Limits.Allocation-Granule {
		return nil, fmt.Errorf("a buffer of %d bytes exceeds the device's maxMemoryAllocationSize of %d", size, d.Limits.Allocation)
	}
	b := &Buffer{size: RoundUp(max(size, 1), Granule)}
	needs, err := d.createBuffer(b.size, &b.handle)
	if err != nil {
		return nil, err
	}
	if err = d.place(b, needs); errors.Is(err, errOutOfMemory) {
		if err = d.Finish(); err == nil {
			err = d.place(b, needs)
		}
	}
	if err == nil {
		err = check("vkBindBufferMemory", vk.BindBufferMemory(d.handle, b.handle, b.block.memory, b.place.Start))
	}
	if err != nil {
		vk.DestroyBuffer(d.handle, b.handle)
		return nil, fmt.Errorf("cannot allocate %d bytes: %w", size, err)
	}
	d.buffers[b] = struct{}{}
	return b, nil
}

func (d *Device) createBuffer(size uint64, handle *vk.Buffer) (needs vk.MemoryRequirements, err error) {
	err = check("vkCreateBuffer", vk.CreateBuffer(d.handle, &vk.BufferCreateInfo{
		SType: vk.StructureTypeBufferCreateInfo,
		Size:  size,
		Usage: vk.BufferUsageStorageBufferBit | vk.BufferUsageTransferSrcBit | vk.BufferUsageTransferDstBit,
	}, handle))
	if err == nil {
		vk.GetBufferMemoryRequirements(d.handle, *handle, &needs)
	}
	return needs, err
}

// place finds room for a buffer. All buffers have one usage, so any block suits any buffer.
func (d *Device) place(b *Buffer, needs vk.MemoryRequirements) error {
	// Whole cache lines keep a buffer's wide accesses within as few lines as possible.
	alignment := max(needs.Alignment, 256)
	for _, candidate := range d.blocks {
		for _, gap := range candidate.free {
			start := RoundUp(gap.Start, alignment)
			if place := (span.Span{Start: start, End: start + needs.Size}); gap.Contains(place) {
				b.block, b.place = candidate, place
				candidate.free.Remove(place)
				return nil
			}
		}
	}
	d.blocks = slices.DeleteFunc(d.blocks, func(old *block) bool {
		unused := len(old.free) == 1 && old.free[0].Len() == old.size
		if unused {
			vk.FreeMemory(d.handle, old.memory)
		}
		return unused
	})
	fresh := &block{size: max(needs.Size, blockSize)}
	if err := d.allocate(fresh.size, needs.MemoryTypeBits, 0, vk.MemoryPropertyDeviceLocalBit, &fresh.memory); err != nil {
		return err
	}
	b.block, b.place = fresh, span.Span{End: needs.Size}
	fresh.free.Add(span.Span{Start: needs.Size, End: fresh.size})
	d.blocks = append(d.blocks, fresh)
	return nil
}

func (d *Device) allocate(size uint64, allowed, required, preferred uint32, memory *vk.DeviceMemory) error {
	index, ok := d.adapter.memoryType(allowed, required, preferred)
	if !ok {
		return errors.New("the device has no suitable type of memory")
	}
	return check("vkAllocateMemory", vk.AllocateMemory(d.handle, &vk.MemoryAllocateInfo{
		SType: vk.StructureTypeMemoryAllocateInfo, AllocationSize: size, MemoryTypeIndex: index,
	}, memory))
}

// Free releases a buffer once the work recorded so far has run.
func (d *Device) Free(b *Buffer) error {
	last := d.newestBatch()
	if last == nil {
		d.release(b)
		return nil
	}
	last.freed = append(last.freed, b)
	if d.doomed += b.size; d.doomed > maxDoomed {
		return d.Finish()
	}
	return nil
}

func (d *Device) release(b *Buffer) {
	vk.DestroyBuffer(d.handle, b.handle)
	b.block.free.Add(b.place)
	delete(d.buffers, b)
}

// staging is memory that both the host and the device can reach.
type staging struct {
	handle vk.Buffer
	memory vk.DeviceMemory
	bytes  []byte
}

func (d *Device) createStaging(s *staging, size uint64) error {
	needs, err := d.createBuffer(size, &s.handle)
	if err != nil {
		return err
	}
	const mappable = vk.MemoryPropertyHostVisibleBit | vk.MemoryPropertyHostCoherentBit
	if err := d.allocate(needs.Size, needs.MemoryTypeBits, mappable, vk.MemoryPropertyHostCachedBit, &s.memory); err != nil {
		return err
	}
	if err := check("vkBindBufferMemory", vk.BindBufferMemory(d.handle, s.handle, s.memory, 0)); err != nil {
		return err
	}
	var address unsafe.Pointer
	if err := check("vkMapMemory", vk.MapMemory(d.handle, s.memory, 0, size, 0, &address)); err != nil {
		return err
	}
	s.bytes = unsafe.Slice((*byte)(address), size)
	return nil
}

func (d *Device) destroyStaging(s *staging) {
	vk.DestroyBuffer(d.handle, s.handle)
	vk.FreeMemory(d.handle, s.memory)
	*s = staging{}
}

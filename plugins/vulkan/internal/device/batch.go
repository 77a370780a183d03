package device

import (
	"time"
	"unsafe"

	"github.com/outpass-dev/outpass/plugins/vulkan/internal/vk"
)

const (
	// The first batch after a wait is short, so that the device starts soon. Later
	// ones double, as a submit costs as much as dozens of launches.
	firstBatchCommands  = 32
	maxBatchCommands    = firstBatchCommands << 4
	descriptorsPerBatch = 4096
)

type batchState int

const (
	idle batchState = iota
	recording
	submitted
)

// batch is a command buffer with all that its commands borrow. The device's
// batches form a ring: the host records one while the device runs the others.
type batch struct {
	state    batchState
	commands vk.CommandBuffer
	fence    vk.Fence
	count    int
	bound    *Pipeline

	descriptorPool vk.DescriptorPool
	descriptors    int

	staging   staging
	staged    uint64
	downloads []download

	queries vk.QueryPool
	timed   []*Pipeline

	freed []*Buffer
}

// download is a copy out of staging memory that is due when its batch has run.
type download struct{ to, from []byte }

func (d *Device) createBatch(b *batch) error {
	if err := check("vkAllocateCommandBuffers", vk.AllocateCommandBuffers(d.handle, &vk.CommandBufferAllocateInfo{
		SType: vk.StructureTypeCommandBufferAllocateInfo, CommandPool: d.commandPool, CommandBufferCount: 1,
	}, &b.commands)); err != nil {
		return err
	}
	if err := check("vkCreateDescriptorPool", vk.CreateDescriptorPool(d.handle, &vk.DescriptorPoolCreateInfo{
		SType:         vk.StructureTypeDescriptorPoolCreateInfo,
		MaxSets:       descriptorsPerBatch,
		PoolSizeCount: 1,
		PoolSizes:     &vk.DescriptorPoolSize{Type: vk.DescriptorTypeStorageBuffer, DescriptorCount: descriptorsPerBatch},
	}, &b.descriptorPool)); err != nil {
		return err
	}
	if d.options.Profile && d.adapter.timestampBits > 0 {
		if err := check("vkCreateQueryPool", vk.CreateQueryPool(d.handle, &vk.QueryPoolCreateInfo{
			SType: vk.StructureTypeQueryPoolCreateInfo, QueryType: vk.QueryTypeTimestamp, QueryCount: 2 * maxBatchCommands,
		}, &b.queries)); err != nil {
			return err
		}
	}
	return check("vkCreateFence", vk.CreateFence(d.handle, &vk.FenceCreateInfo{SType: vk.StructureTypeFenceCreateInfo}, &b.fence))
}

func (d *Device) destroyBatch(b *batch) {
	d.destroyStaging(&b.staging)
	vk.DestroyFence(d.handle, b.fence)
	vk.DestroyQueryPool(d.handle, b.queries)
	vk.DestroyDescriptorPool(d.handle, b.descriptorPool)
}

// record returns the batch for one more command, which needs the given staging bytes and descriptors.
func (d *Device) record(stagingBytes uint64, descriptors int) (*batch, error) {
	b := &d.batches[d.current]
	if b.state == recording {
		long := b.count >= firstBatchCommands<<min(d.streak, 4)
		cramped := b.staged > 0 && b.staged+stagingBytes > uint64(len(b.staging.bytes))
		if long || cramped || b.descriptors+descriptors > descriptorsPerBatch {
			if err := d.submit(); err != nil {
				return nil, err
			}
			b = &d.batches[d.current]
		}
	}
	if b.state != recording {
		if err := d.begin(b); err != nil {
			return nil, err
		}
	}
	if stagingBytes > uint64(len(b.staging.bytes)) {
		d.destroyStaging(&b.staging)
		if err := d.createStaging(&b.staging, RoundUp(stagingBytes, minStaging)); err != nil {
			return nil, err
		}
	}
	b.count++
	b.descriptors += descriptors
	return b, nil
}

func (d *Device) begin(b *batch) error {
	if b.fence == 0 {
		if err := d.createBatch(b); err != nil {
			return err
		}
	}
	if err := d.retire(b); err != nil {
		return err
	}
	if err := check("vkBeginCommandBuffer", vk.BeginCommandBuffer(b.commands, &vk.CommandBufferBeginInfo{
		SType: vk.StructureTypeCommandBufferBeginInfo, Flags: vk.CommandBufferUsageOneTimeSubmitBit,
	})); err != nil {
		return err
	}
	if b.queries != 0 {
		vk.CmdResetQueryPool(b.commands, b.queries, 0, 2*maxBatchCommands)
	}
	b.state = recording
	return nil
}

// submit hands the current batch to the device and moves on in the ring.
func (d *Device) submit() error {
	b := &d.batches[d.current]
	if len(b.downloads) > 0 {
		toHost := vk.MemoryBarrier{SType: vk.StructureTypeMemoryBarrier, SrcAccessMask: vk.AccessTransferWriteBit, DstAccessMask: vk.AccessHostReadBit}
		vk.CmdPipelineBarrier(b.commands, vk.PipelineStageTransferBit, vk.PipelineStageHostBit, 0, 1, &toHost, 0, nil, 0, nil)
	}
	if err := check("vkEndCommandBuffer", vk.EndCommandBuffer(b.commands)); err != nil {
		return err
	}
	if err := check("vkQueueSubmit", vk.QueueSubmit(d.queue, 1, &vk.SubmitInfo{
		SType: vk.StructureTypeSubmitInfo, CommandBufferCount: 1, CommandBuffers: &b.commands,
	}, b.fence)); err != nil {
		return err
	}
	b.state = submitted
	d.current = (d.current + 1) % len(d.batches)
	d.streak++
	d.stats.Submits++
	return nil
}

// retire waits for a submitted batch, completes its downloads and takes back what it borrowed.
func (d *Device) retire(b *batch) error {
	if b.state != submitted {
		return nil
	}
	if err := check("vkWaitForFences", vk.WaitForFences(d.handle, 1, &b.fence, 1, 1<<64-1)); err != nil {
		return err
	}
	if err := check("vkResetFences", vk.ResetFences(d.handle, 1, &b.fence)); err != nil {
		return err
	}
	if err := d.readTimestamps(b); err != nil {
		return err
	}
	for _, due := range b.downloads {
		copy(due.to, due.from)
	}
	for _, buffer := range b.freed {
		d.doomed -= buffer.size
		d.release(buffer)
	}
	clear(b.downloads)
	b.state, b.count, b.bound, b.descriptors, b.staged = idle, 0, nil, 0, 0
	b.downloads, b.timed, b.freed = b.downloads[:0], b.timed[:0], b.freed[:0]
	return check("vkResetDescriptorPool", vk.ResetDescriptorPool(d.handle, b.descriptorPool, 0))
}

func (d *Device) readTimestamps(b *batch) error {
	if len(b.timed) == 0 {
		return nil
	}
	ticks := make([]uint64, 2*len(b.timed))
	if err := check("vkGetQueryPoolResults", vk.GetQueryPoolResults(d.handle, b.queries, 0, uint32(len(ticks)),
		uintptr(8*len(ticks)), unsafe.Pointer(&ticks[0]), 8, vk.QueryResult64Bit|vk.QueryResultWaitBit)); err != nil {
		return err
	}
	valid := uint64(1)<<d.adapter.timestampBits - 1
	for i, p := range b.timed {
		p.Time += time.Duration(float64((ticks[2*i+1]-ticks[2*i])&valid) * float64(d.adapter.properties.Limits.TimestampPeriod))
	}
	return nil
}

// newestBatch returns the last batch whose work is not known to be done, or nil.
func (d *Device) newestBatch() *batch {
	if b := &d.batches[d.current]; b.state == recording {
		return b
	}
	if b := &d.batches[(d.current+len(d.batches)-1)%len(d.batches)]; b.state == submitted {
		return b
	}
	return nil
}

// Finish waits until all recorded work has run and every download has arrived.
func (d *Device) Finish() error {
	if d.batches[d.current].state == recording {
		if err := d.submit(); err != nil {
			return err
		}
	}
	for i := range d.batches {
		if err := d.retire(&d.batches[(d.current+i)%len(d.batches)]); err != nil {
			return err
		}
	}
	d.current, d.streak = 0, 0
	return nil
}

// order records a barrier if a command with these accesses could race with an earlier one.
func (d *Device) order(b *batch, accesses ...Binding) {
	for _, a := range accesses {
		if a.Buffer.written == d.epoch || a.Writes && a.Buffer.read == d.epoch {
			d.barrier(b)
			break
		}
	}
	for _, a := range accesses {
		if a.Writes {
			a.Buffer.written = d.epoch
		} else {
			a.Buffer.read = d.epoch
		}
	}
}

// barrier makes all later commands wait for all earlier ones, in this batch or before it.
func (d *Device) barrier(b *batch) {
	const (
		stages = vk.PipelineStageComputeShaderBit | vk.PipelineStageTransferBit
		writes = vk.AccessShaderWriteBit | vk.AccessTransferWriteBit
		reads  = vk.AccessShaderReadBit | vk.AccessTransferReadBit
	)
	memory := vk.MemoryBarrier{SType: vk.StructureTypeMemoryBarrier, SrcAccessMask: writes, DstAccessMask: reads | writes}
	vk.CmdPipelineBarrier(b.commands, stages, stages, 0, 1, &memory, 0, nil, 0, nil)
	d.epoch++
	d.stats.Barriers++
}

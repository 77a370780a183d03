package device

import (
	"fmt"
	"time"
	"unsafe"

	"github.com/outpass-dev/outpass/plugins/vulkan/internal/vk"
)

// Slot is where a shader expects a storage buffer.
type Slot struct{ Set, Binding uint32 }

// Shader is a compute entry point of a valid SPIR-V module, with its interface.
type Shader struct {
	Code  []uint32
	Entry string
	// Slots are distinct, and in the order of a launch's bindings.
	Slots             []Slot
	PushConstantBytes uint32
}

// Pipeline is a shader compiled for a device.
type Pipeline struct {
	// Time is the device time of the finished launches, if the device profiles.
	Time time.Duration

	handle     vk.Pipeline
	layout     vk.PipelineLayout
	setLayouts []vk.DescriptorSetLayout

	// Each launch fills these in anew.
	slots    []Slot
	sets     []vk.DescriptorSet
	writes   []vk.WriteDescriptorSet
	ranges   []vk.DescriptorBufferInfo
	allocate vk.DescriptorSetAllocateInfo
}

// Binding gives a launch a range of a buffer. Offset is a multiple of
// Limits.BindingAlignment, and Size is rounded up to the Granule. A stray access stays within the buffer.
type Binding struct {
	Buffer       *Buffer
	Offset, Size uint64
	Writes       bool
}

// NewPipeline compiles a shader, or finds it in the disk cache. It lasts until the device closes.
func (d *Device) NewPipeline(s Shader) (*Pipeline, error) {
	p := &Pipeline{slots: s.Slots}
	d.pipelines = append(d.pipelines, p)
	if err := d.createLayout(p, s); err != nil {
		return nil, err
	}
	var module vk.ShaderModule
	if err := check("vkCreateShaderModule", vk.CreateShaderModule(d.handle, &vk.ShaderModuleCreateInfo{
		SType: vk.StructureTypeShaderModuleCreateInfo, CodeSize: uintptr(4 * len(s.Code)), Code: &s.Code[0],
	}, &module)); err != nil {
		return nil, err
	}
	defer vk.DestroyShaderModule(d.handle, module)
	return p, d.withCache(s, func(cache vk.PipelineCache) error {
		return check("vkCreateComputePipelines", vk.CreateComputePipelines(d.handle, cache, 1, &vk.ComputePipelineCreateInfo{
			SType: vk.StructureTypeComputePipelineCreateInfo,
			Stage: vk.PipelineShaderStageCreateInfo{
				SType: vk.StructureTypePipelineShaderStageCreateInfo, Stage: vk.ShaderStageComputeBit, Module: module, Name: cString(s.Entry),
			},
			Layout: p.layout,
		}, &p.handle))
	})
}

func (d *Device) createLayout(p *Pipeline, s Shader) error {
	if n := uint32(len(s.Slots)); n > d.Limits.StorageBuffers {
		return fmt.Errorf("%d buffers exceed the device's maxPerStageDescriptorStorageBuffers of %d", n, d.Limits.StorageBuffers)
	}
	if s.PushConstantBytes > d.Limits.PushConstantBytes {
		return fmt.Errorf("%d bytes of parameters exceed the device's maxPushConstantsSize of %d", s.PushConstantBytes, d.Limits.PushConstantBytes)
	}
	var sets [][]vk.DescriptorSetLayoutBinding
	p.ranges = make([]vk.DescriptorBufferInfo, len(s.Slots))
	for i, slot := range s.Slots {
		if slot.Set >= d.Limits.DescriptorSets {
			return fmt.Errorf("descriptor set %d exceeds the device's maxBoundDescriptorSets of %d", slot.Set, d.Limits.DescriptorSets)
		}
		for int(slot.Set) >= len(sets) {
			sets = append(sets, nil)
		}
		sets[slot.Set] = append(sets[slot.Set], vk.DescriptorSetLayoutBinding{
			Binding: slot.Binding, DescriptorType: vk.DescriptorTypeStorageBuffer, DescriptorCount: 1, StageFlags: vk.ShaderStageComputeBit,
		})
		p.writes = append(p.writes, vk.WriteDescriptorSet{
			SType: vk.StructureTypeWriteDescriptorSet, DstBinding: slot.Binding,
			DescriptorCount: 1, DescriptorType: vk.DescriptorTypeStorageBuffer, BufferInfo: &p.ranges[i],
		})
	}
	p.setLayouts, p.sets = make([]vk.DescriptorSetLayout, len(sets)), make([]vk.DescriptorSet, len(sets))
	for i, bindings := range sets {
		if err := check("vkCreateDescriptorSetLayout", vk.CreateDescriptorSetLayout(d.handle, &vk.DescriptorSetLayoutCreateInfo{
			SType: vk.StructureTypeDescriptorSetLayoutCreateInfo, BindingCount: uint32(len(bindings)), Bindings: first(bindings),
		}, &p.setLayouts[i])); err != nil {
			return err
		}
	}
	p.allocate = vk.DescriptorSetAllocateInfo{
		SType: vk.StructureTypeDescriptorSetAllocateInfo, DescriptorSetCount: uint32(len(sets)), SetLayouts: first(p.setLayouts),
	}
	create := vk.PipelineLayoutCreateInfo{
		SType: vk.StructureTypePipelineLayoutCreateInfo, SetLayoutCount: uint32(len(sets)), SetLayouts: first(p.setLayouts),
	}
	if s.PushConstantBytes > 0 {
		create.PushConstantRangeCount = 1
		create.PushConstantRanges = &vk.PushConstantRange{StageFlags: vk.ShaderStageComputeBit, Size: s.PushConstantBytes}
	}
	return check("vkCreatePipelineLayout", vk.CreatePipelineLayout(d.handle, &create, &p.layout))
}

func (p *Pipeline) destroy(device vk.Device) {
	vk.DestroyPipeline(device, p.handle)
	vk.DestroyPipelineLayout(device, p.layout)
	for _, layout := range p.setLayouts {
		vk.DestroyDescriptorSetLayout(device, layout)
	}
}

// Launch runs a grid of workgroups, with one binding for each of the shader's slots.
// The caller has checked the grid and the bindings against the device's Limits.
func (d *Device) Launch(p *Pipeline, grid [3]uint32, bindings []Binding, pushConstants []uint32) error {
	b, err := d.record(0, max(len(bindings), len(p.sets)))
	if err != nil {
		return err
	}
	if b.bound != p {
		vk.CmdBindPipeline(b.commands, vk.PipelineBindPointCompute, p.handle)
		b.bound = p
	}
	if err := d.bind(b, p, bindings); err != nil {
		return err
	}
	if len(pushConstants) > 0 {
		vk.CmdPushConstants(b.commands, p.layout, vk.ShaderStageComputeBit, 0, uint32(4*len(pushConstants)), unsafe.Pointer(&pushConstants[0]))
	}
	timed := b.queries != 0
	if timed {
		// A launch that overlapped another would be charged for both.
		d.barrier(b)
		vk.CmdWriteTimestamp(b.commands, vk.PipelineStageBottomOfPipeBit, b.queries, uint32(2*len(b.timed)))
	}
	d.order(b, bindings...)
	vk.CmdDispatch(b.commands, grid[0], grid[1], grid[2])
	if timed {
		vk.CmdWriteTimestamp(b.commands, vk.PipelineStageBottomOfPipeBit, b.queries, uint32(2*len(b.timed)+1))
		b.timed = append(b.timed, p)
	}
	return nil
}

func (d *Device) bind(b *batch, p *Pipeline, bindings []Binding) error {
	if len(bindings) == 0 {
		return nil
	}
	p.allocate.DescriptorPool = b.descriptorPool
	if err := check("vkAllocateDescriptorSets", vk.AllocateDescriptorSets(d.handle, &p.allocate, &p.sets[0])); err != nil {
		return err
	}
	for i, binding := range bindings {
		p.writes[i].DstSet = p.sets[p.slots[i].Set]
		p.ranges[i] = vk.DescriptorBufferInfo{Buffer: binding.Buffer.handle, Offset: binding.Offset, Range: RoundUp(max(binding.Size, 1), Granule)}
	}
	vk.UpdateDescriptorSets(d.handle, uint32(len(p.writes)), &p.writes[0], 0, nil)
	vk.CmdBindDescriptorSets(b.commands, vk.PipelineBindPointCompute, p.layout, 0, uint32(len(p.sets)), &p.sets[0], 0, nil)
	return nil
}

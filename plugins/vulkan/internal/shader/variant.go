package shader

import (
	"fmt"
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
)

// Variant holds the facts of a launch that a pipeline is compiled for.
type Variant struct {
	WorkgroupSize [3]uint64
	// Aliased tells that a buffer that the kernel writes overlaps another.
	Aliased bool
}

// Check names what the kernel needs and the device lacks.
func (k *Kernel) Check(info *device.Info) error {
	if newest := info.SPIRV(); newest.Before(k.Module.Version) {
		return fmt.Errorf("it is SPIR-V %v, and %s takes at most %v", k.Module.Version, info.Name, newest)
	}
	for _, c := range k.Module.Capabilities {
		if name := c.Enum().Format(uint64(c)); !slices.Contains(info.Capabilities, name) {
			return fmt.Errorf("it needs the capability %s, which %s lacks", name, info.Name)
		}
	}
	if limit := uint64(info.Limits.WorkgroupMemory); k.WorkgroupBytes > limit {
		return fmt.Errorf("%d bytes of workgroup memory exceed the device's maxComputeSharedMemorySize of %d", k.WorkgroupBytes, limit)
	}
	return nil
}

func encode(op spec.Opcode, operands ...uint32) instruction {
	return append(instruction{uint32(len(operands)+1)<<16 | uint32(op)}, operands...)
}

// Specialize returns the shader for one variant. It sets the workgroup size, and tells the driver which buffers may alias.
func (k *Kernel) Specialize(v Variant) device.Shader {
	m := k.Module
	s := device.Shader{Entry: k.Name, PushConstantBytes: uint32(k.PushConstantBytes), Code: slices.Clone(m.header)}
	for _, b := range k.Buffers {
		s.Slots = append(s.Slots, b.Slot)
	}
	decorations := k.decorations(v.Aliased)
	for _, in := range k.alone() {
		switch op := in.opcode(); {
		case op == spec.OpExecutionMode && in.word(1) == k.function && spec.ExecutionMode(in.word(2)) == spec.ExecutionModeLocalSize:
			size := v.WorkgroupSize
			in = encode(op, in[1], in[2], uint32(size[0]), uint32(size[1]), uint32(size[2]))
		case op == spec.OpDecorate:
			s.Code, decorations = append(s.Code, decorations...), nil
		}
		s.Code = append(s.Code, in...)
	}
	return s
}

// alone returns the module without the code and the workgroup memory of its other kernels.
// NVIDIA's driver 580 reserves all of a module's workgroup memory, so that fewer workgroups run at once.
func (k *Kernel) alone() (kept []instruction) {
	m, dropped := k.Module, map[uint32]bool{}
	for id, v := range m.variables {
		dropped[id] = v.class == spec.StorageClassWorkgroup && !k.used[id]
	}
	for id, body := range m.functions {
		for _, in := range body {
			dropped[in.result()] = !k.used[id]
		}
	}
	skipping := false
	for _, in := range m.instructions {
		var subject uint32
		switch in.opcode() {
		case spec.OpName, spec.OpDecorate, spec.OpDecorateId, spec.OpDecorateString, spec.OpExecutionMode, spec.OpExecutionModeId:
			subject = in.word(1)
		case spec.OpEntryPoint, spec.OpVariable:
			subject = in.word(2)
		case spec.OpFunction:
			skipping = dropped[in.result()]
		}
		if !skipping && (subject == 0 || !dropped[subject]) {
			kept = append(kept, in)
		}
	}
	return kept
}

// decorations marks the variables that may alias. It claims nothing about the others: with NonWritable
// on one buffer's variable, NVIDIA's driver 580 let a load overtake a store to another buffer.
func (k *Kernel) decorations(aliased bool) []uint32 {
	var words []uint32
	for _, b := range k.Buffers {
		for _, v := range b.variables {
			if !v.qualified && (aliased || b.Writes && len(b.variables) > 1) {
				words = append(words, encode(spec.OpDecorate, v.id, uint32(spec.DecorationAliased))...)
			}
		}
	}
	return words
}

package device

import (
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/outpass-dev/outpass/plugins/vulkan/internal/vk"
)

// adapter is a physical device, with all that is needed to open it.
type adapter struct {
	info       Info
	handle     vk.PhysicalDevice
	properties vk.PhysicalDeviceProperties
	memory     vk.PhysicalDeviceMemoryProperties
	features   features
	// extensions are the optional ones that the device has and Outpass enables.
	extensions    []string
	queueFamily   uint32
	timestampBits uint32
}

type features struct {
	core        vk.PhysicalDeviceFeatures2
	v11         vk.PhysicalDeviceVulkan11Features
	v12         vk.PhysicalDeviceVulkan12Features
	v13         vk.PhysicalDeviceVulkan13Features
	matrix      vk.PhysicalDeviceCooperativeMatrixFeaturesKHR
	atomicFloat vk.PhysicalDeviceShaderAtomicFloatFeaturesEXT
	rotate      vk.PhysicalDeviceShaderSubgroupRotateFeatures
}

func describe(index int, handle vk.PhysicalDevice) *adapter {
	a := &adapter{handle: handle}
	vk.GetPhysicalDeviceProperties(handle, &a.properties)
	vk.GetPhysicalDeviceMemoryProperties(handle, &a.memory)
	a.info = Info{
		Index: index,
		Name:  goString(a.properties.DeviceName[:]),
		API:   Version{int(a.properties.ApiVersion >> 22 & 0x7f), int(a.properties.ApiVersion >> 12 & 0x3ff)},
		Kind: map[int32]Kind{
			vk.PhysicalDeviceTypeCpu: CPU, vk.PhysicalDeviceTypeVirtualGpu: Virtual,
			vk.PhysicalDeviceTypeIntegratedGpu: Integrated, vk.PhysicalDeviceTypeDiscreteGpu: Discrete,
		}[a.properties.DeviceType],
	}
	for _, heap := range a.memory.MemoryHeaps[:a.memory.MemoryHeapCount] {
		if heap.Flags&vk.MemoryHeapDeviceLocalBit != 0 {
			a.info.Memory = max(a.info.Memory, heap.Size)
		}
	}
	families := enumerate(vk.QueueFamilyProperties{}, func(n *uint32, out *vk.QueueFamilyProperties) {
		vk.GetPhysicalDeviceQueueFamilyProperties(handle, n, out)
	})
	family := slices.IndexFunc(families, func(f vk.QueueFamilyProperties) bool { return f.QueueFlags&vk.QueueComputeBit != 0 })
	switch {
	case a.info.API.Before(Version{1, 2}):
		a.info.Unusable = "it has Vulkan " + a.info.API.String() + ", and 1.2 is needed"
	case family < 0:
		a.info.Unusable = "it has no compute queue"
	default:
		a.queueFamily, a.timestampBits = uint32(family), families[family].TimestampValidBits
		a.readFeatures()
		a.readProperties()
		a.readMatrices()
	}
	return a
}

// readFeatures leaves a.features chained as vkCreateDevice wants it, so that
// every feature of the device is enabled.
func (a *adapter) readFeatures() {
	available := extensionNames(func(n *uint32, out *vk.ExtensionProperties) {
		vk.EnumerateDeviceExtensionProperties(a.handle, nil, n, out)
	})
	enable := func(name string) bool {
		has := slices.Contains(available, name)
		if has {
			a.extensions = append(a.extensions, name)
		}
		return has
	}
	f := &a.features
	f.core.SType = vk.StructureTypePhysicalDeviceFeatures2
	chain := func(sType *int32, next *unsafe.Pointer, value int32) {
		*sType, *next, f.core.Next = value, f.core.Next, unsafe.Pointer(sType)
	}
	chain(&f.v11.SType, &f.v11.Next, vk.StructureTypePhysicalDeviceVulkan11Features)
	chain(&f.v12.SType, &f.v12.Next, vk.StructureTypePhysicalDeviceVulkan12Features)
	if !a.info.API.Before(Version{1, 3}) {
		chain(&f.v13.SType, &f.v13.Next, vk.StructureTypePhysicalDeviceVulkan13Features)
	}
	if enable(vk.KHRCooperativeMatrixExtensionName) {
		chain(&f.matrix.SType, &f.matrix.Next, vk.StructureTypePhysicalDeviceCooperativeMatrixFeaturesKHR)
	}
	if enable(vk.EXTShaderAtomicFloatExtensionName) {
		chain(&f.atomicFloat.SType, &f.atomicFloat.Next, vk.StructureTypePhysicalDeviceShaderAtomicFloatFeaturesEXT)
	}
	if enable(vk.KHRShaderSubgroupRotateExtensionName) {
		chain(&f.rotate.SType, &f.rotate.Next, vk.StructureTypePhysicalDeviceShaderSubgroupRotateFeatures)
	}
	enable(vk.KHRPortabilitySubsetExtensionName)
	vk.GetPhysicalDeviceFeatures2(a.handle, &f.core)
	// These serve debuggers, and slow some drivers down.
	f.v12.BufferDeviceAddressCaptureReplay, f.v12.BufferDeviceAddressMultiDevice = 0, 0
}

func (a *adapter) readProperties() {
	v12 := &vk.PhysicalDeviceVulkan12Properties{SType: vk.StructureTypePhysicalDeviceVulkan12Properties}
	v11 := &vk.PhysicalDeviceVulkan11Properties{SType: vk.StructureTypePhysicalDeviceVulkan11Properties, Next: unsafe.Pointer(v12)}
	vk.GetPhysicalDeviceProperties2(a.handle, &vk.PhysicalDeviceProperties2{SType: vk.StructureTypePhysicalDeviceProperties2, Next: unsafe.Pointer(v11)})
	l := &a.properties.Limits
	a.info.Driver = strings.TrimSpace(goString(v12.DriverName[:]) + " " + goString(v12.DriverInfo[:]))
	a.info.SubgroupSize = int(v11.SubgroupSize)
	a.info.Limits = Limits{
		WorkgroupSize:        l.MaxComputeWorkGroupSize,
		WorkgroupInvocations: min(l.MaxComputeWorkGroupInvocations, MaxThreads),
		WorkgroupMemory:      l.MaxComputeSharedMemorySize,
		StorageBuffers:       min(l.MaxPerStageDescriptorStorageBuffers, descriptorsPerBatch),
		DescriptorSets:       l.MaxBoundDescriptorSets,
		PushConstantBytes:    l.MaxPushConstantsSize,
		BindingRange:         uint64(l.MaxStorageBufferRange) &^ (Granule - 1),
		BindingAlignment:     max(l.MinStorageBufferOffsetAlignment, Granule),
		Allocation:           v11.MaxMemoryAllocationSize,
	}
	for axis, blocks := range l.MaxComputeWorkGroupCount {
		// Kernels take a block's ID for a signed number.
		a.info.Limits.GridSize[axis] = min(blocks, math.MaxInt32)
	}
	a.readCapabilities(v11, v12)
}

// readCapabilities follows the specification's table of SPIR-V capabilities and what enables each.
func (a *adapter) readCapabilities(v11 *vk.PhysicalDeviceVulkan11Properties, v12 *vk.PhysicalDeviceVulkan12Properties) {
	f, core := &a.features, &a.features.core.Features
	subgroup := func(bit uint32) vk.Bool32 { return vk.Bool32(v11.SubgroupSupportedOperations & bit) }
	floats := &f.atomicFloat
	exactFloats := v12.ShaderSignedZeroInfNanPreserveFloat32 &
		(v12.ShaderSignedZeroInfNanPreserveFloat16 | ^f.v12.ShaderFloat16) & (v12.ShaderSignedZeroInfNanPreserveFloat64 | ^core.ShaderFloat64)
	for _, c := range []struct {
		name, extension string
		supported       vk.Bool32
	}{
		{"Shader", "SPV_KHR_storage_buffer_storage_class", 1},
		{"Matrix", "", 1},
		{"Int8", "", f.v12.ShaderInt8},
		{"Int16", "", core.ShaderInt16},
		{"Int64", "", core.ShaderInt64},
		{"Int64Atomics", "", f.v12.ShaderBufferInt64Atomics},
		{"Float16", "", f.v12.ShaderFloat16},
		{"Float64", "", core.ShaderFloat64},
		{"StorageBuffer8BitAccess", "SPV_KHR_8bit_storage", f.v12.StorageBuffer8BitAccess},
		{"StorageBuffer16BitAccess", "SPV_KHR_16bit_storage", f.v11.StorageBuffer16BitAccess},
		{"VariablePointersStorageBuffer", "SPV_KHR_variable_pointers", f.v11.VariablePointersStorageBuffer},
		{"VariablePointers", "SPV_KHR_variable_pointers", f.v11.VariablePointers},
		{"GroupNonUniform", "", subgroup(vk.SubgroupFeatureBasicBit)},
		{"GroupNonUniformVote", "", subgroup(vk.SubgroupFeatureVoteBit)},
		{"GroupNonUniformArithmetic", "", subgroup(vk.SubgroupFeatureArithmeticBit)},
		{"GroupNonUniformBallot", "", subgroup(vk.SubgroupFeatureBallotBit)},
		{"GroupNonUniformShuffle", "", subgroup(vk.SubgroupFeatureShuffleBit)},
		{"GroupNonUniformShuffleRelative", "", subgroup(vk.SubgroupFeatureShuffleRelativeBit)},
		{"GroupNonUniformClustered", "", subgroup(vk.SubgroupFeatureClusteredBit)},
		{"GroupNonUniformQuad", "", subgroup(vk.SubgroupFeatureQuadBit)},
		{"GroupNonUniformRotateKHR", "SPV_KHR_subgroup_rotate", f.rotate.ShaderSubgroupRotate},
		{"VulkanMemoryModel", "SPV_KHR_vulkan_memory_model", f.v12.VulkanMemoryModel},
		{"VulkanMemoryModelDeviceScope", "SPV_KHR_vulkan_memory_model", f.v12.VulkanMemoryModelDeviceScope},
		{"CooperativeMatrixKHR", "SPV_KHR_cooperative_matrix", f.matrix.CooperativeMatrix},
		{"AtomicFloat32AddEXT", "SPV_EXT_shader_atomic_float_add", floats.ShaderBufferFloat32AtomicAdd & floats.ShaderSharedFloat32AtomicAdd},
		{"AtomicFloat64AddEXT", "SPV_EXT_shader_atomic_float_add", floats.ShaderBufferFloat64AtomicAdd & floats.ShaderSharedFloat64AtomicAdd},
		{"DotProduct", "SPV_KHR_integer_dot_product", f.v13.ShaderIntegerDotProduct},
		{"DotProductInputAll", "SPV_KHR_integer_dot_product", f.v13.ShaderIntegerDotProduct},
		{"DotProductInput4x8Bit", "SPV_KHR_integer_dot_product", f.v13.ShaderIntegerDotProduct},
		{"DotProductInput4x8BitPacked", "SPV_KHR_integer_dot_product", f.v13.ShaderIntegerDotProduct},
		{"SignedZeroInfNanPreserve", "SPV_KHR_float_controls", exactFloats},
	} {
		if c.supported == 0 {
			continue
		}
		a.info.Capabilities = append(a.info.Capabilities, c.name)
		if c.extension != "" && !slices.Contains(a.info.Extensions, c.extension) {
			a.info.Extensions = append(a.info.Extensions, c.extension)
		}
	}
}

func (a *adapter) readMatrices() {
	if a.features.matrix.CooperativeMatrix == 0 {
		return
	}
	names := map[int32]string{
		vk.ComponentTypeFloat16KHR: "f16", vk.ComponentTypeFloat32KHR: "f32", vk.ComponentTypeFloat64KHR: "f64",
		vk.ComponentTypeSint8KHR: "si8", vk.ComponentTypeSint32KHR: "si32",
		vk.ComponentTypeUint8KHR: "ui8", vk.ComponentTypeUint32KHR: "ui32",
	}
	blank := vk.CooperativeMatrixPropertiesKHR{SType: vk.StructureTypeCooperativeMatrixPropertiesKHR}
	for _, p := range enumerate(blank, func(n *uint32, out *vk.CooperativeMatrixPropertiesKHR) {
		vk.GetPhysicalDeviceCooperativeMatrixPropertiesKHR(a.handle, n, out)
	}) {
		shape := MatrixShape{int(p.MSize), int(p.NSize), int(p.KSize), names[p.AType], names[p.BType], names[p.CType], names[p.ResultType]}
		named := !slices.Contains([]string{shape.A, shape.B, shape.C, shape.Result}, "")
		if named && p.Scope == vk.ScopeSubgroupKHR && p.SaturatingAccumulation == 0 {
			a.info.Matrices = append(a.info.Matrices, shape)
		}
	}
}

// memoryType picks one of the allowed types that has every required property, and if possible every preferred one.
func (a *adapter) memoryType(allowed, required, preferred uint32) (index uint32, ok bool) {
	for _, want := range []uint32{required | preferred, required} {
		for i, t := range a.memory.MemoryTypes[:a.memory.MemoryTypeCount] {
			if allowed&(1<<i) != 0 && t.PropertyFlags&want == want {
				return uint32(i), true
			}
		}
	}
	return 0, false
}

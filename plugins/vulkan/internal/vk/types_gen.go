// Code generated from Khronos' vk.xml by ./gen. DO NOT EDIT.
// The registry is copyright The Khronos Group Inc., under Apache-2.0 OR MIT.

package vk

import "unsafe"

// ApplicationInfo is VkApplicationInfo.
type ApplicationInfo struct {
	SType              int32
	Next               unsafe.Pointer
	ApplicationName    *byte
	ApplicationVersion uint32
	EngineName         *byte
	EngineVersion      uint32
	ApiVersion         uint32
}

// Bool32 is VkBool32.
type Bool32 uint32

// Buffer is VkBuffer.
type Buffer uint64

// BufferCopy is VkBufferCopy.
type BufferCopy struct {
	SrcOffset uint64
	DstOffset uint64
	Size      uint64
}

// BufferCreateInfo is VkBufferCreateInfo.
type BufferCreateInfo struct {
	SType                 int32
	Next                  unsafe.Pointer
	Flags                 uint32
	Size                  uint64
	Usage                 uint32
	SharingMode           int32
	QueueFamilyIndexCount uint32
	QueueFamilyIndices    *uint32
}

// BufferMemoryBarrier is VkBufferMemoryBarrier.
type BufferMemoryBarrier struct {
	SType               int32
	Next                unsafe.Pointer
	SrcAccessMask       uint32
	DstAccessMask       uint32
	SrcQueueFamilyIndex uint32
	DstQueueFamilyIndex uint32
	Buffer              Buffer
	Offset              uint64
	Size                uint64
}

// BufferView is VkBufferView.
type BufferView uint64

// CommandBuffer is VkCommandBuffer.
type CommandBuffer uint64

// CommandBufferAllocateInfo is VkCommandBufferAllocateInfo.
type CommandBufferAllocateInfo struct {
	SType              int32
	Next               unsafe.Pointer
	CommandPool        CommandPool
	Level              int32
	CommandBufferCount uint32
}

// CommandBufferBeginInfo is VkCommandBufferBeginInfo.
type CommandBufferBeginInfo struct {
	SType           int32
	Next            unsafe.Pointer
	Flags           uint32
	InheritanceInfo *CommandBufferInheritanceInfo
}

// CommandBufferInheritanceInfo is VkCommandBufferInheritanceInfo.
type CommandBufferInheritanceInfo struct {
	SType                int32
	Next                 unsafe.Pointer
	RenderPass           RenderPass
	Subpass              uint32
	Framebuffer          Framebuffer
	OcclusionQueryEnable Bool32
	QueryFlags           uint32
	PipelineStatistics   uint32
}

// CommandPool is VkCommandPool.
type CommandPool uint64

// CommandPoolCreateInfo is VkCommandPoolCreateInfo.
type CommandPoolCreateInfo struct {
	SType            int32
	Next             unsafe.Pointer
	Flags            uint32
	QueueFamilyIndex uint32
}

// ComputePipelineCreateInfo is VkComputePipelineCreateInfo.
type ComputePipelineCreateInfo struct {
	SType              int32
	Next               unsafe.Pointer
	Flags              uint32
	Stage              PipelineShaderStageCreateInfo
	Layout             PipelineLayout
	BasePipelineHandle Pipeline
	BasePipelineIndex  int32
}

// ConformanceVersion is VkConformanceVersion.
type ConformanceVersion struct {
	Major    uint8
	Minor    uint8
	Subminor uint8
	Patch    uint8
}

// CooperativeMatrixPropertiesKHR is VkCooperativeMatrixPropertiesKHR.
type CooperativeMatrixPropertiesKHR struct {
	SType                  int32
	Next                   unsafe.Pointer
	MSize                  uint32
	NSize                  uint32
	KSize                  uint32
	AType                  int32
	BType                  int32
	CType                  int32
	ResultType             int32
	SaturatingAccumulation Bool32
	Scope                  int32
}

// CopyDescriptorSet is VkCopyDescriptorSet.
type CopyDescriptorSet struct {
	SType           int32
	Next            unsafe.Pointer
	SrcSet          DescriptorSet
	SrcBinding      uint32
	SrcArrayElement uint32
	DstSet          DescriptorSet
	DstBinding      uint32
	DstArrayElement uint32
	DescriptorCount uint32
}

// DescriptorBufferInfo is VkDescriptorBufferInfo.
type DescriptorBufferInfo struct {
	Buffer Buffer
	Offset uint64
	Range  uint64
}

// DescriptorImageInfo is VkDescriptorImageInfo.
type DescriptorImageInfo struct {
	Sampler     Sampler
	ImageView   ImageView
	ImageLayout int32
}

// DescriptorPool is VkDescriptorPool.
type DescriptorPool uint64

// DescriptorPoolCreateInfo is VkDescriptorPoolCreateInfo.
type DescriptorPoolCreateInfo struct {
	SType         int32
	Next          unsafe.Pointer
	Flags         uint32
	MaxSets       uint32
	PoolSizeCount uint32
	PoolSizes     *DescriptorPoolSize
}

// DescriptorPoolSize is VkDescriptorPoolSize.
type DescriptorPoolSize struct {
	Type            int32
	DescriptorCount uint32
}

// DescriptorSet is VkDescriptorSet.
type DescriptorSet uint64

// DescriptorSetAllocateInfo is VkDescriptorSetAllocateInfo.
type DescriptorSetAllocateInfo struct {
	SType              int32
	Next               unsafe.Pointer
	DescriptorPool     DescriptorPool
	DescriptorSetCount uint32
	SetLayouts         *DescriptorSetLayout
}

// DescriptorSetLayout is VkDescriptorSetLayout.
type DescriptorSetLayout uint64

// DescriptorSetLayoutBinding is VkDescriptorSetLayoutBinding.
type DescriptorSetLayoutBinding struct {
	Binding           uint32
	DescriptorType    int32
	DescriptorCount   uint32
	StageFlags        uint32
	ImmutableSamplers *Sampler
}

// DescriptorSetLayoutCreateInfo is VkDescriptorSetLayoutCreateInfo.
type DescriptorSetLayoutCreateInfo struct {
	SType        int32
	Next         unsafe.Pointer
	Flags        uint32
	BindingCount uint32
	Bindings     *DescriptorSetLayoutBinding
}

// Device is VkDevice.
type Device uint64

// DeviceCreateInfo is VkDeviceCreateInfo.
type DeviceCreateInfo struct {
	SType                 int32
	Next                  unsafe.Pointer
	Flags                 uint32
	QueueCreateInfoCount  uint32
	QueueCreateInfos      *DeviceQueueCreateInfo
	EnabledLayerCount     uint32
	EnabledLayerNames     **byte
	EnabledExtensionCount uint32
	EnabledExtensionNames **byte
	EnabledFeatures       *PhysicalDeviceFeatures
}

// DeviceMemory is VkDeviceMemory.
type DeviceMemory uint64

// DeviceQueueCreateInfo is VkDeviceQueueCreateInfo.
type DeviceQueueCreateInfo struct {
	SType            int32
	Next             unsafe.Pointer
	Flags            uint32
	QueueFamilyIndex uint32
	QueueCount       uint32
	QueuePriorities  *float32
}

// ExtensionProperties is VkExtensionProperties.
type ExtensionProperties struct {
	ExtensionName [256]byte
	SpecVersion   uint32
}

// Extent3D is VkExtent3D.
type Extent3D struct {
	Width  uint32
	Height uint32
	Depth  uint32
}

// Fence is VkFence.
type Fence uint64

// FenceCreateInfo is VkFenceCreateInfo.
type FenceCreateInfo struct {
	SType int32
	Next  unsafe.Pointer
	Flags uint32
}

// Framebuffer is VkFramebuffer.
type Framebuffer uint64

// ImageView is VkImageView.
type ImageView uint64

// Instance is VkInstance.
type Instance uint64

// InstanceCreateInfo is VkInstanceCreateInfo.
type InstanceCreateInfo struct {
	SType                 int32
	Next                  unsafe.Pointer
	Flags                 uint32
	ApplicationInfo       *ApplicationInfo
	EnabledLayerCount     uint32
	EnabledLayerNames     **byte
	EnabledExtensionCount uint32
	EnabledExtensionNames **byte
}

// MemoryAllocateInfo is VkMemoryAllocateInfo.
type MemoryAllocateInfo struct {
	SType           int32
	Next            unsafe.Pointer
	AllocationSize  uint64
	MemoryTypeIndex uint32
}

// MemoryBarrier is VkMemoryBarrier.
type MemoryBarrier struct {
	SType         int32
	Next          unsafe.Pointer
	SrcAccessMask uint32
	DstAccessMask uint32
}

// MemoryHeap is VkMemoryHeap.
type MemoryHeap struct {
	Size  uint64
	Flags uint32
}

// MemoryRequirements is VkMemoryRequirements.
type MemoryRequirements struct {
	Size           uint64
	Alignment      uint64
	MemoryTypeBits uint32
}

// MemoryType is VkMemoryType.
type MemoryType struct {
	PropertyFlags uint32
	HeapIndex     uint32
}

// Pipeline is VkPipeline.
type Pipeline uint64

// PipelineCache is VkPipelineCache.
type PipelineCache uint64

// PipelineCacheCreateInfo is VkPipelineCacheCreateInfo.
type PipelineCacheCreateInfo struct {
	SType           int32
	Next            unsafe.Pointer
	Flags           uint32
	InitialDataSize uintptr
	InitialData     unsafe.Pointer
}

// PipelineLayout is VkPipelineLayout.
type PipelineLayout uint64

// PipelineLayoutCreateInfo is VkPipelineLayoutCreateInfo.
type PipelineLayoutCreateInfo struct {
	SType                  int32
	Next                   unsafe.Pointer
	Flags                  uint32
	SetLayoutCount         uint32
	SetLayouts             *DescriptorSetLayout
	PushConstantRangeCount uint32
	PushConstantRanges     *PushConstantRange
}

// PipelineShaderStageCreateInfo is VkPipelineShaderStageCreateInfo.
type PipelineShaderStageCreateInfo struct {
	SType              int32
	Next               unsafe.Pointer
	Flags              uint32
	Stage              uint32
	Module             ShaderModule
	Name               *byte
	SpecializationInfo *SpecializationInfo
}

// PushConstantRange is VkPushConstantRange.
type PushConstantRange struct {
	StageFlags uint32
	Offset     uint32
	Size       uint32
}

// QueryPool is VkQueryPool.
type QueryPool uint64

// QueryPoolCreateInfo is VkQueryPoolCreateInfo.
type QueryPoolCreateInfo struct {
	SType              int32
	Next               unsafe.Pointer
	Flags              uint32
	QueryType          int32
	QueryCount         uint32
	PipelineStatistics uint32
}

// Queue is VkQueue.
type Queue uint64

// QueueFamilyProperties is VkQueueFamilyProperties.
type QueueFamilyProperties struct {
	QueueFlags                  uint32
	QueueCount                  uint32
	TimestampValidBits          uint32
	MinImageTransferGranularity Extent3D
}

// RenderPass is VkRenderPass.
type RenderPass uint64

// Result is VkResult.
type Result int32

// Sampler is VkSampler.
type Sampler uint64

// Semaphore is VkSemaphore.
type Semaphore uint64

// ShaderModule is VkShaderModule.
type ShaderModule uint64

// ShaderModuleCreateInfo is VkShaderModuleCreateInfo.
type ShaderModuleCreateInfo struct {
	SType    int32
	Next     unsafe.Pointer
	Flags    uint32
	CodeSize uintptr
	Code     *uint32
}

// SpecializationInfo is VkSpecializationInfo.
type SpecializationInfo struct {
	MapEntryCount uint32
	MapEntries    *SpecializationMapEntry
	DataSize      uintptr
	Data          unsafe.Pointer
}

// SpecializationMapEntry is VkSpecializationMapEntry.
type SpecializationMapEntry struct {
	ConstantID uint32
	Offset     uint32
	Size       uintptr
}

// SubmitInfo is VkSubmitInfo.
type SubmitInfo struct {
	SType                int32
	Next                 unsafe.Pointer
	WaitSemaphoreCount   uint32
	WaitSemaphores       *Semaphore
	WaitDstStageMask     *uint32
	CommandBufferCount   uint32
	CommandBuffers       *CommandBuffer
	SignalSemaphoreCount uint32
	SignalSemaphores     *Semaphore
}

// WriteDescriptorSet is VkWriteDescriptorSet.
type WriteDescriptorSet struct {
	SType           int32
	Next            unsafe.Pointer
	DstSet          DescriptorSet
	DstBinding      uint32
	DstArrayElement uint32
	DescriptorCount uint32
	DescriptorType  int32
	ImageInfo       *DescriptorImageInfo
	BufferInfo      *DescriptorBufferInfo
	TexelBufferView *BufferView
}

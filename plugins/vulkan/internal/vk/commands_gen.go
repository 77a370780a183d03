// Code generated from Khronos' vk.xml by ./gen. DO NOT EDIT.
// The registry is copyright The Khronos Group Inc., under Apache-2.0 OR MIT.

package vk

import (
	"unsafe"

	"github.com/ebitengine/purego"
)

// AllocateCommandBuffers calls vkAllocateCommandBuffers.
func AllocateCommandBuffers(device Device, allocateInfo *CommandBufferAllocateInfo, commandBuffers *CommandBuffer) Result {
	r, _, _ := purego.SyscallN(procs.AllocateCommandBuffers, uintptr(device), uintptr(unsafe.Pointer(allocateInfo)), uintptr(unsafe.Pointer(commandBuffers)))
	return Result(r)
}

// AllocateDescriptorSets calls vkAllocateDescriptorSets.
func AllocateDescriptorSets(device Device, allocateInfo *DescriptorSetAllocateInfo, descriptorSets *DescriptorSet) Result {
	r, _, _ := purego.SyscallN(procs.AllocateDescriptorSets, uintptr(device), uintptr(unsafe.Pointer(allocateInfo)), uintptr(unsafe.Pointer(descriptorSets)))
	return Result(r)
}

// AllocateMemory calls vkAllocateMemory.
func AllocateMemory(device Device, allocateInfo *MemoryAllocateInfo, memory *DeviceMemory) Result {
	r, _, _ := purego.SyscallN(procs.AllocateMemory, uintptr(device), uintptr(unsafe.Pointer(allocateInfo)), 0, uintptr(unsafe.Pointer(memory)))
	return Result(r)
}

// BeginCommandBuffer calls vkBeginCommandBuffer.
func BeginCommandBuffer(commandBuffer CommandBuffer, beginInfo *CommandBufferBeginInfo) Result {
	r, _, _ := purego.SyscallN(procs.BeginCommandBuffer, uintptr(commandBuffer), uintptr(unsafe.Pointer(beginInfo)))
	return Result(r)
}

// BindBufferMemory calls vkBindBufferMemory.
func BindBufferMemory(device Device, buffer Buffer, memory DeviceMemory, memoryOffset uint64) Result {
	r, _, _ := purego.SyscallN(procs.BindBufferMemory, uintptr(device), uintptr(buffer), uintptr(memory), uintptr(memoryOffset))
	return Result(r)
}

// CmdBindDescriptorSets calls vkCmdBindDescriptorSets.
func CmdBindDescriptorSets(commandBuffer CommandBuffer, pipelineBindPoint int32, layout PipelineLayout, firstSet uint32, descriptorSetCount uint32, descriptorSets *DescriptorSet, dynamicOffsetCount uint32, dynamicOffsets *uint32) {
	purego.SyscallN(procs.CmdBindDescriptorSets, uintptr(commandBuffer), uintptr(pipelineBindPoint), uintptr(layout), uintptr(firstSet), uintptr(descriptorSetCount), uintptr(unsafe.Pointer(descriptorSets)), uintptr(dynamicOffsetCount), uintptr(unsafe.Pointer(dynamicOffsets)))
}

// CmdBindPipeline calls vkCmdBindPipeline.
func CmdBindPipeline(commandBuffer CommandBuffer, pipelineBindPoint int32, pipeline Pipeline) {
	purego.SyscallN(procs.CmdBindPipeline, uintptr(commandBuffer), uintptr(pipelineBindPoint), uintptr(pipeline))
}

// CmdCopyBuffer calls vkCmdCopyBuffer.
func CmdCopyBuffer(commandBuffer CommandBuffer, srcBuffer Buffer, dstBuffer Buffer, regionCount uint32, regions *BufferCopy) {
	purego.SyscallN(procs.CmdCopyBuffer, uintptr(commandBuffer), uintptr(srcBuffer), uintptr(dstBuffer), uintptr(regionCount), uintptr(unsafe.Pointer(regions)))
}

// CmdDispatch calls vkCmdDispatch.
func CmdDispatch(commandBuffer CommandBuffer, groupCountX uint32, groupCountY uint32, groupCountZ uint32) {
	purego.SyscallN(procs.CmdDispatch, uintptr(commandBuffer), uintptr(groupCountX), uintptr(groupCountY), uintptr(groupCountZ))
}

// CmdFillBuffer calls vkCmdFillBuffer.
func CmdFillBuffer(commandBuffer CommandBuffer, dstBuffer Buffer, dstOffset uint64, size uint64, data uint32) {
	purego.SyscallN(procs.CmdFillBuffer, uintptr(commandBuffer), uintptr(dstBuffer), uintptr(dstOffset), uintptr(size), uintptr(data))
}

// CmdPipelineBarrier calls vkCmdPipelineBarrier.
func CmdPipelineBarrier(commandBuffer CommandBuffer, srcStageMask uint32, dstStageMask uint32, dependencyFlags uint32, memoryBarrierCount uint32, memoryBarriers *MemoryBarrier, bufferMemoryBarrierCount uint32, bufferMemoryBarriers *BufferMemoryBarrier, imageMemoryBarrierCount uint32, imageMemoryBarriers unsafe.Pointer) {
	purego.SyscallN(procs.CmdPipelineBarrier, uintptr(commandBuffer), uintptr(srcStageMask), uintptr(dstStageMask), uintptr(dependencyFlags), uintptr(memoryBarrierCount), uintptr(unsafe.Pointer(memoryBarriers)), uintptr(bufferMemoryBarrierCount), uintptr(unsafe.Pointer(bufferMemoryBarriers)), uintptr(imageMemoryBarrierCount), uintptr(imageMemoryBarriers))
}

// CmdPushConstants calls vkCmdPushConstants.
func CmdPushConstants(commandBuffer CommandBuffer, layout PipelineLayout, stageFlags uint32, offset uint32, size uint32, values unsafe.Pointer) {
	purego.SyscallN(procs.CmdPushConstants, uintptr(commandBuffer), uintptr(layout), uintptr(stageFlags), uintptr(offset), uintptr(size), uintptr(values))
}

// CmdResetQueryPool calls vkCmdResetQueryPool.
func CmdResetQueryPool(commandBuffer CommandBuffer, queryPool QueryPool, firstQuery uint32, queryCount uint32) {
	purego.SyscallN(procs.CmdResetQueryPool, uintptr(commandBuffer), uintptr(queryPool), uintptr(firstQuery), uintptr(queryCount))
}

// CmdWriteTimestamp calls vkCmdWriteTimestamp.
func CmdWriteTimestamp(commandBuffer CommandBuffer, pipelineStage uint32, queryPool QueryPool, query uint32) {
	purego.SyscallN(procs.CmdWriteTimestamp, uintptr(commandBuffer), uintptr(pipelineStage), uintptr(queryPool), uintptr(query))
}

// CreateBuffer calls vkCreateBuffer.
func CreateBuffer(device Device, createInfo *BufferCreateInfo, buffer *Buffer) Result {
	r, _, _ := purego.SyscallN(procs.CreateBuffer, uintptr(device), uintptr(unsafe.Pointer(createInfo)), 0, uintptr(unsafe.Pointer(buffer)))
	return Result(r)
}

// CreateCommandPool calls vkCreateCommandPool.
func CreateCommandPool(device Device, createInfo *CommandPoolCreateInfo, commandPool *CommandPool) Result {
	r, _, _ := purego.SyscallN(procs.CreateCommandPool, uintptr(device), uintptr(unsafe.Pointer(createInfo)), 0, uintptr(unsafe.Pointer(commandPool)))
	return Result(r)
}

// CreateComputePipelines calls vkCreateComputePipelines.
func CreateComputePipelines(device Device, pipelineCache PipelineCache, createInfoCount uint32, createInfos *ComputePipelineCreateInfo, pipelines *Pipeline) Result {
	r, _, _ := purego.SyscallN(procs.CreateComputePipelines, uintptr(device), uintptr(pipelineCache), uintptr(createInfoCount), uintptr(unsafe.Pointer(createInfos)), 0, uintptr(unsafe.Pointer(pipelines)))
	return Result(r)
}

// CreateDescriptorPool calls vkCreateDescriptorPool.
func CreateDescriptorPool(device Device, createInfo *DescriptorPoolCreateInfo, descriptorPool *DescriptorPool) Result {
	r, _, _ := purego.SyscallN(procs.CreateDescriptorPool, uintptr(device), uintptr(unsafe.Pointer(createInfo)), 0, uintptr(unsafe.Pointer(descriptorPool)))
	return Result(r)
}

// CreateDescriptorSetLayout calls vkCreateDescriptorSetLayout.
func CreateDescriptorSetLayout(device Device, createInfo *DescriptorSetLayoutCreateInfo, setLayout *DescriptorSetLayout) Result {
	r, _, _ := purego.SyscallN(procs.CreateDescriptorSetLayout, uintptr(device), uintptr(unsafe.Pointer(createInfo)), 0, uintptr(unsafe.Pointer(setLayout)))
	return Result(r)
}

// CreateDevice calls vkCreateDevice.
func CreateDevice(physicalDevice PhysicalDevice, createInfo *DeviceCreateInfo, device *Device) Result {
	r, _, _ := purego.SyscallN(procs.CreateDevice, uintptr(physicalDevice), uintptr(unsafe.Pointer(createInfo)), 0, uintptr(unsafe.Pointer(device)))
	return Result(r)
}

// CreateFence calls vkCreateFence.
func CreateFence(device Device, createInfo *FenceCreateInfo, fence *Fence) Result {
	r, _, _ := purego.SyscallN(procs.CreateFence, uintptr(device), uintptr(unsafe.Pointer(createInfo)), 0, uintptr(unsafe.Pointer(fence)))
	return Result(r)
}

// CreateInstance calls vkCreateInstance.
func CreateInstance(createInfo *InstanceCreateInfo, instance *Instance) Result {
	r, _, _ := purego.SyscallN(procs.CreateInstance, uintptr(unsafe.Pointer(createInfo)), 0, uintptr(unsafe.Pointer(instance)))
	return Result(r)
}

// CreatePipelineCache calls vkCreatePipelineCache.
func CreatePipelineCache(device Device, createInfo *PipelineCacheCreateInfo, pipelineCache *PipelineCache) Result {
	r, _, _ := purego.SyscallN(procs.CreatePipelineCache, uintptr(device), uintptr(unsafe.Pointer(createInfo)), 0, uintptr(unsafe.Pointer(pipelineCache)))
	return Result(r)
}

// CreatePipelineLayout calls vkCreatePipelineLayout.
func CreatePipelineLayout(device Device, createInfo *PipelineLayoutCreateInfo, pipelineLayout *PipelineLayout) Result {
	r, _, _ := purego.SyscallN(procs.CreatePipelineLayout, uintptr(device), uintptr(unsafe.Pointer(createInfo)), 0, uintptr(unsafe.Pointer(pipelineLayout)))
	return Result(r)
}

// CreateQueryPool calls vkCreateQueryPool.
func CreateQueryPool(device Device, createInfo *QueryPoolCreateInfo, queryPool *QueryPool) Result {
	r, _, _ := purego.SyscallN(procs.CreateQueryPool, uintptr(device), uintptr(unsafe.Pointer(createInfo)), 0, uintptr(unsafe.Pointer(queryPool)))
	return Result(r)
}

// CreateShaderModule calls vkCreateShaderModule.
func CreateShaderModule(device Device, createInfo *ShaderModuleCreateInfo, shaderModule *ShaderModule) Result {
	r, _, _ := purego.SyscallN(procs.CreateShaderModule, uintptr(device), uintptr(unsafe.Pointer(createInfo)), 0, uintptr(unsafe.Pointer(shaderModule)))
	return Result(r)
}

// DestroyBuffer calls vkDestroyBuffer.
func DestroyBuffer(device Device, buffer Buffer) {
	purego.SyscallN(procs.DestroyBuffer, uintptr(device), uintptr(buffer), 0)
}

// DestroyCommandPool calls vkDestroyCommandPool.
func DestroyCommandPool(device Device, commandPool CommandPool) {
	purego.SyscallN(procs.DestroyCommandPool, uintptr(device), uintptr(commandPool), 0)
}

// DestroyDescriptorPool calls vkDestroyDescriptorPool.
func DestroyDescriptorPool(device Device, descriptorPool DescriptorPool) {
	purego.SyscallN(procs.DestroyDescriptorPool, uintptr(device), uintptr(descriptorPool), 0)
}

// DestroyDescriptorSetLayout calls vkDestroyDescriptorSetLayout.
func DestroyDescriptorSetLayout(device Device, descriptorSetLayout DescriptorSetLayout) {
	purego.SyscallN(procs.DestroyDescriptorSetLayout, uintptr(device), uintptr(descriptorSetLayout), 0)
}

// DestroyDevice calls vkDestroyDevice.
func DestroyDevice(device Device) {
	purego.SyscallN(procs.DestroyDevice, uintptr(device), 0)
}

// DestroyFence calls vkDestroyFence.
func DestroyFence(device Device, fence Fence) {
	purego.SyscallN(procs.DestroyFence, uintptr(device), uintptr(fence), 0)
}

// DestroyPipeline calls vkDestroyPipeline.
func DestroyPipeline(device Device, pipeline Pipeline) {
	purego.SyscallN(procs.DestroyPipeline, uintptr(device), uintptr(pipeline), 0)
}

// DestroyPipelineCache calls vkDestroyPipelineCache.
func DestroyPipelineCache(device Device, pipelineCache PipelineCache) {
	purego.SyscallN(procs.DestroyPipelineCache, uintptr(device), uintptr(pipelineCache), 0)
}

// DestroyPipelineLayout calls vkDestroyPipelineLayout.
func DestroyPipelineLayout(device Device, pipelineLayout PipelineLayout) {
	purego.SyscallN(procs.DestroyPipelineLayout, uintptr(device), uintptr(pipelineLayout), 0)
}

// DestroyQueryPool calls vkDestroyQueryPool.
func DestroyQueryPool(device Device, queryPool QueryPool) {
	purego.SyscallN(procs.DestroyQueryPool, uintptr(device), uintptr(queryPool), 0)
}

// DestroyShaderModule calls vkDestroyShaderModule.
func DestroyShaderModule(device Device, shaderModule ShaderModule) {
	purego.SyscallN(procs.DestroyShaderModule, uintptr(device), uintptr(shaderModule), 0)
}

// DeviceWaitIdle calls vkDeviceWaitIdle.
func DeviceWaitIdle(device Device) Result {
	r, _, _ := purego.SyscallN(procs.DeviceWaitIdle, uintptr(device))
	return Result(r)
}

// EndCommandBuffer calls vkEndCommandBuffer.
func EndCommandBuffer(commandBuffer CommandBuffer) Result {
	r, _, _ := purego.SyscallN(procs.EndCommandBuffer, uintptr(commandBuffer))
	return Result(r)
}

// EnumerateDeviceExtensionProperties calls vkEnumerateDeviceExtensionProperties.
func EnumerateDeviceExtensionProperties(physicalDevice PhysicalDevice, layerName *byte, propertyCount *uint32, properties *ExtensionProperties) Result {
	r, _, _ := purego.SyscallN(procs.EnumerateDeviceExtensionProperties, uintptr(physicalDevice), uintptr(unsafe.Pointer(layerName)), uintptr(unsafe.Pointer(propertyCount)), uintptr(unsafe.Pointer(properties)))
	return Result(r)
}

// EnumerateInstanceExtensionProperties calls vkEnumerateInstanceExtensionProperties.
func EnumerateInstanceExtensionProperties(layerName *byte, propertyCount *uint32, properties *ExtensionProperties) Result {
	r, _, _ := purego.SyscallN(procs.EnumerateInstanceExtensionProperties, uintptr(unsafe.Pointer(layerName)), uintptr(unsafe.Pointer(propertyCount)), uintptr(unsafe.Pointer(properties)))
	return Result(r)
}

// EnumeratePhysicalDevices calls vkEnumeratePhysicalDevices.
func EnumeratePhysicalDevices(instance Instance, physicalDeviceCount *uint32, physicalDevices *PhysicalDevice) Result {
	r, _, _ := purego.SyscallN(procs.EnumeratePhysicalDevices, uintptr(instance), uintptr(unsafe.Pointer(physicalDeviceCount)), uintptr(unsafe.Pointer(physicalDevices)))
	return Result(r)
}

// FreeMemory calls vkFreeMemory.
func FreeMemory(device Device, memory DeviceMemory) {
	purego.SyscallN(procs.FreeMemory, uintptr(device), uintptr(memory), 0)
}

// GetBufferMemoryRequirements calls vkGetBufferMemoryRequirements.
func GetBufferMemoryRequirements(device Device, buffer Buffer, memoryRequirements *MemoryRequirements) {
	purego.SyscallN(procs.GetBufferMemoryRequirements, uintptr(device), uintptr(buffer), uintptr(unsafe.Pointer(memoryRequirements)))
}

// GetDeviceQueue calls vkGetDeviceQueue.
func GetDeviceQueue(device Device, queueFamilyIndex uint32, queueIndex uint32, queue *Queue) {
	purego.SyscallN(procs.GetDeviceQueue, uintptr(device), uintptr(queueFamilyIndex), uintptr(queueIndex), uintptr(unsafe.Pointer(queue)))
}

// GetPhysicalDeviceCooperativeMatrixPropertiesKHR calls vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR.
func GetPhysicalDeviceCooperativeMatrixPropertiesKHR(physicalDevice PhysicalDevice, propertyCount *uint32, properties *CooperativeMatrixPropertiesKHR) Result {
	r, _, _ := purego.SyscallN(procs.GetPhysicalDeviceCooperativeMatrixPropertiesKHR, uintptr(physicalDevice), uintptr(unsafe.Pointer(propertyCount)), uintptr(unsafe.Pointer(properties)))
	return Result(r)
}

// GetPhysicalDeviceFeatures2 calls vkGetPhysicalDeviceFeatures2.
func GetPhysicalDeviceFeatures2(physicalDevice PhysicalDevice, features *PhysicalDeviceFeatures2) {
	purego.SyscallN(procs.GetPhysicalDeviceFeatures2, uintptr(physicalDevice), uintptr(unsafe.Pointer(features)))
}

// GetPhysicalDeviceMemoryProperties calls vkGetPhysicalDeviceMemoryProperties.
func GetPhysicalDeviceMemoryProperties(physicalDevice PhysicalDevice, memoryProperties *PhysicalDeviceMemoryProperties) {
	purego.SyscallN(procs.GetPhysicalDeviceMemoryProperties, uintptr(physicalDevice), uintptr(unsafe.Pointer(memoryProperties)))
}

// GetPhysicalDeviceProperties calls vkGetPhysicalDeviceProperties.
func GetPhysicalDeviceProperties(physicalDevice PhysicalDevice, properties *PhysicalDeviceProperties) {
	purego.SyscallN(procs.GetPhysicalDeviceProperties, uintptr(physicalDevice), uintptr(unsafe.Pointer(properties)))
}

// GetPhysicalDeviceProperties2 calls vkGetPhysicalDeviceProperties2.
func GetPhysicalDeviceProperties2(physicalDevice PhysicalDevice, properties *PhysicalDeviceProperties2) {
	purego.SyscallN(procs.GetPhysicalDeviceProperties2, uintptr(physicalDevice), uintptr(unsafe.Pointer(properties)))
}

// GetPhysicalDeviceQueueFamilyProperties calls vkGetPhysicalDeviceQueueFamilyProperties.
func GetPhysicalDeviceQueueFamilyProperties(physicalDevice PhysicalDevice, queueFamilyPropertyCount *uint32, queueFamilyProperties *QueueFamilyProperties) {
	purego.SyscallN(procs.GetPhysicalDeviceQueueFamilyProperties, uintptr(physicalDevice), uintptr(unsafe.Pointer(queueFamilyPropertyCount)), uintptr(unsafe.Pointer(queueFamilyProperties)))
}

// GetPipelineCacheData calls vkGetPipelineCacheData.
func GetPipelineCacheData(device Device, pipelineCache PipelineCache, dataSize *uintptr, data unsafe.Pointer) Result {
	r, _, _ := purego.SyscallN(procs.GetPipelineCacheData, uintptr(device), uintptr(pipelineCache), uintptr(unsafe.Pointer(dataSize)), uintptr(data))
	return Result(r)
}

// GetQueryPoolResults calls vkGetQueryPoolResults.
func GetQueryPoolResults(device Device, queryPool QueryPool, firstQuery uint32, queryCount uint32, dataSize uintptr, data unsafe.Pointer, stride uint64, flags uint32) Result {
	r, _, _ := purego.SyscallN(procs.GetQueryPoolResults, uintptr(device), uintptr(queryPool), uintptr(firstQuery), uintptr(queryCount), dataSize, uintptr(data), uintptr(stride), uintptr(flags))
	return Result(r)
}

// MapMemory calls vkMapMemory.
func MapMemory(device Device, memory DeviceMemory, offset uint64, size uint64, flags uint32, data *unsafe.Pointer) Result {
	r, _, _ := purego.SyscallN(procs.MapMemory, uintptr(device), uintptr(memory), uintptr(offset), uintptr(size), uintptr(flags), uintptr(unsafe.Pointer(data)))
	return Result(r)
}

// QueueSubmit calls vkQueueSubmit.
func QueueSubmit(queue Queue, submitCount uint32, submits *SubmitInfo, fence Fence) Result {
	r, _, _ := purego.SyscallN(procs.QueueSubmit, uintptr(queue), uintptr(submitCount), uintptr(unsafe.Pointer(submits)), uintptr(fence))
	return Result(r)
}

// ResetDescriptorPool calls vkResetDescriptorPool.
func ResetDescriptorPool(device Device, descriptorPool DescriptorPool, flags uint32) Result {
	r, _, _ := purego.SyscallN(procs.ResetDescriptorPool, uintptr(device), uintptr(descriptorPool), uintptr(flags))
	return Result(r)
}

// ResetFences calls vkResetFences.
func ResetFences(device Device, fenceCount uint32, fences *Fence) Result {
	r, _, _ := purego.SyscallN(procs.ResetFences, uintptr(device), uintptr(fenceCount), uintptr(unsafe.Pointer(fences)))
	return Result(r)
}

// UpdateDescriptorSets calls vkUpdateDescriptorSets.
func UpdateDescriptorSets(device Device, descriptorWriteCount uint32, descriptorWrites *WriteDescriptorSet, descriptorCopyCount uint32, descriptorCopies *CopyDescriptorSet) {
	purego.SyscallN(procs.UpdateDescriptorSets, uintptr(device), uintptr(descriptorWriteCount), uintptr(unsafe.Pointer(descriptorWrites)), uintptr(descriptorCopyCount), uintptr(unsafe.Pointer(descriptorCopies)))
}

// WaitForFences calls vkWaitForFences.
func WaitForFences(device Device, fenceCount uint32, fences *Fence, waitAll Bool32, timeout uint64) Result {
	r, _, _ := purego.SyscallN(procs.WaitForFences, uintptr(device), uintptr(fenceCount), uintptr(unsafe.Pointer(fences)), uintptr(waitAll), uintptr(timeout))
	return Result(r)
}

var procs struct {
	AllocateCommandBuffers                          uintptr
	AllocateDescriptorSets                          uintptr
	AllocateMemory                                  uintptr
	BeginCommandBuffer                              uintptr
	BindBufferMemory                                uintptr
	CmdBindDescriptorSets                           uintptr
	CmdBindPipeline                                 uintptr
	CmdCopyBuffer                                   uintptr
	CmdDispatch                                     uintptr
	CmdFillBuffer                                   uintptr
	CmdPipelineBarrier                              uintptr
	CmdPushConstants                                uintptr
	CmdResetQueryPool                               uintptr
	CmdWriteTimestamp                               uintptr
	CreateBuffer                                    uintptr
	CreateCommandPool                               uintptr
	CreateComputePipelines                          uintptr
	CreateDescriptorPool                            uintptr
	CreateDescriptorSetLayout                       uintptr
	CreateDevice                                    uintptr
	CreateFence                                     uintptr
	CreateInstance                                  uintptr
	CreatePipelineCache                             uintptr
	CreatePipelineLayout                            uintptr
	CreateQueryPool                                 uintptr
	CreateShaderModule                              uintptr
	DestroyBuffer                                   uintptr
	DestroyCommandPool                              uintptr
	DestroyDescriptorPool                           uintptr
	DestroyDescriptorSetLayout                      uintptr
	DestroyDevice                                   uintptr
	DestroyFence                                    uintptr
	DestroyPipeline                                 uintptr
	DestroyPipelineCache                            uintptr
	DestroyPipelineLayout                           uintptr
	DestroyQueryPool                                uintptr
	DestroyShaderModule                             uintptr
	DeviceWaitIdle                                  uintptr
	EndCommandBuffer                                uintptr
	EnumerateDeviceExtensionProperties              uintptr
	EnumerateInstanceExtensionProperties            uintptr
	EnumeratePhysicalDevices                        uintptr
	FreeMemory                                      uintptr
	GetBufferMemoryRequirements                     uintptr
	GetDeviceQueue                                  uintptr
	GetPhysicalDeviceCooperativeMatrixPropertiesKHR uintptr
	GetPhysicalDeviceFeatures2                      uintptr
	GetPhysicalDeviceMemoryProperties               uintptr
	GetPhysicalDeviceProperties                     uintptr
	GetPhysicalDeviceProperties2                    uintptr
	GetPhysicalDeviceQueueFamilyProperties          uintptr
	GetPipelineCacheData                            uintptr
	GetQueryPoolResults                             uintptr
	MapMemory                                       uintptr
	QueueSubmit                                     uintptr
	ResetDescriptorPool                             uintptr
	ResetFences                                     uintptr
	UpdateDescriptorSets                            uintptr
	WaitForFences                                   uintptr
}

func resolve(address func(name string) uintptr) {
	procs.AllocateCommandBuffers = address("vkAllocateCommandBuffers")
	procs.AllocateDescriptorSets = address("vkAllocateDescriptorSets")
	procs.AllocateMemory = address("vkAllocateMemory")
	procs.BeginCommandBuffer = address("vkBeginCommandBuffer")
	procs.BindBufferMemory = address("vkBindBufferMemory")
	procs.CmdBindDescriptorSets = address("vkCmdBindDescriptorSets")
	procs.CmdBindPipeline = address("vkCmdBindPipeline")
	procs.CmdCopyBuffer = address("vkCmdCopyBuffer")
	procs.CmdDispatch = address("vkCmdDispatch")
	procs.CmdFillBuffer = address("vkCmdFillBuffer")
	procs.CmdPipelineBarrier = address("vkCmdPipelineBarrier")
	procs.CmdPushConstants = address("vkCmdPushConstants")
	procs.CmdResetQueryPool = address("vkCmdResetQueryPool")
	procs.CmdWriteTimestamp = address("vkCmdWriteTimestamp")
	procs.CreateBuffer = address("vkCreateBuffer")
	procs.CreateCommandPool = address("vkCreateCommandPool")
	procs.CreateComputePipelines = address("vkCreateComputePipelines")
	procs.CreateDescriptorPool = address("vkCreateDescriptorPool")
	procs.CreateDescriptorSetLayout = address("vkCreateDescriptorSetLayout")
	procs.CreateDevice = address("vkCreateDevice")
	procs.CreateFence = address("vkCreateFence")
	procs.CreateInstance = address("vkCreateInstance")
	procs.CreatePipelineCache = address("vkCreatePipelineCache")
	procs.CreatePipelineLayout = address("vkCreatePipelineLayout")
	procs.CreateQueryPool = address("vkCreateQueryPool")
	procs.CreateShaderModule = address("vkCreateShaderModule")
	procs.DestroyBuffer = address("vkDestroyBuffer")
	procs.DestroyCommandPool = address("vkDestroyCommandPool")
	procs.DestroyDescriptorPool = address("vkDestroyDescriptorPool")
	procs.DestroyDescriptorSetLayout = address("vkDestroyDescriptorSetLayout")
	procs.DestroyDevice = address("vkDestroyDevice")
	procs.DestroyFence = address("vkDestroyFence")
	procs.DestroyPipeline = address("vkDestroyPipeline")
	procs.DestroyPipelineCache = address("vkDestroyPipelineCache")
	procs.DestroyPipelineLayout = address("vkDestroyPipelineLayout")
	procs.DestroyQueryPool = address("vkDestroyQueryPool")
	procs.DestroyShaderModule = address("vkDestroyShaderModule")
	procs.DeviceWaitIdle = address("vkDeviceWaitIdle")
	procs.EndCommandBuffer = address("vkEndCommandBuffer")
	procs.EnumerateDeviceExtensionProperties = address("vkEnumerateDeviceExtensionProperties")
	procs.EnumerateInstanceExtensionProperties = address("vkEnumerateInstanceExtensionProperties")
	procs.EnumeratePhysicalDevices = address("vkEnumeratePhysicalDevices")
	procs.FreeMemory = address("vkFreeMemory")
	procs.GetBufferMemoryRequirements = address("vkGetBufferMemoryRequirements")
	procs.GetDeviceQueue = address("vkGetDeviceQueue")
	procs.GetPhysicalDeviceCooperativeMatrixPropertiesKHR = address("vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR")
	procs.GetPhysicalDeviceFeatures2 = address("vkGetPhysicalDeviceFeatures2")
	procs.GetPhysicalDeviceMemoryProperties = address("vkGetPhysicalDeviceMemoryProperties")
	procs.GetPhysicalDeviceProperties = address("vkGetPhysicalDeviceProperties")
	procs.GetPhysicalDeviceProperties2 = address("vkGetPhysicalDeviceProperties2")
	procs.GetPhysicalDeviceQueueFamilyProperties = address("vkGetPhysicalDeviceQueueFamilyProperties")
	procs.GetPipelineCacheData = address("vkGetPipelineCacheData")
	procs.GetQueryPoolResults = address("vkGetQueryPoolResults")
	procs.MapMemory = address("vkMapMemory")
	procs.QueueSubmit = address("vkQueueSubmit")
	procs.ResetDescriptorPool = address("vkResetDescriptorPool")
	procs.ResetFences = address("vkResetFences")
	procs.UpdateDescriptorSets = address("vkUpdateDescriptorSets")
	procs.WaitForFences = address("vkWaitForFences")
}

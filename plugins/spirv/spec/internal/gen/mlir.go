package gen

// This file lists where MLIR's spirv dialect departs from the grammar. The text form must follow MLIR.

// files says which enums each generated file holds.
var files = map[string][]string{
	"capability_gen.go": {"Capability"},
	"extension_gen.go":  {"Extension"},
	"decoration_gen.go": {"Decoration", "BuiltIn", "LinkageType", "FPRoundingMode", "FPFastMathMode", "FPEncoding", "LoadCacheControl", "StoreCacheControl"},
	"module_gen.go":     {"Version", "Vendor", "DeviceType", "ClientAPI", "AddressingModel", "MemoryModel", "ExecutionModel", "ExecutionMode", "StorageClass"},
	"image_gen.go":      {"Dim", "ImageFormat", "ImageOperands", "ImageDepthInfo", "ImageArrayedInfo", "ImageSamplingInfo", "ImageSamplerUseInfo"},
	"operand_gen.go": {"Scope", "MemorySemantics", "MemoryAccess", "GroupOperation", "FunctionControl", "LoopControl", "SelectionControl",
		"PackedVectorFormat", "MatrixLayout", "CooperativeMatrixUse", "CooperativeMatrixLayout", "CooperativeMatrixOperands"},
	"extended_gen.go": {"GLSLInstruction", "OpenCLInstruction"},
}

// ownEnums are absent from the grammar. Cases count from zero, but for Unknown, which is all ones.
var ownEnums = map[string][]string{
	"Version":             {"v1.0", "v1.1", "v1.2", "v1.3", "v1.4", "v1.5", "v1.6"},
	"Vendor":              {"AMD", "Apple", "ARM", "Broadcom", "Imagination", "Intel", "NVIDIA", "Qualcomm", "SwiftShader", "Unknown"},
	"DeviceType":          {"CPU", "DiscreteGPU", "IntegratedGPU", "Other", "Unknown"},
	"ClientAPI":           {"Metal", "OpenCL", "Vulkan", "WebGPU", "Unknown"},
	"MatrixLayout":        {"ColumnMajor", "RowMajor", "PackedA", "PackedB"},
	"ImageDepthInfo":      {"NoDepth", "IsDepth", "DepthUnknown"},
	"ImageArrayedInfo":    {"NonArrayed", "Arrayed"},
	"ImageSamplingInfo":   {"SingleSampled", "MultiSampled"},
	"ImageSamplerUseInfo": {"SamplerUnknown", "NeedSampler", "NoSampler"},
}

// ownExtensions add no instruction or enum value, so the grammar does not mention them.
var ownExtensions = []string{"SPV_KHR_non_semantic_info", "SPV_INTEL_long_constant_composite"}

// renamed maps the grammar's names to MLIR's. MLIR also still says INTEL where the grammar says ALTERA.
var renamed = map[string]string{
	"1D": "Dim1D", "2D": "Dim2D", "3D": "Dim3D",
	"Relaxed": "None", "NoneKHR": "None",

	"MatrixAKHR": "MatrixA", "MatrixBKHR": "MatrixB", "MatrixAccumulatorKHR": "MatrixAcc",
	"RowMajorKHR": "RowMajor", "ColumnMajorKHR": "ColumnMajor",
	"MatrixASignedComponentsKHR": "ASigned", "MatrixBSignedComponentsKHR": "BSigned", "MatrixCSignedComponentsKHR": "CSigned",
	"MatrixResultSignedComponentsKHR": "ResultSigned", "SaturatingAccumulationKHR": "AccSat",

	"UniformAndStorageBuffer16BitAccess": "StorageUniform16",
	"GroupNonUniformPartitionedEXT":      "GroupNonUniformPartitionedNV",
	"PartitionedReduceEXT":               "PartitionedReduceNV",
	"PartitionedInclusiveScanEXT":        "PartitionedInclusiveScanNV",
	"PartitionedExclusiveScanEXT":        "PartitionedExclusiveScanNV",
	"ComputeDerivativeGroupQuadsKHR":     "ComputeDerivativeGroupQuadsNV",
	"ComputeDerivativeGroupLinearKHR":    "ComputeDerivativeGroupLinearNV",
	"DerivativeGroupQuadsKHR":            "DerivativeGroupQuadsNV",
	"DerivativeGroupLinearKHR":           "DerivativeGroupLinearNV",

	"StorageTensorArrayDynamicIndexingARM":    "StorageTensorArrayDynamicIndexingEXT",
	"StorageTensorArrayNonUniformIndexingARM": "StorageTensorArrayNonUniformIndexingEXT",

	"BlockingPipesALTERA": "BlockingPipesALTERA", "OptNoneEXT": "OptNoneINTEL",
	"LongCompositesINTEL": "LongConstantCompositeINTEL", "BFloat16ConversionINTEL": "Bfloat16ConversionINTEL",
	"AllowContract": "AllowContractFastINTEL", "AllowReassoc": "AllowReassocINTEL",
	"UncachedINTEL": "Uncached", "CachedINTEL": "Cached", "StreamingINTEL": "Streaming", "ConstCachedINTEL": "ConstCached",
	"InvalidateAfterReadINTEL": "InvalidateAfterR", "WriteThroughINTEL": "WriteThrough", "WriteBackINTEL": "WriteBack",
}

// minVersions are floors that the grammar omits, since it leaves them to the text of an extension.
var minVersions = map[string]string{
	"OpEmitMeshTasksEXT": "1.4", "OpSetMeshOutputsEXT": "1.4", "TaskPayloadWorkgroupEXT": "1.4",
	"OpGroupNonUniformRotateKHR": "1.3",

	"CooperativeMatrixKHR": "1.6", "OpCooperativeMatrixLengthKHR": "1.6", "OpCooperativeMatrixMulAddKHR": "1.6",
	"OpCooperativeMatrixLoadKHR": "1.6", "OpCooperativeMatrixStoreKHR": "1.6",

	"VulkanMemoryModel": "1.5", "VulkanMemoryModelDeviceScope": "1.5",
	"DotProduct": "1.6", "DotProductInputAll": "1.6", "DotProductInput4x8Bit": "1.6", "DotProductInput4x8BitPacked": "1.6",
}

// extensionOfCapability lists capabilities whose instructions also name the capability's extension.
var extensionOfCapability = map[string]string{
	"MeshShadingEXT":          "SPV_EXT_mesh_shader",
	"CooperativeMatrixKHR":    "SPV_KHR_cooperative_matrix",
	"ReplicatedCompositesEXT": "SPV_EXT_replicated_composites",
}

// moreCapabilities are alternatives that imply the grammar's, and that storage images need in its place.
var moreCapabilities = map[string][]string{"1D": {"Image1D"}, "Rect": {"ImageRect"}, "Buffer": {"ImageBuffer"}}

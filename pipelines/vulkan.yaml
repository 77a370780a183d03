version: 1
summary: Compiles a GPU program, as people write it, for a Vulkan device.
plugins: [core, memref, gpu, spirv, llvm, vulkan]
backend: vulkan
# `outpass run` sets these for the device at hand.
parameters:
  spirv-version:
    type: string
    default: v1.5
    summary: The newest SPIR-V that the device takes.
  capabilities:
    type: string list
    default: [Shader, GroupNonUniform, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative]
    summary: Its SPIR-V capabilities.
  extensions:
    type: string list
    default: [SPV_KHR_storage_buffer_storage_class]
    summary: Its SPIR-V extensions.
  matrices:
    type: string list
    summary: Its cooperative matrix products, as in 16x16x16:f16:f16:f32.
  subgroup-size:
    type: int
    default: 32
    summary: Its usual subgroup size.
  cpu:
    type: bool
    summary: It is the CPU.
  interpret-host:
    type: bool
    summary: Leave the host code to the reference interpreter, as there is no libLLVM.
steps:
  # Find the kernels, and fit them to the device and to their launches.
  - lower-affine
  - memref-expand
  - expand-realloc
  - vulkan-map-parallel-loops
  - gpu-kernel-outlining
  - canonicalize
  - pass: vulkan-attach-target
    options:
      version: ${spirv-version}
      capabilities: ${capabilities}
      extensions: ${extensions}
      matrices: ${matrices}
      subgroup-size: ${subgroup-size}
      cpu: ${cpu}
  - vulkan-prepare-kernels

  # Join the host and the kernels through the runtime.
  - vulkan-track-memory
  - expand-strided-metadata
  - lower-affine
  - canonicalize
  - cse
  - vulkan-lower-abi

  # Kernels.
  - nest: gpu.module
    steps:
      - canonicalize
      - cse
      - vulkan-size-indices
      - canonicalize
      - cse
  - pass: convert-gpu-to-spirv
    options: {nest-in-gpu-module: true}
  - nest: gpu.module
    steps:
      - nest: spirv.module
        steps: [vulkan-hide-values, spirv-lower-abi-attrs, vulkan-finalize-spirv, spirv-update-vce]
  - gpu-module-to-binary

  # Host code.
  - pass: gpu-to-llvm
    unless: interpret-host
    options: {complete: true, use-bare-pointers-for-kernels: true, intersperse-sizes-for-kernels: true}
  - reconcile-unrealized-casts

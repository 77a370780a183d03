version: 1
summary: The vulkan pipeline in short, with room for a wrong pass where the IR can no longer be interpreted.
backend: vulkan
parameters:
  kernel: {type: bool, summary: Spoil the SPIR-V.}
  host: {type: bool, summary: Spoil the LLVM.}
steps:
  - gpu-kernel-outlining
  - vulkan-attach-target
  - vulkan-prepare-kernels
  - vulkan-track-memory
  - expand-strided-metadata
  - vulkan-lower-abi
  - nest: gpu.module
    steps: [canonicalize, vulkan-size-indices]
  - pass: convert-gpu-to-spirv
    options: {nest-in-gpu-module: true}
  - pass: wrong-spirv
    if: kernel
  - nest: gpu.module
    steps:
      - nest: spirv.module
        steps: [spirv-lower-abi-attrs, vulkan-finalize-spirv, spirv-update-vce]
  - gpu-module-to-binary
  - pass: gpu-to-llvm
    options: {complete: true}
  - pass: wrong-llvm
    if: host
  - reconcile-unrealized-casts

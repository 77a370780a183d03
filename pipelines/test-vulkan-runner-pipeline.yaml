version: 1
summary: Lowers kernels to SPIR-V binaries and host code to LLVM, as upstream's pipeline of this name does.
plugins: [core, memref, gpu, spirv, llvm]
backend: vulkan
parameters:
  spirv-webgpu-prepare:
    type: bool
    summary: Also rewrite the SPIR-V ops that WebGPU lacks.
steps:
  - gpu-kernel-outlining
  - fold-memref-alias-ops
  - pass: spirv-attach-target
    options:
      ver: v1.0
      caps: [Shader]
      exts: [SPV_KHR_storage_buffer_storage_class]
  - pass: test-convert-to-spirv
    options: {convert-gpu-modules: true, nest-in-gpu-module: true}
  - nest: gpu.module
    steps:
      - nest: spirv.module
        steps:
          - spirv-lower-abi-attrs
          - spirv-update-vce
          - pass: spirv-webgpu-prepare
            if: spirv-webgpu-prepare
  - gpu-module-to-binary
  - finalize-memref-to-llvm
  - nest: func.func
    steps: [llvm-request-c-wrappers]
  - pass: gpu-to-llvm
    options: {use-bare-pointers-for-kernels: true, intersperse-sizes-for-kernels: true}
  - reconcile-unrealized-casts

version: 1
summary: Compiles kernels to the SPIR-V that WebGPU's shader translators read, and leaves the host code.
plugins: [core, memref, gpu, spirv]
steps:
  - gpu-kernel-outlining
  - lower-affine
  - fold-memref-alias-ops
  - pass: spirv-attach-target
    options: {replace: true, client_api: WebGPU, ver: v1.3, caps: [Shader], exts: [SPV_KHR_storage_buffer_storage_class]}
  - nest: gpu.module
    steps: [gpu-expand-all-reduce, canonicalize, cse]
  - pass: test-convert-to-spirv
    options: {convert-gpu-modules: true, nest-in-gpu-module: true}
  - nest: gpu.module
    steps:
      - nest: spirv.module
        steps: [spirv-lower-abi-attrs, spirv-webgpu-prepare, spirv-update-vce]
  - gpu-module-to-binary

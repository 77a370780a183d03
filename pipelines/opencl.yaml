version: 1
summary: Compiles kernels to SPIR-V for a 64-bit OpenCL device, and leaves the host code.
plugins: [core, memref, gpu, spirv]
parameters:
  spirv-version:
    type: string
    default: v1.0
    summary: The newest SPIR-V that the device takes.
  capabilities:
    type: string list
    default: [Kernel, Addresses, Int8, Int16, Int64, Float16, Float64, Vector16]
    summary: Its SPIR-V capabilities.
  extensions:
    type: string list
    summary: Its SPIR-V extensions.
steps:
  - gpu-kernel-outlining
  - lower-affine
  - fold-memref-alias-ops
  - pass: spirv-attach-target
    options:
      replace: true
      client_api: OpenCL
      ver: ${spirv-version}
      caps: ${capabilities}
      exts: ${extensions}
  - nest: gpu.module
    steps: [gpu-expand-all-reduce, canonicalize, cse]
  - pass: test-convert-to-spirv
    options: {convert-gpu-modules: true, nest-in-gpu-module: true, use-64bit-index: true}
  - nest: gpu.module
    steps:
      - nest: spirv.module
        steps: [spirv-lower-abi-attrs, spirv-update-vce]
  - gpu-module-to-binary

// RUN: outpass opt --spirv-attach-target='module=^one ver=v1.3 caps=Shader,Int8 exts=SPV_KHR_8bit_storage vendor=AMD' %s | FileCheck %s
// RUN: not outpass opt --spirv-attach-target=caps=Shadr %s 2>&1 | FileCheck %s --check-prefix=TYPO

// CHECK: gpu.module @one [#spirv.target_env<#spirv.vce<v1.3, [Shader, Int8], [SPV_KHR_8bit_storage]>, AMD, #spirv.resource_limits<>>]
// CHECK: gpu.module @none {
// TYPO: did you mean 'Shader'?
gpu.module @one {}
gpu.module @none {}

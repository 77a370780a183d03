// RUN: outpass opt --split-input-file --verify-diagnostics --spirv-update-vce %s | FileCheck %s

// A built-in and an unused argument count, and a capability brings its extension.
// CHECK: requires #spirv.vce<v1.3, [GroupNonUniform, GroupNonUniformRotateKHR, Float64, Shader, Matrix], [SPV_KHR_subgroup_rotate]>
spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader, Int64, Float64, GroupNonUniformRotateKHR], []>, #spirv.resource_limits<>>
} {
  spirv.GlobalVariable @size built_in("SubgroupSize") : !spirv.ptr<i32, Input>
  spirv.func @f(%i: i32, %unused: f64) "None" {
    %0 = spirv.GroupNonUniformRotateKHR <Subgroup> %i, %i : i32, i32 -> i32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%i: i32) "None" {
    // expected-error @+1 {{'spirv.SConvert' op uses 'i64', which needs the capability Int64, which the target lacks; add it to}}
    %0 = spirv.SConvert %i : i32 to i64
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.1, [Shader, GroupNonUniform], []>, #spirv.resource_limits<>>
} {
  spirv.func @f() "None" {
    // expected-error @+1 {{needs SPIR-V v1.3 or later, but the target has v1.1; raise the version}}
    %0 = spirv.GroupNonUniformElect <Subgroup> : i1
    spirv.Return
  }
}

// RUN: outpass opt --split-input-file --verify-diagnostics --spirv-lower-abi-attrs %s | FileCheck %s

spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @id built_in("WorkgroupId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @main_arg_0 : !spirv.ptr<i32, Private>
  spirv.func @helper() "None" {
    %0 = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    spirv.Return
  }
  // CHECK: spirv.GlobalVariable @[[ARG:main_arg_0_0]] bind(1, 2) : !spirv.ptr<!spirv.struct<(i32 [0])>, Uniform>
  // CHECK-NEXT: spirv.func @main() "None" {
  // CHECK-NEXT: spirv.mlir.addressof @[[ARG]]
  // CHECK: %[[N:.*]] = spirv.Load "Uniform"
  // CHECK: spirv.SNegate %[[N]]
  spirv.func @main(%n: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 2), Uniform>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 2, 1]>} {
    %0 = spirv.SNegate %n : i32
    spirv.FunctionCall @helper() : () -> ()
    spirv.Return
  }
  // CHECK: spirv.EntryPoint "GLCompute" @main, @id{{$}}
  // CHECK-NEXT: spirv.ExecutionMode @main "LocalSize", 8, 2, 1
}

// -----

spirv.module Physical64 OpenCL attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.1, [Kernel, Addresses, SubgroupDispatch], []>, #spirv.resource_limits<>>
} {
  // CHECK: spirv.func @kernel(%arg0: f32) "None" {
  // CHECK: spirv.EntryPoint "Kernel" @kernel
  // CHECK-NEXT: spirv.ExecutionMode @kernel "SubgroupSize", 16
  spirv.func @kernel(%x: f32) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<subgroup_size = 16>} {
    spirv.Return
  }
}

// -----

// expected-error @+1 {{is missing the 'spirv.target_env' attribute}}
spirv.module Logical GLSL450 {}

// RUN: outpass opt --pass-pipeline='builtin.module(spirv.module(inline))' %s | FileCheck %s

spirv.module Logical GLSL450 {
  spirv.func @square(%x: f32) -> f32 "None" {
    %0 = spirv.FMul %x, %x : f32
    spirv.ReturnValue %0 : f32
  }

  spirv.func @leaves_early(%c: i1) "None" {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^then, ^merge
    ^then:
      spirv.Return
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }

  // CHECK-LABEL: @caller
  // CHECK-NEXT: spirv.FunctionCall @leaves_early
  // CHECK-NEXT: spirv.FMul
  spirv.func @caller(%x: f32, %c: i1) -> f32 "None" {
    spirv.FunctionCall @leaves_early(%c) : (i1) -> ()
    %0 = spirv.FunctionCall @square(%x) : (f32) -> f32
    spirv.ReturnValue %0 : f32
  }
}

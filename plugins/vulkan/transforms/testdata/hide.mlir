// RUN: outpass opt --split-input-file --pass-pipeline='builtin.module(spirv.module(vulkan-hide-values))' %s | FileCheck %s

spirv.module Logical GLSL450 {
  // CHECK: spirv.GlobalVariable {{.*}} built_in("NumWorkgroups")

  // What fast kernels are made of stays as it is.
  // CHECK-LABEL: @words
  // CHECK-NEXT: spirv.IMul
  // CHECK-NEXT: spirv.SLessThan
  // CHECK-NEXT: spirv.FMul {{.*}} : vector<4xf32>
  // CHECK-NEXT: spirv.Select {{.*}} : i1, f32
  spirv.func @words(%i: i32, %x: vector<4xf32>, %y: f32, %z: f32) -> f32 "None" {
    %square = spirv.IMul %i, %i : i32
    %less = spirv.SLessThan %square, %i : i32
    %product = spirv.FMul %x, %x : vector<4xf32>
    %chosen = spirv.Select %less, %y, %z : i1, f32
    spirv.ReturnValue %chosen : f32
  }

  // CHECK-LABEL: @short
  // CHECK: %[[NEGATED:.*]] = spirv.SNegate %arg0
  // CHECK-NEXT: %[[HIDDEN:.*]] = spirv.BitwiseOr %[[NEGATED]]
  // CHECK-NEXT: %[[WIDE:.*]] = spirv.SConvert %[[HIDDEN]]
  // CHECK-NEXT: spirv.BitwiseOr %[[WIDE]]
  spirv.func @short(%x: i16) -> i32 "None" {
    %negated = spirv.SNegate %x : i16
    %wide = spirv.SConvert %negated : i16 to i32
    spirv.ReturnValue %wide : i32
  }

  // The comparison and the difference share no operand.
  // CHECK-LABEL: @saturation
  // CHECK: %[[X:.*]] = spirv.BitwiseXor %arg0
  // CHECK-NEXT: %[[Y:.*]] = spirv.BitwiseXor %arg1
  // CHECK-NEXT: spirv.UGreaterThan %[[X]], %[[Y]]
  // CHECK-NEXT: spirv.ISub %arg0, %arg1
  // CHECK: %[[CHOSEN:.*]] = spirv.Select
  // CHECK-NEXT: spirv.BitwiseOr %[[CHOSEN]]
  spirv.func @saturation(%x: i64, %y: i64) -> i64 "None" {
    %more = spirv.UGreaterThan %x, %y : i64
    %difference = spirv.ISub %x, %y : i64
    %zero = spirv.Constant 0 : i64
    %chosen = spirv.Select %more, %difference, %zero : i1, i64
    spirv.ReturnValue %chosen : i64
  }

  // CHECK-LABEL: @lanes
  // CHECK-NOT: Div {{.*}}i64
  // CHECK-COUNT-2: spirv.FDiv {{.*}} : f32
  // CHECK-NOT: Div {{.*}}i64
  // CHECK: spirv.ReturnValue
  spirv.func @lanes(%x: vector<2xi64>, %y: vector<2xi64>) -> vector<2xi64> "None" {
    %quotients = spirv.SDiv %x, %y : vector<2xi64>
    spirv.ReturnValue %quotients : vector<2xi64>
  }

  // CHECK-LABEL: @constants
  // CHECK: %[[BITS:.*]] = spirv.BitwiseXor
  // CHECK-NEXT: %[[ONE:.*]] = spirv.Bitcast %[[BITS]]
  // CHECK-NEXT: spirv.GL.FMax %[[ONE]]
  spirv.func @constants() -> f32 "None" {
    %one = spirv.Constant 1.0 : f32
    %infinity = spirv.Constant 0x7F800000 : f32
    %larger = spirv.GL.FMax %one, %infinity : f32
    spirv.ReturnValue %larger : f32
  }

  // CHECK-LABEL: @flag
  // CHECK: ^bb1(%[[WORD:.*]]: i32):
  // CHECK: spirv.INotEqual %[[WORD]]
  spirv.func @flag(%first: i1, %later: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header(%first : i1)
    ^header(%again: i1):
      spirv.BranchConditional %again, ^body, ^merge
    ^body:
      spirv.Branch ^header(%later : i1)
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}

// -----

// Lavapipe has other faults.
// CHECK-LABEL: @zero
// CHECK: %[[ZERO:.*]] = spirv.Constant 0.0
// CHECK-NEXT: %[[BITS:.*]] = spirv.Bitcast %[[ZERO]]
// CHECK-NEXT: spirv.BitwiseOr %[[BITS]]
// CHECK: spirv.UDiv {{.*}} : i64
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Int64], []>, Unknown:CPU, #spirv.resource_limits<>>} {
  spirv.module Logical GLSL450 {
    spirv.func @zero(%x: f32, %n: i64) -> f32 "None" {
      %zero = spirv.Constant 0.0 : f32
      %product = spirv.FMul %x, %zero : f32
      %one = spirv.UDiv %n, %n : i64
      spirv.ReturnValue %product : f32
    }
  }
}

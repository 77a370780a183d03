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

  // CHECK-LABEL: @scaling
  // CHECK: %[[X:.*]] = spirv.BitwiseXor %arg0
  // CHECK-NEXT: spirv.IMul %[[X]], %cst
  // CHECK: %[[WIDE:.*]] = spirv.UConvert %arg1
  // CHECK-NEXT: spirv.IMul %[[WIDE]], %[[WIDE]]
  // CHECK-NEXT: %[[Y:.*]] = spirv.BitwiseXor %arg2
  // CHECK-NEXT: spirv.ShiftLeftLogical %[[Y]], %arg1
  spirv.func @scaling(%x: i64, %word: i32, %y: i16) "None" {
    %factor = spirv.Constant 2147483648 : i64
    %scaled = spirv.IMul %x, %factor : i64
    %wide = spirv.UConvert %word : i32 to i64
    %square = spirv.IMul %wide, %wide : i64
    %shifted = spirv.ShiftLeftLogical %y, %word : i16, i32
    spirv.Return
  }

  // The two results are mixed with different zeros.
  // CHECK-LABEL: @lowBits
  // CHECK: %[[MASKED:.*]] = spirv.BitwiseAnd %arg0, %arg0
  // CHECK-NEXT: spirv.BitwiseOr %[[MASKED]], %[[ZERO:[0-9]+]] :
  // CHECK-NEXT: %[[CHOSEN:.*]] = spirv.Select
  // CHECK-NOT: %[[ZERO]] :
  // CHECK: %[[WORD:.*]] = spirv.UConvert
  // CHECK-NEXT: spirv.BitwiseOr %[[WORD]]
  // CHECK-NEXT: %[[MAGNITUDE:.*]] = spirv.GL.SAbs
  // CHECK-NEXT: spirv.BitwiseOr %[[MAGNITUDE]]
  spirv.func @lowBits(%x: i64, %flag: i1) "None" {
    %masked = spirv.BitwiseAnd %x, %x : i64
    %chosen = spirv.Select %flag, %masked, %x : i1, i64
    %word = spirv.UConvert %chosen : i64 to i32
    %magnitude = spirv.GL.SAbs %word : i32
    spirv.Return
  }

  // CHECK-LABEL: @conversions
  // CHECK: %[[LONG:.*]] = spirv.ConvertFToU
  // CHECK-NEXT: %[[HIDDEN:.*]] = spirv.BitwiseOr %[[LONG]]
  // CHECK-NEXT: spirv.ShiftRightLogical %[[HIDDEN]]
  // CHECK-NEXT: %[[SINGLE:.*]] = spirv.FConvert
  // CHECK-NEXT: spirv.Bitcast %[[SINGLE]]
  // CHECK: %[[ONE:.*]] = spirv.BitwiseXor %cst1_i32
  // CHECK-NEXT: spirv.Select %arg1, %[[ONE]], %cst0_i32
  spirv.func @conversions(%x: f64, %flag: i1) "None" {
    %long = spirv.ConvertFToU %x : f64 to i64
    %single = spirv.FConvert %x : f64 to f32
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %number = spirv.Select %flag, %one, %zero : i1, i32
    spirv.Return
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
  // CHECK: spirv.Variable : !spirv.ptr<i32, Function>
  // CHECK: ^bb1(%[[WORD:.*]]: i32):
  // CHECK: spirv.INotEqual %[[WORD]]
  spirv.func @flag(%first: i1, %later: i1) "None" {
    %last = spirv.Variable : !spirv.ptr<i1, Function>
    spirv.mlir.loop {
      spirv.Branch ^header(%first : i1)
    ^header(%again: i1):
      spirv.BranchConditional %again, ^body, ^merge
    ^body:
      spirv.Store "Function" %last, %later : i1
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
// CHECK-NEXT: spirv.IAdd %[[BITS]]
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

// RUN: outpass opt --decorate-spirv-composite-type-layout %s | FileCheck %s

!buffer = !spirv.ptr<!spirv.struct<(i8, !spirv.array<2 x vector<3xf32>>, !spirv.rtarray<f64>)>, StorageBuffer>
!rows = !spirv.ptr<!spirv.array<2 x vector<3xf32>>, StorageBuffer>

spirv.module Logical GLSL450 {
  // Three floats are as far apart as four.
  // CHECK: @data : !spirv.ptr<!spirv.struct<(i8 [0], !spirv.array<2 x vector<3xf32>, stride=16> [16], !spirv.rtarray<f64, stride=8> [48])>
  spirv.GlobalVariable @data : !buffer
  // CHECK: @shared : !spirv.ptr<!spirv.struct<(f32)>, Workgroup>
  spirv.GlobalVariable @shared : !spirv.ptr<!spirv.struct<(f32)>, Workgroup>
  spirv.func @f() "None" {
    %data = spirv.mlir.addressof @data : !buffer
    %one = spirv.Constant 1 : i32
    // CHECK: spirv.AccessChain {{.*}} -> !spirv.ptr<!spirv.array<2 x vector<3xf32>, stride=16>, StorageBuffer>
    %rows = spirv.AccessChain %data[%one] : !buffer, i32 -> !rows
    %row = spirv.AccessChain %rows[%one] : !rows, i32 -> !spirv.ptr<vector<3xf32>, StorageBuffer>
    spirv.Return
  }
}

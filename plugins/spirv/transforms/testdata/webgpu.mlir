// RUN: outpass opt --spirv-webgpu-prepare %s | FileCheck %s --implicit-check-not=IAddCarry --implicit-check-not=IsNan

// CHECK-LABEL: @carry
// CHECK: %[[SUM:.*]] = spirv.IAdd %arg0, %arg1
// CHECK: spirv.ULessThan %[[SUM]], %arg0
spirv.func @carry(%x: i32, %y: i32) -> !spirv.struct<(i32, i32)> "None" {
  %0 = spirv.IAddCarry %x, %y : !spirv.struct<(i32, i32)>
  spirv.ReturnValue %0 : !spirv.struct<(i32, i32)>
}

// CHECK-LABEL: @finite
// CHECK: spirv.ReturnValue %false
spirv.func @finite(%x: f32) -> i1 "None" {
  %0 = spirv.IsNan %x : f32
  spirv.ReturnValue %0 : i1
}

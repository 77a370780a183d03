// RUN: outpass opt --convert-gpu-to-spirv %s | FileCheck %s

// Unstructured branches become loops and selections.
module attributes {gpu.container_module,
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader], []>, #spirv.resource_limits<>>} {
gpu.module @m {
  // CHECK-LABEL: spirv.func @pair
  // CHECK-SAME: -> !spirv.struct<(i32, f32)>
  // CHECK: spirv.mlir.loop
  func.func @pair(%n: i32, %f: f32) -> (i32, f32) {
    %one = arith.constant 1 : i32
    cf.br ^head(%n : i32)
  ^head(%x: i32):
    %half = arith.shrui %x, %one : i32
    cf.switch %x : i32, [default: ^again, 1: ^done(%one : i32), 6: ^early]
  ^again:
    %odd = arith.trunci %x : i32 to i1
    cf.cond_br %odd, ^head(%half : i32), ^done(%half : i32)
  ^early:
    return %x, %f : i32, f32
  ^done(%r: i32):
    return %r, %f : i32, f32
  }
  gpu.func @caller(%a: memref<i32>, %f: f32) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
    %n = memref.load %a[] : memref<i32>
    %r:2 = func.call @pair(%n, %f) : (i32, f32) -> (i32, f32)
    memref.store %r#0, %a[] : memref<i32>
    gpu.return
  }
}
}

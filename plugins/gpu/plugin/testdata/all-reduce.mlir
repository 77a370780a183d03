// RUN: outpass opt --gpu-expand-all-reduce='max-threads=64 subgroups' %s | FileCheck %s --implicit-check-not=gpu.all_reduce

gpu.module @m {
  // CHECK-LABEL: gpu.func @named(%arg0: f32) workgroup(%arg1 : memref<64xf32, #gpu.address_space<workgroup>>) private(
  // CHECK: gpu.subgroup_reduce add %arg0
  // CHECK: gpu.barrier
  // CHECK: scf.for
  // CHECK: arith.addf
  // CHECK: gpu.barrier
  // CHECK: gpu.subgroup_reduce mul
  gpu.func @named(%x: f32) private(%p : memref<f32, 5>) kernel {
    %0 = gpu.all_reduce add %x {} : (f32) -> f32
    %1 = gpu.all_reduce mul %0 {} : (f32) -> f32
    gpu.return
  }

  // Three slots take two steps.
  // CHECK-LABEL: gpu.func @branching(%arg0: i32) workgroup(%arg1 : memref<3xi32,
  // CHECK-COUNT-2: scf.execute_region
  // CHECK-NOT: scf.execute_region
  gpu.func @branching(%x: i32) kernel attributes {known_block_size = array<i32: 1, 3, 1>} {
    %0 = gpu.all_reduce %x {
    ^bb0(%a: i32, %b: i32):
      %less = arith.cmpi slt, %a, %b : i32
      cf.cond_br %less, ^done(%a : i32), ^done(%b : i32)
    ^done(%least: i32):
      gpu.yield %least : i32
    } : (i32) -> i32
    gpu.return
  }
}

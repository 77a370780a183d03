// RUN: outpass opt --convert-gpu-to-spirv %s | FileCheck %s

// A loop that runs no time gives its initial value, and constructs nest.
module attributes {gpu.container_module,
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader], []>, #spirv.resource_limits<>>} {
gpu.module @m {
  // CHECK-LABEL: spirv.func @loops
  gpu.func @loops(%a: memref<8xi32>, %n: index) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    // CHECK: %[[SEVEN:.*]] = spirv.Constant 7
    // CHECK: %[[VAR:.*]] = spirv.Variable
    // CHECK-NEXT: spirv.Store "Function" %[[VAR]], %[[SEVEN]]
    // CHECK-NEXT: spirv.mlir.loop
    %seven = arith.constant 7 : i32
    %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %seven) -> i32 {
      %w = scf.while (%x = %s) : (i32) -> i32 {
        %small = arith.cmpi slt, %x, %seven : i32
        %y = scf.if %small -> i32 { scf.yield %seven : i32 } else { scf.yield %x : i32 }
        scf.condition(%small) %y : i32
      } do {
      ^bb0(%x: i32):
        %v = memref.load %a[%i] : memref<8xi32>
        %next = arith.addi %x, %v : i32
        scf.yield %next : i32
      }
      %picked = scf.index_switch %i -> i32
      case 2 { scf.yield %w : i32 }
      default { scf.yield %s : i32 }
      scf.yield %picked : i32
    }
    affine.for %i = 0 to 4 {
      affine.store %sum, %a[%i * 2] : memref<8xi32>
    }
    gpu.return
  }
}
}

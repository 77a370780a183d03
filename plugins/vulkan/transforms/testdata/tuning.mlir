// RUN: outpass opt --split-input-file --vulkan-attach-target --vulkan-prepare-kernels --vulkan-lower-abi --canonicalize --cse %s | FileCheck %s

// Only the twin takes for granted that rows are aligned, and the host tests what it assumes.
// CHECK-LABEL: gpu.func @rows(
// CHECK: scf.if
// CHECK-LABEL: gpu.func @rows_aligned(
// CHECK-NOT: scf.if
// CHECK: memref.load {{.*}} memref<?xvector<4xf32>
// CHECK-NOT: scf.if
// CHECK-LABEL: func.func @main
// CHECK: %[[THREE:.*]] = arith.constant 3 : index
// CHECK-COUNT-3: arith.andi %{{.*}}, %[[THREE]]
// CHECK: scf.if
// CHECK: call @outpass.launch(%c1_i64
// CHECK: else
// CHECK: call @outpass.launch(%c0_i64
!view = memref<?x?xf32, strided<[?, 1], offset: ?>>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @rows(%from: !view, %to: memref<?x?xf32>) kernel {
      %c0 = arith.constant 0 : index
      %t = gpu.thread_id x
      %four = vector.load %from[%t, %c0] : !view, vector<4xf32>
      vector.store %four, %to[%t, %c0] : memref<?x?xf32>, vector<4xf32>
      gpu.return
    }
  }
  func.func @main(%from: !view, %to: memref<?x?xf32>, %n: index) {
    gpu.launch_func @kernels::@rows blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%from : !view, %to : memref<?x?xf32>)
    return
  }
}

// -----

// Only a short loop with constant bounds is unrolled, and only while the code stays small.
// CHECK-LABEL: gpu.func @loops
// CHECK: } {unroll}
// CHECK-NEXT: } {unroll}
// CHECK-NOT: unroll
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @loops(%x: memref<?xindex>, %n: index) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c16 = arith.constant 16 : index
      %c100 = arith.constant 100 : index
      scf.for %i = %c0 to %c16 step %c1 {
        scf.for %j = %c0 to %c16 step %c1 {
          scf.for %k = %c0 to %c16 step %c1 {
            memref.store %i, %x[%k] : memref<?xindex>
          }
        }
      }
      scf.for %i = %c0 to %c100 step %c1 {
        memref.store %i, %x[%i] : memref<?xindex>
      }
      scf.for %i = %c0 to %n step %c1 {
        memref.store %i, %x[%i] : memref<?xindex>
      }
      gpu.return
    }
  }
  func.func @main(%x: memref<?xindex>, %n: index) {
    gpu.launch_func @kernels::@loops blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : memref<?xindex>, %n : index)
    return
  }
}

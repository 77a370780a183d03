// RUN: outpass opt --pass-pipeline='builtin.module(gpu.module(vulkan-size-indices,canonicalize))' %s | FileCheck %s
gpu.module @kernels {
  // CHECK-LABEL: @bounded
  // CHECK-NOT: i64
  gpu.func @bounded(%out: memref<?xi32>) kernel attributes {known_block_size = array<i32: 256, 1, 1>, known_grid_size = array<i32: 4096, 1, 1>} {
    %c3 = arith.constant 3 : index
    %c256 = arith.constant 256 : index
    %c1024 = arith.constant 1024 : index
    %c2000000 = arith.constant 2000000 : index
    %i1 = arith.constant 1 : i32
    %block = gpu.block_id x
    %thread = gpu.thread_id x
    %first = arith.muli %block, %c256 : index
    %at = index.add %first, %thread
    scf.for %k = %at to %c2000000 step %c1024 {
      %row = arith.divui %k, %c3 : index
      memref.store %i1, %out[%row] : memref<?xi32>
    }
    gpu.return
  }

  // The comparison needs all bits, and the subscript does not.
  // CHECK-LABEL: @unbounded
  // CHECK-DAG: arith.muli {{.*}} : i32
  // CHECK-DAG: arith.cmpi ult, {{.*}} : i64
  gpu.func @unbounded(%out: memref<?xi32>) kernel {
    %c256 = arith.constant 256 : index
    %c1000 = arith.constant 1000 : index
    %i1 = arith.constant 1 : i32
    %block = gpu.block_id x
    %at = arith.muli %block, %c256 : index
    %inside = arith.cmpi ult, %at, %c1000 : index
    scf.if %inside {
      memref.store %i1, %out[%at] : memref<?xi32>
    }
    gpu.return
  }
}

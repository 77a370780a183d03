// RUN: outpass opt --vulkan-attach-target --vulkan-prepare-kernels --vulkan-lower-abi --canonicalize --cse %s | FileCheck %s

// CHECK: vulkan.brief
// CHECK-SAME: vulkan.kernels = [{any_size = false, buffers = 2 : i64, module = "kernels", name = "copy", one_row = false, parameters = 2 : i64
module attributes {gpu.container_module} {
  gpu.module @kernels {
    // An aligned access is one wide load. One that may not be has a path for each case.
    // CHECK: gpu.func @copy(
    // CHECK-SAME: %[[FROM:[^:]*]]: memref<?xvector<4xf32>, #spirv.storage_class<StorageBuffer>> {{[^%]*}}<(0, 0)>
    // CHECK-SAME: memref<?xvector<4xf32>, {{[^%]*}}<(0, 1)>
    // CHECK-SAME: memref<?xf32, {{[^%]*}}<(0, 1)>
    // CHECK-SAME: memref<2xi32, #spirv.storage_class<PushConstant>>
    // CHECK-SAME: workgroup_size = [64, 1, 1]
    // CHECK: memref.load %[[FROM]]
    // CHECK: scf.if
    // CHECK-NOT: @unused
    gpu.func @copy(%ignored: memref<4xi8>, %from: memref<?xf32>, %to: memref<?x?xf32>, %lanes: index, %row: i32) kernel {
      %t = gpu.thread_id x
      %at = arith.muli %t, %lanes : index
      %r = arith.index_cast %row : i32 to index
      %four = vector.load %from[%at] : memref<?xf32>, vector<4xf32>
      vector.store %four, %to[%r, %at] : memref<?x?xf32>, vector<4xf32>
      gpu.return
    }
    gpu.func @unused() kernel {
      gpu.return
    }
  }
  // CHECK: call @outpass.launch
  func.func @main(%ignored: memref<4xi8>, %from: memref<?xf32>, %to: memref<?x?xf32>, %row: i32) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c64 = arith.constant 64 : index
    gpu.launch_func @kernels::@copy blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1)
        args(%ignored : memref<4xi8>, %from : memref<?xf32>, %to : memref<?x?xf32>, %c4 : index, %row : i32)
    return
  }
}

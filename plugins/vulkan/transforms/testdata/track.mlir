// RUN: outpass opt --vulkan-track-memory %s | FileCheck %s
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @use(%data: memref<4x4xi32>) kernel {
      gpu.return
    }
  }

  // The caller makes the argument current.
  // CHECK-LABEL: func.func private @read(
  // CHECK-NOT: outpass
  func.func private @read(%data: memref<4x4xi32>, %at: index) -> i32 {
    %value = memref.load %data[%at, %at] : memref<4x4xi32>
    return %value : i32
  }

  // CHECK-LABEL: func.func @main(
  // CHECK: call @outpass.allocated
  // CHECK: call @outpass.touch
  // CHECK-NEXT: scf.for
  // CHECK-NOT: outpass
  // CHECK: gpu.launch_func
  // CHECK: call @outpass.touch
  // CHECK-NEXT: scf.for
  // CHECK-NOT: outpass.touch
  // CHECK: call @outpass.freed
  // CHECK-NOT: call @outpass
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %i1 = arith.constant 1 : i32
    %data = memref.alloc() : memref<4x4xi32>
    %unshared = memref.alloc() : memref<4xi32>
    scf.for %row = %c0 to %c4 step %c1 {
      %view = memref.subview %data[%row, 0] [1, 4] [1, 1] : memref<4x4xi32> to memref<4xi32, strided<[1], offset: ?>>
      memref.store %i1, %view[%row] : memref<4xi32, strided<[1], offset: ?>>
    }
    gpu.launch_func @kernels::@use blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%data : memref<4x4xi32>)
    scf.for %at = %c0 to %c4 step %c1 {
      %value = func.call @read(%data, %at) : (memref<4x4xi32>, index) -> i32
      memref.store %value, %unshared[%at] : memref<4xi32>
    }
    %again = memref.load %data[%c0, %c0] : memref<4x4xi32>
    memref.dealloc %data : memref<4x4xi32>
    memref.dealloc %unshared : memref<4xi32>
    return
  }
}

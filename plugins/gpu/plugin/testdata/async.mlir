// RUN: outpass opt --gpu-async-region %s | FileCheck %s

// CHECK: %0 = gpu.wait async
// CHECK-NEXT: %memref, %asyncToken = gpu.alloc async [%0] ()
// CHECK-NEXT: arith.constant
// CHECK-NEXT: %1 = gpu.memcpy async [%asyncToken] %arg0, %memref
// CHECK-NEXT: gpu.wait [%1]
// CHECK-NEXT: memref.load
// CHECK-NEXT: %3 = gpu.wait async
// CHECK-NEXT: %4 = gpu.dealloc async [%3] %memref
// CHECK-NEXT: gpu.wait [%4]
// CHECK-NEXT: return
func.func @chain(%h: memref<4xf32>) -> f32 {
  %d = gpu.alloc () : memref<4xf32>
  %c0 = arith.constant 0 : index
  gpu.memcpy %h, %d : memref<4xf32>, memref<4xf32>
  %x = memref.load %h[%c0] : memref<4xf32>
  gpu.dealloc %d : memref<4xf32>
  return %x : f32
}

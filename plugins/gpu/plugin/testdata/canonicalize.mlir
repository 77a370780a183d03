// RUN: outpass opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: func @waits
// CHECK-NEXT: gpu.wait [%arg0]
// CHECK-NEXT: return
func.func @waits(%t: !gpu.async.token) {
  %ready = gpu.wait async
  %same = gpu.wait async [%t]
  gpu.wait [%ready, %same]
  gpu.wait
  return
}

// CHECK-LABEL: func @unread_copy
// CHECK-NOT: gpu.memcpy
// CHECK: return %arg2
func.func @unread_copy(%h: memref<?x2x?xf32>, %n: index, %m: index) -> index {
  %c2 = arith.constant 2 : index
  %d = gpu.alloc (%n, %m) : memref<?x2x?xf32>
  gpu.memcpy %d, %h : memref<?x2x?xf32>, memref<?x2x?xf32>
  %size = memref.dim %d, %c2 : memref<?x2x?xf32>
  gpu.dealloc %d : memref<?x2x?xf32>
  return %size : index
}

// CHECK-LABEL: func @read_copy
// CHECK: gpu.memcpy %memref, %arg0 : memref<4xf32>, memref<4xf32>
func.func @read_copy(%h: memref<4xf32>) -> memref<4xf32> {
  %d = gpu.alloc () : memref<4xf32>
  %any = memref.cast %h : memref<4xf32> to memref<?xf32>
  gpu.memcpy %d, %any : memref<4xf32>, memref<?xf32>
  return %d : memref<4xf32>
}

// CHECK-LABEL: func @launch
// CHECK: threads(%[[TX:[^,]*]],
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: %[[ALL:.*]] = gpu.all_reduce add %arg1 uniform
// CHECK: %[[ONE:.*]] = gpu.subgroup_broadcast %[[ALL]]
// CHECK-NEXT: gpu.printf "", %c0, %[[TX]], %[[ONE]]
func.func @launch(%n: index, %x: f32) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.barrier
    gpu.barrier
    %0 = gpu.subgroup_reduce add %x cluster(size = 1) : (f32) -> f32
    %1 = gpu.all_reduce add %0 {} : (f32) -> f32
    %2 = gpu.subgroup_broadcast %1, first_active_lane : f32
    %3 = gpu.subgroup_broadcast %2, first_active_lane : f32
    gpu.printf "", %bx, %tx, %3 : index, index, f32
    gpu.terminator
  }
  return
}

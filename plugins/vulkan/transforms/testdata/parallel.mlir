// RUN: outpass opt --vulkan-map-parallel-loops --canonicalize %s | FileCheck %s

// CHECK-LABEL: @tiled
// CHECK: gpu.launch blocks({{.*}}) in (%{{.*}} = %c4, %{{.*}} = %c25, %{{.*}} = %c1) threads({{.*}}) in (%{{.*}} = %c32, %{{.*}} = %c4, %{{.*}} = %c1)
// CHECK-NOT: scf.for
func.func @tiled(%out: memref<100x100xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %i1 = arith.constant 1 : i32
  scf.parallel (%row, %column) = (%c0, %c0) to (%c100, %c100) step (%c1, %c1) {
    memref.store %i1, %out[%row, %column] : memref<100x100xi32>
  }
  return
}

// CHECK-LABEL: @strided
// CHECK: arith.minsi %{{.*}}, %c65535
// CHECK: gpu.launch
// CHECK: scf.for
func.func @strided(%out: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i1 = arith.constant 1 : i32
  scf.parallel (%at) = (%c0) to (%n) step (%c1) {
    memref.store %i1, %out[%at] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: @calls_outside
// CHECK-NOT: gpu.launch
func.func @calls_outside() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  scf.parallel (%at) = (%c0) to (%c9) step (%c1) {
    func.call @outside() : () -> ()
  }
  return
}
func.func private @outside()

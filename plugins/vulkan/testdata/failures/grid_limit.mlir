// A grid that is too large.
// CHECK: 70000 blocks along y exceeds the device's maxComputeWorkGroupCount of 65535
func.func @main() {
  %c1 = arith.constant 1 : index
  %c70000 = arith.constant 70000 : index
  %i1 = arith.constant 1 : i32
  %out = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c70000, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    memref.store %i1, %out[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

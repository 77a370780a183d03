// A buffer that is too large.
// CHECK: exceeds the device's maxStorageBufferRange
func.func @main() {
  %c1 = arith.constant 1 : index
  %i1 = arith.constant 1 : i32
  %out = memref.alloc() : memref<40000000xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    memref.store %i1, %out[%tx] : memref<40000000xi32>
    gpu.terminator
  }
  return
}

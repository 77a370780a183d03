// A workgroup that is too large.
// CHECK: 4096 threads exceeds the device's maxComputeWorkGroupInvocations of 1024
func.func @main() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %i1 = arith.constant 1 : i32
  %out = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c64, %ny = %c64, %nz = %c1) {
    memref.store %i1, %out[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

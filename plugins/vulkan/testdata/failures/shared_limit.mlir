// Too much workgroup memory.
// CHECK: 400000 bytes of workgroup memory exceed the device's maxComputeSharedMemorySize
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  %out = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    %shared = memref.alloc() : memref<100000xi32, 3>
    memref.store %i1, %shared[%tx] : memref<100000xi32, 3>
    %x = memref.load %shared[%c0] : memref<100000xi32, 3>
    memref.store %x, %out[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

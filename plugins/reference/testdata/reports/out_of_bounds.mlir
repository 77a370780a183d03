func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 2 : index
  %threads = arith.constant 4 : index
  %m = memref.alloc() : memref<4xindex>
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1) {
    %i = arith.addi %t, %b : index
    // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.store' op is out of bounds: the index is 4 in dimension 0, whose size is 4, in block (1, 0, 0), thread (3, 0, 0)
    memref.store %i, %m[%i] : memref<4xindex>
    gpu.terminator
  }
  return
}

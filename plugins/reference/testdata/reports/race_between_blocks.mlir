func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 2 : index
  %threads = arith.constant 4 : index
  %m = memref.alloc() : memref<4xindex>
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1) {
    gpu.barrier
    // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.store' op has a data race: it writes memory that another thread writes{{.*}} block (1, 0, 0)
    memref.store %b, %m[%t] : memref<4xindex>
    gpu.barrier
    gpu.terminator
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 4 : index
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1) {
    scf.for %i = %c0 to %t step %c1 {
      // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'gpu.barrier' op is not reached by all threads
      gpu.barrier
    }
    // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: note: block (0, 0, 0), thread (0, 0, 0) has gone on
    gpu.barrier
    gpu.terminator
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 4 : index
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1) {
    %d = arith.subi %t, %c1 : index
    // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'arith.remsi' op is undefined: {{.*}}zero, in block (0, 0, 0), thread (1, 0, 0)
    %x = arith.remsi %t, %d : index
    gpu.barrier
    gpu.terminator
  }
  return
}

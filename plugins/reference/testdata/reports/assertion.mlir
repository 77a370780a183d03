func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 4 : index
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1) {
    %ok = arith.cmpi ult, %t, %c1 : index
    // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'cf.assert' op failed: too far, in block (0, 0, 0), thread (1, 0, 0)
    cf.assert %ok, "too far"
    gpu.terminator
  }
  return
}

// An assertion fails in some threads.
// CHECK: kernel_assertion.mlir:{{[0-9]+}}:5: an assertion failed: 100% wrong (in block [0, 0, 0], thread [2, 0, 0])
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  // No memory is needed.
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    %fine = arith.cmpi ult, %tx, %c2 : index
    cf.assert %fine, "100% wrong"
    gpu.terminator
  }
  return
}

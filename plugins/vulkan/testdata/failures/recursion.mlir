// A kernel calls a recursive function.
// CHECK: recursion.mlir:4:3: error: {{.*}}calls @again recursively
func.func private @again() {
  func.call @again() : () -> ()
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  // No memory is needed.
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    func.call @again() : () -> ()
    gpu.terminator
  }
  return
}

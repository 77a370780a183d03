// A format that does not suit its value.
// CHECK: error: {{.*}}is given a index as value 0, which its format cannot print
func.func @main() {
  %c1 = arith.constant 1 : index
  // No memory is needed.
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    gpu.printf "%f", %tx : index
    gpu.terminator
  }
  return
}

// Kernels print in the order of blocks and threads, and in step with the host.
// CHECK: 1
// CHECK-NEXT: 0.0: -3 0.00 10000000000 100%
// CHECK-NEXT: 0.1: -3 0.50 10000000000 100%
// CHECK-NEXT: 1.0: -3 0.00 10000000000 100%
// CHECK-NEXT: 1.1: -3 0.50 10000000000 100%
// CHECK-NEXT: 2
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %i1 = arith.constant 1 : i32
  %i2 = arith.constant 2 : i32
  vector.print %i1 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c2, %ny = %c1, %nz = %c1) {
    %small = arith.constant -3 : i8
    %large = arith.constant 10000000000 : i64
    %half = arith.constant 0.5 : f64
    %id = arith.index_cast %tx : index to i32
    %real = arith.sitofp %id : i32 to f64
    %scaled = arith.mulf %real, %half : f64
    gpu.printf "%d.%d: %d %.2f %lld 100%%\n", %bx, %id, %small, %scaled, %large : index, i32, i8, f64, i64
    gpu.terminator
  }
  vector.print %i2 : i32
  return
}

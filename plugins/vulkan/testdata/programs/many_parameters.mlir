// Forty words of scalars are more than push constants hold.
// CHECK: 1020
// CHECK-NEXT: 1040
func.func @main() {
  %c1 = arith.constant 1 : index
  %c51 = arith.constant 51 : index
  %c53 = arith.constant 53 : index
  %out = memref.alloc() : memref<i64>
  scf.for %turn = %c51 to %c53 step %c1 {
    %number = arith.index_cast %turn : index to i64
    %twenty = vector.broadcast %number : i64 to vector<20xi64>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
      %sum = vector.reduction <add>, %twenty : vector<20xi64> into i64
      memref.store %sum, %out[] : memref<i64>
      gpu.terminator
    }
    %sum = memref.load %out[] : memref<i64>
    vector.print %sum : i64
  }
  return
}

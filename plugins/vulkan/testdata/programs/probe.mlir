// Reading and writing single elements of a large buffer between launches moves only their surroundings.
// FLAGS: --profile
// CHECK: 1
// CHECK-NEXT: 2
// CHECK-NEXT: 11
// CHECK: copied: 4{{[0-9]+}} bytes to the device, {{[0-9]?[0-9]?[0-9]?[0-9]?[0-9]?[0-9]}} bytes to the host
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c500 = arith.constant 500 : index
  %c999 = arith.constant 999 : index
  %c1000 = arith.constant 1000 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %i10 = arith.constant 10 : i32
  %data = gpu.alloc host_shared () : memref<1000x1000xi32>
  gpu.memset %data, %i0 : memref<1000x1000xi32>, i32
  scf.for %turn = %c0 to %c2 step %c1 {
    scf.parallel (%row, %column) = (%c0, %c0) to (%c1000, %c1000) step (%c1, %c1) {
      %old = memref.load %data[%row, %column] : memref<1000x1000xi32>
      %new = arith.addi %old, %i1 : i32
      memref.store %new, %data[%row, %column] : memref<1000x1000xi32>
      scf.reduce
    }
    %seen = memref.load %data[%c500, %c999] : memref<1000x1000xi32>
    vector.print %seen : i32
    memref.store %i10, %data[%turn, %c3] : memref<1000x1000xi32>
  }
  %changed = memref.load %data[%c0, %c3] : memref<1000x1000xi32>
  vector.print %changed : i32
  return
}

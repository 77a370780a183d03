// An scf.parallel whose upper bound is below its lower one, in any dimension, does nothing.
// CHECK: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 6
func.func private @count(%rows: index, %columns: index) {
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %count = memref.alloc() : memref<i32>
  memref.store %i0, %count[] : memref<i32>
  scf.parallel (%i, %j) = (%c5, %c5) to (%rows, %columns) step (%c1, %c1) {
    %old = memref.atomic_rmw addi %i1, %count[] : (i32, memref<i32>) -> i32
  }
  scf.parallel (%i) = (%c5) to (%c1) step (%c1) {
    %old = memref.atomic_rmw addi %i1, %count[] : (i32, memref<i32>) -> i32
  }
  %total = memref.load %count[] : memref<i32>
  vector.print %total : i32
  return
}

func.func @main() {
  %below = arith.constant -300 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  func.call @count(%below, %c8) : (index, index) -> ()
  func.call @count(%c7, %below) : (index, index) -> ()
  func.call @count(%below, %below) : (index, index) -> ()
  func.call @count(%c7, %c8) : (index, index) -> ()
  return
}

// RUN: outpass opt --allow-unregistered-dialect --loop-invariant-code-motion %s | FileCheck %s

// CHECK-LABEL: @nest
// CHECK-NEXT: arith.constant 3
// CHECK-NEXT: arith.remui %arg0, %c3
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.remui %arg0, %arg1
// CHECK-NEXT: memref.load
func.func @nest(%n: index, %d: index, %m: memref<index>) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %three = arith.constant 3 : index
      %safe = arith.remui %n, %three : index
      %outer = arith.addi %i, %safe : index
      %may_trap = arith.remui %n, %d : index
      %read = memref.load %m[] : memref<index>
      "test.use"(%outer, %may_trap, %read) : (index, index, index) -> ()
    }
  }
  return
}

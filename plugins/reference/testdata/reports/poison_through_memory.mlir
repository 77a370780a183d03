func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant 100 : i8
  %sum = arith.addi %x, %x overflow<nsw> : i8
  %m = memref.alloca() : memref<i8>
  memref.store %sum, %m[] : memref<i8>
  %y = memref.load %m[] : memref<i8>
  // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'vector.print' op prints a poison value
  vector.print %y : i8
  // CHECK: note: it comes from this 'arith.addi'
  return
}

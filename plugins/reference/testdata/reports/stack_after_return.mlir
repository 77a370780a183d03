func.func @leak() -> memref<4xindex> {
  %m = memref.alloca() : memref<4xindex>
  return %m : memref<4xindex>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = call @leak() : () -> memref<4xindex>
  // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.store' op uses freed memory
  memref.store %c0, %m[%c0] : memref<4xindex>
  return
}

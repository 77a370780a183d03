func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xindex>
  memref.dealloc %m : memref<4xindex>
  // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.dealloc' op frees memory that is already freed
  memref.dealloc %m : memref<4xindex>
  return
}

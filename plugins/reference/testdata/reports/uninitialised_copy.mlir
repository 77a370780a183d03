func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xindex>
  %n = memref.alloc() : memref<4xindex>
  memref.store %c1, %m[%c0] : memref<4xindex>
  memref.copy %m, %n : memref<4xindex> to memref<4xindex>
  %fine = memref.load %n[%c0] : memref<4xindex>
  // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.load' op reads uninitialised memory
  %x = memref.load %n[%c1] : memref<4xindex>
  return
}

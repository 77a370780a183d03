func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xindex>
  %v = memref.reinterpret_cast %m to offset: [3], sizes: [2], strides: [1] : memref<4xindex> to memref<2xindex, strided<[1], offset: 3>>
  // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.store' op is out of bounds: it reaches bytes 32 to 39 of a buffer of 32
  memref.store %c0, %v[%c1] : memref<2xindex, strided<[1], offset: 3>>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xindex>
  gpu.memset %m, %c0 : memref<4xindex>, index
  // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'vector.load' op is out of bounds: the index is 4
  %v = vector.load %m[%c1] : memref<4xindex>, vector<4xindex>
  return
}

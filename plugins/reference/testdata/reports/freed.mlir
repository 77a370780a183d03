func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 4 : index
  %m = memref.alloc() : memref<4xindex>
  gpu.memset %m, %c0 : memref<4xindex>, index
  memref.dealloc %m : memref<4xindex>
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1) {
    // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.load' op uses freed memory, in block (0, 0, 0), thread (0, 0, 0)
    %x = memref.load %m[%t] : memref<4xindex>
    // CHECK: note: it was freed by this 'memref.dealloc'
    gpu.terminator
  }
  return
}

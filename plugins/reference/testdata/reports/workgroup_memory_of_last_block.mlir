func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 2 : index
  %threads = arith.constant 4 : index
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1)
             workgroup(%tile : memref<4xindex, #gpu.address_space<workgroup>>) {
    %first = arith.cmpi eq, %b, %c0 : index
    scf.if %first {
      memref.store %t, %tile[%t] : memref<4xindex, #gpu.address_space<workgroup>>
    }
    // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.load' op reads uninitialised memory{{.*}} in block (1, 0, 0), thread (0, 0, 0)
    %x = memref.load %tile[%t] : memref<4xindex, #gpu.address_space<workgroup>>
    gpu.terminator
  }
  return
}

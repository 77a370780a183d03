func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 4 : index
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1)
             workgroup(%tile : memref<4xindex, #gpu.address_space<workgroup>>) {
    memref.store %c0, %tile[%t] : memref<4xindex, #gpu.address_space<workgroup>>
    gpu.barrier
    %other = arith.ori %t, %c1 : index
    %x = memref.load %tile[%other] : memref<4xindex, #gpu.address_space<workgroup>>
    // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.store' op has a data race: it writes memory that another thread reads{{.*}} thread (1, 0, 0)
    memref.store %t, %tile[%t] : memref<4xindex, #gpu.address_space<workgroup>>
    // CHECK: .mlir:[[@LINE-3]]:{{.*}} note: block (0, 0, 0), thread (0, 0, 0) reads it here
    gpu.terminator
  }
  return
}

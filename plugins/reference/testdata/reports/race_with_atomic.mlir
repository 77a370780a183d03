func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 4 : index
  %one = arith.constant 1 : i32
  %m = memref.alloc() : memref<1xi32>
  memref.store %one, %m[%c0] : memref<1xi32>
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1) {
    %old = memref.atomic_rmw addi %one, %m[%c0] : (i32, memref<1xi32>) -> i32
    %all = gpu.subgroup_reduce add %one : (i32) -> i32
    // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.load' op has a data race: it reads memory that another thread writes
    %x = memref.load %m[%c0] : memref<1xi32>
    gpu.terminator
  }
  return
}

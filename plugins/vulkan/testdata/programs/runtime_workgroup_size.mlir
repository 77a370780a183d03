// One kernel runs at three workgroup sizes that are known only at run time, and at none.
// CHECK: [5, 5, 5, 5, 5, 0, 0, 0, 0, 0, 0, 0]
// CHECK: [8, 8, 8, 8, 8, 8, 8, 8, 0, 0, 0, 0]
// CHECK: [11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 0]
// CHECK-NEXT: 66
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c12 = arith.constant 12 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %out = memref.alloc() : memref<12xi32>
  %total = memref.alloc() : memref<i32>
  gpu.memset %out, %i0 : memref<12xi32>, i32
  scf.for %n = %c5 to %c12 step %c3 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%nx = %n, %ny = %c1, %nz = %c1) {
      %size = arith.index_cast %nx : index to i32
      memref.store %size, %out[%tx] : memref<12xi32>
      %id = arith.index_cast %tx : index to i32
      %rank = arith.addi %id, %i1 : i32
      %sum = gpu.all_reduce add %rank uniform {} : (i32) -> i32
      memref.store %sum, %total[] : memref<i32>
      gpu.terminator
    }
    %any1 = memref.cast %out : memref<12xi32> to memref<*xi32>
    func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c0, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    memref.store %i0, %total[] : memref<i32>
    gpu.terminator
  }
  %sum = memref.load %total[] : memref<i32>
  vector.print %sum : i32
  return
}

func.func private @printMemrefI32(memref<*xi32>)

// Lavapipe would leave this loop early and give a wrong hash.
// CHECK: cut a kernel's loops short
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c100000 = arith.constant 100000 : index
  %i0 = arith.constant 0 : i32
  %i7 = arith.constant 7 : i32
  %i31 = arith.constant 31 : i32
  %out = memref.alloc() : memref<2xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c2, %ny = %c1, %nz = %c1) {
    %trips = arith.addi %tx, %c100000 : index
    %hash = scf.for %k = %c0 to %trips step %c1 iter_args(%state = %i0) -> i32 {
      %mixed = arith.muli %state, %i31 : i32
      %next = arith.addi %mixed, %i7 : i32
      scf.yield %next : i32
    }
    memref.store %hash, %out[%tx] : memref<2xi32>
    gpu.terminator
  }
  %any1 = memref.cast %out : memref<2xi32> to memref<*xi32>
  func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(memref<*xi32>)

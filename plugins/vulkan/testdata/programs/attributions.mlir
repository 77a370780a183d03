// A gpu.launch declares workgroup and private memory, and stores through a generic atomic.
// CHECK: [3, 2, 1, 0]
func.func @main() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %out = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) workgroup(%w : memref<4xi32, #gpu.address_space<workgroup>>) private(%p : memref<2xi32, #gpu.address_space<private>>) {
    %id = arith.index_cast %tx : index to i32
    memref.store %id, %w[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %m = arith.subi %c3, %tx : index
    %v = memref.load %w[%m] : memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %v, %p[%c1] : memref<2xi32, #gpu.address_space<private>>
    %u = memref.load %p[%c1] : memref<2xi32, #gpu.address_space<private>>
    %r = memref.generic_atomic_rmw %out[%tx] : memref<4xi32> {
    ^bb0(%o: i32):
      memref.atomic_yield %u : i32
    }
    gpu.terminator
  }
  %any1 = memref.cast %out : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(memref<*xi32>)

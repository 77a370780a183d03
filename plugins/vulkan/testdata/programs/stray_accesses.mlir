// Stores far outside a buffer and outside workgroup and private memory harm neither the host nor another buffer.
// CHECK: [7, 7, 7, 7]
func.func @main() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c64 = arith.constant 64 : index
  %c100003 = arith.constant 100003 : index
  %i1 = arith.constant 1 : i32
  %i7 = arith.constant 7 : i32
  %victim = memref.alloc() : memref<4xi32>
  %target = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    memref.store %i7, %victim[%tx] : memref<4xi32>
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c64, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c64, %ny = %c1, %nz = %c1) {
    %shared = memref.alloc() : memref<4xi32, #gpu.address_space<workgroup>>
    %own = memref.alloca() : memref<4xi32>
    %near = gpu.global_id x
    %far = arith.muli %near, %c100003 : index
    memref.store %i1, %shared[%far] : memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %i1, %own[%far] : memref<4xi32>
    %a = memref.load %shared[%near] : memref<4xi32, #gpu.address_space<workgroup>>
    %b = memref.load %own[%near] : memref<4xi32>
    memref.store %a, %target[%near] : memref<4xi32>
    memref.store %b, %target[%far] : memref<4xi32>
    gpu.terminator
  }
  %any1 = memref.cast %victim : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(memref<*xi32>)

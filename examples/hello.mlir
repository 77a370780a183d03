// Eight threads each square their number.
//
//   outpass run examples/hello.mlir
//
// CHECK: [0, 1, 4, 9, 16, 25, 36, 49]
func.func @main() {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %squares = memref.alloc() : memref<8xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c8, %ny = %c1, %nz = %c1) {
    %n = arith.index_cast %tx : index to i32
    %square = arith.muli %n, %n : i32
    memref.store %square, %squares[%tx] : memref<8xi32>
    gpu.terminator
  }
  %any1 = memref.cast %squares : memref<8xi32> to memref<*xi32>
  func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
  memref.dealloc %squares : memref<8xi32>
  return
}

func.func private @printMemrefI32(memref<*xi32>)

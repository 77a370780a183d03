// Adds two vectors, with a thread for each element.
//
//   outpass run examples/add.mlir
//
// CHECK: [11, 22, 33, 44, 55, 66, 77, 88]
memref.global "private" constant @a : memref<8xf32> = dense<[1., 2., 3., 4., 5., 6., 7., 8.]>
memref.global "private" constant @b : memref<8xf32> = dense<[10., 20., 30., 40., 50., 60., 70., 80.]>

func.func @main() {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %a = memref.get_global @a : memref<8xf32>
  %b = memref.get_global @b : memref<8xf32>
  %sums = memref.alloc() : memref<8xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c8, %ny = %c1, %nz = %c1) {
    %x = memref.load %a[%tx] : memref<8xf32>
    %y = memref.load %b[%tx] : memref<8xf32>
    %sum = arith.addf %x, %y : f32
    memref.store %sum, %sums[%tx] : memref<8xf32>
    gpu.terminator
  }
  %any1 = memref.cast %sums : memref<8xf32> to memref<*xf32>
  func.call @printMemrefF32(%any1) : (memref<*xf32>) -> ()
  memref.dealloc %sums : memref<8xf32>
  return
}

func.func private @printMemrefF32(memref<*xf32>)

// A buffer with no elements can be passed and measured.
// CHECK: [0, 3]
func.func private @measure(%rows: index, %out: memref<2xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %empty = memref.alloc(%rows) : memref<?x3xf32>
  %any = memref.cast %empty : memref<?x3xf32> to memref<?x?xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c2, %ny = %c1, %nz = %c1) {
    %size = memref.dim %any, %tx : memref<?x?xf32>
    memref.store %size, %out[%tx] : memref<2xindex>
    %zero = arith.constant 0.0 : f32
    scf.for %row = %c0 to %rows step %c1 {
      memref.store %zero, %any[%row, %tx] : memref<?x?xf32>
    }
    gpu.terminator
  }
  memref.dealloc %empty : memref<?x3xf32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %out = memref.alloca() : memref<2xindex>
  func.call @measure(%c0, %out) : (index, memref<2xindex>) -> ()
  %any1 = memref.cast %out : memref<2xindex> to memref<*xindex>
  func.call @printMemrefInd(%any1) : (memref<*xindex>) -> ()
  return
}

func.func private @printMemrefInd(memref<*xindex>)

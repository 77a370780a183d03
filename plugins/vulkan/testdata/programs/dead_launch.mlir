// The only launch of a kernel turns out to be dead after the kernels were prepared, once the view's size is known.
// CHECK: 7
func.func @main() {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %all = memref.alloc() : memref<4x4xi32>
  memref.store %seven, %all[%c1, %c1] : memref<4x4xi32>
  %x = memref.load %all[%c1, %c1] : memref<4x4xi32>
  %i = arith.index_cast %x : i32 to index
  %n = arith.minui %i, %c1 : index
  %row = memref.subview %all[0, 0] [1, %n] [1, 1] : memref<4x4xi32> to memref<?xi32, strided<[1]>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %row : memref<?xi32, strided<[1]>> -> memref<i32>, index, index, index
  %never = arith.cmpi ne, %size, %n : index
  scf.if %never {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
      memref.store %x, %all[%size, %tx] : memref<4x4xi32>
      gpu.terminator
    }
  }
  vector.print %x : i32
  memref.dealloc %all : memref<4x4xi32>
  return
}

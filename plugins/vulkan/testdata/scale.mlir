// Returns a scaled copy of a matrix, and adds its columns up into the last argument.
func.func @main(%scale: f32, %matrix: memref<?x3xf32>, %sums: memref<3xf32>) -> memref<?x3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %rows = memref.dim %matrix, %c0 : memref<?x3xf32>
  %scaled = gpu.alloc(%rows) : memref<?x3xf32>
  scf.parallel (%row, %column) = (%c0, %c0) to (%rows, %c3) step (%c1, %c1) {
    %x = memref.load %matrix[%row, %column] : memref<?x3xf32>
    %y = arith.mulf %x, %scale : f32
    memref.store %y, %scaled[%row, %column] : memref<?x3xf32>
    %old = memref.atomic_rmw addf %x, %sums[%column] : (f32, memref<3xf32>) -> f32
    scf.reduce
  }
  return %scaled : memref<?x3xf32>
}

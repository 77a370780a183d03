// y is the transpose of x. Each thread turns a 4x4 tile over in its registers, so that it
// both reads and writes 16 bytes at a time. A workgroup covers 64 rows and 32 columns of x.
!matrix = memref<?x?xf32>
!tile = vector<4x4xf32>

func.func @transpose(%x: !matrix, %y: !matrix) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %rows = memref.dim %x, %c0 : !matrix
  %columns = memref.dim %x, %c1 : !matrix
  %down = affine.apply affine_map<(n) -> (n ceildiv 64)>(%rows)
  %across = affine.apply affine_map<(n) -> (n ceildiv 32)>(%columns)
  // Workgroups that run together write whole rows of y.
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %down, %gy = %across, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c8, %ny = %c16, %nz = %c1) {
    %top = affine.apply affine_map<(block, thread) -> (block * 64 + thread * 4)>(%bx, %ty)
    %left = affine.apply affine_map<(block, thread) -> (block * 32 + thread * 4)>(%by, %tx)
    %bottom = arith.addi %top, %c4 : index
    %right = arith.addi %left, %c4 : index
    %has_rows = arith.cmpi sle, %bottom, %rows : index
    %has_columns = arith.cmpi sle, %right, %columns : index
    %whole = arith.andi %has_rows, %has_columns : i1
    scf.if %whole {
      %tile = vector.load %x[%top, %left] : !matrix, !tile
      %turned = vector.transpose %tile, [1, 0] : !tile to !tile
      vector.store %turned, %y[%left, %top] : !matrix, !tile
    } else {
      %row_end = arith.minsi %bottom, %rows : index
      %column_end = arith.minsi %right, %columns : index
      scf.for %i = %top to %row_end step %c1 {
        scf.for %j = %left to %column_end step %c1 {
          %element = memref.load %x[%i, %j] : !matrix
          memref.store %element, %y[%j, %i] : !matrix
        }
      }
    }
    gpu.terminator
  }
  return
}

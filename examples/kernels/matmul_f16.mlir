// c = a b in f16, summed in f32 on cooperative matrices. A workgroup of 2x2 subgroups computes a 128x128 tile
// of c, and each subgroup keeps 4x4 matrices of that in registers. The workgroup walks along k in slabs of 32:
// it fetches the next slab from the buffers while it multiplies the one in workgroup memory.
//
// For a device with 8x8 matrices and subgroups of 8, change !a, !b, !c, %side and %lanes; the tiles shrink to match.
!a = !gpu.mma_matrix<16x16xf16, "AOp">
!b = !gpu.mma_matrix<16x16xf16, "BOp">
!c = !gpu.mma_matrix<16x16xf32, "COp">
!matrix = memref<?x?xf16>
// Eight spare columns put the rows of a slab in different banks.
!a_slab = memref<128x40xf16, #gpu.address_space<workgroup>>
!b_slab = memref<32x136xf16, #gpu.address_space<workgroup>>
!scratch = memref<4x16x16xf32, #gpu.address_space<workgroup>>
// A thread copies this much of each slab.
!piece = vector<4x8xf16>
!round = (!c, index, !scratch, !matrix, index, index) -> ()

func.func @matmul_f16(%a: !matrix, %b: !matrix, %c: !matrix) {
  %side = arith.constant 16 : index
  %lanes = arith.constant 32 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %threads = arith.muli %lanes, %c4 : index
  %tile = arith.muli %side, %c8 : index
  %depth = arith.muli %side, %c2 : index
  %m = memref.dim %a, %c0 : !matrix
  %k = memref.dim %a, %c1 : !matrix
  %n = memref.dim %b, %c1 : !matrix
  %excess = affine.apply affine_map<(m, n, k) -> (m mod 128 + n mod 128 + k mod 32)>(%m, %n, %k)
  %fits = arith.cmpi eq, %excess, %c0 : index
  cf.assert %fits, "m and n must be multiples of 128, and k of 32"
  %across = arith.divui %n, %tile : index
  %down = arith.divui %m, %tile : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %across, %gy = %down, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1)
             workgroup(%as : !a_slab, %bs : !b_slab, %scratch : !scratch) {
    // The thread's piece of each slab.
    %a_pieces = arith.divui %depth, %c8 : index
    %a_down = arith.divui %tx, %a_pieces : index
    %a_across = arith.remui %tx, %a_pieces : index
    %as_row = arith.muli %a_down, %c4 : index
    %as_column = arith.muli %a_across, %c8 : index
    %b_down = arith.divui %tx, %side : index
    %b_across = arith.remui %tx, %side : index
    %bs_row = arith.muli %b_down, %c4 : index
    %bs_column = arith.muli %b_across, %c8 : index
    %top = arith.muli %by, %tile : index
    %left = arith.muli %bx, %tile : index
    %a_row = arith.addi %top, %as_row : index
    %b_column = arith.addi %left, %bs_column : index

    // The rows and columns of the subgroup's matrices within the tile.
    %group = gpu.subgroup_id : index
    %group_row = arith.divui %group, %c2 : index
    %group_column = arith.remui %group, %c2 : index
    %half = arith.muli %side, %c4 : index
    %i0 = arith.muli %group_row, %half : index
    %i1 = arith.addi %i0, %side : index
    %i2 = arith.addi %i1, %side : index
    %i3 = arith.addi %i2, %side : index
    %j0 = arith.muli %group_column, %half : index
    %j1 = arith.addi %j0, %side : index
    %j2 = arith.addi %j1, %side : index
    %j3 = arith.addi %j2, %side : index

    %a_first = vector.load %a[%a_row, %as_column] : !matrix, !piece
    %b_first = vector.load %b[%bs_row, %b_column] : !matrix, !piece
    vector.store %a_first, %as[%as_row, %as_column] : !a_slab, !piece
    vector.store %b_first, %bs[%bs_row, %bs_column] : !b_slab, !piece
    gpu.barrier

    %zero = arith.constant 0.0 : f32
    %z = gpu.subgroup_mma_constant_matrix %zero : !c
    // Unlike %k, a size that the kernel asks for is known to fit 32 bits.
    %length = memref.dim %a, %c1 : !matrix
    %slabs = arith.divui %length, %depth : index
    %sums:16 = scf.for %slab = %c0 to %slabs step %c1 iter_args(
        %s00 = %z, %s01 = %z, %s02 = %z, %s03 = %z,
        %s10 = %z, %s11 = %z, %s12 = %z, %s13 = %z,
        %s20 = %z, %s21 = %z, %s22 = %z, %s23 = %z,
        %s30 = %z, %s31 = %z, %s32 = %z, %s33 = %z)
        -> (!c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c) {
      // The last round fetches its own slab again, which costs less than a branch.
      %next = affine.min affine_map<(slab, slabs) -> (slab + 1, slabs - 1)>(%slab, %slabs)
      %start = arith.muli %next, %depth : index
      %a_column = arith.addi %start, %as_column : index
      %b_row = arith.addi %start, %bs_row : index
      %a_next = vector.load %a[%a_row, %a_column] : !matrix, !piece
      %b_next = vector.load %b[%b_row, %b_column] : !matrix, !piece

      %more:16 = scf.for %at = %c0 to %depth step %side iter_args(
          %t00 = %s00, %t01 = %s01, %t02 = %s02, %t03 = %s03,
          %t10 = %s10, %t11 = %s11, %t12 = %s12, %t13 = %s13,
          %t20 = %s20, %t21 = %s21, %t22 = %s22, %t23 = %s23,
          %t30 = %s30, %t31 = %s31, %t32 = %s32, %t33 = %s33)
          -> (!c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c) {
        %a0 = gpu.subgroup_mma_load_matrix %as[%i0, %at] {leadDimension = 40 : index} : !a_slab -> !a
        %a1 = gpu.subgroup_mma_load_matrix %as[%i1, %at] {leadDimension = 40 : index} : !a_slab -> !a
        %a2 = gpu.subgroup_mma_load_matrix %as[%i2, %at] {leadDimension = 40 : index} : !a_slab -> !a
        %a3 = gpu.subgroup_mma_load_matrix %as[%i3, %at] {leadDimension = 40 : index} : !a_slab -> !a
        %b0 = gpu.subgroup_mma_load_matrix %bs[%at, %j0] {leadDimension = 136 : index} : !b_slab -> !b
        %b1 = gpu.subgroup_mma_load_matrix %bs[%at, %j1] {leadDimension = 136 : index} : !b_slab -> !b
        %b2 = gpu.subgroup_mma_load_matrix %bs[%at, %j2] {leadDimension = 136 : index} : !b_slab -> !b
        %b3 = gpu.subgroup_mma_load_matrix %bs[%at, %j3] {leadDimension = 136 : index} : !b_slab -> !b
        %u00 = gpu.subgroup_mma_compute %a0, %b0, %t00 : !a, !b -> !c
        %u01 = gpu.subgroup_mma_compute %a0, %b1, %t01 : !a, !b -> !c
        %u02 = gpu.subgroup_mma_compute %a0, %b2, %t02 : !a, !b -> !c
        %u03 = gpu.subgroup_mma_compute %a0, %b3, %t03 : !a, !b -> !c
        %u10 = gpu.subgroup_mma_compute %a1, %b0, %t10 : !a, !b -> !c
        %u11 = gpu.subgroup_mma_compute %a1, %b1, %t11 : !a, !b -> !c
        %u12 = gpu.subgroup_mma_compute %a1, %b2, %t12 : !a, !b -> !c
        %u13 = gpu.subgroup_mma_compute %a1, %b3, %t13 : !a, !b -> !c
        %u20 = gpu.subgroup_mma_compute %a2, %b0, %t20 : !a, !b -> !c
        %u21 = gpu.subgroup_mma_compute %a2, %b1, %t21 : !a, !b -> !c
        %u22 = gpu.subgroup_mma_compute %a2, %b2, %t22 : !a, !b -> !c
        %u23 = gpu.subgroup_mma_compute %a2, %b3, %t23 : !a, !b -> !c
        %u30 = gpu.subgroup_mma_compute %a3, %b0, %t30 : !a, !b -> !c
        %u31 = gpu.subgroup_mma_compute %a3, %b1, %t31 : !a, !b -> !c
        %u32 = gpu.subgroup_mma_compute %a3, %b2, %t32 : !a, !b -> !c
        %u33 = gpu.subgroup_mma_compute %a3, %b3, %t33 : !a, !b -> !c
        scf.yield %u00, %u01, %u02, %u03, %u10, %u11, %u12, %u13, %u20, %u21, %u22, %u23, %u30, %u31, %u32, %u33
            : !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c
      }

      gpu.barrier
      vector.store %a_next, %as[%as_row, %as_column] : !a_slab, !piece
      vector.store %b_next, %bs[%bs_row, %bs_column] : !b_slab, !piece
      gpu.barrier
      scf.yield %more#0, %more#1, %more#2, %more#3, %more#4, %more#5, %more#6, %more#7,
                %more#8, %more#9, %more#10, %more#11, %more#12, %more#13, %more#14, %more#15
          : !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c
    }

    %row0 = arith.addi %top, %i0 : index
    %row1 = arith.addi %top, %i1 : index
    %row2 = arith.addi %top, %i2 : index
    %row3 = arith.addi %top, %i3 : index
    %column0 = arith.addi %left, %j0 : index
    %column1 = arith.addi %left, %j1 : index
    %column2 = arith.addi %left, %j2 : index
    %column3 = arith.addi %left, %j3 : index
    func.call @round(%sums#0, %side, %scratch, %c, %row0, %column0) : !round
    func.call @round(%sums#1, %side, %scratch, %c, %row0, %column1) : !round
    func.call @round(%sums#2, %side, %scratch, %c, %row0, %column2) : !round
    func.call @round(%sums#3, %side, %scratch, %c, %row0, %column3) : !round
    func.call @round(%sums#4, %side, %scratch, %c, %row1, %column0) : !round
    func.call @round(%sums#5, %side, %scratch, %c, %row1, %column1) : !round
    func.call @round(%sums#6, %side, %scratch, %c, %row1, %column2) : !round
    func.call @round(%sums#7, %side, %scratch, %c, %row1, %column3) : !round
    func.call @round(%sums#8, %side, %scratch, %c, %row2, %column0) : !round
    func.call @round(%sums#9, %side, %scratch, %c, %row2, %column1) : !round
    func.call @round(%sums#10, %side, %scratch, %c, %row2, %column2) : !round
    func.call @round(%sums#11, %side, %scratch, %c, %row2, %column3) : !round
    func.call @round(%sums#12, %side, %scratch, %c, %row3, %column0) : !round
    func.call @round(%sums#13, %side, %scratch, %c, %row3, %column1) : !round
    func.call @round(%sums#14, %side, %scratch, %c, %row3, %column2) : !round
    func.call @round(%sums#15, %side, %scratch, %c, %row3, %column3) : !round
    gpu.terminator
  }
  return
}

// Stores a matrix of sums as f16. No op narrows a matrix, so it goes through workgroup memory, and each lane takes eight elements.
func.func private @round(%sums: !c, %side: index, %scratch: !scratch, %c: !matrix, %top: index, %left: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %group = gpu.subgroup_id : index
  %lane = gpu.lane_id
  %first = arith.muli %lane, %c8 : index
  %i = arith.divui %first, %side : index
  %j = arith.remui %first, %side : index
  gpu.subgroup_mma_store_matrix %sums, %scratch[%group, %c0, %c0] {leadDimension = 16 : index} : !c, !scratch
  gpu.barrier
  %wide = vector.load %scratch[%group, %i, %j] : !scratch, vector<8xf32>
  gpu.barrier
  %narrow = arith.truncf %wide : vector<8xf32> to vector<8xf16>
  %row = arith.addi %top, %i : index
  %column = arith.addi %left, %j : index
  vector.store %narrow, %c[%row, %column] : !matrix, vector<8xf16>
  return
}

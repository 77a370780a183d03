// c = a b. A workgroup of 128 threads computes a 128x128 tile of c, and each thread keeps 16x8 sums of that in registers.
// The workgroup walks along k in slabs of 8. Workgroup memory holds two: one is multiplied while the next arrives.
!matrix = memref<?x?xf32>
// A slab of a is stored transposed, so that both are indexed by [slot, k, place in the tile].
!slabs = memref<2x8x128xf32, #gpu.address_space<workgroup>>
// A thread's rows are four runs of four, 32 apart, and its columns two runs, 64 apart.
// So neighbouring threads read neighbouring 16 bytes.
!row_runs = memref<2x8x4x32xf32, #gpu.address_space<workgroup>>
!column_runs = memref<2x8x2x64xf32, #gpu.address_space<workgroup>>
!c_runs = memref<?x32x?x64xf32>
!sums = vector<16x8xf32>
// A thread copies this much of each slab.
!piece = vector<2x4xf32>

func.func @matmul_f32(%a: !matrix, %b: !matrix, %c: !matrix) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %c64 = arith.constant 64 : index
  %c128 = arith.constant 128 : index
  %m = memref.dim %a, %c0 : !matrix
  %k = memref.dim %a, %c1 : !matrix
  %n = memref.dim %b, %c1 : !matrix
  %excess = affine.apply affine_map<(m, n, k) -> (m mod 128 + n mod 128 + k mod 8)>(%m, %n, %k)
  %fits = arith.cmpi eq, %excess, %c0 : index
  cf.assert %fits, "m and n must be multiples of 128, and k of 8"
  %across = arith.divui %n, %c128 : index
  %down = arith.divui %m, %c128 : index
  %runs_down = arith.divui %m, %c32 : index
  %runs_across = arith.divui %n, %c64 : index
  %out = memref.expand_shape %c [[0, 1], [2, 3]] output_shape [%runs_down, 32, %runs_across, 64] : !matrix into !c_runs
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %across, %gy = %down, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c128, %ny = %c1, %nz = %c1)
             workgroup(%as : !slabs, %bs : !slabs) {
    // The thread's piece of each slab.
    %as_row = affine.apply affine_map<(t) -> (t floordiv 2 * 2)>(%tx)
    %as_k = affine.apply affine_map<(t) -> (t mod 2 * 4)>(%tx)
    %bs_k = affine.apply affine_map<(t) -> (t floordiv 32 * 2)>(%tx)
    %bs_column = affine.apply affine_map<(t) -> (t mod 32 * 4)>(%tx)
    %a_row = affine.apply affine_map<(block, row) -> (block * 128 + row)>(%by, %as_row)
    %b_column = affine.apply affine_map<(block, column) -> (block * 128 + column)>(%bx, %bs_column)

    // Where its runs start.
    %row = affine.apply affine_map<(t) -> (t floordiv 16 * 4)>(%tx)
    %column = affine.apply affine_map<(t) -> (t mod 16 * 4)>(%tx)
    %a_runs = memref.expand_shape %as [[0], [1], [2, 3]] output_shape [2, 8, 4, 32] : !slabs into !row_runs
    %b_runs = memref.expand_shape %bs [[0], [1], [2, 3]] output_shape [2, 8, 2, 64] : !slabs into !column_runs

    %a_first = vector.load %a[%a_row, %as_k] : !matrix, !piece
    %b_first = vector.load %b[%bs_k, %b_column] : !matrix, !piece
    %first_turned = vector.transpose %a_first, [1, 0] : !piece to vector<4x2xf32>
    vector.store %first_turned, %as[%c0, %as_k, %as_row] : !slabs, vector<4x2xf32>
    vector.store %b_first, %bs[%c0, %bs_k, %bs_column] : !slabs, !piece
    gpu.barrier

    %zeros = arith.constant dense<0.0> : !sums
    // Unlike %k, a size that the kernel asks for is known to fit 32 bits.
    %length = memref.dim %a, %c1 : !matrix
    %slabs = arith.divui %length, %c8 : index
    %sums = scf.for %slab = %c0 to %slabs step %c1 iter_args(%so_far = %zeros) -> !sums {
      // The last round fetches its own slab again, which costs less than a branch.
      %start = affine.min affine_map<(slab, slabs) -> (slab * 8 + 8, slabs * 8 - 8)>(%slab, %slabs)
      %a_k = arith.addi %start, %as_k : index
      %b_k = arith.addi %start, %bs_k : index
      %a_next = vector.load %a[%a_row, %a_k] : !matrix, !piece
      %b_next = vector.load %b[%b_k, %b_column] : !matrix, !piece

      %slot = arith.remui %slab, %c2 : index
      %more = scf.for %at = %c0 to %c8 step %c1 iter_args(%partial = %so_far) -> !sums {
        // The outer product of 16 numbers of a and 8 of b.
        %a_loaded = vector.load %a_runs[%slot, %at, %c0, %row] : !row_runs, vector<4x4xf32>
        %b_loaded = vector.load %b_runs[%slot, %at, %c0, %column] : !column_runs, vector<2x4xf32>
        %a_line = vector.shape_cast %a_loaded : vector<4x4xf32> to vector<16x1xf32>
        %b_line = vector.shape_cast %b_loaded : vector<2x4xf32> to vector<1x8xf32>
        %a_spread = vector.broadcast %a_line : vector<16x1xf32> to !sums
        %b_spread = vector.broadcast %b_line : vector<1x8xf32> to !sums
        %next = vector.fma %a_spread, %b_spread, %partial : !sums
        scf.yield %next : !sums
      }

      %other = arith.subi %c1, %slot : index
      %turned = vector.transpose %a_next, [1, 0] : !piece to vector<4x2xf32>
      vector.store %turned, %as[%other, %as_k, %as_row] : !slabs, vector<4x2xf32>
      vector.store %b_next, %bs[%other, %bs_k, %bs_column] : !slabs, !piece
      gpu.barrier
      scf.yield %more : !sums
    }

    %run_down = arith.muli %by, %c4 : index
    %run_across = arith.muli %bx, %c2 : index
    %result = vector.shape_cast %sums : !sums to vector<4x4x2x4xf32>
    vector.store %result, %out[%run_down, %row, %run_across, %column] : !c_runs, vector<4x4x2x4xf32>
    gpu.terminator
  }
  return
}

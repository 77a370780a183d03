// The softmax of each row of 8192. A workgroup holds a row in its registers, so memory is read and written once.
!matrix = memref<?x8192xf32>
// A row is folded in four. A thread has four elements of each part, next to those of its neighbour.
!folded = memref<?x4x2048xf32>
!own = vector<4x4xf32>
!flat = vector<16xf32>

func.func @softmax(%x: !matrix, %y: !matrix) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c512 = arith.constant 512 : index
  %one = arith.constant 1.0 : f32
  %rows = memref.dim %x, %c0 : !matrix
  %in = memref.expand_shape %x [[0], [1, 2]] output_shape [%rows, 4, 2048] : !matrix into !folded
  %out = memref.expand_shape %y [[0], [1, 2]] output_shape [%rows, 4, 2048] : !matrix into !folded
  gpu.launch blocks(%row, %by, %bz) in (%gx = %rows, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c512, %ny = %c1, %nz = %c1) {
    %column = arith.muli %tx, %c4 : index
    %loaded = vector.load %in[%row, %c0, %column] : !folded, !own
    %values = vector.shape_cast %loaded : !own to !flat

    %own_max = vector.reduction <maxnumf>, %values : !flat into f32
    %max = gpu.all_reduce maxnumf %own_max uniform {} : (f32) -> f32
    %maxes = vector.broadcast %max : f32 to !flat
    %shifted = arith.subf %values, %maxes : !flat
    %powers = math.exp %shifted : !flat

    %own_sum = vector.reduction <add>, %powers : !flat into f32
    %sum = gpu.all_reduce add %own_sum uniform {} : (f32) -> f32
    %scale = arith.divf %one, %sum : f32
    %scales = vector.broadcast %scale : f32 to !flat
    %scaled = arith.mulf %powers, %scales : !flat

    %result = vector.shape_cast %scaled : !flat to !own
    vector.store %result, %out[%row, %c0, %column] : !folded, !own
    gpu.terminator
  }
  return
}

// y = (x - mean) / sqrt(variance + epsilon) * weight + bias, for each row of 8192.
// As in softmax.mlir, a workgroup holds a row, folded in four, in its registers.
!matrix = memref<?x8192xf32>
!folded = memref<?x4x2048xf32>
!row = memref<8192xf32>
!folded_row = memref<4x2048xf32>
!own = vector<4x4xf32>
!flat = vector<16xf32>

func.func @layer_norm(%x: !matrix, %weight: !row, %bias: !row, %y: !matrix) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c512 = arith.constant 512 : index
  %count = arith.constant 8192.0 : f32
  %epsilon = arith.constant 1.0e-5 : f32
  %rows = memref.dim %x, %c0 : !matrix
  %in = memref.expand_shape %x [[0], [1, 2]] output_shape [%rows, 4, 2048] : !matrix into !folded
  %out = memref.expand_shape %y [[0], [1, 2]] output_shape [%rows, 4, 2048] : !matrix into !folded
  %weights = memref.expand_shape %weight [[0, 1]] output_shape [4, 2048] : !row into !folded_row
  %biases = memref.expand_shape %bias [[0, 1]] output_shape [4, 2048] : !row into !folded_row
  gpu.launch blocks(%row, %by, %bz) in (%gx = %rows, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c512, %ny = %c1, %nz = %c1) {
    %column = arith.muli %tx, %c4 : index
    %loaded = vector.load %in[%row, %c0, %column] : !folded, !own
    %values = vector.shape_cast %loaded : !own to !flat

    %own_sum = vector.reduction <add>, %values : !flat into f32
    %sum = gpu.all_reduce add %own_sum uniform {} : (f32) -> f32
    %mean = arith.divf %sum, %count : f32
    %means = vector.broadcast %mean : f32 to !flat
    %centred = arith.subf %values, %means : !flat

    %squares = arith.mulf %centred, %centred : !flat
    %own_spread = vector.reduction <add>, %squares : !flat into f32
    %spread = gpu.all_reduce add %own_spread uniform {} : (f32) -> f32
    %variance = arith.divf %spread, %count : f32
    %positive = arith.addf %variance, %epsilon : f32
    %scale = math.rsqrt %positive : f32
    %scales = vector.broadcast %scale : f32 to !flat
    %scaled = arith.mulf %centred, %scales : !flat

    %normal = vector.shape_cast %scaled : !flat to !own
    %own_weights = vector.load %weights[%c0, %column] : !folded_row, !own
    %own_biases = vector.load %biases[%c0, %column] : !folded_row, !own
    %result = vector.fma %normal, %own_weights, %own_biases : !own
    vector.store %result, %out[%row, %c0, %column] : !folded, !own
    gpu.terminator
  }
  return
}

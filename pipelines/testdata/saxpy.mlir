// Scalars and buffers of unknown length, in a launch that has yet to be outlined.
func.func @saxpy(%a: f32, %x: memref<?xf32>, %y: memref<?xf32>, %length: index, %blocks: index) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c64, %ny = %c1, %nz = %c1) {
    %i = affine.apply affine_map<()[b, t] -> (b * 64 + t)>()[%bx, %tx]
    %inside = arith.cmpi ult, %i, %length : index
    scf.if %inside {
      %xi = memref.load %x[%i] : memref<?xf32>
      %yi = memref.load %y[%i] : memref<?xf32>
      %sum = math.fma %a, %xi, %yi : f32
      memref.store %sum, %y[%i] : memref<?xf32>
    }
    gpu.terminator
  }
  return
}

// y = a * x + y. Each thread takes four elements, so that it moves 16 bytes at a time.
func.func @saxpy(%a: f32, %x: memref<?xf32>, %y: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c256 = arith.constant 256 : index
  %length = memref.dim %x, %c0 : memref<?xf32>
  %blocks = affine.apply affine_map<(n) -> (n ceildiv 1024)>(%length)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c256, %ny = %c1, %nz = %c1) {
    %thread = gpu.global_id x
    %first = arith.muli %thread, %c4 : index
    %end = arith.addi %first, %c4 : index
    %whole = arith.cmpi sle, %end, %length : index
    scf.if %whole {
      %as = vector.broadcast %a : f32 to vector<4xf32>
      %xs = vector.load %x[%first] : memref<?xf32>, vector<4xf32>
      %ys = vector.load %y[%first] : memref<?xf32>, vector<4xf32>
      %sums = vector.fma %as, %xs, %ys : vector<4xf32>
      vector.store %sums, %y[%first] : memref<?xf32>, vector<4xf32>
    } else {
      scf.for %i = %first to %length step %c1 {
        %xi = memref.load %x[%i] : memref<?xf32>
        %yi = memref.load %y[%i] : memref<?xf32>
        %sum = math.fma %a, %xi, %yi : f32
        memref.store %sum, %y[%i] : memref<?xf32>
      }
    }
    gpu.terminator
  }
  return
}

// Adds one to 256 numbers. Each call must wait for the one before, and has
// nearly nothing to do, so its time is the cost of a dependent launch.
func.func @launch(%x: memref<256xf32>) {
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %one = arith.constant 1.0 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c256, %ny = %c1, %nz = %c1) {
    %old = memref.load %x[%tx] : memref<256xf32>
    %new = arith.addf %old, %one : f32
    memref.store %new, %x[%tx] : memref<256xf32>
    gpu.terminator
  }
  return
}

// A matrix that no device has.
// CHECK: error: {{.*}}cooperative matri
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %out = memref.alloc() : memref<4x4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c8, %ny = %c1, %nz = %c1) {
    %one = arith.constant 1.0 : f32
    %ones = gpu.subgroup_mma_constant_matrix %one : !gpu.mma_matrix<3x3xf32, "COp">
    gpu.subgroup_mma_store_matrix %ones, %out[%c0, %c0] {leadDimension = 4 : index} : !gpu.mma_matrix<3x3xf32, "COp">, memref<4x4xf32>
    gpu.terminator
  }
  return
}

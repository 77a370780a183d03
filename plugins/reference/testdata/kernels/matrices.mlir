// -(a * transpose(a) + 1)
// CHECK: ( ( -15, -33 ), ( -33, -78 ) )
memref.global @a : memref<2x3xf16> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 32 : index
  %a = memref.get_global @a : memref<2x3xf16>
  %out = memref.alloc() : memref<2x2xf32>
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1) {
    %x = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {leadDimension = 3 : index} : memref<2x3xf16> -> !gpu.mma_matrix<2x3xf16, "AOp">
    %y = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {leadDimension = 3 : index, transpose} : memref<2x3xf16> -> !gpu.mma_matrix<3x2xf16, "BOp">
    %one = arith.constant 1.0 : f32
    %ones = gpu.subgroup_mma_constant_matrix %one : !gpu.mma_matrix<2x2xf32, "COp">
    %p = gpu.subgroup_mma_compute %x, %y, %ones : !gpu.mma_matrix<2x3xf16, "AOp">, !gpu.mma_matrix<3x2xf16, "BOp"> -> !gpu.mma_matrix<2x2xf32, "COp">
    %own = gpu.subgroup_mma_extract_thread_local %p[%c0] : !gpu.mma_matrix<2x2xf32, "COp"> -> f32
    %q = gpu.subgroup_mma_insert_thread_local %own, %ones[%c0] : f32, !gpu.mma_matrix<2x2xf32, "COp"> -> !gpu.mma_matrix<2x2xf32, "COp">
    %n = gpu.subgroup_mma_elementwise negatef %q : (!gpu.mma_matrix<2x2xf32, "COp">) -> !gpu.mma_matrix<2x2xf32, "COp">
    gpu.subgroup_mma_store_matrix %n, %out[%c0, %c0] {leadDimension = 2 : index} : !gpu.mma_matrix<2x2xf32, "COp">, memref<2x2xf32>
    gpu.terminator
  }
  %v = vector.load %out[%c0, %c0] : memref<2x2xf32>, vector<2x2xf32>
  vector.print %v : vector<2x2xf32>
  return
}

// An 8x8 product, with one factor staged through workgroup memory in 16-byte pieces: (2I)B + 1.
// DRIVER: conda-forge
// CHECK:      {{\[\[}}1, 3, 5, 7, 9, 11, 13, 15],
// CHECK-NEXT:  [17, 19, 21, 23, 25, 27, 29, 31],
// CHECK:       [113, 115, 117, 119, 121, 123, 125, 127]]
!shared = memref<8x8xf16, #gpu.address_space<workgroup>>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %a = memref.alloc() : memref<8x8xf16>
  %b = memref.alloc() : memref<8x8xf16>
  %out = memref.alloc() : memref<8x8xf32>
  %zero = arith.constant 0.0 : f16
  %two = arith.constant 2.0 : f16
  affine.for %row = 0 to 8 {
    affine.for %column = 0 to 8 {
      %diagonal = arith.cmpi eq, %row, %column : index
      %scale = arith.select %diagonal, %two, %zero : f16
      affine.store %scale, %a[%row, %column] : memref<8x8xf16>
      %place = affine.apply affine_map<(row, column) -> (row * 8 + column)>(%row, %column)
      %number = arith.index_cast %place : index to i32
      %real = arith.sitofp %number : i32 to f16
      affine.store %real, %b[%row, %column] : memref<8x8xf16>
    }
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c8, %ny = %c1, %nz = %c1) {
    %staged = memref.alloc() : !shared
    %row = vector.load %b[%tx, %c0] : memref<8x8xf16>, vector<8xf16>
    vector.store %row, %staged[%tx, %c0] : !shared, vector<8xf16>
    gpu.barrier
    %one = arith.constant 1.0 : f32
    %left = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {leadDimension = 8 : index} : memref<8x8xf16> -> !gpu.mma_matrix<8x8xf16, "AOp">
    %right = gpu.subgroup_mma_load_matrix %staged[%c0, %c0] {leadDimension = 8 : index} : !shared -> !gpu.mma_matrix<8x8xf16, "BOp">
    %ones = gpu.subgroup_mma_constant_matrix %one : !gpu.mma_matrix<8x8xf32, "COp">
    %sum = gpu.subgroup_mma_compute %left, %right, %ones
        : !gpu.mma_matrix<8x8xf16, "AOp">, !gpu.mma_matrix<8x8xf16, "BOp"> -> !gpu.mma_matrix<8x8xf32, "COp">
    gpu.subgroup_mma_store_matrix %sum, %out[%c0, %c0] {leadDimension = 8 : index} : !gpu.mma_matrix<8x8xf32, "COp">, memref<8x8xf32>
    gpu.terminator
  }
  %any1 = memref.cast %out : memref<8x8xf32> to memref<*xf32>
  func.call @printMemrefF32(%any1) : (memref<*xf32>) -> ()
  return
}

func.func private @printMemrefF32(memref<*xf32>)

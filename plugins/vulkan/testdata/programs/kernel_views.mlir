// A kernel takes subviews, reshapes and transposes, and hands one to a function with branches.
// CHECK:      {{\[\[}}0, 4, 8],
// CHECK-NEXT:  [1, 5, 9],
// CHECK-NEXT:  [2, 6, 7],
// CHECK-NEXT:  [3, 7, 7]]
!row = memref<?xi32, strided<[?], offset: ?>>
memref.global "private" @numbers : memref<12xi32> = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]>

func.func private @single_digit(%row: !row, %at: index) -> i32 {
  %i7 = arith.constant 7 : i32
  %i10 = arith.constant 10 : i32
  %value = memref.load %row[%at] : !row
  %small = arith.cmpi slt, %value, %i10 : i32
  cf.cond_br %small, ^keep, ^replace
^keep:
  return %value : i32
^replace:
  return %i7 : i32
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %numbers = memref.get_global @numbers : memref<12xi32>
  %out = memref.alloc() : memref<4x3xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c3, %ny = %c1, %nz = %c1) {
    %matrix = memref.expand_shape %numbers [[0, 1]] output_shape [3, 4] : memref<12xi32> into memref<3x4xi32>
    %turned = memref.transpose %matrix (i, j) -> (j, i) : memref<3x4xi32> to memref<4x3xi32, strided<[1, 4]>>
    %row = memref.subview %turned[%bx, 0] [1, 3] [1, 1] : memref<4x3xi32, strided<[1, 4]>> to memref<3xi32, strided<[4], offset: ?>>
    %loose = memref.cast %row : memref<3xi32, strided<[4], offset: ?>> to !row
    %value = func.call @single_digit(%loose, %tx) : (!row, index) -> i32
    %flat = memref.collapse_shape %out [[0, 1]] : memref<4x3xi32> into memref<12xi32>
    %at = affine.apply affine_map<(row, column) -> (row * 3 + column)>(%bx, %tx)
    memref.store %value, %flat[%at] : memref<12xi32>
    gpu.terminator
  }
  %any1 = memref.cast %out : memref<4x3xi32> to memref<*xi32>
  func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(memref<*xi32>)

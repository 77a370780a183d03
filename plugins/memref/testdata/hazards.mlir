// RUN: outpass opt --fold-memref-alias-ops %s | FileCheck %s --check-prefix=FOLD
// RUN: outpass opt --expand-strided-metadata %s | FileCheck %s --check-prefix=EXPAND
// RUN: outpass opt --canonicalize %s | FileCheck %s --check-prefix=CANON

// The rows of the vector are two apart in the source, so the view must stay.
// FOLD-LABEL: @every_other_row
// FOLD: vector.load %subview
func.func @every_other_row(%m: memref<8x4xf32>, %i: index) -> vector<2x4xf32> {
  %0 = memref.subview %m[0, 0] [4, 4] [2, 1] : memref<8x4xf32> to memref<4x4xf32, strided<[8, 1]>>
  %1 = vector.load %0[%i, %i] : memref<4x4xf32, strided<[8, 1]>>, vector<2x4xf32>
  return %1 : vector<2x4xf32>
}

// EXPAND-LABEL: @two_dynamic_sizes
// EXPAND: sizes: [%arg1, %arg2], strides: [%arg2, 1]
func.func @two_dynamic_sizes(%m: memref<?xf32>, %i: index, %j: index) -> memref<?x?xf32> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [%i, %j] : memref<?xf32> into memref<?x?xf32>
  return %0 : memref<?x?xf32>
}

// EXPAND-LABEL: @address_of_view
// EXPAND: extract_aligned_pointer_as_index %view
func.func @address_of_view(%m: memref<64xi8>, %shift: index) -> index {
  %0 = memref.view %m[%shift][] : memref<64xi8> to memref<4xf32>
  %1 = memref.extract_aligned_pointer_as_index %0 : memref<4xf32> -> index
  return %1 : index
}

// CANON-LABEL: @unread_realloc
// CANON-NEXT: memref.dealloc %arg0
func.func @unread_realloc(%m: memref<4xf32>) {
  %0 = memref.realloc %m : memref<4xf32> to memref<8xf32>
  memref.dealloc %0 : memref<8xf32>
  return
}

// Only dropping the first dimension leaves these sizes.
// FOLD-LABEL: @first_dimension_dropped
// FOLD: memref.load %arg0[%c0, %arg2, %c0]
func.func @first_dimension_dropped(%m: memref<1x4x6xf32>, %n: index, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %0 = memref.subview %m[0, 0, 0] [1, %n, 1] [%n, 1, %n] : memref<1x4x6xf32> to memref<?x1xf32, strided<[6, ?]>>
  %1 = memref.load %0[%i, %c0] : memref<?x1xf32, strided<[6, ?]>>
  return %1 : f32
}

// CANON-LABEL: @divided_twice
// CANON-NEXT: affine.apply
func.func @divided_twice(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<(d0)[s0] -> (((d0 * s0) floordiv s0) floordiv s0)>(%a)[%b]
  return %0 : index
}

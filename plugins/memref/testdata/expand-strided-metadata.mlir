// RUN: outpass opt --expand-strided-metadata --mlir-print-local-scope %s | FileCheck %s

func.func @subview(%m: memref<?x?xf32>, %i: index) -> memref<4xf32, strided<[?], offset: ?>> {
  %0 = memref.subview %m[%i, 3] [4, 1] [2, 1] : memref<?x?xf32> to memref<4xf32, strided<[?], offset: ?>>
  return %0 : memref<4xf32, strided<[?], offset: ?>>
}

func.func @expand(%m: memref<?xf32>, %n: index) -> memref<2x?x4xf32> {
  %0 = memref.expand_shape %m [[0, 1, 2]] output_shape [2, %n, 4] : memref<?xf32> into memref<2x?x4xf32>
  return %0 : memref<2x?x4xf32>
}

func.func @alloc(%n: index) -> (memref<f32>, index, index) {
  %m = memref.alloc(%n) : memref<2x?x3xf32>
  %flat = memref.collapse_shape %m [[0], [1, 2]] : memref<2x?x3xf32> into memref<2x?xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %flat : memref<2x?xf32> -> memref<f32>, index, index, index, index, index
  %address = memref.extract_aligned_pointer_as_index %flat : memref<2x?xf32> -> index
  return %base, %strides#0, %address : memref<f32>, index, index
}

// MLIR 22 prints the same.
// CHECK: func.func @subview(%arg0: memref<?x?xf32>, %arg1: index) -> memref<4xf32, strided<[?], offset: ?>> {
// CHECK-NEXT:   %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
// CHECK-NEXT:   %0 = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%strides#0]
// CHECK-NEXT:   %1 = affine.apply affine_map<()[s0, s1] -> (s0 * s1 + 3)>()[%arg1, %strides#0]
// CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%1], sizes: [4], strides: [%0] : memref<f32> to memref<4xf32, strided<[?], offset: ?>>
// CHECK-NEXT:   return %reinterpret_cast : memref<4xf32, strided<[?], offset: ?>>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @expand(%arg0: memref<?xf32>, %arg1: index) -> memref<2x?x4xf32> {
// CHECK-NEXT:   %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<?xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:   %0 = affine.apply affine_map<()[s0] -> (s0 floordiv 8)>()[%sizes]
// CHECK-NEXT:   %1 = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%sizes]
// CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [0], sizes: [2, %0, 4], strides: [%1, 4, 1] : memref<f32> to memref<2x?x4xf32>
// CHECK-NEXT:   return %reinterpret_cast : memref<2x?x4xf32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @alloc(%arg0: index) -> (memref<f32>, index, index) {
// CHECK-NEXT:   %alloc = memref.alloc(%arg0) : memref<2x?x3xf32>
// CHECK-NEXT:   %0 = affine.apply affine_map<()[s0] -> (s0 * 3)>()[%arg0]
// CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [], strides: [] : memref<2x?x3xf32> to memref<f32>
// CHECK-NEXT:   %intptr = memref.extract_aligned_pointer_as_index %alloc : memref<2x?x3xf32> -> index
// CHECK-NEXT:   return %reinterpret_cast, %0, %intptr : memref<f32>, index, index
// CHECK-NEXT: }

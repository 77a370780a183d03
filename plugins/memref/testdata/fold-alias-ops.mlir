// RUN: outpass opt --fold-memref-alias-ops --mlir-print-local-scope %s | FileCheck %s

func.func @subviews(%m: memref<16x16xf32>, %i: index, %x: f32) {
  %a = memref.subview %m[%i, 2] [8, 8] [1, 1] : memref<16x16xf32> to memref<8x8xf32, strided<[16, 1], offset: ?>>
  %b = memref.subview %a[3, 0] [1, 4] [1, 2] : memref<8x8xf32, strided<[16, 1], offset: ?>> to memref<4xf32, strided<[2], offset: ?>>
  memref.store %x, %b[%i] {nontemporal = true} : memref<4xf32, strided<[2], offset: ?>>
  return
}

func.func @expand(%m: memref<32xf32>, %i: index, %j: index) -> vector<4xf32> {
  %a = memref.expand_shape %m [[0, 1]] output_shape [4, 8] : memref<32xf32> into memref<4x8xf32>
  %x = vector.load %a[%i, %j] : memref<4x8xf32>, vector<4xf32>
  return %x : vector<4xf32>
}

func.func @collapse(%m: memref<4x?xf32>, %i: index) -> f32 {
  %a = memref.collapse_shape %m [[0, 1]] : memref<4x?xf32> into memref<?xf32>
  %x = memref.load %a[%i] : memref<?xf32>
  return %x : f32
}

// MLIR 22 prints the same.
// CHECK: func.func @subviews(%arg0: memref<16x16xf32>, %arg1: index, %arg2: f32) {
// CHECK-NEXT:   %0 = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%arg1]
// CHECK-NEXT:   %1 = affine.apply affine_map<()[s0] -> (s0 * 2 + 2)>()[%arg1]
// CHECK-NEXT:   memref.store %arg2, %arg0[%0, %1] {nontemporal = true} : memref<16x16xf32>
// CHECK-NEXT:   return
// CHECK-NEXT: }
// CHECK-NEXT: func.func @expand(%arg0: memref<32xf32>, %arg1: index, %arg2: index) -> vector<4xf32> {
// CHECK-NEXT:   %0 = affine.linearize_index [%arg1, %arg2] by (4, 8) : index
// CHECK-NEXT:   %1 = vector.load %arg0[%0] : memref<32xf32>, vector<4xf32>
// CHECK-NEXT:   return %1 : vector<4xf32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @collapse(%arg0: memref<4x?xf32>, %arg1: index) -> f32 {
// CHECK-NEXT:   %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
// CHECK-NEXT:   %0:2 = affine.delinearize_index %arg1 into (4, %sizes#1) : index, index
// CHECK-NEXT:   %1 = memref.load %arg0[%0#0, %0#1] : memref<4x?xf32>
// CHECK-NEXT:   return %1 : f32
// CHECK-NEXT: }

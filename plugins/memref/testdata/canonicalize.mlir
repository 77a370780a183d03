// RUN: outpass opt --canonicalize --mlir-print-local-scope %s | FileCheck %s

func.func @static_sizes(%n: index, %bytes: memref<64xi8>) -> (memref<?x?xf32>, memref<?xf32>, index, index) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc(%c4, %n) : memref<?x?xf32>
  %v = memref.view %bytes[%n][%c4] : memref<64xi8> to memref<?xf32>
  %d = memref.dim %a, %c1 : memref<?x?xf32>
  %r = memref.rank %a : memref<?x?xf32>
  return %a, %v, %d, %r : memref<?x?xf32>, memref<?xf32>, index, index
}

func.func @unread(%x: f32, %i: index, %m: memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  memref.store %x, %a[%i] : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  memref.copy %m, %m : memref<4xf32> to memref<4xf32>
  return
}

func.func @through_casts(%m: memref<4x8xf32>, %i: index) -> (f32, memref<?xf32>, memref<2xf32, strided<[1], offset: ?>>) {
  %c2 = arith.constant 2 : index
  %c = memref.cast %m : memref<4x8xf32> to memref<?x?xf32>
  %x = memref.load %c[%i, %i] : memref<?x?xf32>
  %flat = memref.collapse_shape %c [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %row = memref.subview %c[%c2, 0] [1, 2] [1, 1] : memref<?x?xf32> to memref<2xf32, strided<[1], offset: ?>>
  return %x, %flat, %row : f32, memref<?xf32>, memref<2xf32, strided<[1], offset: ?>>
}

func.func @regroup(%m: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x12xf32>, memref<2x3x4xf32>) {
  %a = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %b = memref.collapse_shape %a [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %c = memref.expand_shape %b [[0, 1]] output_shape [2, 12] : memref<24xf32> into memref<2x12xf32>
  %d = memref.expand_shape %a [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  return %b, %c, %d : memref<24xf32>, memref<2x12xf32>, memref<2x3x4xf32>
}

func.func @round_trips(%m: memref<?x4xf32>) -> (memref<?x4xf32>, memref<?x4xf32>, memref<?x4xf32>) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
  %a = memref.reinterpret_cast %base to offset: [0], sizes: [%sizes#0, 4], strides: [4, 1] : memref<f32> to memref<?x4xf32>
  %t = memref.transpose %m (i, j) -> (j, i) : memref<?x4xf32> to memref<4x?xf32, strided<[1, 4]>>
  %b = memref.transpose %t (i, j) -> (j, i) : memref<4x?xf32, strided<[1, 4]>> to memref<?x4xf32>
  %far = memref.memory_space_cast %m : memref<?x4xf32> to memref<?x4xf32, 1>
  %c = memref.memory_space_cast %far : memref<?x4xf32, 1> to memref<?x4xf32>
  return %a, %b, %c : memref<?x4xf32>, memref<?x4xf32>, memref<?x4xf32>
}

func.func @scopes(%m: memref<*xf32>, %shape: memref<2xi32>, %i: index) -> index {
  %0 = memref.alloca_scope -> index {
    %r = memref.reshape %m(%shape) : (memref<*xf32>, memref<2xi32>) -> memref<?x?xf32>
    %d = memref.dim %r, %i : memref<?x?xf32>
    memref.alloca_scope.return %d : index
  }
  return %0 : index
}

// MLIR 22 prints the same.
// CHECK: func.func @static_sizes(%arg0: index, %arg1: memref<64xi8>) -> (memref<?x?xf32>, memref<?xf32>, index, index) {
// CHECK-NEXT:   %c2 = arith.constant 2 : index
// CHECK-NEXT:   %alloc = memref.alloc(%arg0) : memref<4x?xf32>
// CHECK-NEXT:   %cast = memref.cast %alloc : memref<4x?xf32> to memref<?x?xf32>
// CHECK-NEXT:   %view = memref.view %arg1[%arg0][] : memref<64xi8> to memref<4xf32>
// CHECK-NEXT:   %cast_0 = memref.cast %view : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:   return %cast, %cast_0, %arg0, %c2 : memref<?x?xf32>, memref<?xf32>, index, index
// CHECK-NEXT: }
// CHECK-NEXT: func.func @unread(%arg0: f32, %arg1: index, %arg2: memref<4xf32>) {
// CHECK-NEXT:   return
// CHECK-NEXT: }
// CHECK-NEXT: func.func @through_casts(%arg0: memref<4x8xf32>, %arg1: index) -> (f32, memref<?xf32>, memref<2xf32, strided<[1], offset: ?>>) {
// CHECK-NEXT:   %0 = memref.load %arg0[%arg1, %arg1] : memref<4x8xf32>
// CHECK-NEXT:   %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1]] : memref<4x8xf32> into memref<32xf32>
// CHECK-NEXT:   %cast = memref.cast %collapse_shape : memref<32xf32> to memref<?xf32>
// CHECK-NEXT:   %subview = memref.subview %arg0[2, 0] [1, 2] [1, 1] : memref<4x8xf32> to memref<2xf32, strided<[1], offset: 16>>
// CHECK-NEXT:   %cast_0 = memref.cast %subview : memref<2xf32, strided<[1], offset: 16>> to memref<2xf32, strided<[1], offset: ?>>
// CHECK-NEXT:   return %0, %cast, %cast_0 : f32, memref<?xf32>, memref<2xf32, strided<[1], offset: ?>>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @regroup(%arg0: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x12xf32>, memref<2x3x4xf32>) {
// CHECK-NEXT:   %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
// CHECK-NEXT:   %collapse_shape_0 = memref.collapse_shape %arg0 {{\[\[}}0], [1, 2]] : memref<2x3x4xf32> into memref<2x12xf32>
// CHECK-NEXT:   return %collapse_shape, %collapse_shape_0, %arg0 : memref<24xf32>, memref<2x12xf32>, memref<2x3x4xf32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @round_trips(%arg0: memref<?x4xf32>) -> (memref<?x4xf32>, memref<?x4xf32>, memref<?x4xf32>) {
// CHECK-NEXT:   return %arg0, %arg0, %arg0 : memref<?x4xf32>, memref<?x4xf32>, memref<?x4xf32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @scopes(%arg0: memref<*xf32>, %arg1: memref<2xi32>, %arg2: index) -> index {
// CHECK-NEXT:   %0 = memref.load %arg1[%arg2] : memref<2xi32>
// CHECK-NEXT:   %1 = arith.index_cast %0 : i32 to index
// CHECK-NEXT:   return %1 : index
// CHECK-NEXT: }

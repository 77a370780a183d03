// RUN: outpass opt --mlir-print-local-scope %s | FileCheck %s
// RUN: outpass opt --mlir-print-op-generic %s | outpass opt --mlir-print-local-scope | FileCheck %s

memref.global "private" constant @g : memref<2xf32> = dense<1.0> {alignment=8}
memref.global @h : memref<2xf32> = uninitialized
memref.global "private" @external : memref<i32>
func.func @f(%m: memref<4x?xf32>, %i: index, %f: f32, %b: memref<64xi8>, %s: memref<2xindex>, %t: memref<1xi32>) {
  %0 = memref.alloc(%i) {alignment=4}: memref<?xf32>
  %1 = memref.alloca(%i) : memref<?xf32>
  %2 = memref.realloc %0(%i) {alignment=4}: memref<?xf32> to memref<?xf32>
  %3 = memref.load %0[%i] {alignment=4, nontemporal=false} : memref<?xf32>
  %33 = memref.load %0[%i] : memref<?xf32>
  memref.store %3, %0[%i] {nontemporal=true} : memref<?xf32>
  %4 = memref.assume_alignment %0, 4 : memref<?xf32>
  %5 = memref.distinct_objects %0 : memref<?xf32>
  %6 = memref.alloca_scope -> f32 { memref.alloca_scope.return %f : f32 }
  %7 = memref.cast %0 : memref<?xf32> to memref<*xf32>
  %8 = memref.rank %7 : memref<*xf32>
  %9 = memref.dim %7, %i : memref<*xf32>
  memref.copy %0, %1 : memref<?xf32> to memref<?xf32>
  memref.dma_start %0[%i], %1[%i], %i, %t[%i], %i, %i : memref<?xf32>, memref<?xf32>, memref<1xi32>
  memref.dma_wait %t[%i], %i : memref<1xi32>
  %10 = memref.extract_aligned_pointer_as_index %0 : memref<?xf32> -> index
  %11:6 = memref.extract_strided_metadata %m : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  %12 = memref.generic_atomic_rmw %0[%i] : memref<?xf32> { ^bb0(%x: f32): memref.atomic_yield %x : f32 }
  %13 = memref.get_global @g : memref<2xf32>
  %14 = memref.memory_space_cast %0 : memref<?xf32> to memref<?xf32, 1>
  memref.prefetch %0[%i], read, locality<3>, data : memref<?xf32>
  %15 = memref.reinterpret_cast %0 to offset: [0], sizes: [%i], strides: [1] : memref<?xf32> to memref<?xf32>
  %16 = memref.reshape %0(%s) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  %17 = memref.expand_shape %0 [[0,1]] output_shape [%i, 2] : memref<?xf32> into memref<?x2xf32>
  %18 = memref.collapse_shape %m [[0,1]] : memref<4x?xf32> into memref<?xf32>
  %19 = memref.subview %0[%i][2][1] : memref<?xf32> to memref<2xf32, strided<[1], offset: ?>>
  %20 = memref.transpose %m (i,j) -> (j,i) : memref<4x?xf32> to memref<?x4xf32, strided<[1, ?]>>
  %21 = memref.view %b[%i][%i] : memref<64xi8> to memref<?xf32>
  %22 = memref.atomic_rmw addf %f, %0[%i] : (f32, memref<?xf32>) -> f32
  memref.dealloc %0 : memref<?xf32>
  memref.alloca_scope {
    %x = memref.alloca()[%i] : memref<4xf32, strided<[1], offset: ?>>
  }
  return
}

// MLIR 22 prints the same.
// CHECK: memref.global "private" constant @g : memref<2xf32> = dense<1.000000e+00> {alignment = 8 : i64}
// CHECK-NEXT: memref.global @h : memref<2xf32> = uninitialized
// CHECK-NEXT: memref.global "private" @external : memref<i32>
// CHECK-NEXT: func.func @f(%arg0: memref<4x?xf32>, %arg1: index, %arg2: f32, %arg3: memref<64xi8>, %arg4: memref<2xindex>, %arg5: memref<1xi32>) {
// CHECK-NEXT:   %alloc = memref.alloc(%arg1) {alignment = 4 : i64} : memref<?xf32>
// CHECK-NEXT:   %alloca = memref.alloca(%arg1) : memref<?xf32>
// CHECK-NEXT:   %0 = memref.realloc %alloc(%arg1) {alignment = 4 : i64} : memref<?xf32> to memref<?xf32>
// CHECK-NEXT:   %1 = memref.load %alloc[%arg1] {alignment = 4 : i64} : memref<?xf32>
// CHECK-NEXT:   %2 = memref.load %alloc[%arg1] : memref<?xf32>
// CHECK-NEXT:   memref.store %1, %alloc[%arg1] {nontemporal = true} : memref<?xf32>
// CHECK-NEXT:   %assume_align = memref.assume_alignment %alloc, 4 : memref<?xf32>
// CHECK-NEXT:   %3 = memref.distinct_objects %alloc : memref<?xf32>
// CHECK-NEXT:   %4 = memref.alloca_scope  -> (f32) {
// CHECK-NEXT:     memref.alloca_scope.return %arg2 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   %cast = memref.cast %alloc : memref<?xf32> to memref<*xf32>
// CHECK-NEXT:   %5 = memref.rank %cast : memref<*xf32>
// CHECK-NEXT:   %dim = memref.dim %cast, %arg1 : memref<*xf32>
// CHECK-NEXT:   memref.copy %alloc, %alloca : memref<?xf32> to memref<?xf32>
// CHECK-NEXT:   memref.dma_start %alloc[%arg1], %alloca[%arg1], %arg1, %arg5[%arg1], %arg1, %arg1 : memref<?xf32>, memref<?xf32>, memref<1xi32>
// CHECK-NEXT:   memref.dma_wait %arg5[%arg1], %arg1 : memref<1xi32>
// CHECK-NEXT:   %intptr = memref.extract_aligned_pointer_as_index %alloc : memref<?xf32> -> index
// CHECK-NEXT:   %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
// CHECK-NEXT:   %6 = memref.generic_atomic_rmw %alloc[%arg1] : memref<?xf32> {
// CHECK-NEXT:   ^bb0(%arg6: f32):
// CHECK-NEXT:     memref.atomic_yield %arg6 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   %7 = memref.get_global @g : memref<2xf32>
// CHECK-NEXT:   %memspacecast = memref.memory_space_cast %alloc : memref<?xf32> to memref<?xf32, 1>
// CHECK-NEXT:   memref.prefetch %alloc[%arg1], read, locality<3>, data : memref<?xf32>
// CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [%arg1], strides: [1] : memref<?xf32> to memref<?xf32>
// CHECK-NEXT:   %reshape = memref.reshape %alloc(%arg4) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
// CHECK-NEXT:   %expand_shape = memref.expand_shape %alloc {{\[\[}}0, 1]] output_shape [%arg1, 2] : memref<?xf32> into memref<?x2xf32>
// CHECK-NEXT:   %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1]] : memref<4x?xf32> into memref<?xf32>
// CHECK-NEXT:   %subview = memref.subview %alloc[%arg1] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: ?>>
// CHECK-NEXT:   %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<4x?xf32> to memref<?x4xf32, strided<[1, ?]>>
// CHECK-NEXT:   %view = memref.view %arg3[%arg1][%arg1] : memref<64xi8> to memref<?xf32>
// CHECK-NEXT:   %8 = memref.atomic_rmw addf %arg2, %alloc[%arg1] : (f32, memref<?xf32>) -> f32
// CHECK-NEXT:   memref.dealloc %alloc : memref<?xf32>
// CHECK-NEXT:   memref.alloca_scope  {
// CHECK-NEXT:     %alloca_0 = memref.alloca()[%arg1] : memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:   }
// CHECK-NEXT:   return
// CHECK-NEXT: }

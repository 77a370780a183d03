// PASSES: finalize-memref-to-llvm
// PASSES: finalize-memref-to-llvm=use-aligned-alloc=1
// PASSES: finalize-memref-to-llvm=use-generic-functions=1
// PASSES: finalize-memref-to-llvm=index-bitwidth=32

memref.global "private" constant @table : memref<2xindex> = dense<[1, 2]> {alignment = 32}
memref.global @scalar : memref<f32, 1> = dense<1.0>
memref.global @later : memref<2x2xi8> = uninitialized
memref.global @outside : memref<2xf32>

func.func @allocate(%n: index, %i: index, %f: f32) -> memref<2xindex> {
  %0 = memref.alloc(%n) {alignment = 64} : memref<?x4xf32>
  %1 = memref.alloca(%n) : memref<2x?xvector<4xf32>, 3>
  %2 = memref.alloc() : memref<3xvector<3xf32>>
  %3 = memref.load %0[%i, %n] {nontemporal = true, alignment = 8} : memref<?x4xf32>
  memref.store %f, %0[%i, %n] : memref<?x4xf32>
  %4 = memref.dim %0, %i : memref<?x4xf32>
  %5 = memref.atomic_rmw maximumf %f, %0[%i, %i] : (f32, memref<?x4xf32>) -> f32
  memref.prefetch %0[%i, %i], write, locality<1>, data : memref<?x4xf32>
  %6 = memref.assume_alignment %0, 16 : memref<?x4xf32>
  memref.dealloc %2 : memref<3xvector<3xf32>>
  %7 = memref.get_global @table : memref<2xindex>
  return %7 : memref<2xindex>
}

func.func @unranked(%u: memref<*xf32>, %r: memref<?x2xf32>, %i: index, %shape: memref<?xindex>) {
  %0 = memref.dim %u, %i : memref<*xf32>
  %1 = memref.cast %r : memref<?x2xf32> to memref<*xf32>
  %2 = memref.cast %u : memref<*xf32> to memref<?xf32>
  %3 = memref.memory_space_cast %u : memref<*xf32> to memref<*xf32, 1>
  %4 = memref.reinterpret_cast %u to offset: [%i], sizes: [%i, 2], strides: [2, 1] : memref<*xf32> to memref<?x2xf32, strided<[2, 1], offset: ?>>
  %5 = memref.extract_aligned_pointer_as_index %u : memref<*xf32> -> index
  %6 = memref.rank %u : memref<*xf32>
  %7 = memref.reshape %r(%shape) : (memref<?x2xf32>, memref<?xindex>) -> memref<*xf32>
  memref.dealloc %u : memref<*xf32>
  return
}

func.func @views(%r: memref<?x2xf32>, %q: memref<?x2xf32>, %s: memref<?x2xf32, strided<[?, 2], offset: ?>>, %bytes: memref<?xi8>, %i: index,
                 %shape: memref<2xindex>) -> memref<?x?xf32> {
  %0 = memref.memory_space_cast %r : memref<?x2xf32> to memref<?x2xf32, 1>
  memref.copy %r, %s : memref<?x2xf32> to memref<?x2xf32, strided<[?, 2], offset: ?>>
  memref.copy %r, %q : memref<?x2xf32> to memref<?x2xf32>
  %1 = memref.view %bytes[%i][%i] : memref<?xi8> to memref<3x?x4xf32>
  %2:6 = memref.extract_strided_metadata %s : memref<?x2xf32, strided<[?, 2], offset: ?>> -> memref<f32>, index, index, index, index, index
  %3:2 = memref.distinct_objects %r, %bytes : memref<?x2xf32>, memref<?xi8>
  %4 = memref.transpose %r (i, j) -> (j, i) : memref<?x2xf32> to memref<2x?xf32, strided<[1, 2]>>
  %5 = memref.reshape %r(%shape) : (memref<?x2xf32>, memref<2xindex>) -> memref<?x?xf32>
  return %5 : memref<?x?xf32>
}

func.func @blocks(%m: memref<4xi32>, %i: index) -> i32 {
  %0 = memref.alloca_scope -> i32 {
    %1 = memref.generic_atomic_rmw %m[%i] : memref<4xi32> {
    ^bb0(%old: i32):
      memref.atomic_yield %old : i32
    }
    memref.alloca_scope.return %1 : i32
  }
  return %0 : i32
}

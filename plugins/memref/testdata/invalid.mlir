// RUN: outpass opt --split-input-file --verify-diagnostics %s

func.func @f() {
  // expected-error @+1 {{needs 1 size(s)}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs 1 symbol(s)}}
  %0 = memref.alloca() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{power of two}}
  %0 = memref.alloc() {alignment = 3} : memref<4xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{one element type}}
  %0 = memref.realloc %row : memref<8xf32> to memref<4xi32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %i: index) {
  // expected-error @+1 {{one index for each}}
  %0 = memref.load %m[%i] : memref<4x6xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %i: index) {
  // expected-error @+1 {{one index for each}}
  memref.dma_wait %m[%i], %i : memref<4x6xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %row: memref<8xf32>, %i: index) {
  // expected-error @+1 {{after its source}}
  memref.dma_start %m[%i], %row[%i], %i, %row[%i] : memref<4x6xf32>, memref<8xf32>, memref<8xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>, %i: index) {
  // expected-error @+1 {{only two indices}}
  memref.dma_start %row[%i], %row[%i], %i, %row[%i], %i : memref<8xf32>, memref<8xf32>, memref<8xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>, %i: index) {
  // expected-error @+1 {{expected 'write' or 'read'}}
  memref.prefetch %row[%i], peek, locality<0>, data : memref<8xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>, %bytes: memref<8xi8>) {
  // expected-error @+1 {{one element type}}
  memref.copy %row, %bytes : memref<8xf32> to memref<8xi8>
  return
}

// -----

func.func @f(%row: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{cannot apply 'addi'}}
  %0 = memref.atomic_rmw addi %x, %row[%i] : (f32, memref<8xf32>) -> f32
  return
}

// -----

func.func @f(%gaps: memref<4x6xf32, strided<[8, 1]>>) {
  // expected-error @+1 {{cannot turn}}
  %0 = memref.cast %gaps : memref<4x6xf32, strided<[8, 1]>> to memref<4x6xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{only the memory space}}
  %0 = memref.memory_space_cast %row : memref<8xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{must give}}
  %0 = memref.subview %m[1, 0] [2, 2] [1, 1] : memref<4x6xf32> to memref<2x2xf32, strided<[6, 1]>>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{reaches outside dimension 1}}
  %0 = memref.subview %m[0, 0] [1, 4] [1, 2] : memref<4x6xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{needs 2 offsets}}
  %0 = memref.subview %m[0] [1] [1] : memref<4x6xf32> to memref<1xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{has operands that make}}
  %0 = memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [1] : memref<4x6xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%gaps: memref<4x6xf32, strided<[8, 1]>>) {
  // expected-error @+1 {{not contiguous}}
  %0 = memref.collapse_shape %gaps [[0, 1]] : memref<4x6xf32, strided<[8, 1]>> into memref<24xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{in order, each once}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<4x6xf32> into memref<24xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{the product of sizes}}
  %0 = memref.expand_shape %row [[0, 1]] output_shape [3, 3] : memref<8xf32> into memref<3x3xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{output_shape that does not fit}}
  %0 = memref.expand_shape %row [[0, 1]] output_shape [4, 2] : memref<8xf32> into memref<2x4xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>, %bytes: memref<8xi8>) {
  // expected-error @+1 {{needs exactly 2 size(s)}}
  %0 = memref.reshape %row(%bytes) : (memref<8xf32>, memref<8xi8>) -> memref<?x?xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{permutes}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<4x6xf32> to memref<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{must give}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32>
  return
}

// -----

func.func @f(%bytes: memref<8xi8>, %i: index) {
  // expected-error @+1 {{identity layout}}
  %0 = memref.view %bytes[%i][] : memref<8xi8> to memref<2xf32, strided<[2]>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{is no memref.global}}
  %0 = memref.get_global @f : memref<2xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>, %i: index) {
  %0 = memref.generic_atomic_rmw %row[%i] : memref<8xf32> {
  ^bb0(%old: f32):
    // expected-error @+1 {{may have side effects}}
    %1 = memref.load %row[%i] : memref<8xf32>
    memref.atomic_yield %1 : f32
  }
  return
}

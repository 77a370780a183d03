// RUN: outpass opt --memref-expand --expand-realloc --mlir-print-local-scope %s | FileCheck %s

func.func @reshape(%m: memref<*xf32>, %shape: memref<3xi64>) -> memref<?x?x2xf32> {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<3xi64>) -> memref<?x?x2xf32>
  return %0 : memref<?x?x2xf32>
}

func.func @realloc(%m: memref<?xf32>, %n: index) -> memref<?xf32> {
  %0 = memref.realloc %m(%n) {alignment = 8} : memref<?xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}

// MLIR 22 prints the same.
// CHECK: func.func @reshape(%arg0: memref<*xf32>, %arg1: memref<3xi64>) -> memref<?x?x2xf32> {
// CHECK-NEXT:   %c2 = arith.constant 2 : index
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   %0 = memref.load %arg1[%c1] : memref<3xi64>
// CHECK-NEXT:   %1 = arith.index_cast %0 : i64 to index
// CHECK-NEXT:   %c2_0 = arith.constant 2 : index
// CHECK-NEXT:   %2 = arith.muli %c2_0, %1 : index
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %3 = memref.load %arg1[%c0] : memref<3xi64>
// CHECK-NEXT:   %4 = arith.index_cast %3 : i64 to index
// CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%4, %1, 2], strides: [%2, 2, 1] : memref<*xf32> to memref<?x?x2xf32>
// CHECK-NEXT:   return %reinterpret_cast : memref<?x?x2xf32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @realloc(%arg0: memref<?xf32>, %arg1: index) -> memref<?xf32> {
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %dim = memref.dim %arg0, %c0 : memref<?xf32>
// CHECK-NEXT:   %0 = arith.cmpi ult, %dim, %arg1 : index
// CHECK-NEXT:   %1 = scf.if %0 -> (memref<?xf32>) {
// CHECK-NEXT:     %alloc = memref.alloc(%arg1) {alignment = 8 : i64} : memref<?xf32>
// CHECK-NEXT:     %subview = memref.subview %alloc[0] [%dim] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT:     memref.copy %arg0, %subview : memref<?xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT:     memref.dealloc %arg0 : memref<?xf32>
// CHECK-NEXT:     scf.yield %alloc : memref<?xf32>
// CHECK-NEXT:   } else {
// CHECK-NEXT:     %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%arg1], strides: [1] : memref<?xf32> to memref<?xf32>
// CHECK-NEXT:     scf.yield %reinterpret_cast : memref<?xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   return %1 : memref<?xf32>
// CHECK-NEXT: }

// CHECK-LABEL: @realloc_to_nothing
// CHECK-NOT: memref.copy
func.func @realloc_to_nothing(%m: memref<1xf32>) -> memref<0xf32> {
  %0 = memref.realloc %m : memref<1xf32> to memref<0xf32>
  return %0 : memref<0xf32>
}

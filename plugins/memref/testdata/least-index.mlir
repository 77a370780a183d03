// RUN: outpass opt --expand-strided-metadata %s | FileCheck %s

// The least index is also the mark of a dynamic entry, so it must stay an operand.
// CHECK: %[[STRIDE:.*]] = arith.constant -9223372036854775808
// CHECK: memref.reinterpret_cast {{.*}} strides: [%[[STRIDE]]]
func.func @stride(%m: memref<8xi32>) -> memref<1xi32, strided<[?]>> {
  %least = arith.constant -9223372036854775808 : index
  %view = memref.subview %m[0] [1] [%least] : memref<8xi32> to memref<1xi32, strided<[?]>>
  return %view : memref<1xi32, strided<[?]>>
}

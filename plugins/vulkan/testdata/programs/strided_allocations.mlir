// An allocation may have a layout, whose open offset and strides come from its symbols.
func.func private @printMemrefI32(memref<*xi32>)

func.func private @number(%m: memref<2x3xi32, strided<[?, ?], offset: ?>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c3) step (%c1, %c1) {
    %n = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
    %v = arith.index_cast %n : index to i32
    memref.store %v, %m[%i, %j] : memref<2x3xi32, strided<[?, ?], offset: ?>>
  }
  %any = memref.cast %m : memref<2x3xi32, strided<[?, ?], offset: ?>> to memref<*xi32>
  func.call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}

func.func @main() {
  // CHECK: offset = 5 sizes = [2, 3] strides = [1, 1000]
  // CHECK-NEXT: 0, 1, 2
  // CHECK-NEXT: 10, 11, 12
  %a = memref.alloc() : memref<2x3xi32, strided<[1, 1000], offset: 5>>
  %any_a = memref.cast %a : memref<2x3xi32, strided<[1, 1000], offset: 5>> to memref<2x3xi32, strided<[?, ?], offset: ?>>
  func.call @number(%any_a) : (memref<2x3xi32, strided<[?, ?], offset: ?>>) -> ()
  memref.dealloc %a : memref<2x3xi32, strided<[1, 1000], offset: 5>>

  // CHECK: offset = 40 sizes = [2, 3] strides = [-32, 2]
  // CHECK-NEXT: 0, 1, 2
  // CHECK-NEXT: 10, 11, 12
  %offset = arith.constant 40 : index
  %back = arith.constant -32 : index
  %two = arith.constant 2 : index
  %b = memref.alloc()[%offset, %back, %two] : memref<2x3xi32, strided<[?, ?], offset: ?>>
  func.call @number(%b) : (memref<2x3xi32, strided<[?, ?], offset: ?>>) -> ()
  memref.dealloc %b : memref<2x3xi32, strided<[?, ?], offset: ?>>

  // CHECK: offset = 1 sizes = [2, 3] strides = [8, 1]
  // CHECK-NEXT: 0, 1, 2
  // CHECK-NEXT: 10, 11, 12
  %c = memref.alloca() : memref<2x3xi32, affine_map<(i, j) -> (i * 8 + j + 1)>>
  %any_c = memref.cast %c : memref<2x3xi32, affine_map<(i, j) -> (i * 8 + j + 1)>> to memref<2x3xi32, strided<[?, ?], offset: ?>>
  func.call @number(%any_c) : (memref<2x3xi32, strided<[?, ?], offset: ?>>) -> ()
  return
}

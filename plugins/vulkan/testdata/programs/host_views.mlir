// Kernels get a reversed view, a view far into its allocation, and a view at an address that cannot be bound.
// CHECK: [3, 2, 1, 0]
// CHECK: [0, 1, 2, 3]
// CHECK: [0, 1, 2, 3]
// CHECK-NEXT: 77
!view = memref<4xi32, strided<[?], offset: ?>>
func.func private @count(%view: !view) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    %id = arith.index_cast %tx : index to i32
    memref.store %id, %view[%tx] : !view
    gpu.terminator
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c39999991 = arith.constant 39999991 : index
  %i77 = arith.constant 77 : i32
  %small = memref.alloc() : memref<4xi32>
  %back = arith.constant -1 : index
  %reversed = memref.reinterpret_cast %small to offset: [%c3], sizes: [4], strides: [%back] : memref<4xi32> to !view
  func.call @count(%reversed) : (!view) -> ()
  %any1 = memref.cast %small : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()

  // This is more than lavapipe can bind at once.
  %large = memref.alloc() : memref<40000000xi32>
  %tail = memref.subview %large[%c39999991] [4] [%c2] : memref<40000000xi32> to !view
  func.call @count(%tail) : (!view) -> ()
  %any2 = memref.cast %tail : memref<4xi32, strided<[?], offset: ?>> to memref<*xi32>
  func.call @printMemrefI32(%any2) : (memref<*xi32>) -> ()

  %arena = memref.alloc() : memref<64xi8>
  %head = memref.view %arena[%c0][] : memref<64xi8> to memref<1xi32>
  %odd = memref.view %arena[%c4][] : memref<64xi8> to memref<4xi32>
  memref.store %i77, %head[%c0] : memref<1xi32>
  %loose = memref.cast %odd : memref<4xi32> to !view
  func.call @count(%loose) : (!view) -> ()
  %any3 = memref.cast %odd : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any3) : (memref<*xi32>) -> ()
  %kept = memref.load %head[%c0] : memref<1xi32>
  vector.print %kept : i32
  return
}

func.func private @printMemrefI32(memref<*xi32>)

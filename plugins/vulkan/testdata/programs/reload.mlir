// A thread reads back what it stored: beside a buffer that it only reads, and through a second argument that is the same buffer.
// CHECK: [4, 8, 12, 16]
// CHECK: [6, 12, 18, 24]
memref.global "private" @numbers : memref<4xi32> = dense<[1, 2, 3, 4]>

func.func private @triple_and_add(%from: memref<4xi32>, %to: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i3 = arith.constant 3 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    %old = memref.load %from[%tx] : memref<4xi32>
    %tripled = arith.muli %old, %i3 : i32
    memref.store %tripled, %to[%tx] : memref<4xi32>
    %stored = memref.load %to[%tx] : memref<4xi32>
    %again = memref.load %from[%tx] : memref<4xi32>
    %sum = arith.addi %stored, %again : i32
    memref.store %sum, %to[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

func.func @main() {
  %numbers = memref.get_global @numbers : memref<4xi32>
  %other = memref.alloc() : memref<4xi32>
  func.call @triple_and_add(%numbers, %other) : (memref<4xi32>, memref<4xi32>) -> ()
  %any1 = memref.cast %other : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
  func.call @triple_and_add(%numbers, %numbers) : (memref<4xi32>, memref<4xi32>) -> ()
  %any2 = memref.cast %numbers : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any2) : (memref<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(memref<*xi32>)

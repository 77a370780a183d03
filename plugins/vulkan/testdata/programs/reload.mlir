// A thread reads back what it stored, in a later loop and through a second argument that is the same buffer.
// CHECK: [1, 3, 5, 7]
// CHECK: [2, 6, 10, 14]
func.func private @twice(%first: memref<4xi32>, %second: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i0 = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    %old = memref.load %first[%tx] : memref<4xi32>
    %doubled = arith.addi %old, %old : i32
    memref.store %doubled, %second[%tx] : memref<4xi32>
    %again = memref.load %first[%tx] : memref<4xi32>
    %top = arith.maxsi %again, %i0 : i32
    memref.store %top, %second[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  %i2 = arith.constant 2 : i32
  %data = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    scf.for %at = %c0 to %c4 step %c1 {
      %number = arith.index_cast %at : index to i32
      %even = arith.muli %number, %i2 : i32
      memref.store %even, %data[%at] : memref<4xi32>
    }
    scf.for %at = %c0 to %c4 step %c1 {
      %even = memref.load %data[%at] : memref<4xi32>
      %odd = arith.addi %even, %i1 : i32
      memref.store %odd, %data[%at] : memref<4xi32>
    }
    gpu.terminator
  }
  %any1 = memref.cast %data : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
  func.call @twice(%data, %data) : (memref<4xi32>, memref<4xi32>) -> ()
  %any2 = memref.cast %data : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any2) : (memref<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(memref<*xi32>)

// Stack and heap addresses come back with new contents while the device still holds the old ones.
// CHECK: 0
// CHECK-NEXT: 1
// CHECK-NEXT: 2
// CHECK-NEXT: 5
func.func private @scribble(%data: memref<64xi32>) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %i999 = arith.constant 999 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c64, %ny = %c1, %nz = %c1) {
    memref.store %i999, %data[%tx] : memref<64xi32>
    gpu.terminator
  }
  return
}

func.func private @on_stack(%launches: i1) {
  %c7 = arith.constant 7 : index
  %i5 = arith.constant 5 : i32
  %data = memref.alloca() : memref<64xi32>
  memref.store %i5, %data[%c7] : memref<64xi32>
  scf.if %launches {
    func.call @scribble(%data) : (memref<64xi32>) -> ()
  } else {
    %value = memref.load %data[%c7] : memref<64xi32>
    vector.print %value : i32
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  scf.for %turn = %c0 to %c3 step %c1 {
    %data = memref.alloc() : memref<64xi32>
    %number = arith.index_cast %turn : index to i32
    memref.store %number, %data[%c7] : memref<64xi32>
    %value = memref.load %data[%c7] : memref<64xi32>
    vector.print %value : i32
    func.call @scribble(%data) : (memref<64xi32>) -> ()
    memref.dealloc %data : memref<64xi32>
  }
  %true = arith.constant true
  %false = arith.constant false
  func.call @on_stack(%true) : (i1) -> ()
  func.call @on_stack(%false) : (i1) -> ()
  return
}

// The host sees each kernel's writes through a call, a stored memref, a function pointer and a raw pointer.
// CHECK: 1
// CHECK-NEXT: 2
// CHECK-NEXT: 3
// CHECK-NEXT: 4
// CHECK-NEXT: 41
func.func private @bump(%cell: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  %i1 = arith.constant 1 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    %old = memref.load %cell[%tx] : memref<1xi32>
    %new = arith.addi %old, %i1 : i32
    memref.store %new, %cell[%tx] : memref<1xi32>
    gpu.terminator
  }
  return
}

func.func private @show(%cell: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %value = memref.load %cell[%c0] : memref<1xi32>
  vector.print %value : i32
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %i0 = arith.constant 0 : i32
  %i40 = arith.constant 40 : i32
  %cell = memref.alloc() : memref<1xi32>
  memref.store %i0, %cell[%c0] : memref<1xi32>
  %box = memref.alloc() : memref<memref<1xi32>>
  memref.store %cell, %box[] : memref<memref<1xi32>>
  %address = memref.extract_aligned_pointer_as_index %cell : memref<1xi32> -> index
  %number = arith.index_cast %address : index to i64
  %pointer = llvm.inttoptr %number : i64 to !llvm.ptr

  func.call @bump(%cell) : (memref<1xi32>) -> ()
  func.call @show(%cell) : (memref<1xi32>) -> ()

  func.call @bump(%cell) : (memref<1xi32>) -> ()
  %unboxed = memref.load %box[] : memref<memref<1xi32>>
  %second = memref.load %unboxed[%c0] : memref<1xi32>
  vector.print %second : i32

  %bump = func.constant @bump : (memref<1xi32>) -> ()
  %show = func.constant @show : (memref<1xi32>) -> ()
  scf.for %turn = %c0 to %c2 step %c1 {
    %first = arith.cmpi eq, %turn, %c0 : index
    %either = arith.select %first, %bump, %show : (memref<1xi32>) -> ()
    func.call_indirect %either(%cell) : (memref<1xi32>) -> ()
  }

  func.call @bump(%cell) : (memref<1xi32>) -> ()
  %fourth = llvm.load %pointer : !llvm.ptr -> i32
  vector.print %fourth : i32
  llvm.store %i40, %pointer : i32, !llvm.ptr
  func.call @bump(%cell) : (memref<1xi32>) -> ()
  func.call @show(%cell) : (memref<1xi32>) -> ()
  return
}

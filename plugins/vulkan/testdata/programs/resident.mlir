// A hundred dependent launches and copies move the data once each way.
// FLAGS: --profile
// CHECK: 100
// CHECK: main_kernel::main_kernel 100
// CHECK: copied: 4096 bytes to the device, 4096 bytes to the host
func.func private @clear(%data: memref<1024xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1024 = arith.constant 1024 : index
  %i0 = arith.constant 0 : i32
  scf.for %at = %c0 to %c1024 step %c1 {
    memref.store %i0, %data[%at] : memref<1024xi32>
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c100 = arith.constant 100 : index
  %c128 = arith.constant 128 : index
  %c1023 = arith.constant 1023 : index
  %i1 = arith.constant 1 : i32
  %now = memref.alloc() : memref<1024xi32>
  %next = memref.alloc() : memref<1024xi32>
  %log = memref.alloc() : memref<100xindex>
  func.call @clear(%now) : (memref<1024xi32>) -> ()
  scf.for %step = %c0 to %c100 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c8, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%nx = %c128, %ny = %c1, %nz = %c1) {
      %at = gpu.global_id x
      %old = memref.load %now[%at] : memref<1024xi32>
      %new = arith.addi %old, %i1 : i32
      memref.store %new, %next[%at] : memref<1024xi32>
      gpu.terminator
    }
    memref.copy %next, %now : memref<1024xi32> to memref<1024xi32>
    memref.store %step, %log[%step] : memref<100xindex>
  }
  %last = memref.load %now[%c1023] : memref<1024xi32>
  vector.print %last : i32
  return
}

// A loop of four dimensions with steps and run-time bounds runs on the device, with a reduction inside.
// One that prints, and one that has a result, stay on the host.
// FLAGS: --profile
// CHECK: 7
// CHECK-NEXT: 2520
// CHECK: fill_kernel::fill_kernel 1
// CHECK-NEXT: copied:
func.func private @fill(%out: memref<2x3x4x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %i0 = arith.constant 0 : i32
  %columns = memref.dim %out, %c3 : memref<2x3x4x?xi32>
  scf.parallel (%a, %b, %c, %d) = (%c0, %c0, %c1, %c0) to (%c2, %c3, %c4, %columns) step (%c1, %c1, %c2, %c1) {
    %sum = scf.parallel (%k) = (%c0) to (%c3) step (%c1) init (%i0) -> i32 {
      %term = arith.index_cast %k : index to i32
      scf.reduce(%term : i32) {
      ^bb0(%x: i32, %y: i32):
        %both = arith.addi %x, %y : i32
        scf.reduce.return %both : i32
      }
    }
    memref.store %sum, %out[%a, %b, %c, %d] : memref<2x3x4x?xi32>
    scf.reduce
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %c9 = arith.constant 9 : index
  %c70 = arith.constant 70 : index
  %c1680 = arith.constant 1680 : index
  %i0 = arith.constant 0 : i32
  %out = memref.alloc(%c70) : memref<2x3x4x?xi32>
  gpu.memset %out, %i0 : memref<2x3x4x?xi32>, i32
  func.call @fill(%out) : (memref<2x3x4x?xi32>) -> ()
  scf.parallel (%k) = (%c7) to (%c9) step (%c2) {
    vector.print %k : index
    scf.reduce
  }
  %flat = memref.collapse_shape %out [[0, 1, 2, 3]] : memref<2x3x4x?xi32> into memref<?xi32>
  %total = scf.parallel (%k) = (%c0) to (%c1680) step (%c1) init (%i0) -> i32 {
    %term = memref.load %flat[%k] : memref<?xi32>
    scf.reduce(%term : i32) {
    ^bb0(%x: i32, %y: i32):
      %both = arith.addi %x, %y : i32
      scf.reduce.return %both : i32
    }
  }
  vector.print %total : i32
  return
}

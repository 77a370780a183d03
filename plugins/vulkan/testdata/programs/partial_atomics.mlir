// Atomics on less than a word leave its other bytes alone, in buffers and in workgroup memory.
// CHECK: ( 44, 11, 11 )
// CHECK-NEXT: -2
// CHECK-NEXT: 24
!shared = memref<3xi8, #gpu.address_space<workgroup>>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c24 = arith.constant 24 : index
  %bytes = memref.alloc() : memref<3xi8>
  %odd = memref.alloc() : memref<2xi5>
  %floats = memref.alloc() : memref<2xbf16>
  %six = arith.constant 6 : i5
  %none = arith.constant 0.0 : bf16
  memref.store %six, %odd[%c1] : memref<2xi5>
  memref.store %none, %floats[%c1] : memref<2xbf16>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c24, %ny = %c1, %nz = %c1) workgroup(%shared : !shared) {
    %first = arith.cmpi eq, %tx, %c0 : index
    %start = arith.constant dense<[-100, 11, 11]> : vector<3xi8>
    scf.if %first {
      vector.store %start, %shared[%c0] : !shared, vector<3xi8>
    }
    gpu.barrier
    %step = arith.constant 6 : i8
    %one = arith.constant 1 : i5
    %unit = arith.constant 1.0 : bf16
    %0 = memref.atomic_rmw addi %step, %shared[%c0] : (i8, !shared) -> i8
    %1 = memref.atomic_rmw addi %one, %odd[%c1] : (i5, memref<2xi5>) -> i5
    %2 = memref.atomic_rmw addf %unit, %floats[%c1] : (bf16, memref<2xbf16>) -> bf16
    gpu.barrier
    scf.if %first {
      %all = vector.load %shared[%c0] : !shared, vector<3xi8>
      vector.store %all, %bytes[%c0] : memref<3xi8>, vector<3xi8>
    }
    gpu.terminator
  }
  %a = vector.load %bytes[%c0] : memref<3xi8>, vector<3xi8>
  %b = memref.load %odd[%c1] : memref<2xi5>
  %c = memref.load %floats[%c1] : memref<2xbf16>
  vector.print %a : vector<3xi8>
  vector.print %b : i5
  vector.print %c : bf16
  return
}

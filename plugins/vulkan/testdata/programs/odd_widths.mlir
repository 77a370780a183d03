// Integers of 1, 5, 24 and 40 bits, as arguments and in memory, wrap at their own width.
// CHECK: 0
// CHECK-NEXT: -14
// CHECK-NEXT: -777216
// CHECK-NEXT: -99511627776
// CHECK-NEXT: -2.5
func.func private @double(%a: i1, %b: i5, %c: i24, %d: i40, %e: vector<2xf16>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %as = memref.alloc() : memref<3xi1>
  %bs = memref.alloc() : memref<3xi5>
  %cs = memref.alloc() : memref<3xi24>
  %ds = memref.alloc() : memref<3xi40>
  %es = memref.alloc() : memref<3xf16>
  memref.store %a, %as[%c1] : memref<3xi1>
  memref.store %b, %bs[%c1] : memref<3xi5>
  memref.store %c, %cs[%c1] : memref<3xi24>
  memref.store %d, %ds[%c1] : memref<3xi40>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    %a1 = memref.load %as[%c1] : memref<3xi1>
    %b1 = memref.load %bs[%c1] : memref<3xi5>
    %cc = memref.load %cs[%c1] : memref<3xi24>
    %d1 = memref.load %ds[%c1] : memref<3xi40>
    %a2 = arith.addi %a, %a1 : i1
    %b2 = arith.addi %b, %b1 : i5
    %cd = arith.addi %c, %cc : i24
    %d2 = arith.addi %d, %d1 : i40
    %e2 = vector.reduction <mul>, %e : vector<2xf16> into f16
    memref.store %a2, %as[%c2] : memref<3xi1>
    memref.store %b2, %bs[%c2] : memref<3xi5>
    memref.store %cd, %cs[%c2] : memref<3xi24>
    memref.store %d2, %ds[%c2] : memref<3xi40>
    memref.store %e2, %es[%c2] : memref<3xf16>
    gpu.terminator
  }
  %a3 = memref.load %as[%c2] : memref<3xi1>
  %b3 = memref.load %bs[%c2] : memref<3xi5>
  %ce = memref.load %cs[%c2] : memref<3xi24>
  %d3 = memref.load %ds[%c2] : memref<3xi40>
  %e3 = memref.load %es[%c2] : memref<3xf16>
  vector.print %a3 : i1
  vector.print %b3 : i5
  vector.print %ce : i24
  vector.print %d3 : i40
  vector.print %e3 : f16
  return
}

func.func @main() {
  %a = arith.constant true
  %b = arith.constant 9 : i5
  %c = arith.constant 8000000 : i24
  %d = arith.constant 500000000000 : i40
  %e = arith.constant dense<[5.0, -0.5]> : vector<2xf16>
  func.call @double(%a, %b, %c, %d, %e) : (i1, i5, i24, i40, vector<2xf16>) -> ()
  return
}

// Every division of i64, on small and large operands, as it is spelled out for a GPU.
// FLAGS: --param=cpu=false
// CHECK: {{^}}( 3, 1, 4, 3, 3, 1, 4 )
// CHECK-NEXT: {{^}}( -3, -1, -3, -4, 9223372036854775804, 1, 9223372036854775805 )
// CHECK-NEXT: {{^}}( -3, 1, -3, -4, 0, 7, 1 )
// CHECK-NEXT: {{^}}( 4, 0, 4, 4, 0, -8, 1 )
// CHECK-NEXT: {{^}}( 0, 0, 0, 0, 0, 0, 0 )
// CHECK-NEXT: {{^}}( 922337203685477580, 7, 922337203685477581, 922337203685477580, 922337203685477580, 7, 922337203685477581 )
// CHECK-NEXT: {{^}}( -3074457345618258602, -2, -3074457345618258602, -3074457345618258603, 3074457345618258602, 2, 3074457345618258603 )
// CHECK-NEXT: {{^}}( 0, -3, 1, 0, 1, 9223372036854775805, 2 )
// CHECK-NEXT: {{^}}( 1, 1, 2, 1, 1, 1, 2 )
// CHECK-NEXT: {{^}}( -287445235, 2095743704, -287445235, -287445236, 0, 1234567890123456789, 1 )
memref.global constant @pairs : memref<10x2xi64> = dense<[
  [7, 2], [-7, 2], [7, -2], [-8, -2], [0, -5], [9223372036854775807, 10],
  [-9223372036854775808, 3], [-3, -9223372036854775808], [4294967296, 4294967295], [1234567890123456789, -4294967311]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant 10 : index
  %pairs = memref.get_global @pairs : memref<10x2xi64>
  %results = memref.alloc() : memref<10x7xi64>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %count, %ny = %c1, %nz = %c1) {
    %x = memref.load %pairs[%tx, %c0] : memref<10x2xi64>
    %y = memref.load %pairs[%tx, %c1] : memref<10x2xi64>
    %divsi = arith.divsi %x, %y : i64
    %remsi = arith.remsi %x, %y : i64
    %ceildivsi = arith.ceildivsi %x, %y : i64
    %floordivsi = arith.floordivsi %x, %y : i64
    %divui = arith.divui %x, %y : i64
    %remui = arith.remui %x, %y : i64
    %ceildivui = arith.ceildivui %x, %y : i64
    %all = vector.from_elements %divsi, %remsi, %ceildivsi, %floordivsi, %divui, %remui, %ceildivui : vector<7xi64>
    vector.store %all, %results[%tx, %c0] : memref<10x7xi64>, vector<7xi64>
    gpu.terminator
  }
  scf.for %i = %c0 to %count step %c1 {
    %row = vector.load %results[%i, %c0] : memref<10x7xi64>, vector<7xi64>
    vector.print %row : vector<7xi64>
  }
  memref.dealloc %results : memref<10x7xi64>
  return
}

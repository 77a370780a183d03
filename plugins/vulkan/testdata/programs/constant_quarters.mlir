// Mesa 22 would fold this wrongly.
// CHECK: {{^}}( 1, 2, 3, 4 )
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %out = memref.alloc() : memref<4xi64>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    %w = arith.constant dense<0x0004000300020001> : vector<1xi64>
    %p = vector.bitcast %w : vector<1xi64> to vector<4xi16>
    %e = arith.extsi %p : vector<4xi16> to vector<4xi64>
    vector.store %e, %out[%c0] : memref<4xi64>, vector<4xi64>
    gpu.terminator
  }
  %r = vector.load %out[%c0] : memref<4xi64>, vector<4xi64>
  vector.print %r : vector<4xi64>
  memref.dealloc %out : memref<4xi64>
  return
}

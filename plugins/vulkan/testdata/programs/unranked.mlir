// The host prints, through an unranked memref, what a kernel picked out of a vector of indices.
// CHECK: [0, 1, 2, 3]
func.func private @k(%u: memref<*xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %out = memref.cast %u : memref<*xi32> to memref<?xi32>
  gpu.host_register %u : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    %s = vector.step : vector<4xindex>
    %e = vector.extract %s[%tx] : index from vector<4xindex>
    %v = arith.index_cast %e : index to i32
    memref.store %v, %out[%tx] : memref<?xi32>
    gpu.terminator
  }
  func.call @printMemrefI32(%u) : (memref<*xi32>) -> ()
  return
}
func.func @main() {
  %out = memref.alloc() : memref<4xi32>
  %u = memref.cast %out : memref<4xi32> to memref<*xi32>
  func.call @k(%u) : (memref<*xi32>) -> ()
  %any1 = memref.cast %out : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(memref<*xi32>)

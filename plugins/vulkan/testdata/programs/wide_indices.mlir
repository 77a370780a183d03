// Index arithmetic beyond 32 bits, in a product, a division, a loop and a switch.
// CHECK: [0, 3000000000, 6000000000, 9000000000]
// CHECK: [0, 428571428, 857142857, 1285714285]
// CHECK: [0, 3, 6, 9]
// CHECK: [1, 0, 2, 0]
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c31 = arith.constant 31 : index
  %c1000000000 = arith.constant 1000000000 : index
  %c3000000000 = arith.constant 3000000000 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %i2 = arith.constant 2 : i32
  %products = memref.alloc() : memref<4xindex>
  %quotients = memref.alloc() : memref<4xindex>
  %trips = memref.alloc() : memref<4xi32>
  %cases = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    %product = index.mul %tx, %c3000000000
    memref.store %product, %products[%tx] : memref<4xindex>
    %quotient = affine.apply affine_map<(d) -> (d floordiv 7)>(%product)
    memref.store %quotient, %quotients[%tx] : memref<4xindex>
    %count = scf.for %at = %c0 to %product step %c1000000000 iter_args(%n = %i0) -> i32 {
      %next = arith.addi %n, %i1 : i32
      scf.yield %next : i32
    }
    memref.store %count, %trips[%tx] : memref<4xi32>
    %shifted = index.shl %tx, %c31
    %case = scf.index_switch %shifted -> i32
    case 0 { scf.yield %i1 : i32 }
    case 4294967296 { scf.yield %i2 : i32 }
    default { scf.yield %i0 : i32 }
    memref.store %case, %cases[%tx] : memref<4xi32>
    gpu.terminator
  }
  %any1 = memref.cast %products : memref<4xindex> to memref<*xindex>
  func.call @printMemrefInd(%any1) : (memref<*xindex>) -> ()
  %any2 = memref.cast %quotients : memref<4xindex> to memref<*xindex>
  func.call @printMemrefInd(%any2) : (memref<*xindex>) -> ()
  %any3 = memref.cast %trips : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any3) : (memref<*xi32>) -> ()
  %any4 = memref.cast %cases : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any4) : (memref<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefInd(memref<*xindex>)

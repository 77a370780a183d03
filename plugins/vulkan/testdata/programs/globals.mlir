// Two launches and the host share a variable, and a kernel reads a constant table through a function.
// CHECK: [12, 24, 38, 156]
memref.global "private" constant @table : memref<4xi32> = dense<[1, 2, 4, 8]>
memref.global "private" @state : memref<4xi32> = dense<[10, 20, 30, 40]>

func.func private @accumulate(%at: index) {
  %table = memref.get_global @table : memref<4xi32>
  %state = memref.get_global @state : memref<4xi32>
  %step = memref.load %table[%at] : memref<4xi32>
  %old = memref.load %state[%at] : memref<4xi32>
  %new = arith.addi %old, %step : i32
  memref.store %new, %state[%at] : memref<4xi32>
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %i148 = arith.constant 148 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    func.call @accumulate(%tx) : (index) -> ()
    gpu.terminator
  }
  %state = memref.get_global @state : memref<4xi32>
  memref.store %i148, %state[%c3] : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    func.call @accumulate(%bx) : (index) -> ()
    gpu.terminator
  }
  %any1 = memref.cast %state : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(memref<*xi32>)

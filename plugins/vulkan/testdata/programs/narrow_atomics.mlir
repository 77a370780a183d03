// 300 threads count in an i8, an i16 and an f64, for which Vulkan has no atomic instruction.
// CHECK: 44
// CHECK: [0, 300]
// CHECK: [0, 300]
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c100 = arith.constant 100 : index
  %a = memref.alloc() : memref<2xi8>
  %d = memref.alloc() : memref<2xf64>
  %h = memref.alloc() : memref<2xi16>
  %z8 = arith.constant 0 : i8
  %z16 = arith.constant 0 : i16
  %zd = arith.constant 0.0 : f64
  gpu.memset %a, %z8 : memref<2xi8>, i8
  gpu.memset %h, %z16 : memref<2xi16>, i16
  gpu.memset %d, %zd : memref<2xf64>, f64
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c3, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c100, %ny = %c1, %nz = %c1) {
    %o8 = arith.constant 1 : i8
    %o16 = arith.constant 1 : i16
    %od = arith.constant 1.0 : f64
    %x = memref.atomic_rmw addi %o8, %a[%c1] : (i8, memref<2xi8>) -> i8
    %w = memref.atomic_rmw addi %o16, %h[%c1] : (i16, memref<2xi16>) -> i16
    %z = memref.atomic_rmw addf %od, %d[%c1] : (f64, memref<2xf64>) -> f64
    gpu.terminator
  }
  %v = memref.load %a[%c1] : memref<2xi8>
  vector.print %v : i8
  %any1 = memref.cast %h : memref<2xi16> to memref<*xi16>
  func.call @printMemrefI16(%any1) : (memref<*xi16>) -> ()
  %any2 = memref.cast %d : memref<2xf64> to memref<*xf64>
  func.call @printMemrefF64(%any2) : (memref<*xf64>) -> ()
  return
}

func.func private @printMemrefF64(memref<*xf64>)
func.func private @printMemrefI16(memref<*xi16>)

// gpu.all_reduce over a ragged 2-D workgroup and with a body of its own, and float atomics.
// CHECK: [105, 14, 15]
// CHECK: [7.5, 14]
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %ints = memref.alloc() : memref<3xi32>
  %reals = memref.alloc() : memref<2xf32>
  %zero = arith.constant 0.0 : f32
  gpu.memset %reals, %zero : memref<2xf32>, f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c5, %ny = %c3, %nz = %c1) {
    %place = affine.apply affine_map<(x, y) -> (x + 5 * y)>(%tx, %ty)
    %id = arith.index_cast %place : index to i32
    %sum = gpu.all_reduce add %id uniform {} : (i32) -> i32
    %top = gpu.all_reduce maxui %id uniform {} : (i32) -> i32
    %bits = gpu.all_reduce %id uniform {
    ^bb0(%x: i32, %y: i32):
      %both = arith.ori %x, %y : i32
      "gpu.yield"(%both) : (i32) -> ()
    } : (i32) -> i32
    memref.store %sum, %ints[%c0] : memref<3xi32>
    memref.store %top, %ints[%c1] : memref<3xi32>
    memref.store %bits, %ints[%c2] : memref<3xi32>
    %half = arith.constant 0.5 : f32
    %real = arith.sitofp %id : i32 to f32
    %a = memref.atomic_rmw addf %half, %reals[%c0] : (f32, memref<2xf32>) -> f32
    %b = memref.atomic_rmw maximumf %real, %reals[%c1] : (f32, memref<2xf32>) -> f32
    gpu.terminator
  }
  %any1 = memref.cast %ints : memref<3xi32> to memref<*xi32>
  func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
  %any2 = memref.cast %reals : memref<2xf32> to memref<*xf32>
  func.call @printMemrefF32(%any2) : (memref<*xf32>) -> ()
  return
}

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI32(memref<*xi32>)

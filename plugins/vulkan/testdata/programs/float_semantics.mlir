// Where GLSL and MLIR differ: a negative base, signed remainders, and NaN in minimum and maximum.
// CHECK: [-8, -1.5, {{-?}}nan, -2, -1]
memref.global "private" @inputs : memref<5xf32> = dense<[-2.0, 3.0, -7.5, 0x7FC00000, -7.0]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %data = memref.get_global @inputs : memref<5xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    %base = memref.load %data[%c0] : memref<5xf32>
    %three = memref.load %data[%c1] : memref<5xf32>
    %dividend = memref.load %data[%c2] : memref<5xf32>
    %nan = memref.load %data[%c3] : memref<5xf32>
    %seven = memref.load %data[%c4] : memref<5xf32>
    %power = math.powf %base, %three : f32
    %rounded = math.round %power : f32
    %remainder = arith.remf %dividend, %three : f32
    %poisoned = arith.minimumf %base, %nan : f32
    %ignored = arith.maxnumf %nan, %base : f32
    %x = arith.fptosi %seven : f32 to i32
    %y = arith.fptosi %three : f32 to i32
    %left = arith.remsi %x, %y : i32
    %real = arith.sitofp %left : i32 to f32
    %all = vector.from_elements %rounded, %remainder, %poisoned, %ignored, %real : vector<5xf32>
    vector.store %all, %data[%c0] : memref<5xf32>, vector<5xf32>
    gpu.terminator
  }
  %any1 = memref.cast %data : memref<5xf32> to memref<*xf32>
  func.call @printMemrefF32(%any1) : (memref<*xf32>) -> ()
  return
}

func.func private @printMemrefF32(memref<*xf32>)

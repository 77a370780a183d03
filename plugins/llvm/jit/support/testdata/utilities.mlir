// Calls each family of runner utilities. The test compares the output with mlir-runner's.
memref.global @cube : memref<2x2x3xf32> = dense<[[[1.0, 2.5, 1.0e10], [1.0e-7, 0x7FC00000, 0xFF800000]],
                                                 [[123456.7, 1234567.0, -0.0], [0xFFC00000, 0.0001, 100000.0]]]>
memref.global @point : memref<f32> = dense<2.0>
memref.global @letters : memref<3xi8> = dense<[65, 66, 67]>
memref.global @halves : memref<2xf16> = dense<[1.1, 3.0]>
memref.global @indices : memref<2xindex> = dense<[-1, 3]>
memref.global @square : memref<2x2xf32> = dense<[[1.0, 2.0], [3.0, 4.0]]>
memref.global @near : memref<2x2xf32> = dense<[[1.0, 2.5], [3.000001, 4.00001]]>
memref.global @unsorted : memref<4xf64> = dense<[3.0, -1.0, 2.0, 0.5]>

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemref0dF32(memref<f32>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dF64(memref<4xf64>) attributes {llvm.emit_c_interface}
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefInd(memref<*xindex>) attributes {llvm.emit_c_interface}
func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefC32(memref<*xcomplex<f32>>) attributes {llvm.emit_c_interface}
func.func private @printMemrefVector4x4xf32(memref<1x1xvector<4x4xf32>>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefF32(memref<*xf32>, memref<*xf32>) -> i64 attributes {llvm.emit_c_interface}
func.func private @stdSortF64(i64, memref<4xf64>) attributes {llvm.emit_c_interface}
func.func private @rtsrand(i64) -> !llvm.ptr
func.func private @rtrand(!llvm.ptr, i64) -> i64
func.func private @printFlops(f64)

func.func @main() {
  %c0 = arith.constant 0 : index
  %cube = memref.get_global @cube : memref<2x2x3xf32>
  %any_cube = memref.cast %cube : memref<2x2x3xf32> to memref<*xf32>
  call @printMemrefF32(%any_cube) : (memref<*xf32>) -> ()
  call @printMemrefShapeF32(%any_cube) : (memref<*xf32>) -> ()
  %point = memref.get_global @point : memref<f32>
  call @printMemref0dF32(%point) : (memref<f32>) -> ()
  %letters = memref.get_global @letters : memref<3xi8>
  %any_letters = memref.cast %letters : memref<3xi8> to memref<*xi8>
  call @printMemrefI8(%any_letters) : (memref<*xi8>) -> ()
  %halves = memref.get_global @halves : memref<2xf16>
  %any_halves = memref.cast %halves : memref<2xf16> to memref<*xf16>
  call @printMemrefF16(%any_halves) : (memref<*xf16>) -> ()
  %indices = memref.get_global @indices : memref<2xindex>
  %any_indices = memref.cast %indices : memref<2xindex> to memref<*xindex>
  call @printMemrefInd(%any_indices) : (memref<*xindex>) -> ()

  %square = memref.get_global @square : memref<2x2xf32>
  %near = memref.get_global @near : memref<2x2xf32>
  %any_square = memref.cast %square : memref<2x2xf32> to memref<*xf32>
  %any_near = memref.cast %near : memref<2x2xf32> to memref<*xf32>
  %differences = call @verifyMemRefF32(%any_square, %any_near) : (memref<*xf32>, memref<*xf32>) -> i64
  vector.print %differences : i64
  %mismatch = call @verifyMemRefF32(%any_square, %any_cube) : (memref<*xf32>, memref<*xf32>) -> i64
  vector.print %mismatch : i64

  %turned = memref.transpose %square (i, j) -> (j, i) : memref<2x2xf32> to memref<2x2xf32, strided<[1, 2]>>
  memref.copy %turned, %near : memref<2x2xf32, strided<[1, 2]>> to memref<2x2xf32>
  call @printMemrefF32(%any_near) : (memref<*xf32>) -> ()

  %complex = memref.alloca() : memref<1xcomplex<f32>>
  %z = complex.constant [1.5 : f32, -2.0 : f32] : complex<f32>
  memref.store %z, %complex[%c0] : memref<1xcomplex<f32>>
  %any_complex = memref.cast %complex : memref<1xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%any_complex) : (memref<*xcomplex<f32>>) -> ()
  %tiles = memref.alloca() : memref<1x1xvector<4x4xf32>>
  %tile = arith.constant dense<1.5> : vector<4x4xf32>
  memref.store %tile, %tiles[%c0, %c0] : memref<1x1xvector<4x4xf32>>
  call @printMemrefVector4x4xf32(%tiles) : (memref<1x1xvector<4x4xf32>>) -> ()

  %three = arith.constant 3 : i64
  %unsorted = memref.get_global @unsorted : memref<4xf64>
  call @stdSortF64(%three, %unsorted) : (i64, memref<4xf64>) -> ()
  call @printMemref1dF64(%unsorted) : (memref<4xf64>) -> ()
  %million = arith.constant 1000000 : i64
  %generator = call @rtsrand(%three) : (i64) -> !llvm.ptr
  %first = call @rtrand(%generator, %million) : (!llvm.ptr, i64) -> i64
  vector.print %first : i64
  %second = call @rtrand(%generator, %million) : (!llvm.ptr, i64) -> i64
  vector.print %second : i64

  %nan = arith.constant 0xFE00 : f16
  vector.print %nan : f16
  %brain = arith.constant 1.1 : bf16
  vector.print %brain : bf16
  %flops = arith.constant 1.5e9 : f64
  vector.print %flops : f64
  call @printFlops(%flops) : (f64) -> ()
  vector.print punctuation <open>
  vector.print punctuation <comma>
  vector.print punctuation <close>
  vector.print str "done"
  return
}

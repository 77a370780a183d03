// Each number lies just beside a tie of the 16-bit float, where rounding to f32 on the way would land on the tie.
// CHECK: ( 20351, -12546, 24447, -11647, 16257, 15361 )
// CHECK-NEXT: ( 20351, -12546, 24447, -11647, 16257, 15361 )
func.func private @round(%unsigned: i32, %signed: i32, %long: i64, %signedLong: i64, %forBrain: f64, %forHalf: f64) -> vector<6xi16> {
  %a = arith.uitofp %unsigned : i32 to bf16
  %b = arith.sitofp %signed : i32 to bf16
  %c = arith.uitofp %long : i64 to bf16
  %d = arith.sitofp %signedLong : i64 to bf16
  %e = arith.truncf %forBrain : f64 to bf16
  %half = arith.truncf %forHalf : f64 to f16
  %f = arith.bitcast %half : f16 to bf16
  %all = vector.from_elements %a, %b, %c, %d, %e, %f : vector<6xbf16>
  %bits = arith.bitcast %all : vector<6xbf16> to vector<6xi16>
  return %bits : vector<6xi16>
}

memref.global @integers : memref<4xi64> = dense<[0xFF7FFFFF, -0x7F3FFFFF, 0xFF7FFFFFFFFFFFFF, -0x4040000001]>
memref.global @floats : memref<2xf64> = dense<[0x3FF0100000000001, 0x3FF0020000000001]>

func.func private @rounded(%integers: memref<4xi64>, %floats: memref<2xf64>) -> vector<6xi16> {
  %c0 = arith.constant 0 : index
  %longs = vector.load %integers[%c0] : memref<4xi64>, vector<4xi64>
  %doubles = vector.load %floats[%c0] : memref<2xf64>, vector<2xf64>
  %n:4 = vector.to_elements %longs : vector<4xi64>
  %x:2 = vector.to_elements %doubles : vector<2xf64>
  %unsigned = arith.trunci %n#0 : i64 to i32
  %signed = arith.trunci %n#1 : i64 to i32
  %bits = func.call @round(%unsigned, %signed, %n#2, %n#3, %x#0, %x#1) : (i32, i32, i64, i64, f64, f64) -> vector<6xi16>
  return %bits : vector<6xi16>
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %integers = memref.get_global @integers : memref<4xi64>
  %floats = memref.get_global @floats : memref<2xf64>
  %results = memref.alloc() : memref<6xi16>
  %c0 = arith.constant 0 : index
  %onHost = func.call @rounded(%integers, %floats) : (memref<4xi64>, memref<2xf64>) -> vector<6xi16>
  vector.print %onHost : vector<6xi16>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    %bits = func.call @rounded(%integers, %floats) : (memref<4xi64>, memref<2xf64>) -> vector<6xi16>
    vector.store %bits, %results[%c0] : memref<6xi16>, vector<6xi16>
    gpu.terminator
  }
  %inKernel = vector.load %results[%c0] : memref<6xi16>, vector<6xi16>
  vector.print %inKernel : vector<6xi16>
  memref.dealloc %results : memref<6xi16>
  return
}

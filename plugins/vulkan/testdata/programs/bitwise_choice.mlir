// A choice between a number and two bitwise ops on it, which Mesa 22 gets wrong on a processor with AVX-512 without help.
// CHECK: ( 1, -0, 2, 3, 0.5, -0, 7, 8 )
memref.global @numbers : memref<8xf32> = dense<[1.0, 0.125, -2.0, 3.0, 0.5, -0.125, -7.0, 8.0]>
memref.global @signs : memref<8xf32> = dense<[0.0, -0.0, 0.0, 0.0, 0.0, -0.0, 0.0, 0.0]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %numbers = memref.get_global @numbers : memref<8xf32>
  %signs = memref.get_global @signs : memref<8xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%nx = %c8, %ny = %c1, %nz = %c1) {
    %zero = memref.load %signs[%tx] : memref<8xf32>
    gpu.barrier
    %x = memref.load %numbers[%tx] : memref<8xf32>
    %signed = math.copysign %x, %zero : f32
    %magnitude = math.absf %signed : f32
    %least = arith.constant 0.25 : f32
    %tiny = arith.cmpf olt, %magnitude, %least : f32
    %flushed = math.copysign %zero, %signed : f32
    %result = arith.select %tiny, %flushed, %signed : f32
    memref.store %result, %numbers[%tx] : memref<8xf32>
    gpu.terminator
  }
  %all = vector.load %numbers[%c0] : memref<8xf32>, vector<8xf32>
  vector.print %all : vector<8xf32>
  return
}

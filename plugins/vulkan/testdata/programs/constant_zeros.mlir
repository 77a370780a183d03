// A constant zero does not make arithmetic trivial, and a truncation rounds in the direction that it names.
// CHECK: {{^}}0 -0 0 {{-?}}nan 0{{$}}
// CHECK-NEXT: {{^-?}}nan{{$}}
// CHECK-NEXT: 0.300049 0.299805 -0.299805 2050
func.func private @show(%minusZero: f32, %infinity: f32, %no: i1, %x: f32, %tie: f32) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    %zero = arith.constant 0.0 : f32
    %sum = arith.addf %minusZero, %zero : f32
    %product = arith.mulf %minusZero, %zero : f32
    %difference = arith.subf %zero, %sum : f32
    %nan = arith.mulf %infinity, %zero : f32
    %flag = arith.sitofp %no : i1 to f32
    gpu.printf "%g %g %g %g %g\n", %sum, %product, %difference, %nan, %flag : f32, f32, f32, f32, f32
    %never = arith.cmpf ogt, %x, %x : f32
    %found = arith.uitofp %never : i1 to f32
    %alsoNaN = arith.mulf %infinity, %found : f32
    gpu.printf "%g\n", %alsoNaN : f32
    %negated = arith.negf %x : f32
    %up = arith.truncf %x upward : f32 to f16
    %down = arith.truncf %x downward : f32 to f16
    %in = arith.truncf %negated toward_zero : f32 to f16
    %away = arith.truncf %tie to_nearest_away : f32 to f16
    gpu.printf "%g %g %g %g\n", %up, %down, %in, %away : f16, f16, f16, f16
    gpu.terminator
  }
  return
}

func.func @main() {
  %minusZero = arith.constant -0.0 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %no = arith.constant false
  %x = arith.constant 0.3 : f32
  %tie = arith.constant 2049.0 : f32
  func.call @show(%minusZero, %infinity, %no, %x, %tie) : (f32, f32, i1, f32, f32) -> ()
  return
}

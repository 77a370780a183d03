// Draws the Mandelbrot set. The scf.parallel becomes a kernel, with the function that it calls.
//
//   outpass run examples/mandelbrot.mlir
//
// CHECK: {{^ *#+ *$}}
func.func private @stays_bounded(%cx: f32, %cy: f32) -> i1 {
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %i50 = arith.constant 50 : i32
  %four = arith.constant 4.0 : f32
  %end:3 = scf.while (%x = %cx, %y = %cy, %n = %i0) : (f32, f32, i32) -> (f32, f32, i32) {
    %xx = arith.mulf %x, %x : f32
    %norm = math.fma %y, %y, %xx : f32
    %near = arith.cmpf olt, %norm, %four : f32
    %patient = arith.cmpi slt, %n, %i50 : i32
    %go_on = arith.andi %near, %patient : i1
    scf.condition(%go_on) %x, %y, %n : f32, f32, i32
  } do {
  ^bb0(%x: f32, %y: f32, %n: i32):
    %yy = arith.mulf %y, %y : f32
    %rest = arith.subf %cx, %yy : f32
    %next_x = math.fma %x, %x, %rest : f32
    %twice = arith.addf %x, %x : f32
    %next_y = math.fma %twice, %y, %cy : f32
    %next_n = arith.addi %n, %i1 : i32
    scf.yield %next_x, %next_y, %next_n : f32, f32, i32
  }
  %bounded = arith.cmpi eq, %end#2, %i50 : i32
  return %bounded : i1
}

// Returns (at - centre) * step.
func.func private @coordinate(%at: index, %centre: index, %step: f32) -> f32 {
  %distance = arith.subi %at, %centre : index
  %whole = arith.index_cast %distance : index to i32
  %real = arith.sitofp %whole : i32 to f32
  %scaled = arith.mulf %real, %step : f32
  return %scaled : f32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %c21 = arith.constant 21 : index
  %c51 = arith.constant 51 : index
  %c64 = arith.constant 64 : index
  %across = arith.constant 0.04 : f32
  %down = arith.constant 0.1 : f32
  %picture = memref.alloc() : memref<21x64xi1>
  scf.parallel (%row, %column) = (%c0, %c0) to (%c21, %c64) step (%c1, %c1) {
    %x = func.call @coordinate(%column, %c51, %across) : (index, index, f32) -> f32
    %y = func.call @coordinate(%row, %c10, %down) : (index, index, f32) -> f32
    %inside = func.call @stays_bounded(%x, %y) : (f32, f32) -> i1
    memref.store %inside, %picture[%row, %column] : memref<21x64xi1>
    scf.reduce
  }
  scf.for %row = %c0 to %c21 step %c1 {
    scf.for %column = %c0 to %c64 step %c1 {
      %inside = memref.load %picture[%row, %column] : memref<21x64xi1>
      scf.if %inside {
        vector.print str "#"
      } else {
        vector.print str " "
      }
    }
    vector.print punctuation <newline>
  }
  memref.dealloc %picture : memref<21x64xi1>
  return
}

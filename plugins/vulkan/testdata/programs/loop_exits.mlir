// A thread that leaves a loop early keeps what it loaded there, while others go on.
// The function also has an alloca and several blocks.
// CHECK: ( 10, 20, 30, 40 )
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %numbers = arith.constant dense<[10, 20, 30, 40]> : vector<4xi32>
  %in = memref.alloca() : memref<4xi32>
  %out = memref.alloca() : memref<4xi32>
  vector.store %numbers, %in[%c0] : memref<4xi32>, vector<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    %found:2 = scf.while (%i = %c0) : (index) -> (index, i32) {
      %x = memref.load %in[%i] : memref<4xi32>
      %more = arith.cmpi ult, %i, %tx : index
      scf.condition(%more) %i, %x : index, i32
    } do {
    ^bb0(%i: index, %x: i32):
      %next = arith.addi %i, %c1 : index
      scf.yield %next : index
    }
    memref.store %found#1, %out[%tx] : memref<4xi32>
    gpu.terminator
  }
  %first = memref.load %out[%c0] : memref<4xi32>
  %zero = arith.constant 0 : i32
  %empty = arith.cmpi eq, %first, %zero : i32
  cf.cond_br %empty, ^end, ^show
^show:
  %all = vector.load %out[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %all : vector<4xi32>
  cf.br ^end
^end:
  return
}

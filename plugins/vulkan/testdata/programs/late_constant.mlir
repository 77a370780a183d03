// A comparison in a loop that only a library call on constants decides. NVIDIA's compiler can crash on such a one.
// FLAGS: --param=cpu=false
// CHECK: ( 0, -1, -32, -993 )
memref.global @numbers : memref<4xf32> = dense<[1.0, -2.0, 0x7FC00000, 4.0]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %numbers = memref.get_global @numbers : memref<4xf32>
  %digests = memref.alloc() : memref<4xi64>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    %limits = arith.constant dense<[-3.0, 5.0, 0x7F800000]> : vector<3xf32>
    %limit = vector.reduction <maximumf>, %limits : vector<3xf32> into f32
    %zero = arith.constant 0 : i64
    %weight = arith.constant 31 : i64
    %last:2 = scf.while (%i = %c0, %digest = %zero) : (index, i64) -> (index, i64) {
      %more = arith.cmpi slt, %i, %tx : index
      scf.condition(%more) %i, %digest : index, i64
    } do {
    ^bb0(%i: index, %digest: i64):
      %x = memref.load %numbers[%i] : memref<4xf32>
      %within = arith.cmpf ule, %x, %limit : f32
      %digit = arith.extsi %within : i1 to i64
      %shifted = arith.muli %digest, %weight : i64
      %sum = arith.addi %shifted, %digit : i64
      %next = arith.addi %i, %c1 : index
      scf.yield %next, %sum : index, i64
    }
    memref.store %last#1, %digests[%tx] : memref<4xi64>
    gpu.terminator
  }
  %all = vector.load %digests[%c0] : memref<4xi64>, vector<4xi64>
  vector.print %all : vector<4xi64>
  memref.dealloc %digests : memref<4xi64>
  return
}

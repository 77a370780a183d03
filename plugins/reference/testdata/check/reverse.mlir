// Reverses a buffer through workgroup memory, and gives each wrong pass something to spoil.
func.func @reverse(%ints: memref<8xi32>, %floats: memref<8xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %c8, %ny = %c1, %nz = %c1)
             workgroup(%tile : memref<8xi32, #gpu.address_space<workgroup>>) {
    %x = memref.load %ints[%t] : memref<8xi32>
    %three = arith.constant 3 : i32
    %third = arith.divsi %x, %three : i32
    memref.store %third, %tile[%t] : memref<8xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %mirror = arith.subi %c7, %t : index
    %y = memref.load %tile[%mirror] : memref<8xi32, #gpu.address_space<workgroup>>
    memref.store %y, %ints[%t] : memref<8xi32>
    %f = memref.load %floats[%t] : memref<8xf32>
    %e = math.exp %f : f32
    %g = arith.subf %e, %f : f32
    memref.store %g, %floats[%t] : memref<8xf32>
    gpu.terminator
  }
  %one = arith.constant 1 : i32
  %product = scf.for %i = %c0 to %c8 step %c1 iter_args(%p = %one) -> i32 {
    %x = memref.load %ints[%i] : memref<8xi32>
    %odd = arith.ori %x, %one : i32
    %next = arith.muli %p, %odd : i32
    scf.yield %next : i32
  }
  return %product : i32
}

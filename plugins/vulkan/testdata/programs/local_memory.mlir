// Dynamic shared memory is viewed as two types, and each thread copies into a private array.
// CHECK: [33, 22, 11, 0]
!bytes = memref<?xi8, #gpu.address_space<workgroup>>
!ints = memref<4xi32, #gpu.address_space<workgroup>>
!reals = memref<4xf64, #gpu.address_space<workgroup>>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %i10 = arith.constant 10 : i32
  %i48 = arith.constant 48 : i32
  %out = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) dynamic_shared_memory_size %i48 {
    %bytes = gpu.dynamic_shared_memory : !bytes
    %ints = memref.view %bytes[%c0][] : !bytes to !ints
    %reals = memref.view %bytes[%c16][] : !bytes to !reals
    %id = arith.index_cast %tx : index to i32
    %tens = arith.muli %id, %i10 : i32
    %real = arith.sitofp %tens : i32 to f64
    memref.store %id, %ints[%tx] : !ints
    memref.store %real, %reals[%tx] : !reals
    gpu.barrier
    %own = memref.alloca() : memref<4xi32>
    memref.copy %ints, %own : !ints to memref<4xi32>
    %mirror = arith.subi %c3, %tx : index
    %a = memref.load %own[%mirror] : memref<4xi32>
    %b = memref.load %reals[%mirror] : !reals
    %whole = arith.fptosi %b : f64 to i32
    %sum = arith.addi %a, %whole : i32
    memref.store %sum, %out[%tx] : memref<4xi32>
    gpu.terminator
  }
  %any1 = memref.cast %out : memref<4xi32> to memref<*xi32>
  func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(memref<*xi32>)

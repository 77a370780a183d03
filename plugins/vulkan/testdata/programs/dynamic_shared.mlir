// Dynamic shared memory whose size is known only at run time, and differs between launches.
// CHECK: {{^}}( 20, 16, 17, 18, 19 )
// CHECK-NEXT: {{^}}( 24, 19, 20, 21, 22 )
func.func private @rotate(%threads: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %out = memref.alloc() : memref<16xindex>
  %wide = arith.muli %threads, %c4 : index
  %bytes = arith.index_cast %wide : index to i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1) dynamic_shared_memory_size %bytes {
    %raw = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %size = memref.dim %raw, %c0 : memref<?xi8, #gpu.address_space<workgroup>>
    %words = memref.view %raw[%c0][%nx] : memref<?xi8, #gpu.address_space<workgroup>> to memref<?xi32, #gpu.address_space<workgroup>>
    %rest = arith.subi %size, %tx : index
    %mine = arith.index_cast %rest : index to i32
    memref.store %mine, %words[%tx] : memref<?xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %back = arith.subi %nx, %tx : index
    %other = arith.remui %back, %nx : index
    %theirs = memref.load %words[%other] : memref<?xi32, #gpu.address_space<workgroup>>
    %result = arith.index_cast %theirs : i32 to index
    memref.store %result, %out[%tx] : memref<16xindex>
    gpu.terminator
  }
  %row = vector.load %out[%c0] : memref<16xindex>, vector<5xindex>
  vector.print %row : vector<5xindex>
  memref.dealloc %out : memref<16xindex>
  return
}

func.func @main() {
  %five = arith.constant 5 : index
  %six = arith.constant 6 : index
  func.call @rotate(%five) : (index) -> ()
  func.call @rotate(%six) : (index) -> ()
  return
}

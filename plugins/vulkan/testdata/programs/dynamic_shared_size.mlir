// The size of dynamic shared memory is that of the launch, whatever the memref has passed through.
// CHECK: {{^}}( 20, 20, 20 )
// CHECK-NEXT: {{^}}( 24, 24, 24 )
!bytes = memref<?xi8, #gpu.address_space<workgroup>>
!strided = memref<?xi8, strided<[?], offset: ?>, #gpu.address_space<workgroup>>

func.func private @measure(%bytes: i32, %whole: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %out = memref.alloc() : memref<3xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) dynamic_shared_memory_size %bytes {
    %raw = gpu.dynamic_shared_memory : !bytes
    %cast = memref.cast %raw : !bytes to !strided
    %of_cast = memref.dim %cast, %c0 : !strided
    memref.store %of_cast, %out[%c0] : memref<3xindex>
    %part = memref.subview %raw[0][%c2][1] : !bytes to memref<?xi8, strided<[1]>, #gpu.address_space<workgroup>>
    %other = memref.cast %part : memref<?xi8, strided<[1]>, #gpu.address_space<workgroup>> to !strided
    %chosen = arith.select %whole, %cast, %other : !strided
    %of_chosen = memref.dim %chosen, %c0 : !strided
    memref.store %of_chosen, %out[%c1] : memref<3xindex>
    %base, %offset, %size, %stride = memref.extract_strided_metadata %raw
        : !bytes -> memref<i8, #gpu.address_space<workgroup>>, index, index, index
    memref.store %size, %out[%c2] : memref<3xindex>
    gpu.terminator
  }
  %row = vector.load %out[%c0] : memref<3xindex>, vector<3xindex>
  vector.print %row : vector<3xindex>
  memref.dealloc %out : memref<3xindex>
  return
}

func.func @main() {
  %true = arith.constant true
  %twenty = arith.constant 20 : i32
  %more = arith.constant 24 : i32
  func.call @measure(%twenty, %true) : (i32, i1) -> ()
  func.call @measure(%more, %true) : (i32, i1) -> ()
  return
}

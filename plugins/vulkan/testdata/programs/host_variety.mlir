// Ops with no tokens, strided copies, a reallocation and a call through a pointer, each next to a kernel.
func.func private @printMemrefI32(memref<*xi32>)

func.func private @show(%m: memref<?xi32>) {
  %any = memref.cast %m : memref<?xi32> to memref<*xi32>
  func.call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}

func.func private @add_index(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    %old = memref.load %m[%bx] : memref<?xi32>
    %i = arith.index_cast %bx : index to i32
    %new = arith.addi %old, %i : i32
    memref.store %new, %m[%bx] : memref<?xi32>
    gpu.terminator
  }
  return
}

func.func private @apply(%f: (memref<?xi32>) -> (), %m: memref<?xi32>) {
  func.call_indirect %f(%m) : (memref<?xi32>) -> ()
  return
}

func.func @main() {
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %ten = arith.constant 10 : i32
  %host = memref.alloc(%c4) : memref<?xi32>
  %any = memref.cast %host : memref<?xi32> to memref<*xi32>
  gpu.host_register %any : memref<*xi32>
  %device = gpu.alloc(%c4) : memref<?xi32>
  gpu.memset %device, %ten : memref<?xi32>, i32
  func.call @add_index(%device) : (memref<?xi32>) -> ()
  gpu.memcpy %host, %device : memref<?xi32>, memref<?xi32>
  gpu.dealloc %device : memref<?xi32>
  // CHECK: [10, 11, 12, 13]
  func.call @show(%host) : (memref<?xi32>) -> ()

  func.call @add_index(%host) : (memref<?xi32>) -> ()
  scf.forall (%i) in (%c4) {
    %old = memref.load %host[%i] : memref<?xi32>
    %new = arith.addi %old, %ten : i32
    memref.store %new, %host[%i] : memref<?xi32>
  }
  // CHECK: [20, 22, 24, 26]
  func.call @show(%host) : (memref<?xi32>) -> ()

  func.call @add_index(%host) : (memref<?xi32>) -> ()
  gpu.host_unregister %any : memref<*xi32>
  %grown = memref.realloc %host(%c8) : memref<?xi32> to memref<?xi32>
  %tail = memref.subview %grown[4] [4] [1] : memref<?xi32> to memref<4xi32, strided<[1], offset: 4>>
  gpu.memset %tail, %ten : memref<4xi32, strided<[1], offset: 4>>, i32
  func.call @add_index(%grown) : (memref<?xi32>) -> ()
  %even = memref.subview %grown[0] [4] [2] : memref<?xi32> to memref<4xi32, strided<[2]>>
  %odd = memref.subview %grown[1] [4] [2] : memref<?xi32> to memref<4xi32, strided<[2], offset: 1>>
  memref.copy %odd, %even : memref<4xi32, strided<[2], offset: 1>> to memref<4xi32, strided<[2]>>
  %add = func.constant @add_index : (memref<?xi32>) -> ()
  %show = func.constant @show : (memref<?xi32>) -> ()
  func.call @apply(%add, %grown) : ((memref<?xi32>) -> (), memref<?xi32>) -> ()
  // CHECK: [24, 25, 34, 35, 19, 20, 23, 24]
  func.call @apply(%show, %grown) : ((memref<?xi32>) -> (), memref<?xi32>) -> ()
  memref.dealloc %grown : memref<?xi32>
  return
}

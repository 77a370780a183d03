// A prefix sum swaps two workgroup arrays through a loop, and a select picks the output.
// CHECK: [1, 3, 6, 10, 15, 21, 28, 36]
// CHECK: [1, 3, 6, 10, 15, 21, 28, 36]
!shared = memref<8xi32, #gpu.address_space<workgroup>>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @scan(%even: memref<8xi32>, %odd: memref<8xi32>) workgroup(%ping: !shared, %pong: !shared) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c3 = arith.constant 3 : index
      %i0 = arith.constant 0 : i32
      %i1 = arith.constant 1 : i32
      %t = gpu.thread_id x
      %id = arith.index_cast %t : index to i32
      %own = arith.addi %id, %i1 : i32
      memref.store %own, %ping[%t] : !shared
      %last:2 = scf.for %round = %c0 to %c3 step %c1 iter_args(%from = %ping, %to = %pong) -> (!shared, !shared) {
        gpu.barrier
        %distance = arith.shli %c1, %round : index
        %reaches = arith.cmpi uge, %t, %distance : index
        %left = scf.if %reaches -> i32 {
          %at = arith.subi %t, %distance : index
          %value = memref.load %from[%at] : !shared
          scf.yield %value : i32
        } else {
          scf.yield %i0 : i32
        }
        %here = memref.load %from[%t] : !shared
        %sum = arith.addi %left, %here : i32
        memref.store %sum, %to[%t] : !shared
        scf.yield %to, %from : !shared, !shared
      }
      %block = gpu.block_id x
      %first = arith.cmpi eq, %block, %c0 : index
      %out = arith.select %first, %even, %odd : memref<8xi32>
      %result = memref.load %last#0[%t] : !shared
      memref.store %result, %out[%t] : memref<8xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c8 = arith.constant 8 : index
    %even = memref.alloc() : memref<8xi32>
    %odd = memref.alloc() : memref<8xi32>
    gpu.launch_func @kernels::@scan blocks in (%c2, %c1, %c1) threads in (%c8, %c1, %c1) args(%even : memref<8xi32>, %odd : memref<8xi32>)
    %any1 = memref.cast %even : memref<8xi32> to memref<*xi32>
    func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
    %any2 = memref.cast %odd : memref<8xi32> to memref<*xi32>
    func.call @printMemrefI32(%any2) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

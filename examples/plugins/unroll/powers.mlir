// Each thread raises its number to the fourth power, in a loop that unroll-kernel-loops removes.
//
//   outpass run --plugin ./unroll --unroll-kernel-loops powers.mlir
//
// CHECK: [0, 1, 16, 81]
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @fourth_power(%out: memref<4xi32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %0 = arith.constant 0 : index
      %1 = arith.constant 1 : index
      %4 = arith.constant 4 : index
      %one = arith.constant 1 : i32
      %id = gpu.thread_id x
      %n = arith.index_cast %id : index to i32
      %power = scf.for %i = %0 to %4 step %1 iter_args(%product = %one) -> i32 {
        %next = arith.muli %product, %n : i32
        scf.yield %next : i32
      }
      memref.store %power, %out[%id] : memref<4xi32>
      gpu.return
    }
  }

  func.func @main() {
    %1 = arith.constant 1 : index
    %4 = arith.constant 4 : index
    %out = memref.alloc() : memref<4xi32>
    gpu.launch_func @kernels::@fourth_power blocks in (%1, %1, %1) threads in (%4, %1, %1) args(%out : memref<4xi32>)
    %any = memref.cast %out : memref<4xi32> to memref<*xi32>
    call @printMemrefI32(%any) : (memref<*xi32>) -> ()
    return
  }

  func.func private @printMemrefI32(memref<*xi32>)
}

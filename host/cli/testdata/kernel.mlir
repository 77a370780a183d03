module attributes {gpu.container_module,
    spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @double(%data: memref<8xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %i = gpu.block_id x
      %x = memref.load %data[%i] : memref<8xf32>
      %y = arith.addf %x, %x : f32
      memref.store %y, %data[%i] : memref<8xf32>
      gpu.return
    }
  }

  func.func @main() {
    %1 = arith.constant 1 : index
    %8 = arith.constant 8 : index
    %value = arith.constant 1.25 : f32
    %data = memref.alloc() : memref<8xf32>
    %dynamic = memref.cast %data : memref<8xf32> to memref<?xf32>
    call @fillResource1DFloat(%dynamic, %value) : (memref<?xf32>, f32) -> ()
    gpu.launch_func @kernels::@double blocks in (%8, %1, %1) threads in (%1, %1, %1) args(%data : memref<8xf32>)
    %any = memref.cast %data : memref<8xf32> to memref<*xf32>
    call @printMemrefF32(%any) : (memref<*xf32>) -> ()
    return
  }

  func.func private @fillResource1DFloat(memref<?xf32>, f32)
  func.func private @printMemrefF32(memref<*xf32>)
}

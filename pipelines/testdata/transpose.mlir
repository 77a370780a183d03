// Workgroup memory, a barrier and a view, with a target and bindings that were meant for Vulkan.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader], []>, #spirv.resource_limits<>>} {
  gpu.module @kernels [#spirv.target_env<#spirv.vce<v1.6, [Shader], []>, #spirv.resource_limits<>>] {
    gpu.func @transpose(%in: memref<16x16xf32> {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 4)>},
                        %out: memref<8x8xf32> {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 2)>})
        workgroup(%tile: memref<8x8xf32, #gpu.address_space<workgroup>>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 8, 1]>} {
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %corner = memref.subview %in[8, 8] [8, 8] [1, 1] : memref<16x16xf32> to memref<8x8xf32, strided<[16, 1], offset: 136>>
      %v = memref.load %corner[%y, %x] : memref<8x8xf32, strided<[16, 1], offset: 136>>
      memref.store %v, %tile[%y, %x] : memref<8x8xf32, #gpu.address_space<workgroup>>
      gpu.barrier
      %w = memref.load %tile[%x, %y] : memref<8x8xf32, #gpu.address_space<workgroup>>
      memref.store %w, %out[%y, %x] : memref<8x8xf32>
      gpu.return
    }
  }
}

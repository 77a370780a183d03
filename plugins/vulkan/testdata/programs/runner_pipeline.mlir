// IR lowered as for MLIR's runner gets one buffer twice, with bindings out of order.
// FLAGS: --pipeline test-vulkan-runner-pipeline --entry-point-result=void
// CHECK: [6, 6]
// CHECK: [12, 12]
module attributes {gpu.container_module,
                   spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @double(%from: memref<2xi32> {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 4)>}, %to: memref<2xi32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 2)>}) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %i2 = arith.constant 2 : i32
      %at = gpu.block_id x
      %x = memref.load %from[%at] : memref<2xi32>
      %y = arith.muli %x, %i2 : i32
      memref.store %y, %to[%at] : memref<2xi32>
      gpu.return
    }
  }
  func.func private @fillResource1DInt(memref<2xi32>, i32)
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %i3 = arith.constant 3 : i32
    %a = memref.alloc() : memref<2xi32>
    %b = memref.alloc() : memref<2xi32>
    func.call @fillResource1DInt(%a, %i3) : (memref<2xi32>, i32) -> ()
    gpu.launch_func @kernels::@double blocks in (%c2, %c1, %c1) threads in (%c1, %c1, %c1) args(%a : memref<2xi32>, %b : memref<2xi32>)
    %any1 = memref.cast %b : memref<2xi32> to memref<*xi32>
    func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
    gpu.launch_func @kernels::@double blocks in (%c2, %c1, %c1) threads in (%c1, %c1, %c1) args(%b : memref<2xi32>, %b : memref<2xi32>)
    %any2 = memref.cast %b : memref<2xi32> to memref<*xi32>
    func.call @printMemrefI32(%any2) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

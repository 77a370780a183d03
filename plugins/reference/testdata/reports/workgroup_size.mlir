module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @idle() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    // CHECK: asks for a workgroup size of (2, 1, 1), but the kernel declares (1, 1, 1)
    gpu.launch_func @kernels::@idle blocks in (%c1, %c1, %c1) threads in (%c2, %c1, %c1)
    return
  }
}

// The second launch contradicts the kernel, which shows only at run time.
// CHECK: declares a workgroup size of [2, 1, 1], but the launch asks for [3, 1, 1]
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @idle() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 1, 1]>} {
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    scf.for %n = %c2 to %c4 step %c1 {
      gpu.launch_func @kernels::@idle blocks in (%c1, %c1, %c1) threads in (%n, %c1, %c1)
    }
    return
  }
}

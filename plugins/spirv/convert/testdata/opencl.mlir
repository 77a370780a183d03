// RUN: outpass opt --convert-gpu-to-spirv=use-64bit-index %s | FileCheck %s

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Kernel, Addresses, Int8, Int64, Groups], []>, #spirv.resource_limits<>>} {
  // CHECK: gpu.module @m
  // CHECK-NEXT: spirv.module @__spv__m Physical64 OpenCL
  // CHECK: spirv.func @k(%{{.*}}: !spirv.ptr<f32, CrossWorkgroup>)
  // CHECK: spirv.Load "Input" %{{.*}} : vector<3xi64>
  // CHECK: spirv.PtrAccessChain
  // CHECK: spirv.CL.erf
  // CHECK: spirv.GroupFAdd <Workgroup>
  // CHECK: spirv.CL.printf
  // CHECK: func.func @k({{.*}}) attributes {gpu.kernel}
  gpu.module @m {
    gpu.func @k(%a: memref<?xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
      %i = gpu.global_id x
      %x = memref.load %a[%i] : memref<?xf32>
      %y = math.erf %x : f32
      %sum = gpu.all_reduce add %y uniform {} : (f32) -> f32
      gpu.printf "%f\n", %sum : f32
      gpu.return
    }
  }
}

// RUN: outpass opt --allow-unregistered-dialect %s | outpass opt --allow-unregistered-dialect | FileCheck %s
// RUN: outpass opt --allow-unregistered-dialect --mlir-print-op-generic %s | outpass opt --allow-unregistered-dialect | FileCheck %s

!a = !gpu.mma_matrix<16x8xf16, "AOp">
!b = !gpu.mma_matrix<8x16xf16, "BOp">
!c = !gpu.mma_matrix<16x16xf32, "COp">

// CHECK: dlti.dl_spec = #dlti.dl_spec<index = 32 : i32, "dlti.endianness" = "little">
module attributes {gpu.container_module,
    dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, 32 : i32>, "dlti.endianness" = "little">} {
  // CHECK-LABEL: func @host
  func.func @host(%n: index, %i: i32, %l: i64, %x: f32, %h: memref<?xf32>, %u: memref<*xf32>) {
    gpu.set_default_device %i
    gpu.host_register %u : memref<*xf32>
    // CHECK: %memref, %asyncToken = gpu.alloc async [%0] host_shared (%arg0) : memref<?xf32>
    %t0 = gpu.wait async
    %d, %t1 = gpu.alloc async [%t0] host_shared (%n) : memref<?xf32>
    %t2 = gpu.memcpy async [%t1] %d, %h : memref<?xf32>, memref<?xf32>
    gpu.memset [%t2] %d, %x : memref<?xf32>, f32
    // CHECK: gpu.launch async [%1] clusters({{.*}}) blocks({{.*}}) threads({{.*}}) dynamic_shared_memory_size %arg1 module(@m) function(@f) workgroup(
    %t3 = gpu.launch async [%t2] clusters(%cx, %cy, %cz) in (%kx = %n, %ky = %n, %kz = %n)
        blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
        dynamic_shared_memory_size %i module(@m) function(@f)
        workgroup(%w : memref<4xf32, #gpu.address_space<workgroup>>) private(%p : memref<2xf32, 5>) {
      gpu.printf "%d\n", %cx : index
      gpu.terminator
    }
    // CHECK: gpu.launch_func async [%2] @device::@kernel blocks in ({{.*}}) threads in ({{.*}}) : i64 args(%arg3 : f32, %arg1 : i32)
    %t4 = gpu.launch_func async [%t3] @device::@kernel blocks in (%l, %l, %l) threads in (%l, %l, %l) : i64 args(%x : f32, %i : i32)
    // CHECK: gpu.launch_func <%arg2 : i64> @blob::@any clusters in
    gpu.launch_func <%l : i64> @blob::@any clusters in (%n, %n, %n) blocks in (%n, %n, %n) threads in (%n, %n, %n) dynamic_shared_memory_size %i
    gpu.wait [%t4]
    gpu.dealloc %d : memref<?xf32>
    gpu.host_unregister %u : memref<*xf32>
    return
  }

  // CHECK-LABEL: gpu.module @device<#gpu.select_object<0 : i64>> [#nvvm.target]
  gpu.module @device <#gpu.select_object<0>> [#nvvm.target] {
    // CHECK: workgroup(%arg2 : memref<4xf32, 3> {test.align = 16 : i64}) private(%arg3 : memref<1xf32, 5>) kernel attributes {known_block_size
    gpu.func @kernel(%x: f32, %i: i32) workgroup(%w : memref<4xf32, 3> {test.align = 16}) private(%p : memref<1xf32, 5>)
        kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
      // CHECK: %thread_id_x = gpu.thread_id x upper_bound 8
      %0 = gpu.thread_id x upper_bound 8
      %1 = gpu.block_id y
      %2 = gpu.block_dim z
      %3 = gpu.grid_dim x
      %4 = gpu.global_id y
      %5 = gpu.cluster_id z
      %6 = gpu.cluster_dim x
      %7 = gpu.cluster_block_id y
      %8 = gpu.cluster_dim_blocks z
      %9 = gpu.lane_id
      %10 = gpu.subgroup_id : index
      %11 = gpu.num_subgroups upper_bound 4 : index
      %12 = gpu.subgroup_size : index
      %13 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.barrier
      // CHECK: gpu.all_reduce maxnumf %arg0 uniform {
      %14 = gpu.all_reduce maxnumf %x uniform {} : (f32) -> f32
      %15 = gpu.all_reduce %i {
      ^bb0(%a: i32, %b: i32):
        gpu.yield %a : i32
      } : (i32) -> i32
      // CHECK: gpu.subgroup_reduce xor %arg1 cluster(size = 4, stride = 2) : (i32) -> i32
      %16 = gpu.subgroup_reduce xor %i cluster(size = 4, stride = 2) : (i32) -> i32
      %17 = gpu.subgroup_broadcast %x, specific_lane %i : f32
      // CHECK: %shuffleResult, %valid = gpu.shuffle up %arg0, %arg1, %arg1 : f32
      %18:2 = gpu.shuffle up %x, %i, %i : f32
      %19:2 = gpu.rotate %x, 3, 4 : f32
      // CHECK: gpu.warp_execute_on_lane_0(%0)[32] args(%arg0 : f32) -> (vector<2xf32>) {
      %20 = gpu.warp_execute_on_lane_0(%9)[32] args(%x : f32) -> (vector<2xf32>) {
      ^bb0(%y: f32):
        %all = arith.constant dense<1.0> : vector<64xf32>
        gpu.yield %all : vector<64xf32>
      }
      gpu.return
    }

    // CHECK-LABEL: gpu.func @matrices
    gpu.func @matrices(%in: memref<16x16xf16>, %out: memref<16x16xf32>, %i: index, %x: f32) -> f32 {
      %a = gpu.subgroup_mma_load_matrix %in[%i, %i] {leadDimension = 16 : index} : memref<16x16xf16> -> !a
      %b = gpu.subgroup_mma_load_matrix %in[%i, %i] {leadDimension = 16 : index, transpose} : memref<16x16xf16> -> !b
      %c = gpu.subgroup_mma_constant_matrix %x : !c
      // CHECK: gpu.subgroup_mma_compute %0, %1, %2 : {{.*}} -> !gpu.mma_matrix<16x16xf32, "COp">
      %d = gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c
      %e = gpu.subgroup_mma_elementwise addf %d, %c : (!c, !c) -> !c
      %y = gpu.subgroup_mma_extract_thread_local %e[%i] : !c -> f32
      %f = gpu.subgroup_mma_insert_thread_local %y, %e[%i] : f32, !c -> !c
      gpu.subgroup_mma_store_matrix %f, %out[%i, %i] {leadDimension = 16 : index} : !c, memref<16x16xf32>
      gpu.return %y : f32
    }
  }

  // CHECK: gpu.binary @blob [#gpu.object<#nvvm.target, "\00\01">, #gpu.object<#rocdl.target, properties = {O = 2 : i64}, kernels = <[#gpu.kernel_metadata<"a", (i32) -> (), metadata = {fast}>, #gpu.kernel_metadata<"z", () -> ()>]>, assembly = "text">]
  gpu.binary @blob [#gpu.object<#nvvm.target, fatbin = "\00\01">, #gpu.object<#rocdl.target, properties = {O = 2},
    kernels = #gpu.kernel_table<[#gpu.kernel_metadata<"z", () -> ()>, #gpu.kernel_metadata<"a", (i32) -> (), metadata = {fast}>]>,
    assembly = "text">]

  // CHECK: [#gpu.block<x>, #gpu.warp<linear_dim_9>, #gpu.mask<255>, #gpu.memory_space<private>, #gpu.loop_dim_map<processor = thread_y, map = (d0) -> (d0 * 2), bound = (d0) -> (d0)>]
  func.func private @mappings() attributes {all = [#gpu.block<x>, #gpu.warp<linear_dim_9>, #gpu.mask<0xff>, #gpu.memory_space<private>,
    #gpu.loop_dim_map<bound = (i) -> (i), map = (i) -> (i * 2), processor = thread_y>]}
}

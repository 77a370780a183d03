// RUN: outpass opt --convert-gpu-to-spirv %s | FileCheck %s

// Subgroup ops and cooperative matrices, which need the Vulkan memory model.
module attributes {gpu.container_module,
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader, Float16, StorageBuffer16BitAccess, GroupNonUniformArithmetic, GroupNonUniformShuffle,
    GroupNonUniformShuffleRelative, CooperativeMatrixKHR, VulkanMemoryModel], [SPV_KHR_cooperative_matrix]>, #spirv.resource_limits<>>} {
gpu.module @m {
  // CHECK: spirv.module @__spv__m Logical Vulkan
  gpu.func @subgroups(%a: memref<16x16xf16>, %b: memref<32xf32>, %width: i32) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
    %lane = gpu.lane_id
    %x = memref.load %b[%lane] : memref<32xf32>
    %one = arith.constant 1 : i32
    // CHECK: spirv.GroupNonUniformShuffleXor
    // CHECK: spirv.ULessThan
    %y, %valid = gpu.shuffle xor %x, %one, %width : f32
    %z, %_ = gpu.shuffle down %y, %one, %width : f32
    // CHECK: spirv.GroupNonUniformFMax
    // CHECK: spirv.IsNan
    %top = gpu.subgroup_reduce maximumf %z : (f32) -> f32
    // CHECK: spirv.GroupNonUniformBitwiseAnd <Subgroup> <Reduce>
    %all = gpu.subgroup_reduce and %valid : (i1) -> i1
    %r = arith.select %all, %top, %x : f32
    memref.store %r, %b[%lane] : memref<32xf32>
    gpu.barrier
    %c0 = arith.constant 0 : index
    // CHECK: spirv.KHR.CooperativeMatrixLoad {{.*}} <ColumnMajor>
    %A = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {leadDimension = 16 : index, transpose} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
    %B = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "BOp">
    %two = arith.constant 2.0 : f16
    %C = gpu.subgroup_mma_constant_matrix %two : !gpu.mma_matrix<16x16xf16, "COp">
    %D = gpu.subgroup_mma_compute %A, %B, %C : !gpu.mma_matrix<16x16xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
    // CHECK: spirv.MatrixTimesScalar
    %E = gpu.subgroup_mma_elementwise mulf %D, %C : (!gpu.mma_matrix<16x16xf16, "COp">, !gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
    gpu.subgroup_mma_store_matrix %E, %a[%c0, %c0] {leadDimension = 16 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<16x16xf16>
    gpu.return
  }
}
}

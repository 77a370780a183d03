// Ops on memory and on groups of invocations.
spirv.module Logical Vulkan attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.6,
    [Shader, VulkanMemoryModel, AtomicFloat32AddEXT, CooperativeMatrixKHR, GroupNonUniformVote, GroupNonUniformBallot,
     GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformShuffle, GroupNonUniformShuffleRelative,
     GroupNonUniformQuad, GroupNonUniformRotateKHR, SubgroupBallotKHR],
    [SPV_EXT_shader_atomic_float_add, SPV_KHR_cooperative_matrix, SPV_KHR_shader_ballot]>, #spirv.resource_limits<>>
} {
  spirv.GlobalVariable @buffer bind(0, 1) {restrict} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
  spirv.GlobalVariable @counter : !spirv.ptr<i32, Workgroup>
  spirv.GlobalVariable @lane built_in("SubgroupLocalInvocationId") : !spirv.ptr<i32, Input>

  spirv.func @access(%x: f32) "None" {
    %buffer = spirv.mlir.addressof @buffer : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
    %zero = spirv.Constant 0 : i32
    %p = spirv.AccessChain %buffer[%zero, %zero] : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %local = spirv.Variable : !spirv.ptr<f32, Function>
    %0 = spirv.Load "StorageBuffer" %p ["Volatile|Aligned", 4] : f32
    %1 = spirv.Load "StorageBuffer" %p ["MakePointerVisible|NonPrivatePointer"] : f32
    spirv.Store "StorageBuffer" %p, %x ["Nontemporal"] : f32
    spirv.CopyMemory "Function" %local, "StorageBuffer" %p ["Aligned", 4], ["Volatile"] : f32
    %2 = spirv.EXT.AtomicFAdd <Workgroup> <None> %p, %x : !spirv.ptr<f32, StorageBuffer>
    spirv.Return
  }

  spirv.func @atomics(%i: i32) "None" {
    %p = spirv.mlir.addressof @counter : !spirv.ptr<i32, Workgroup>
    %0 = spirv.AtomicAnd <Workgroup> <AcquireRelease|WorkgroupMemory> %p, %i : !spirv.ptr<i32, Workgroup>
    %1 = spirv.AtomicOr <Workgroup> <AcquireRelease|WorkgroupMemory> %p, %i : !spirv.ptr<i32, Workgroup>
    %2 = spirv.AtomicXor <Workgroup> <AcquireRelease|WorkgroupMemory> %p, %i : !spirv.ptr<i32, Workgroup>
    %3 = spirv.AtomicIAdd <Workgroup> <AcquireRelease|WorkgroupMemory> %p, %i : !spirv.ptr<i32, Workgroup>
    %4 = spirv.AtomicISub <Workgroup> <AcquireRelease|WorkgroupMemory> %p, %i : !spirv.ptr<i32, Workgroup>
    %5 = spirv.AtomicSMax <Workgroup> <AcquireRelease|WorkgroupMemory> %p, %i : !spirv.ptr<i32, Workgroup>
    %6 = spirv.AtomicSMin <Workgroup> <AcquireRelease|WorkgroupMemory> %p, %i : !spirv.ptr<i32, Workgroup>
    %7 = spirv.AtomicUMax <Workgroup> <AcquireRelease|WorkgroupMemory> %p, %i : !spirv.ptr<i32, Workgroup>
    %8 = spirv.AtomicUMin <Workgroup> <AcquireRelease|WorkgroupMemory> %p, %i : !spirv.ptr<i32, Workgroup>
    %9 = spirv.AtomicExchange <Workgroup> <AcquireRelease|WorkgroupMemory> %p, %i : !spirv.ptr<i32, Workgroup>
    %10 = spirv.AtomicIIncrement <Workgroup> <None> %p : !spirv.ptr<i32, Workgroup>
    %11 = spirv.AtomicIDecrement <Workgroup> <None> %p : !spirv.ptr<i32, Workgroup>
    %12 = spirv.AtomicCompareExchange <Workgroup> <Acquire|WorkgroupMemory> <None> %p, %i, %i : !spirv.ptr<i32, Workgroup>
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    spirv.MemoryBarrier <Workgroup>, <Release|UniformMemory>
    spirv.Return
  }

  spirv.func @matrices(%x: f32) "None" {
    %buffer = spirv.mlir.addressof @buffer : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
    %zero = spirv.Constant 0 : i32
    %p = spirv.AccessChain %buffer[%zero, %zero] : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %stride = spirv.Constant 16 : i32
    %a = spirv.KHR.CooperativeMatrixLoad %p, %stride, <RowMajor>, <Aligned>, 16 : !spirv.ptr<f32, StorageBuffer>, i32 -> !spirv.coopmatrix<16x16xf32, Subgroup, MatrixA>
    %b = spirv.CompositeConstruct %x : (f32) -> !spirv.coopmatrix<16x16xf32, Subgroup, MatrixB>
    %c = spirv.Constant dense<1.5> : !spirv.coopmatrix<16x16xf32, Subgroup, MatrixAcc>
    %d = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : !spirv.coopmatrix<16x16xf32, Subgroup, MatrixA>, !spirv.coopmatrix<16x16xf32, Subgroup, MatrixB> -> !spirv.coopmatrix<16x16xf32, Subgroup, MatrixAcc>
    spirv.KHR.CooperativeMatrixStore %p, %d, %stride, <ColumnMajor> : !spirv.ptr<f32, StorageBuffer>, !spirv.coopmatrix<16x16xf32, Subgroup, MatrixAcc>, i32
    %0 = spirv.KHR.CooperativeMatrixLength : !spirv.coopmatrix<16x16xf32, Subgroup, MatrixA>
    spirv.Return
  }

  spirv.func @subgroups(%x: f32, %i: i32, %c: i1, %ballot: vector<4xi32>) "None" {
    %two = spirv.Constant 2 : i32
    %0 = spirv.KHR.SubgroupBallot %c : vector<4xi32>
    %1 = spirv.GroupNonUniformElect <Subgroup> : i1
    %2 = spirv.GroupNonUniformAll <Subgroup> %c : i1
    %3 = spirv.GroupNonUniformAny <Subgroup> %c : i1
    %4 = spirv.GroupNonUniformAllEqual <Subgroup> %x : f32, i1
    %5 = spirv.GroupNonUniformBallot <Subgroup> %c : vector<4xi32>
    %6 = spirv.GroupNonUniformBallotBitCount <Subgroup> <Reduce> %ballot : vector<4xi32> -> i32
    %7 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %ballot : vector<4xi32>, i32
    %8 = spirv.GroupNonUniformBallotFindMSB <Subgroup> %ballot : vector<4xi32>, i32
    %9 = spirv.GroupNonUniformBroadcast <Subgroup> %x, %i : f32, i32
    %10 = spirv.GroupNonUniformShuffle <Subgroup> %x, %i : f32, i32
    %11 = spirv.GroupNonUniformShuffleXor <Subgroup> %x, %i : f32, i32
    %12 = spirv.GroupNonUniformShuffleUp <Subgroup> %x, %i : f32, i32
    %13 = spirv.GroupNonUniformShuffleDown <Subgroup> %x, %i : f32, i32
    %14 = spirv.GroupNonUniformQuadSwap <Subgroup> %x %two : f32, i32
    %15 = spirv.GroupNonUniformRotateKHR <Subgroup> %x, %i, cluster_size(%two) : f32, i32, i32 -> f32
    %16 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %x : f32 -> f32
    %17 = spirv.GroupNonUniformFMul <Subgroup> <Reduce> %x : f32 -> f32
    %18 = spirv.GroupNonUniformFMax <Subgroup> <Reduce> %x : f32 -> f32
    %19 = spirv.GroupNonUniformFMin <Subgroup> <Reduce> %x : f32 -> f32
    %20 = spirv.GroupNonUniformIAdd <Subgroup> <InclusiveScan> %i : i32 -> i32
    %21 = spirv.GroupNonUniformIMul <Subgroup> <InclusiveScan> %i : i32 -> i32
    %22 = spirv.GroupNonUniformSMax <Subgroup> <InclusiveScan> %i : i32 -> i32
    %23 = spirv.GroupNonUniformSMin <Subgroup> <InclusiveScan> %i : i32 -> i32
    %24 = spirv.GroupNonUniformUMax <Subgroup> <InclusiveScan> %i : i32 -> i32
    %25 = spirv.GroupNonUniformUMin <Subgroup> <InclusiveScan> %i : i32 -> i32
    %26 = spirv.GroupNonUniformBitwiseAnd <Subgroup> <InclusiveScan> %i : i32 -> i32
    %27 = spirv.GroupNonUniformBitwiseOr <Subgroup> <InclusiveScan> %i : i32 -> i32
    %28 = spirv.GroupNonUniformBitwiseXor <Subgroup> <InclusiveScan> %i : i32 -> i32
    %29 = spirv.GroupNonUniformLogicalAnd <Subgroup> <ClusteredReduce> %c cluster_size(%two) : i1, i32 -> i1
    %30 = spirv.GroupNonUniformLogicalOr <Subgroup> <ClusteredReduce> %c cluster_size(%two) : i1, i32 -> i1
    %31 = spirv.GroupNonUniformLogicalXor <Subgroup> <ClusteredReduce> %c cluster_size(%two) : i1, i32 -> i1
    spirv.Return
  }

  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}

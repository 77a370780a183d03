// RUN: outpass opt --convert-gpu-to-spirv %s | FileCheck %s

// Packed elements, atomics of every kind, and barriers that order buffers only once one was written.
module attributes {gpu.container_module,
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader, Int64], []>, #spirv.resource_limits<>>} {
gpu.module @m {
  // CHECK-LABEL: spirv.func @memory
  // CHECK-SAME: !spirv.array<4 x i32, stride=4>
  // CHECK-SAME: !spirv.array<8 x i32, stride=4>
  // CHECK-SAME: !spirv.rtarray<i64, stride=8>
  gpu.func @memory(%halves: memref<8xf16>, %floats: memref<8xf32>, %indices: memref<?xindex>, %bytes: memref<8xi8>)
      workgroup(%shared: memref<32xi1, #gpu.address_space<workgroup>>)
      private(%own: memref<4xi16, #gpu.address_space<private>>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
    %t = gpu.thread_id x
    %i = memref.load %indices[%t] : memref<?xindex>
    %h = memref.load %halves[%i] : memref<8xf16>
    %nan = math.isnan %h : f16
    memref.store %nan, %shared[%t] : memref<32xi1, #gpu.address_space<workgroup>>
    // CHECK: spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    gpu.barrier
    %f = arith.extf %h : f16 to f32
    // CHECK: spirv.AtomicCompareExchange
    %old = memref.atomic_rmw maximumf %f, %floats[%t] : (f32, memref<8xf32>) -> f32
    %byte = arith.fptosi %old : f32 to i8
    // CHECK: spirv.AtomicCompareExchange
    %was = memref.atomic_rmw muli %byte, %bytes[%t] : (i8, memref<8xi8>) -> i8
    // CHECK: spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|UniformMemory|WorkgroupMemory>
    gpu.barrier
    %bits = arith.bitcast %h : f16 to i16
    memref.store %bits, %own[%i] : memref<4xi16, #gpu.address_space<private>>
    memref.store %h, %halves[%t] : memref<8xf16>
    gpu.return
  }
}
}

// RUN: outpass opt --convert-gpu-to-spirv %s | FileCheck %s

// Vectors of any shape, and loads of them with no cast between pointers.
module attributes {gpu.container_module,
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader], []>, #spirv.resource_limits<>>} {
gpu.module @m {
  // CHECK-LABEL: spirv.func @vectors
  // CHECK-NOT: spirv.Bitcast {{.*}} to !spirv.ptr
  // CHECK: spirv.VectorShuffle [3 : i32, 0 : i32, 5 : i32, 1 : i32]
  // CHECK: -> !spirv.array<8 x f32>
  // CHECK: spirv.Return
  gpu.func @vectors(%a: memref<4x8xf32>, %b: memref<16xi8>, %i: index) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
    %four = vector.load %a[%i, %i] : memref<4x8xf32>, vector<4xf32>
    %twice = arith.addf %four, %four : vector<4xf32>
    %mixed = vector.shuffle %four, %twice [3, 0, 5, 1] : vector<4xf32>, vector<4xf32>
    %rows = vector.broadcast %mixed : vector<4xf32> to vector<2x4xf32>
    %tile = vector.load %a[%i, %i] : memref<4x8xf32>, vector<2x4xf32>
    %sum = vector.fma %rows, %tile, %tile : vector<2x4xf32>
    %turned = vector.transpose %sum, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
    %row = vector.extract %turned[%i] : vector<2xf32> from vector<4x2xf32>
    %flat = vector.shape_cast %turned : vector<4x2xf32> to vector<8xf32>
    %put = vector.insert_strided_slice %row, %flat {offsets = [3], strides = [1]} : vector<2xf32> into vector<8xf32>
    %top = vector.reduction <maximumf>, %put : vector<8xf32> into f32
    %all = vector.insert %top, %put[%i] : f32 into vector<8xf32>
    vector.store %all, %a[%i, %i] : memref<4x8xf32>, vector<8xf32>
    %bytes = vector.bitcast %row : vector<2xf32> to vector<8xi8>
    vector.store %bytes, %b[%i] : memref<16xi8>, vector<8xi8>
    gpu.return
  }
}
}

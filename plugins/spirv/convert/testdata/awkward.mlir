// RUN: outpass opt --split-input-file --verify-diagnostics --convert-ub-to-spirv --convert-gpu-to-spirv \
// RUN:   --map-memref-spirv-storage-class %s | FileCheck %s

// CHECK: spirv.Undef : vector<2xf32>
func.func @poison() -> vector<2xf32> {
  %0 = ub.poison : vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK: memref<2xmemref<1xi32, #spirv.storage_class<StorageBuffer>>, #spirv.storage_class<Workgroup>>
func.func @nested(%outer: memref<2xmemref<1xi32>, 3>, %inner: memref<1xi32>, %i: index) {
  memref.store %inner, %outer[%i] : memref<2xmemref<1xi32>, 3>
  return
}

// -----

gpu.module @mixed_exits {
  func.func @f(%c: i1, %x: i32) -> i32 {
    cf.cond_br %c, ^a, ^b
  ^a:
    return %x : i32
  ^b:
    // expected-error @+1 {{cannot be made structured}}
    spirv.Branch ^a
  }
}

// -----

gpu.module @floats_held_as_bits [#spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic], []>, #spirv.resource_limits<>>] {
  func.func @f(%x: f8E4M3FN) -> f8E4M3FN {
    // expected-error @+1 {{no counterpart for the type 'f8E4M3FN'}}
    %0 = gpu.subgroup_reduce maximumf %x : (f8E4M3FN) -> f8E4M3FN
    return %0 : f8E4M3FN
  }
}

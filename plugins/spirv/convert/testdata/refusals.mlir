// RUN: outpass opt --convert-gpu-to-spirv --split-input-file --verify-diagnostics %s

gpu.module @m {
  func.func @reduce(%x: f32) -> f32 {
    // expected-error @below {{'spirv.GroupNonUniformFAdd', which needs SPIR-V v1.3 or later}}
    %sum = gpu.subgroup_reduce add %x : (f32) -> f32
    return %sum : f32
  }
}

// -----

gpu.module @m {
  func.func @large() -> index {
    // expected-error @below {{5000000000 does not fit the 32 bits of index}}
    %n = arith.constant 5000000000 : index
    return %n : index
  }
}

// -----

gpu.module @m {
  // expected-error @below {{no counterpart for the type 'f64'}}
  func.func @double(%x: f64) { return }
}

// -----

gpu.module @m {
  func.func @strides(%m: memref<?x?xf32>, %i: index) -> f32 {
    // expected-error @below {{are not all known}}
    %x = memref.load %m[%i, %i] : memref<?x?xf32>
    return %x : f32
  }
}

// -----

gpu.module @m {
  // expected-error @below {{state its workgroup size}}
  // expected-remark @below {{missing 'spirv.entry_point_abi'}}
  gpu.func @unsized() kernel { gpu.return }
}

// -----

gpu.module @m {
  // expected-error @below {{it has no body, and a kernel can call only what its own module defines}}
  func.func private @elsewhere()
}

// -----

gpu.module @m {
  func.func @half_matrix(%x: f16) {
    // expected-error @below {{no counterpart for the type '!gpu.mma_matrix<2x3xf16, "COp">'}}
    %0 = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<2x3xf16, "COp">
    return
  }
}

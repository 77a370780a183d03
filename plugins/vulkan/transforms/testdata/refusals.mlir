// RUN: outpass opt --vulkan-attach-target=matrices=8x8x8:f16:f16:f32 --vulkan-prepare-kernels --vulkan-lower-abi --split-input-file --verify-diagnostics %s
module attributes {gpu.container_module} {
  gpu.module @kernels {
    // expected-note @below {{the kernel is here}}
    gpu.func @pair() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 1, 1]>} {
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    // expected-error @below {{declares a workgroup size of [2, 1, 1], but the launch asks for [3, 1, 1]}}
    gpu.launch_func @kernels::@pair blocks in (%c1, %c1, %c1) threads in (%c3, %c1, %c1)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @grow(%n: index) kernel {
      %c0 = arith.constant 0 : index
      %i1 = arith.constant 1 : i32
      // expected-error @below {{needs a size that is known at compile time}}
      %own = memref.alloca(%n) : memref<?xi32>
      memref.store %i1, %own[%c0] : memref<?xi32>
      gpu.return
    }
  }
  func.func @main(%n: index) {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@grow blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%n : index)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    // expected-error @below {{a kernel can index at most 2147483647}}
    gpu.func @huge(%data: memref<65536x65536xi32>) kernel {
      %c0 = arith.constant 0 : index
      %i1 = arith.constant 1 : i32
      memref.store %i1, %data[%c0, %c0] : memref<65536x65536xi32>
      gpu.return
    }
  }
  func.func @main(%data: memref<65536x65536xi32>) {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@huge blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%data : memref<65536x65536xi32>)
    return
  }
}

// -----

gpu.module @kernels {
  gpu.func @matrix(%x: f32) kernel {
    // expected-error @below {{the device has only 8x8x8:f16:f16:f32}}
    %m = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xf32, "COp">
    gpu.return
  }
}

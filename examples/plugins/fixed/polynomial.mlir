// Each thread computes 0.75 x^2 - 1.5 of its number, in fixed point.
//
//   outpass run --plugin ./fixed --pipeline fixed-vulkan polynomial.mlir
//
// CHECK: [-1.5, -0.75, 1.5, 5.25]
!q = !fixed.q<16>

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @polynomial(%out: memref<4xf32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %id = gpu.thread_id x
      %int = arith.index_cast %id : index to i32
      %float = arith.sitofp %int : i32 to f32
      %x = fixed.from_float %float : !q
      %a = fixed.constant 0.75 : !q
      %b = fixed.constant -1.5 : !q
      %square = fixed.mul %x, %x : !q
      %scaled = fixed.mul %square, %a : !q
      %sum = fixed.add %scaled, %b : !q
      %y = fixed.to_float %sum : !q
      memref.store %y, %out[%id] : memref<4xf32>
      gpu.return
    }
  }

  func.func @main() {
    %1 = arith.constant 1 : index
    %4 = arith.constant 4 : index
    %out = memref.alloc() : memref<4xf32>
    gpu.launch_func @kernels::@polynomial blocks in (%1, %1, %1) threads in (%4, %1, %1) args(%out : memref<4xf32>)
    %any = memref.cast %out : memref<4xf32> to memref<*xf32>
    call @printMemrefF32(%any) : (memref<*xf32>) -> ()
    return
  }

  func.func private @printMemrefF32(memref<*xf32>)
}

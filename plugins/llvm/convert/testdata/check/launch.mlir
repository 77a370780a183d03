// RUN: outpass opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s \
// RUN:   --pass-pipeline='builtin.module(finalize-memref-to-llvm,func.func(llvm-request-c-wrappers),gpu-to-llvm{use-bare-pointers-for-kernels=1 intersperse-sizes-for-kernels=1})' \
// RUN:   | FileCheck %s

// No descriptor is left, and a size reaches to the last element of a view.
// CHECK-LABEL: llvm.func @main()
// CHECK-NOT: llvm.insertvalue
// CHECK: %[[MEMORY:.*]] = llvm.call @malloc
// CHECK-NEXT: %[[WHOLE:.*]] = llvm.mlir.constant(96 : index)
// CHECK-NEXT: %[[PART:.*]] = llvm.mlir.constant(44 : index)
// CHECK-NEXT: args(%[[MEMORY]] : !llvm.ptr, %[[WHOLE]] : i64, %[[MEMORY]] : !llvm.ptr, %[[PART]] : i64)
// CHECK-NEXT: llvm.call @free(%[[MEMORY]])
// CHECK: llvm.func @_mlir_ciface_main()
module attributes {gpu.container_module} {
  gpu.binary @kernels [#gpu.object<#my.target, "code">]
  func.func @main() {
    %one = arith.constant 1 : index
    %all = memref.alloc() : memref<3x8xf32>
    %part = memref.reinterpret_cast %all to offset: [1], sizes: [2, 2], strides: [8, 1] : memref<3x8xf32> to memref<2x2xf32, strided<[8, 1], offset: 1>>
    gpu.launch_func @kernels::@copy blocks in (%one, %one, %one) threads in (%one, %one, %one)
        args(%all : memref<3x8xf32>, %part : memref<2x2xf32, strided<[8, 1], offset: 1>>)
    memref.dealloc %all : memref<3x8xf32>
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.binary @kernels [#gpu.object<#my.target, "code">]
  func.func @scalar(%n: index) {
    // expected-error @+1 {{it passes 'index', but intersperse-sizes-for-kernels takes only memrefs}}
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

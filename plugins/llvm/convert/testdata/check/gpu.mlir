// RUN: outpass opt --allow-unregistered-dialect --gpu-to-llvm %s | FileCheck %s

module attributes {gpu.container_module} {
  gpu.binary @kernels [#gpu.object<#my.target, "code">]

  // CHECK: gpu.module @untouched
  // CHECK-NEXT: func.func @device(%{{.*}}: index)
  gpu.module @untouched {
    func.func @device(%i: index) {
      return
    }
  }

  // CHECK-LABEL: llvm.func @streams
  func.func @streams(%host: memref<?x2xf32>, %n: index, %fill: f32) {
    // CHECK: %[[FIRST:.*]] = llvm.call @mgpuStreamCreate()
    %0 = gpu.wait async
    // CHECK: llvm.call @mgpuMemAlloc(%{{.*}}, %[[FIRST]], %{{.*}})
    %device, %1 = gpu.alloc async [%0] (%n) : memref<?x2xf32>
    // CHECK: llvm.call @mgpuMemset32(%{{.*}}, %{{.*}}, %{{.*}}, %[[FIRST]])
    %2 = gpu.memset async [%1] %device, %fill : memref<?x2xf32>, f32
    // CHECK: gpu.launch_func <%[[FIRST]] : !llvm.ptr> @kernels::@scale
    // CHECK-SAME: : i64 args(%{{.*}} : !llvm.ptr, %{{.*}} : !llvm.ptr, %{{.*}} : i64, %{{.*}} : i64, %{{.*}} : i64, %{{.*}} : i64, %{{.*}} : i64)
    // CHECK-NEXT: %[[EVENT:.*]] = llvm.call @mgpuEventCreate()
    // CHECK-NEXT: llvm.call @mgpuEventRecord(%[[EVENT]], %[[FIRST]])
    %3 = gpu.launch_func async [%2] @kernels::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%device : memref<?x2xf32>)
    // CHECK: llvm.call @mgpuMemcpy(%{{.*}}, %{{.*}}, %{{.*}}, %[[FIRST]])
    %4 = gpu.memcpy async [%3] %host, %device : memref<?x2xf32>, memref<?x2xf32>
    // CHECK: llvm.call @mgpuMemFree(%{{.*}}, %[[FIRST]])
    %5 = gpu.dealloc async [%4] %device : memref<?x2xf32>
    // CHECK: %[[SECOND:.*]] = llvm.call @mgpuStreamCreate()
    // CHECK-NEXT: llvm.call @mgpuStreamWaitEvent(%[[SECOND]], %[[EVENT]])
    // CHECK-NEXT: llvm.call @mgpuEventDestroy(%[[EVENT]])
    %6 = gpu.wait async [%3]
    // CHECK-NEXT: llvm.call @mgpuStreamSynchronize(%[[FIRST]])
    // CHECK-NEXT: llvm.call @mgpuStreamDestroy(%[[FIRST]])
    // CHECK-NEXT: llvm.call @mgpuStreamSynchronize(%[[SECOND]])
    gpu.wait [%5, %6]
    return
  }

  // CHECK-LABEL: llvm.func @setup
  func.func @setup(%any: memref<*xf32>, %device: i32, %event: !gpu.async.token) {
    // CHECK: llvm.call @mgpuSetDefaultDevice(%arg2)
    gpu.set_default_device %device
    // CHECK: llvm.call @mgpuMemHostRegisterMemRef
    gpu.host_register %any : memref<*xf32>
    // CHECK: llvm.call @mgpuMemHostUnregisterMemRef
    gpu.host_unregister %any : memref<*xf32>
    // CHECK: llvm.call @mgpuEventSynchronize(%arg3)
    gpu.wait [%event]
    return
  }
  // CHECK: llvm.func @mgpuStreamCreate() -> !llvm.ptr
}

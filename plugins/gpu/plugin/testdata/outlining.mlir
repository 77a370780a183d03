// RUN: outpass opt --split-input-file --gpu-launch-sink-index-computations \
// RUN:   --gpu-kernel-outlining=data-layout-str='#dlti.dl_spec<index=32:i32>' %s | FileCheck %s

// CHECK: module attributes {gpu.container_module}
// CHECK: gpu.launch_func @twice_kernel::@twice_kernel {{.*}} args(%arg0 : memref<?xf32>, %arg1 : i1)
// CHECK: gpu.launch_func async @twice_kernel_0::@twice_kernel
// CHECK: gpu.module @twice_kernel attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>}
// CHECK-NEXT: gpu.func @twice_kernel({{.*}}) workgroup(%arg2 : memref<8xf32, 3>) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
// CHECK: %[[N:.*]] = memref.dim %arg0, %c0
// CHECK-NEXT: call @helper(%arg0, %[[N]], %thread_id_x)
// CHECK: ^bb2:
// CHECK-NEXT: gpu.return
// CHECK: func.func @helper
// CHECK: gpu.module @twice_kernel_0
func.func @twice(%m: memref<?xf32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1)
      workgroup(%w : memref<8xf32, 3>) {
    func.call @helper(%m, %n, %tx) : (memref<?xf32>, index, index) -> ()
    cf.cond_br %c, ^one, ^other
  ^one:
    gpu.terminator
  ^other:
    gpu.terminator
  }
  %t = gpu.launch async blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  gpu.wait [%t]
  return
}

func.func @helper(%m: memref<?xf32>, %n: index, %i: index) {
  call @helper(%m, %n, %i) : (memref<?xf32>, index, index) -> ()
  return
}

// -----

// A launch in a nested module, whose kernel would take the name of what it calls.
// CHECK-LABEL: module @inner attributes {gpu.container_module}
// CHECK: gpu.launch_func @f_kernel_0::@f_kernel_0
// CHECK: gpu.func @f_kernel_0() kernel
// CHECK: call @f_kernel()
module {
  module @inner {
    func.func private @f_kernel()
    func.func @f(%n: index) {
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
        func.call @f_kernel() : () -> ()
        gpu.terminator
      }
      return
    }
  }
}

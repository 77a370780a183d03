// Heat spreads along a rod for 1000 steps. The data goes to the device once and comes back once:
//
//   outpass run --profile examples/heat.mlir
//
// FLAGS: --profile
// CHECK: [100, 85.71{{[0-9]*}}, 71.42{{[0-9]*}}, 57.14{{[0-9]*}}, 42.85{{[0-9]*}}, 28.57{{[0-9]*}}, 14.28{{[0-9]*}}, 0]
// CHECK: kernels::diffuse 1000
// CHECK: copied: 64 bytes to the device, 32 bytes to the host
module attributes {gpu.container_module} {
  memref.global "private" @rod : memref<8xf32> = dense<[100., 0., 0., 0., 0., 0., 0., 0.]>

  gpu.module @kernels {
    // Each inner point becomes the mean of its neighbours.
    gpu.func @diffuse(%from: memref<8xf32>, %to: memref<8xf32>) kernel {
      %c1 = arith.constant 1 : index
      %half = arith.constant 0.5 : f32
      %before = gpu.thread_id x
      %here = arith.addi %before, %c1 : index
      %after = arith.addi %here, %c1 : index
      %left = memref.load %from[%before] : memref<8xf32>
      %right = memref.load %from[%after] : memref<8xf32>
      %sum = arith.addf %left, %right : f32
      %mean = arith.mulf %sum, %half : f32
      memref.store %mean, %to[%here] : memref<8xf32>
      gpu.return
    }
  }

  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c6 = arith.constant 6 : index
    %c1000 = arith.constant 1000 : index
    %rod = memref.get_global @rod : memref<8xf32>
    %spare = memref.alloc() : memref<8xf32>
    memref.copy %rod, %spare : memref<8xf32> to memref<8xf32>
    %last:2 = scf.for %step = %c0 to %c1000 step %c1 iter_args(%from = %rod, %to = %spare) -> (memref<8xf32>, memref<8xf32>) {
      gpu.launch_func @kernels::@diffuse blocks in (%c1, %c1, %c1) threads in (%c6, %c1, %c1)
          args(%from : memref<8xf32>, %to : memref<8xf32>)
      scf.yield %to, %from : memref<8xf32>, memref<8xf32>
    }
    %any1 = memref.cast %last#0 : memref<8xf32> to memref<*xf32>
    func.call @printMemrefF32(%any1) : (memref<*xf32>) -> ()
    memref.dealloc %spare : memref<8xf32>
    return
  }
  func.func private @printMemrefF32(memref<*xf32>)
}

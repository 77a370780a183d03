// RUN: outpass opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

func.func @f(%n: index) {
  // expected-error@+1 {{'gpu.container_module'}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @other(%n: index) kernel { gpu.return }
  }
  func.func @f(%n: index, %c: i1) {
    scf.if %c {
      // expected-error@+1 {{no function has that name}}
      gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    }
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%n: index) { gpu.return }
  }
  func.func @f(%n: index, %c: i1) {
    scf.if %c {
      // expected-error@+1 {{not marked as a kernel}}
      gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    }
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%n: i32) kernel { gpu.return }
  }
  func.func @f(%n: index, %c: i1) {
    scf.if %c {
      // expected-error@+1 {{has arguments of types}}
      gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    }
    return
  }
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{expected three items}}
  gpu.launch_func @m::@k blocks in (%n, %n) threads in (%n, %n, %n)
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{needs a name}}
  gpu.launch async blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) { gpu.terminator }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{only a gpu.terminator or a branch}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) { gpu.yield }
  return
}

// -----

gpu.module @m {
  // expected-error@+1 {{can have no results}}
  gpu.func @k(%x: f32) -> f32 kernel { gpu.return %x : f32 }
}

// -----

gpu.module @m {
  // expected-error@+1 {{need names}}
  gpu.func @k(f32) { gpu.return }
}

// -----

gpu.module @m {
  // expected-error@+1 {{must be a ranked memref}}
  gpu.func @k() private(%p : f32) { gpu.return }
}

// -----

gpu.module @m {
  // expected-error@+1 {{#gpu.address_space<workgroup> is needed}}
  gpu.func @k() workgroup(%w : memref<f32, #gpu.address_space<global>>) { gpu.return }
}

// -----

gpu.module @m {
  // expected-error@+1 {{three sizes}}
  func.func private @k() attributes {gpu.known_grid_size = array<i32: 1>}
}

// -----

gpu.module @m {
  // expected-error@+1 {{two kernels are named}}
  gpu.binary @b [#gpu.object<#x.y, kernels = <[#gpu.kernel_metadata<"k", () -> ()>, #gpu.kernel_metadata<"k", () -> ()>]>, "">]
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{cannot reduce}}
  %0 = gpu.subgroup_reduce minsi %x : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{power of two}}
  %0 = gpu.subgroup_reduce add %x cluster(size = 6) : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{needs a cluster size}}
  %0 = gpu.subgroup_reduce add %x {cluster_stride = 2 : i32} : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{an operation or a body}}
  %0 = gpu.all_reduce %x {} : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{must be from 0 to 3}}
  %0:2 = gpu.rotate %x, 4, 4 : f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{needs a lane}}
  %0 = gpu.subgroup_broadcast %x, specific_lane : f32
  return
}

// -----

func.func @f(%n: index, %v: vector<4xf32>) {
  // expected-error@+1 {{cannot spread}}
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> (vector<2xf32>) { gpu.yield %v : vector<4xf32> }
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{needs 1 dynamic sizes}}
  %0 = gpu.alloc() : memref<?xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<3xf32>) {
  // expected-error@+1 {{another shape}}
  gpu.memcpy %a, %b : memref<2xf32>, memref<3xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>, %x: i32) {
  // expected-error@+1 {{of another type}}
  gpu.memset %a, %x : memref<2xf32>, i32
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{exactly two sizes}}
  %0 = "x.y"() : () -> !gpu.mma_matrix<?x8xf16, "AOp">
  return
}

// -----

func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<16x8xf16, "BOp">, %c: !gpu.mma_matrix<16x16xf16, "COp">) {
  // expected-error@+1 {{cannot add the product}}
  %0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<16x8xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  return
}

// -----

func.func @f(%c: !gpu.mma_matrix<16x16xf16, "COp">) {
  // expected-error@+1 {{needs 2 matrices}}
  %0 = gpu.subgroup_mma_elementwise addf %c : (!gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
  return
}

// -----

module attributes {gpu.container_module} {
  module @plain {
    gpu.func @k() kernel { gpu.return }
  }
  func.func @f(%n: index) {
    // expected-error@+1 {{make it a gpu.module}}
    gpu.launch_func @plain::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

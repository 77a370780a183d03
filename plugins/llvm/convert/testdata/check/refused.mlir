// RUN: outpass opt --split-input-file --verify-diagnostics --gpu-to-llvm='complete=1 use-bare-pointers-for-host=1' %s

// expected-error @+1 {{cannot be passed with bare pointers}}
func.func private @dynamic(memref<?xf32>)

// -----

// expected-error @+1 {{no counterpart for the type 'tensor<2xf32>'}}
func.func private @tensor(tensor<2xf32>)

// -----

func.func @tiny(%x: f8E4M3FN) -> f8E4M3FN {
  // expected-error @+1 {{LLVM cannot compute with floats of 8 bits or fewer}}
  %y = arith.addf %x, %x : f8E4M3FN
  return %y : f8E4M3FN
}

// -----

// expected-error @+1 {{takes the name @malloc, which the lowered code needs as an llvm.func of type '!llvm.func<ptr (i64)>'}}
func.func private @malloc(i32)
func.func @allocate() {
  %0 = memref.alloc() : memref<2xf32>
  return
}

// -----

// expected-error @+1 {{needs an #llvm.linkage}}
func.func private @linked() attributes {llvm.linkage = 3}

// -----

// expected-error @+1 {{'memref<*xf32>' cannot be passed with bare pointers}}
func.func private @results() -> (i32, memref<*xf32>)

// -----

func.func @odd_atomic(%m: memref<i3>, %x: i3) -> i3 {
  // expected-error @+1 {{LLVM's atomics take only numbers of 8, 16, 32, 64 or more bits}}
  %old = memref.atomic_rmw addi %x, %m[] : (i3, memref<i3>) -> i3
  return %old : i3
}

// -----

// expected-error @+1 {{no counterpart for the type 'i0'}}
func.func private @no_bits(i0)

// -----

func.func @huge_stride() {
  // expected-error @+1 {{no counterpart for the type}}
  %m = memref.alloc() : memref<2xi32, affine_map<(i) -> (i * -9223372036854775808)>>
  memref.dealloc %m : memref<2xi32, affine_map<(i) -> (i * -9223372036854775808)>>
  return
}

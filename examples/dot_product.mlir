// A dot product: each workgroup sums its share with gpu.all_reduce, and adds that to the result atomically.
// @dot also works on NumPy files:
//
//   outpass run examples/dot_product.mlir
//   outpass run examples/dot_product.mlir -e dot --input x.npy --input y.npy
//
// CHECK: 60000
func.func @dot(%x: memref<?xf32>, %y: memref<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %c256 = arith.constant 256 : index
  %zero = arith.constant 0.0 : f32
  %length = memref.dim %x, %c0 : memref<?xf32>
  %total = memref.alloca() : memref<f32>
  memref.store %zero, %total[] : memref<f32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c64, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c256, %ny = %c1, %nz = %c1) {
    %first = gpu.global_id x
    %threads = arith.muli %gx, %nx : index
    %own = scf.for %at = %first to %length step %threads iter_args(%sum = %zero) -> f32 {
      %a = memref.load %x[%at] : memref<?xf32>
      %b = memref.load %y[%at] : memref<?xf32>
      %next = math.fma %a, %b, %sum : f32
      scf.yield %next : f32
    }
    %share = gpu.all_reduce add %own uniform {} : (f32) -> f32
    %leads = arith.cmpi eq, %tx, %c0 : index
    scf.if %leads {
      %old = memref.atomic_rmw addf %share, %total[] : (f32, memref<f32>) -> f32
    }
    gpu.terminator
  }
  %result = memref.load %total[] : memref<f32>
  return %result : f32
}

func.func @main() {
  %c10000 = arith.constant 10000 : index
  %two = arith.constant 2.0 : f32
  %three = arith.constant 3.0 : f32
  %x = gpu.alloc(%c10000) : memref<?xf32>
  %y = gpu.alloc(%c10000) : memref<?xf32>
  gpu.memset %x, %two : memref<?xf32>, f32
  gpu.memset %y, %three : memref<?xf32>, f32
  %product = func.call @dot(%x, %y) : (memref<?xf32>, memref<?xf32>) -> f32
  vector.print %product : f32
  gpu.dealloc %x : memref<?xf32>
  gpu.dealloc %y : memref<?xf32>
  return
}

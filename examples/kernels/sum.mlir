// The sum of an array, in two launches: many workgroups each sum a share, and then one sums the shares.
// With no atomics, the result is the same in every run.
func.func @sum(%x: memref<?xf32>, %total: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %length = memref.dim %x, %c0 : memref<?xf32>
  %count = affine.min affine_map<(n) -> (n ceildiv 2048, 4096)>(%length)
  %shares = gpu.alloc(%count) : memref<?xf32>
  func.call @sum_shares(%x, %shares) : (memref<?xf32>, memref<?xf32>) -> ()
  func.call @sum_shares(%shares, %total) : (memref<?xf32>, memref<?xf32>) -> ()
  gpu.dealloc %shares : memref<?xf32>
  return
}

// Launches a workgroup for each share. Its threads stride through x, eight elements at a time.
func.func private @sum_shares(%x: memref<?xf32>, %shares: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c256 = arith.constant 256 : index
  %length = memref.dim %x, %c0 : memref<?xf32>
  %blocks = memref.dim %shares, %c0 : memref<?xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c256, %ny = %c1, %nz = %c1) {
    %thread = gpu.global_id x
    %threads = arith.muli %gx, %nx : index
    %first = arith.muli %thread, %c8 : index
    %stride = arith.muli %threads, %c8 : index
    %whole = affine.apply affine_map<(n) -> (n floordiv 8 * 8)>(%length)
    %zeros = arith.constant dense<0.0> : vector<8xf32>
    %lanes = scf.for %i = %first to %whole step %stride iter_args(%sums = %zeros) -> vector<8xf32> {
      %terms = vector.load %x[%i] : memref<?xf32>, vector<8xf32>
      %next = arith.addf %sums, %terms : vector<8xf32>
      scf.yield %next : vector<8xf32>
    }
    %most = vector.reduction <add>, %lanes : vector<8xf32> into f32

    // Up to seven elements are left over.
    %leftover = arith.addi %whole, %thread : index
    %own = scf.for %i = %leftover to %length step %threads iter_args(%sum = %most) -> f32 {
      %term = memref.load %x[%i] : memref<?xf32>
      %next = arith.addf %sum, %term : f32
      scf.yield %next : f32
    }

    %share = gpu.all_reduce add %own uniform {} : (f32) -> f32
    %leads = arith.cmpi eq, %tx, %c0 : index
    scf.if %leads {
      memref.store %share, %shares[%bx] : memref<?xf32>
    }
    gpu.terminator
  }
  return
}

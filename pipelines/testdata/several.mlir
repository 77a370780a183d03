// Kernels that share a module: a reduction, atomics, narrow types, wide products, a call and branches.
gpu.module @kernels {
  gpu.func @softmax(%rows: memref<32x64xf32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %row = gpu.block_id x
    %column = gpu.thread_id x
    %x = memref.load %rows[%row, %column] : memref<32x64xf32>
    %most = gpu.all_reduce maxnumf %x uniform {} : (f32) -> f32
    %shifted = arith.subf %x, %most : f32
    %e = math.exp %shifted : f32
    %total = gpu.all_reduce add %e uniform {} : (f32) -> f32
    %share = arith.divf %e, %total : f32
    memref.store %share, %rows[%row, %column] : memref<32x64xf32>
    gpu.return
  }

  gpu.func @histogram(%bytes: memref<?xi8>, %counts: memref<256xi32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %i = gpu.global_id x
    %byte = memref.load %bytes[%i] : memref<?xi8>
    %bin = arith.index_castui %byte : i8 to index
    %one = arith.constant 1 : i32
    %old = memref.atomic_rmw addi %one, %counts[%bin] : (i32, memref<256xi32>) -> i32
    gpu.return
  }

  gpu.func @halve(%values: memref<?xf16>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %i = gpu.global_id x
    %half = arith.constant 0.5 : f16
    %x = memref.load %values[%i] : memref<?xf16>
    %y = arith.mulf %x, %half : f16
    memref.store %y, %values[%i] : memref<?xf16>
    gpu.return
  }

  func.func @mix(%x: i32) -> i32 {
    %factor = arith.constant 1640531527 : i32
    %low, %high = arith.mului_extended %x, %factor : i32
    cf.switch %low : i32, [default: ^other, 0: ^done(%factor : i32), 1: ^done(%high : i32)]
  ^other:
    %mixed = arith.xori %low, %high : i32
    cf.br ^done(%mixed : i32)
  ^done(%result: i32):
    return %result : i32
  }

  gpu.func @hash(%keys: memref<?xi32>, %rounds: i32) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %i = gpu.global_id x
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %key = memref.load %keys[%i] : memref<?xi32>
    %hash = scf.for %round = %zero to %rounds step %one iter_args(%x = %key) -> i32 : i32 {
      %next = func.call @mix(%x) : (i32) -> i32
      scf.yield %next : i32
    }
    memref.store %hash, %keys[%i] : memref<?xi32>
    gpu.return
  }
}

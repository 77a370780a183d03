// The last block to count itself in may read what the others wrote, and all its threads may store the same sum.
// CHECK: 6
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 4 : index
  %threads = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %parts = memref.alloc() : memref<4xi32>
  %count = memref.alloc() : memref<i32>
  %total = memref.alloc() : memref<i32>
  memref.store %zero, %count[] : memref<i32>
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1)
             workgroup(%ticket : memref<i32, 3>) {
    %x = arith.index_cast %b : index to i32
    memref.store %x, %parts[%b] : memref<4xi32>
    gpu.barrier
    %leads = arith.cmpi eq, %t, %c0 : index
    scf.if %leads {
      %one = arith.constant 1 : i32
      %before = memref.atomic_rmw addi %one, %count[] : (i32, memref<i32>) -> i32
      memref.store %before, %ticket[] : memref<i32, 3>
    }
    gpu.barrier
    %mine = memref.load %ticket[] : memref<i32, 3>
    %three = arith.constant 3 : i32
    %last = arith.cmpi eq, %mine, %three : i32
    scf.if %last {
      %part = memref.load %parts[%t] : memref<4xi32>
      %sum = gpu.all_reduce add %part {} : (i32) -> i32
      memref.store %sum, %total[] : memref<i32>
    }
    gpu.terminator
  }
  %result = memref.load %total[] : memref<i32>
  vector.print %result : i32
  return
}

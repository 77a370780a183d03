// Functions beside main may hold barriers and subgroup ops, if only kernels call them.
// CHECK: 0: 1 2 3 0 2 28
// CHECK: 3: 5 4 6 0 2 28
func.func @total(%x: i32) -> i32 {
  gpu.barrier
  %sum = gpu.all_reduce add %x uniform {} : (i32) -> i32
  return %sum : i32
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c8, %ny = %c1, %nz = %c1) {
    %x = arith.index_cast %tx : index to i32
    %two = arith.constant 2 : i32
    %pair = gpu.subgroup_reduce add %x cluster(size = 2) : (i32) -> i32
    %apart = gpu.subgroup_reduce add %x cluster(size = 2, stride = 2) : (i32) -> i32
    %rotated, %valid = gpu.rotate %x, 3, 8 : i32
    %first = gpu.subgroup_broadcast %x, first_active_lane : i32
    %third = gpu.subgroup_broadcast %x, specific_lane %two : i32
    %sum = func.call @total(%x) : (i32) -> i32
    scf.forall (%i) in (4) {
      %mine = arith.cmpi eq, %i, %tx : index
      scf.if %mine {
        gpu.printf "%d: %d %d %d %d %d %d\n", %x, %pair, %apart, %rotated, %first, %third, %sum : i32, i32, i32, i32, i32, i32, i32
      }
    }
    gpu.terminator
  }
  return
}

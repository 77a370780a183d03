// FLAGS: --subgroup-size 4
// CHECK: 0 0 of 2: 1 -1 1 2 2 0 7
// CHECK: 1 0 of 2: 0 0 2 4 2 0 7
// CHECK: 3 0 of 2: 2 2 0 4 2 0 7
// CHECK: 4 1 of 2: 5 -1 5 10 6 4 7
// CHECK: 7 1 of 2: 6 6 4 12 6 4 7
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 8 : index
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1) {
    %x = arith.index_cast %t : index to i32
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %four = arith.constant 4 : i32
    %none = arith.constant -1 : i32
    %subgroup = gpu.subgroup_id : index
    %subgroups = gpu.num_subgroups : index
    %partner, %always = gpu.shuffle xor %x, %one, %four : i32
    %up, %valid = gpu.shuffle up %x, %one, %four : i32
    %below = arith.select %valid, %up, %none : i32
    %next, %turned = gpu.rotate %x, 1, 4 : i32
    %strided = gpu.subgroup_reduce add %x cluster(size = 2, stride = 2) : (i32) -> i32
    %third = gpu.subgroup_broadcast %x, specific_lane %two : i32
    %first = gpu.subgroup_broadcast %x, first_active_lane : i32
    %bits = gpu.all_reduce %x uniform {
    ^bb0(%l: i32, %r: i32):
      %both = arith.ori %l, %r : i32
      gpu.yield %both : i32
    } : (i32) -> i32
    gpu.printf "%d %d of %d: %d %d %d %d %d %d %d\n", %t, %subgroup, %subgroups, %partner, %below, %next, %strided, %third, %first, %bits
      : index, index, index, i32, i32, i32, i32, i32, i32, i32
    gpu.terminator
  }
  return
}

// Lanes that part ways meet again: in each round of a loop, and after it.
// CHECK: 0: 4 4
// CHECK: 1: 11 4
// CHECK: 2: 9 4
// CHECK: 3: 16 4
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 4 : index
  gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1) {
    %one = arith.constant 1 : i32
    %zero = arith.constant 0 : i32
    %odd = arith.index_cast %t : index to i1
    %rounds = arith.addi %t, %c1 : index
    %total = scf.for %i = %c0 to %rounds step %c1 iter_args(%sum = %zero) -> i32 {
      %peers = scf.if %odd -> i32 {
        %n = gpu.subgroup_reduce add %one : (i32) -> i32
        scf.yield %n : i32
      } else {
        scf.yield %zero : i32
      }
      %busy = gpu.subgroup_reduce add %one : (i32) -> i32
      %both = arith.addi %peers, %busy : i32
      %next = arith.addi %sum, %both : i32
      scf.yield %next : i32
    }
    %all = gpu.subgroup_reduce add %one uniform : (i32) -> i32
    gpu.printf "%d: %d %d\n", %t, %total, %all : index, i32, i32
    gpu.terminator
  }
  return
}

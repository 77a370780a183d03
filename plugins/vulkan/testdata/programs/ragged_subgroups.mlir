// Subgroups run on from row to row, and the last may be partial, also where the block's size is known only at run time.
// Each thread counts a fault for each answer that is not what its place in the block implies.
// CHECK: 66 0
// CHECK-NEXT: 15 0
// CHECK-NEXT: 13 0
func.func private @faults() -> i32 {
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %z = gpu.thread_id z
  %nx = gpu.block_dim x
  %ny = gpu.block_dim y
  %nz = gpu.block_dim z
  %size = gpu.subgroup_size : index
  %place = affine.apply affine_map<()[x, y, z, nx, ny] -> ((z * ny + y) * nx + x)>()[%x, %y, %z, %nx, %ny]
  %threads = affine.apply affine_map<()[nx, ny, nz] -> (nx * ny * nz)>()[%nx, %ny, %nz]
  %want_id = arith.divui %place, %size : index
  %want_lane = arith.remui %place, %size : index
  %want_count = arith.ceildivui %threads, %size : index
  %want_members = affine.min affine_map<()[size, threads, id] -> (size, threads - id * size)>()[%size, %threads, %want_id]
  %id = gpu.subgroup_id : index
  %lane = gpu.lane_id
  %count = gpu.num_subgroups : index
  %one = arith.constant 1 : i32
  %sum = gpu.subgroup_reduce add %one : (i32) -> i32
  %members = arith.index_cast %sum : i32 to index
  %got = vector.from_elements %id, %lane, %count, %members : vector<4xindex>
  %want = vector.from_elements %want_id, %want_lane, %want_count, %want_members : vector<4xindex>
  %wrong = arith.cmpi ne, %got, %want : vector<4xindex>
  %counts = arith.extui %wrong : vector<4xi1> to vector<4xi32>
  %faults = vector.reduction <add>, %counts : vector<4xi32> into i32
  return %faults : i32
}

func.func private @report(%faults: i32) {
  %one = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %threads = gpu.all_reduce add %one uniform {} : (i32) -> i32
  %total = gpu.all_reduce add %faults uniform {} : (i32) -> i32
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %z = gpu.thread_id z
  %sum = affine.apply affine_map<()[x, y, z] -> (x + y + z)>()[%x, %y, %z]
  %first = arith.cmpi eq, %sum, %c0 : index
  scf.if %first {
    gpu.printf "%d %d\n", %threads, %total : i32, i32
  }
  return
}

func.func private @any_size(%x: index, %y: index) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %x, %ny = %y, %nz = %c1) {
    %faults = func.call @faults() : () -> i32
    func.call @report(%faults) : (i32) -> ()
    gpu.terminator
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c11 = arith.constant 11 : index
  %c13 = arith.constant 13 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c11, %ny = %c3, %nz = %c2) {
    %faults = func.call @faults() : () -> i32
    func.call @report(%faults) : (i32) -> ()
    gpu.terminator
  }
  func.call @any_size(%c3, %c5) : (index, index) -> ()
  func.call @any_size(%c13, %c1) : (index, index) -> ()
  return
}

// RUN: outpass opt --gpu-map-parallel-loops --convert-parallel-loops-to-gpu %s | FileCheck %s
// RUN: outpass opt --gpu-map-parallel-loops=mapping-policy=innermost-first %s | FileCheck %s --check-prefix=INNER

// INNER: processor = block_z{{.*}}processor = block_y{{.*}}processor = block_x{{.*}}processor = sequential
// CHECK-LABEL: func @four
// CHECK: gpu.launch blocks(%[[X:[^,]*]],
// CHECK-NEXT: affine.apply #{{.*}}(%[[X]])[%arg1, %arg0]
// CHECK: scf.for %{{.*}} = %arg0 to %arg1 step %arg1
// CHECK-NEXT: gpu.printf
func.func @four(%a: index, %n: index) {
  scf.parallel (%i, %j, %k, %l) = (%a, %a, %a, %a) to (%n, %n, %n, %n) step (%n, %n, %n, %n) {
    gpu.printf "", %l : index
  }
  return
}

// CHECK-LABEL: func @ragged_tiles
// CHECK: %[[MOST:.*]] = arith.constant 32 : index
// CHECK-NEXT: affine.apply #{{.*}}(%[[MOST]])
// CHECK: %[[SIZE:.*]] = affine.min
// CHECK: %[[IN:.*]] = arith.cmpi slt, %{{.*}}, %[[SIZE]]
// CHECK-NEXT: scf.if %[[IN]]
func.func @ragged_tiles(%n: index, %step: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%step) {
    %size = affine.min affine_map<(i)[n] -> (32, n - i)>(%i)[%n]
    scf.parallel (%j) = (%c0) to (%size) step (%c1) {
      gpu.printf "", %j : index
    }
  }
  return
}

// CHECK-LABEL: func @initial_value_counts
// CHECK: %[[ALL:.*]] = gpu.all_reduce
// CHECK: %[[TOTAL:.*]] = arith.addi %arg1, %[[ALL]]
// CHECK-NEXT: memref.store %[[TOTAL]]
func.func @initial_value_counts(%m: memref<8xi32>, %init: i32, %out: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
    %sum = scf.parallel (%j) = (%c0) to (%c8) step (%c1) init (%init) -> i32 {
      %x = memref.load %m[%j] : memref<8xi32>
      scf.reduce(%x : i32) {
      ^bb0(%a: i32, %b: i32):
        %c = arith.addi %a, %b : i32
        scf.reduce.return %c : i32
      }
    }
    memref.store %sum, %out[%i] : memref<8xi32>
  }
  return
}

// Each thread would print, and none would wait for the others.
// CHECK-LABEL: func @effect_after_threads
// CHECK-NEXT: scf.parallel
// CHECK-NOT: gpu.launch
func.func @effect_after_threads(%a: index, %n: index) {
  scf.parallel (%i) = (%a) to (%n) step (%n) {
    scf.parallel (%j) = (%a) to (%n) step (%n) {
      gpu.printf "inner"
    }
    gpu.printf "outer"
  }
  return
}

// CHECK-LABEL: func @may_be_empty
// CHECK: %[[ROWS:.*]] = affine.apply
// CHECK: %[[COLUMNS:.*]] = affine.apply
// CHECK: %[[LEAST:.*]] = arith.minsi %[[ROWS]], %[[COLUMNS]]
// CHECK: %[[ZERO:.*]] = arith.constant 0
// CHECK: %[[RUNS:.*]] = arith.cmpi sgt, %[[LEAST]], %[[ZERO]]
// CHECK-NEXT: scf.if %[[RUNS]]
// CHECK-NEXT: gpu.launch
func.func @may_be_empty(%n: index) {
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  scf.parallel (%i, %j) = (%c5, %c5) to (%n, %c1) step (%c1, %c1) {
    gpu.printf "", %j : index
  }
  return
}

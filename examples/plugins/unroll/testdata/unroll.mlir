// RUN: outpass opt --unroll-kernel-loops=max-ops=20 %s | FileCheck %s

gpu.module @kernels {
  // CHECK-LABEL: @swaps
  // CHECK: %[[ONE:.*]] = arith.constant 1 : i32
  // CHECK: %[[FIRST:.*]] = arith.addi %arg0, %{{.*}}
  // CHECK: %[[THREE:.*]] = arith.constant 3 : i32
  // CHECK: %[[SECOND:.*]] = arith.addi %arg1, %[[THREE]]
  // CHECK: return %[[FIRST]], %[[SECOND]]
  func.func @swaps(%a: i32, %b: i32) -> (i32, i32) {
    %1 = arith.constant 1 : i32
    %2 = arith.constant 2 : i32
    %4 = arith.constant 4 : i32
    %r:2 = scf.for %i = %1 to %4 step %2 iter_args(%x = %a, %y = %b) -> (i32, i32) : i32 {
      %sum = arith.addi %x, %i : i32
      scf.yield %y, %sum : i32, i32
    }
    return %r#0, %r#1 : i32, i32
  }

  // CHECK-LABEL: @never_runs
  // CHECK-NOT: scf.for
  // CHECK: return %arg0
  func.func @never_runs(%a: index) -> index {
    %1 = arith.constant 1 : index
    %r = scf.for %i = %1 to %1 step %1 iter_args(%x = %a) -> index {
      scf.yield %i : index
    }
    return %r : index
  }

  // CHECK-LABEL: @too_long_or_unknown
  // CHECK-COUNT-2: scf.for
  func.func @too_long_or_unknown(%n: index) {
    %1 = arith.constant 1 : index
    %100 = arith.constant 100 : index
    scf.for %i = %1 to %100 step %1 {}
    scf.for %i = %1 to %n step %1 {}
    return
  }
}

// CHECK-LABEL: @host
// CHECK: scf.for
func.func @host() {
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  scf.for %i = %1 to %2 step %1 {}
  return
}

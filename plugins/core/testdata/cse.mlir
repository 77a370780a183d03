// RUN: outpass opt --allow-unregistered-dialect --cse %s | FileCheck %s

// CHECK-LABEL: @dominance
// CHECK-NEXT: %[[SUM:.*]] = arith.addi
// CHECK-NOT: arith.addi
// CHECK: arith.subi %[[SUM]], %[[SUM]]
// CHECK: ^bb2:
// CHECK-NEXT: arith.subi
func.func @dominance(%c: i1, %x: i32, %y: i32) -> i32 {
  %a = arith.addi %x, %y : i32
  cf.cond_br %c, ^left, ^right
^left:
  %b = arith.addi %y, %x : i32
  %l = arith.subi %a, %b : i32
  return %l : i32
^right:
  %r = arith.subi %a, %a : i32
  return %r : i32
}

// CHECK-LABEL: @loads
// CHECK-NEXT: %[[A:.*]] = memref.load
// CHECK-NEXT: scf.if
// CHECK: %[[B:.*]] = memref.load
// CHECK-NEXT: return %[[A]], %[[A]], %[[B]]
func.func @loads(%c: i1, %m: memref<f32>, %x: f32) -> (f32, f32, f32) {
  %a = memref.load %m[] : memref<f32>
  %b = memref.load %m[] : memref<f32>
  scf.if %c { memref.store %x, %m[] : memref<f32> }
  %d = memref.load %m[] : memref<f32>
  return %a, %b, %d : f32, f32, f32
}

// CHECK-LABEL: @regions
// CHECK: %[[R:.*]] = scf.if
// CHECK-NOT: scf.if
// CHECK: "test.maybe_isolated"(%[[R]], %[[R]], %{{.*}})
// CHECK-NEXT: arith.constant 1
func.func @regions(%c: i1, %x: i32) {
  %one = arith.constant 1 : i32
  %a = scf.if %c -> i32 { %s = arith.muli %x, %x : i32 scf.yield %s : i32 } else { scf.yield %x : i32 }
  %b = scf.if %c -> i32 { %s = arith.muli %x, %x : i32 scf.yield %s : i32 } else { scf.yield %x : i32 }
  "test.maybe_isolated"(%a, %b, %one) ({
    %again = arith.constant 1 : i32
    "test.use"(%again) : (i32) -> ()
  }) : (i32, i32, i32) -> ()
  return
}

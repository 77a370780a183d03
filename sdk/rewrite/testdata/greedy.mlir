// RUN: outpass opt --greedy --allow-unregistered-dialect --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: "x.folds"
// CHECK-NEXT: ^bb0(%[[X:.*]]: i32):
// CHECK-NEXT: %[[FOUR:.*]] = "toy.constant"() <{value = 4 : i32}>
// CHECK-NEXT: %[[SUM:.*]] = "toy.add"(%[[X]], %[[FOUR]])
// CHECK-NEXT: "x.use"(%[[SUM]], %[[FOUR]])
"x.folds"() ({
^bb0(%x: i32):
  %minus = "toy.neg"(%x) : (i32) -> i32
  %plus = "toy.neg"(%minus) : (i32) -> i32
  %two = "toy.constant"() <{value = 2 : i32}> : () -> i32
  %four = "toy.add"(%two, %two) : (i32, i32) -> i32
  %sum = "toy.add"(%four, %plus) : (i32, i32) -> i32
  %again = "toy.constant"() <{value = 4 : i32}> : () -> i32
  "x.use"(%sum, %again) : (i32, i32) -> ()
}) : () -> ()

// -----

// An argument that only feeds itself is dead, as is a block that nothing reaches.
// CHECK-LABEL: "x.cycle"
// CHECK-NOT: toy.neg
// CHECK: "toy.jump"()[^bb1]
// CHECK-NOT: x.lost
"x.cycle"() ({
^entry(%x: i32):
  "toy.jump"(%x)[^loop] : (i32) -> ()
^loop(%y: i32):
  %z = "toy.neg"(%y) : (i32) -> i32
  "toy.jump"(%z)[^loop] : (i32) -> ()
^nowhere:
  "x.lost"() : () -> ()
}) : () -> ()

// -----

// expected-error @below {{is rewritten without end}}
"x.loops"() : () -> ()

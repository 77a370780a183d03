// RUN: outpass opt --allow-unregistered-dialect --canonicalize %s | FileCheck %s

// One result of the scf.if is passed on twice, and both uses must follow it into the body.
// CHECK-LABEL: @passed_twice
// CHECK: do {
// CHECK: %[[NEXT:.*]] = "test.step"
// CHECK-NEXT: "test.use"(%[[NEXT]], %[[NEXT]])
func.func @passed_twice(%start: i32, %last: i32) {
  %r:2 = scf.while (%n = %start) : (i32) -> (i32, i32) {
    %more = "test.more"(%n) : (i32) -> i1
    %next = scf.if %more -> i32 {
      %s = "test.step"(%n) : (i32) -> i32
      scf.yield %s : i32
    } else {
      scf.yield %last : i32
    }
    scf.condition(%more) %next, %next : i32, i32
  } do {
  ^bb0(%a: i32, %b: i32):
    "test.use"(%a, %b) : (i32, i32) -> ()
    scf.yield %b : i32
  }
  return
}

// CHECK-LABEL: @trivial_dimensions
// CHECK: scf.parallel (%[[I:[a-z0-9]*]], %[[J:[a-z0-9]*]]) =
// CHECK-NEXT: "test.use"(%c0, %[[I]], %[[J]])
// CHECK: scf.forall (%[[K:[a-z0-9]*]]) in (%arg0)
// CHECK-NEXT: "test.use"(%c0, %[[K]])
func.func @trivial_dimensions(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.parallel (%h, %i) = (%zero, %zero) to (%one, %n) step (%one, %one) {
    scf.parallel (%j) = (%zero) to (%n) step (%one) {
      "test.use"(%h, %i, %j) : (index, index, index) -> ()
    }
  }
  scf.forall (%h, %k) in (%one, %n) {
    "test.use"(%h, %k) : (index, index) -> ()
  }
  return
}

// CHECK-LABEL: @known_targets
// CHECK-NEXT: call @passed_twice(%arg0, %arg0)
// CHECK-NEXT: return
func.func @known_targets(%x: i32) {
  %f = constant @passed_twice : (i32, i32) -> ()
  %three = arith.constant 3 : i8
  %true = arith.constant true
  %y = scf.execute_region -> i32 {
    cf.switch %three : i8, [default: ^never, 3: ^taken]
  ^never:
    ub.unreachable
  ^taken:
    cf.assert %true, "holds"
    scf.yield %x : i32
  }
  call_indirect %f(%y, %x) : (i32, i32) -> ()
  return
}

// CHECK-LABEL: @forwarding_in_a_circle
// CHECK: cf.cond_br
func.func @forwarding_in_a_circle(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// The shift is poison exactly where the outer test keeps it from being looked at.
// CHECK-LABEL: @guarded_poison
// CHECK: %[[BOTH:.*]] = arith.select %{{.*}}, %{{.*}}, %false
// CHECK-NEXT: scf.if %[[BOTH]]
func.func @guarded_poison(%x: i8, %n: i8) {
  %eight = arith.constant 8 : i8
  %short = arith.cmpi ult, %n, %eight : i8
  %shifted = arith.shrui %x, %n : i8
  %bit = arith.trunci %shifted : i8 to i1
  scf.if %short { scf.if %bit { "test.use"() : () -> () } }
  return
}

// The distance between the bounds does not fit a signed i8.
// CHECK-LABEL: @long_narrow_loop
// CHECK: scf.for
func.func @long_narrow_loop(%step: i8) {
  %from = arith.constant -1 : i8
  %to = arith.constant 127 : i8
  scf.for %i = %from to %to step %step : i8 { "test.use"() : () -> () }
  return
}

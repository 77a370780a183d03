// RUN: outpass opt --allow-unregistered-dialect --convert-scf-to-cf --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @reduction
// CHECK: cf.br ^bb1(%arg0, %arg1 : index, f32)
// CHECK: ^bb1(%[[I:.*]]: index, %[[OUTER:.*]]: f32)
// CHECK: ^bb3(%[[J:.*]]: index, %[[SUM:.*]]: f32)
// CHECK: %[[X:.*]] = "test.value"(%[[I]], %[[J]])
// CHECK-NEXT: arith.addf %[[SUM]], %[[X]]
// CHECK: return %[[OUTER]]
func.func @reduction(%n: index, %zero: f32) -> f32 {
  %r = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%zero) -> f32 {
    %x = "test.value"(%i, %j) : (index, index) -> f32
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  return %r : f32
}

// CHECK-LABEL: @forall
// CHECK: cf.br ^bb1(%c2 : index)
// CHECK: arith.cmpi slt, %{{.*}}, %arg0
func.func @forall(%n: index) {
  scf.forall (%i) = (2) to (%n) step (3) { "test.use"(%i) : (index) -> () }
  return
}

// CHECK-LABEL: @large_case
// CHECK: cf.switch %{{.*}} : i64
// CHECK: 4294967296: ^bb1
func.func @large_case(%i: index) {
  scf.index_switch %i case 4294967296 { scf.yield } default { }
  return
}

// -----

func.func @no_room(%c: i1) {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{which may hold only one block}}
    scf.if %c { }
  }
  return
}

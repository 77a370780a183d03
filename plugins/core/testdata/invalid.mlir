// RUN: outpass opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{cannot be public}}
func.func @declared()

// -----

func.func @f(%x: i32) -> i64 {
  // expected-error @+1 {{where (i64) are needed}}
  return %x : i32
}

// -----

func.func @f() {
  // expected-error @+1 {{no func.func has that name}}
  call @missing() : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{but @f has type}}
  %f = constant @f : (i1) -> ()
  return
}

// -----

// expected-error @+1 {{signless}}
%c = arith.constant 1 : ui8

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{must be wider}}
  %y = arith.extsi %x : i32 to i32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{exactly one must be index}}
  %y = index.casts %x : i32 to i64
  return
}

// -----

func.func @f(%c: vector<2xi1>, %x: i32) {
  // expected-error @+1 {{cannot give the scalar}}
  %y = arith.select %c, %x, %x : vector<2xi1>, i32
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{one weight for each}}
  cf.cond_br %c weights([1]), ^end, ^end
^end:
  return
}

// -----

func.func @f(%c: i1, %x: i32) {
  // expected-error @+1 {{needs an else region}}
  %y = scf.if %c -> i32 { scf.yield %x : i32 }
  return
}

// -----

func.func @f(%i: index, %x: i32) {
  // expected-error @+1 {{has results of types (i32), but is given (index)}}
  %y = scf.for %j = %i to %i step %i iter_args(%a = %x) -> i32 {
    // expected-note @+1 {{by this op}}
    scf.yield %j : index
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{has the case 2 twice}}
  scf.index_switch %i case 2 { scf.yield } case 2 { scf.yield } default { }
  return
}

// -----

func.func @f(%i: index) {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{needs positive steps}}
  scf.parallel (%j) = (%i) to (%i) step (%zero) { }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{values in its scf.condition}}
  scf.while : () -> () { scf.condition(%c) %c : i1 } do { scf.yield }
  return
}

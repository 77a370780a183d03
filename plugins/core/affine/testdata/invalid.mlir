// RUN: outpass opt --split-input-file --verify-diagnostics %s

func.func @f() {
  // expected-error @+1 {{takes 1 dimension(s)}}
  %0 = affine.apply affine_map<(d0) -> (d0)>()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{one result}}
  %0 = affine.apply affine_map<(d0) -> (d0, d0)>(%n)
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs a map with a result}}
  %0 = affine.min affine_map<(d0) -> ()>(%n)
  return
}

// -----

func.func @f(%m: memref<8xindex>) {
  // expected-error @+1 {{needs 1 subscript(s)}}
  %0 = affine.load %m[0, 0] : memref<8xindex>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs 'min' in front}}
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must be positive}}
  affine.for %i = 0 to 4 step -1 {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs positive sizes}}
  %0:2 = affine.delinearize_index %n into (0) : index, index
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{only the outermost size}}
  %0 = affine.linearize_index [%n] by (2, 3) : index
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
  // expected-error @+1 {{pass it as a dimension}}
  %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
  // expected-error @+1 {{is no symbol}}
  affine.for %j = 0 to %i {}
  }
  return
}

// -----

func.func @f(%m: memref<8xindex>, %n: index) {
  scf.for %i = %n to %n step %n {
  // expected-error @+1 {{is no dimension}}
  %0 = affine.load %m[%i] : memref<8xindex>
  }
  return
}

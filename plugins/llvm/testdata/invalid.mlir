// RUN: outpass opt --split-input-file --verify-diagnostics %s

llvm.func @f() {
  // expected-error @+1 {{cannot make a value of type 'f32'}}
  %0 = llvm.mlir.constant(1 : i32) : f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{cannot make a value}}
  %0 = llvm.mlir.constant(dense<1> : vector<3xi8>) : vector<2xi8>
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{must give a wider integer}}
  %0 = llvm.zext %i : i32 to i8
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{use llvm.addrspacecast}}
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{cannot pick element 8}}
  %0 = llvm.shufflevector %v, %v [8] : vector<4xf32>
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, f32)>) {
  // expected-error @+1 {{lies outside}}
  %0 = llvm.extractvalue %s[2] : !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %s: !llvm.struct<(i32, f32)>) {
  // expected-error @+1 {{has a member of type 'f32'}}
  %0 = "llvm.insertvalue"(%s, %i) <{position = array<i64: 1>}> : (!llvm.struct<(i32, f32)>, i32) -> !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{must be a constant that names a field}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs an alignment}}
  %0 = llvm.load %p atomic monotonic : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{cannot have the ordering 'acquire'}}
  llvm.store %i, %p atomic acquire {alignment = 4} : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{cannot apply 'fadd' to 'i32'}}
  %0 = llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{cannot release then}}
  %0 = llvm.cmpxchg %p, %i, %i acq_rel release : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{needs one of the orderings}}
  llvm.fence monotonic
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{which is no llvm.func}}
  llvm.call @missing() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %more: i32) {
  // expected-error @+1 {{has arguments of types}}
  llvm.call @f(%i) : (i32) -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{which is no llvm.func or llvm.mlir.global}}
  %0 = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{starts with 'llvm.'}}
  llvm.call_intrinsic "sin"() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{must be a signless integer}}
  %0 = llvm.add %v, %v : vector<4xf32>
  llvm.return
}

// -----

// expected-error @+1 {{at most one result}}
llvm.func @f() -> (i32, i32)

// -----

// expected-error @+1 {{types that LLVM has}}
llvm.func @f(index)

// -----

// expected-error @+1 {{linkage must be external}}
llvm.func internal @f()

// -----

// expected-error @+1 {{cannot have 'llvm.noalias' on a value of type 'i32'}}
llvm.func @f(i32 {llvm.noalias})

// -----

// expected-error @+1 {{has operands of types}}
llvm.func @f() -> i32 { llvm.return }

// -----

// expected-error @+1 {{holds a string of 2 bytes}}
llvm.mlir.global @g("ab") : !llvm.array<3 x i8>

// -----

// expected-error @+1 {{no power of 2}}
llvm.mlir.global @g(0 : i8) {alignment = 3} : i8

// -----

// expected-error @+1 {{one priority}}
llvm.mlir.global_ctors ctors = [@f], priorities = [], data = []

// -----

// expected-error @+1 {{cannot hold elements}}
llvm.func @f(!llvm.array<2 x void>)

// -----

// expected-error @+1 {{cannot contain itself}}
llvm.func @f(!llvm.struct<"a", (struct<"a">)>)

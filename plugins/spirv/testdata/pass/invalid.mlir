// RUN: outpass opt --split-input-file --verify-diagnostics %s

func.func @f(%v: vector<5xf32>) {
  // expected-error @+1 {{a vector of 2, 3, 4, 8 or 16}}
  %0 = spirv.FAdd %v, %v : vector<5xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{not a constant of type}}
  %0 = spirv.Constant [1 : i32] : !spirv.array<2 x i32>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @+1 {{exactly when}}
  %0 = "spirv.Load"(%p) {alignment = 4 : i32} : (!spirv.ptr<f32, Function>) -> f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @+1 {{did you mean 'Function'}}
  %0 = spirv.Load "Functoin" %p : f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<!spirv.struct<(f32)>, Function>, %i: i32) {
  // expected-error @+1 {{that names a member}}
  %0 = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.struct<(f32)>, Function>, i32 -> !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must be in the storage class Function}}
  %0 = spirv.Variable : !spirv.ptr<f32, Workgroup>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{only one of the orderings}}
  spirv.MemoryBarrier <Device>, <Acquire|Release>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{cannot turn 32 bits into 64}}
  %0 = spirv.Bitcast %x : f32 to i64
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{must change the width}}
  %0 = spirv.SConvert %x : i32 to si32
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error @+1 {{lead to no member}}
  %0 = spirv.CompositeExtract %v[2 : i32] : vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error @+1 {{needs 3 members}}
  %0 = spirv.CompositeConstruct %v, %v : (vector<2xf32>, vector<2xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error @+1 {{picks component 4}}
  %0 = spirv.VectorShuffle [0 : i32, 4 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  return
}

// -----

func.func @f(%m: !spirv.matrix<2 x vector<3xf32>>, %v: vector<3xf32>) {
  // expected-error @+1 {{cannot multiply}}
  %0 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<2 x vector<3xf32>>, vector<3xf32> -> vector<3xf32>
  return
}

// -----

func.func @f(%a: !spirv.coopmatrix<8x4xf16, Subgroup, MatrixA>, %b: !spirv.coopmatrix<8x8xf16, Subgroup, MatrixB>, %c: !spirv.coopmatrix<8x8xf16, Subgroup, MatrixAcc>) {
  // expected-error @+1 {{the product of 8x4 and 8x8}}
  %0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : !spirv.coopmatrix<8x4xf16, Subgroup, MatrixA>, !spirv.coopmatrix<8x8xf16, Subgroup, MatrixB> -> !spirv.coopmatrix<8x8xf16, Subgroup, MatrixAcc>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{needs a cluster_size}}
  %0 = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %x : f32 -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{not the scope Device}}
  %0 = spirv.GroupFAdd <Device> <Reduce> %x : f32
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{how they are packed}}
  %0 = spirv.SDot %i, %i : i32 -> i32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs a header block}}
  spirv.mlir.loop { spirv.Branch ^merge ^merge: spirv.mlir.merge }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has results of types}}
  %0 = spirv.mlir.selection -> i32 { spirv.Branch ^merge ^merge: spirv.mlir.merge }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{not a spirv.GlobalVariable}}
  %0 = spirv.mlir.addressof @nowhere : !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs its members}}
  %0 = spirv.Undef : !spirv.ptr<!spirv.struct<node>, Uniform>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{every member of a struct has an offset}}
  %0 = spirv.Undef : !spirv.struct<(f32 [0], f32)>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{the only attributes of SPIR-V}}
  %0 = spirv.Undef {spirv.nonsense} : f32
  return
}

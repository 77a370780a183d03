// RUN: outpass opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: @identities
// CHECK-DAG: %[[ZERO:.*]] = spirv.Constant 0 : i32
// CHECK-DAG: %[[TRUE:.*]] = spirv.Constant true
// CHECK: return %arg0, %[[ZERO]], %[[ZERO]], %arg0, %[[TRUE]], %arg1
func.func @identities(%x: i32, %c: i1) -> (i32, i32, i32, i32, i1, i1) {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %true = spirv.Constant true
  %0 = spirv.IMul %one, %x : i32
  %1 = spirv.BitwiseXor %x, %x : i32
  %2 = spirv.SRem %x, %one : i32
  %flipped = spirv.Not %x : i32
  %3 = spirv.Not %flipped : i32
  %4 = spirv.ULessThanEqual %x, %x : i32
  %5 = spirv.LogicalAnd %c, %true : i1
  return %0, %1, %2, %3, %4, %5 : i32, i32, i32, i32, i1, i1
}

// CHECK-LABEL: @signs
// CHECK-DAG: %[[MOD:.*]] = spirv.Constant dense<[2, -2]>
// CHECK-DAG: %[[REM:.*]] = spirv.Constant dense<[-1, 1]>
// CHECK-DAG: %[[LESS:.*]] = spirv.Constant dense<[true, false]>
// CHECK: return %[[MOD]], %[[REM]], %[[LESS]]
func.func @signs() -> (vector<2xi8>, vector<2xi8>, vector<2xi1>) {
  %a = spirv.Constant dense<[-7, 7]> : vector<2xi8>
  %b = spirv.Constant dense<[3, -3]> : vector<2xi8>
  %0 = spirv.SMod %a, %b : vector<2xi8>
  %1 = spirv.SRem %a, %b : vector<2xi8>
  %2 = spirv.SLessThan %a, %b : vector<2xi8>
  return %0, %1, %2 : vector<2xi8>, vector<2xi8>, vector<2xi1>
}

// CHECK-LABEL: @undefined_stays
// CHECK: spirv.SDiv
// CHECK: spirv.SRem
// CHECK: spirv.ShiftLeftLogical
func.func @undefined_stays() -> (i8, i8, i8) {
  %least = spirv.Constant -128 : i8
  %minus = spirv.Constant -1 : i8
  %far = spirv.Constant 257 : i32
  %0 = spirv.SDiv %least, %minus : i8
  %1 = spirv.SRem %least, %minus : i8
  %2 = spirv.ShiftLeftLogical %minus, %far : i8, i32
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @poison_spreads
// CHECK-NEXT: %[[P:.*]] = ub.poison : i1
// CHECK-NEXT: return %[[P]]
func.func @poison_spreads(%x: i32) -> i1 {
  %p = ub.poison : i32
  %0 = spirv.SLessThan %x, %p : i32
  return %0 : i1
}

// The sum comes first, and then the carry.
// CHECK-LABEL: @add_zero_with_carry
// CHECK: spirv.CompositeConstruct %arg0, %cst0_i32
func.func @add_zero_with_carry(%x: i32) -> !spirv.struct<(i32, i32)> {
  %zero = spirv.Constant 0 : i32
  %0 = spirv.IAddCarry %x, %zero : !spirv.struct<(i32, i32)>
  return %0 : !spirv.struct<(i32, i32)>
}

// CHECK-LABEL: @signed_high_half
// CHECK-NEXT: %[[HIGH:.*]] = spirv.Constant -2 : i8
// CHECK-NEXT: return %[[HIGH]]
func.func @signed_high_half() -> i8 {
  %a = spirv.Constant -100 : i8
  %b = spirv.Constant 3 : i8
  %0 = spirv.SMulExtended %a, %b : !spirv.struct<(i8, i8)>
  %1 = spirv.CompositeExtract %0[1 : i32] : !spirv.struct<(i8, i8)>
  return %1 : i8
}

// CHECK-LABEL: @extract_past_inserts
// CHECK: %[[OTHER:.*]] = spirv.CompositeExtract %{{.*}}[0 : i32, 1 : i32]
// CHECK: return %arg1, %[[OTHER]]
func.func @extract_past_inserts(%a: !spirv.array<2 x vector<2xf32>>, %x: f32, %v: vector<2xf32>) -> (f32, f32) {
  %0 = spirv.CompositeInsert %x, %a[0 : i32, 1 : i32] : f32 into !spirv.array<2 x vector<2xf32>>
  %1 = spirv.CompositeInsert %v, %0[1 : i32] : vector<2xf32> into !spirv.array<2 x vector<2xf32>>
  %kept = spirv.CompositeExtract %1[0 : i32, 1 : i32] : !spirv.array<2 x vector<2xf32>>
  %2 = spirv.CompositeInsert %v, %0[0 : i32] : vector<2xf32> into !spirv.array<2 x vector<2xf32>>
  %overwritten = spirv.CompositeExtract %2[0 : i32, 1 : i32] : !spirv.array<2 x vector<2xf32>>
  return %kept, %overwritten : f32, f32
}

// CHECK-LABEL: @chains
// CHECK: spirv.AccessChain %arg0[%arg1, %arg1]
// CHECK: spirv.UMod %arg1, %cst4_i32
// CHECK: spirv.UMod %{{[0-9]}}, %cst5_i32
// CHECK: spirv.INotEqual
// CHECK: spirv.Bitcast %arg1 : i32 to vector<2xi16>
func.func @chains(%p: !spirv.ptr<!spirv.array<2 x vector<2xf32>>, Function>, %i: i32, %j: i32)
    -> (!spirv.ptr<f32, Function>, i32, i32, i1, vector<2xi16>) {
  %row = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.array<2 x vector<2xf32>>, Function>, i32 -> !spirv.ptr<vector<2xf32>, Function>
  %0 = spirv.AccessChain %row[%i] : !spirv.ptr<vector<2xf32>, Function>, i32 -> !spirv.ptr<f32, Function>
  %c4 = spirv.Constant 4 : i32
  %c5 = spirv.Constant 5 : i32
  %c12 = spirv.Constant 12 : i32
  %rest = spirv.UMod %i, %c12 : i32
  %1 = spirv.UMod %rest, %c4 : i32
  %2 = spirv.UMod %rest, %c5 : i32
  %same = spirv.IEqual %i, %j : i32
  %3 = spirv.LogicalNot %same : i1
  %float = spirv.Bitcast %i : i32 to f32
  %4 = spirv.Bitcast %float : f32 to vector<2xi16>
  return %0, %1, %2, %3, %4 : !spirv.ptr<f32, Function>, i32, i32, i1, vector<2xi16>
}

// CHECK-LABEL: @two_stores
// CHECK-NEXT: %[[X:.*]] = spirv.Select %arg0, %arg3, %arg2
// CHECK-NEXT: spirv.Store "Function" %arg1, %[[X]]
func.func @two_stores(%c: i1, %p: !spirv.ptr<f32, Function>, %x: f32, %y: f32) {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^second, ^first
  ^first:
    spirv.Store "Function" %p, %x : f32
    spirv.Branch ^merge
  ^second:
    spirv.Store "Function" %p, %y : f32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// A loop keeps the blocks that it must have, even those that never run.
// CHECK-LABEL: @loop_that_never_repeats
// CHECK: spirv.mlir.loop
// CHECK: spirv.mlir.merge
func.func @loop_that_never_repeats() {
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.Return
  ^continue:
    spirv.Branch ^header
  ^merge:
    spirv.mlir.merge
  }
  return
}

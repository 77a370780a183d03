// RUN: outpass opt --map-memref-spirv-storage-class --convert-memref-to-spirv --convert-math-to-spirv --convert-vector-to-spirv \
// RUN:   --convert-index-to-spirv --convert-ub-to-spirv --convert-arith-to-spirv --convert-cf-to-spirv --convert-func-to-spirv %s \
// RUN:   | FileCheck %s
// RUN: outpass opt --convert-scf-to-spirv %s | FileCheck %s --check-prefix=SCF
// RUN: outpass opt --test-convert-to-spirv %s | FileCheck %s --check-prefix=ALL

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {

// CHECK-LABEL: spirv.func @each_dialect
// CHECK-SAME: !spirv.ptr<!spirv.struct<(!spirv.array<12 x f32, stride=4> [0])>, StorageBuffer>
// CHECK: spirv.UMod
// CHECK: spirv.Load "StorageBuffer"
// CHECK: spirv.GL.Sqrt
// CHECK: spirv.CompositeConstruct
// CHECK: spirv.Undef
// CHECK: spirv.Branch ^bb1
// CHECK: spirv.ReturnValue
// ALL-LABEL: spirv.func @each_dialect
// ALL: spirv.Load "StorageBuffer"
func.func @each_dialect(%m: memref<3x4xf32>, %i: index, %j: index) -> vector<2xf32> {
  %k = index.remu %i, %j
  %x = memref.load %m[%i, %k] : memref<3x4xf32>
  %root = math.sqrt %x : f32
  %v = vector.broadcast %root : f32 to vector<2xf32>
  %unused = ub.poison : f32
  cf.br ^exit(%v : vector<2xf32>)
^exit(%r: vector<2xf32>):
  return %r : vector<2xf32>
}

// An emulated integer is extended before its high bits are read.
// CHECK-LABEL: spirv.func @narrow
// CHECK: %[[SUM:.*]] = spirv.IAdd
// CHECK: %[[MASK:.*]] = spirv.Constant 255
// CHECK: %[[LOW:.*]] = spirv.BitwiseAnd %[[SUM]], %[[MASK]]
// CHECK: spirv.UDiv %[[LOW]]
func.func @narrow(%a: i8, %b: i8) -> i8 {
  %sum = arith.addi %a, %b : i8
  %q = arith.divui %sum, %b : i8
  return %q : i8
}

// SCF-LABEL: spirv.func @choice
// SCF: spirv.mlir.selection
// SCF: spirv.Load "Function"
func.func @choice(%c: i1, %a: f32, %b: f32) -> f32 {
  %r = scf.if %c -> f32 { scf.yield %a : f32 } else { scf.yield %b : f32 }
  return %r : f32
}
}

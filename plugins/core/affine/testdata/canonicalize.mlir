// RUN: outpass opt --canonicalize --mlir-print-local-scope %s | FileCheck %s

func.func @compose(%m: memref<?xindex>, %n: index) {
  %c3 = arith.constant 3 : index
  affine.for %i = %c3 to %n {
    %a = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%i)[%c3]
    %b = affine.apply affine_map<(d0, d1) -> (d0 floordiv 2 + d1 - d1)>(%a, %n)
    affine.store %a, %m[%b + %n] : memref<?xindex>
  }
  return
}

func.func @ranges(%m: memref<?x?xf32>, %x: f32) {
  affine.for %i = 0 to 64 step 8 {
    affine.for %j = 0 to min affine_map<(d0) -> (d0 + 100, 8)>(%i) {
      affine.store %x, %m[(%i + %j) floordiv 8, (%i + %j) mod 8] : memref<?x?xf32>
    }
  }
  return
}

func.func @extremes(%a: index, %b: index) -> (index, index) {
  %c7 = arith.constant 7 : index
  %inner = affine.min affine_map<(d0) -> (d0 * 2, 16)>(%a)
  %outer = affine.min affine_map<(d0, d1) -> (d0, d1, 16)>(%inner, %b)
  %known = affine.max affine_map<(d0) -> (d0 mod 4, 2)>(%c7)
  return %outer, %known : index, index
}

func.func @decided(%x: f32, %y: f32) -> (f32, f32) {
  %c1 = arith.constant 1 : index
  %a = affine.if affine_set<(d0) : (d0 == 0)>(%c1) -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %y : f32
  }
  %b = affine.for %i = 4 to 4 iter_args(%acc = %x) -> f32 {
    affine.yield %y : f32
  }
  return %a, %b : f32, f32
}

func.func @linear(%i: index, %j: index, %n: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%i, %j] by (4, %n) : index
  %1:2 = affine.delinearize_index %0 into (4, %n) : index, index
  %2:2 = affine.delinearize_index %i into (3, 5) : index, index
  %3 = affine.linearize_index [%2#0, %2#1] by (3, 5) : index
  return %1#0, %1#1, %3 : index, index, index
}

// MLIR 22 prints the same.
// CHECK: func.func @compose(%arg0: memref<?xindex>, %arg1: index) {
// CHECK-NEXT:   affine.for %arg2 = 3 to %arg1 {
// CHECK-NEXT:     %0 = affine.apply affine_map<(d0) -> (d0 * 4 + 3)>(%arg2)
// CHECK-NEXT:     affine.store %0, %arg0[%arg2 * 2 + symbol(%arg1) + 1] : memref<?xindex>
// CHECK-NEXT:   }
// CHECK-NEXT:   return
// CHECK-NEXT: }
// CHECK-NEXT: func.func @ranges(%arg0: memref<?x?xf32>, %arg1: f32) {
// CHECK-NEXT:   affine.for %arg2 = 0 to 64 step 8 {
// CHECK-NEXT:     affine.for %arg3 = 0 to 8 {
// CHECK-NEXT:       affine.store %arg1, %arg0[%arg2 floordiv 8, %arg3] : memref<?x?xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return
// CHECK-NEXT: }
// CHECK-NEXT: func.func @extremes(%arg0: index, %arg1: index) -> (index, index) {
// CHECK-NEXT:   %c3 = arith.constant 3 : index
// CHECK-NEXT:   %0 = affine.min affine_map<()[s0, s1] -> (16, s1, s0 * 2)>()[%arg0, %arg1]
// CHECK-NEXT:   return %0, %c3 : index, index
// CHECK-NEXT: }
// CHECK-NEXT: func.func @decided(%arg0: f32, %arg1: f32) -> (f32, f32) {
// CHECK-NEXT:   return %arg1, %arg0 : f32, f32
// CHECK-NEXT: }
// CHECK-NEXT: func.func @linear(%arg0: index, %arg1: index, %arg2: index) -> (index, index, index) {
// CHECK-NEXT:   return %arg0, %arg1, %arg0 : index, index, index
// CHECK-NEXT: }

// CHECK-LABEL: func @nests_of_divisions_stay_apart
// CHECK-COUNT-2: affine.apply
// CHECK-NEXT: return
func.func @nests_of_divisions_stay_apart(%a: index) -> index {
  %b = affine.apply affine_map<(i) -> (((((((i floordiv 2) * 3 floordiv 2) * 3 floordiv 2) * 3 floordiv 2) * 3 floordiv 2) * 3 floordiv 2) * 3 floordiv 2)>(%a)
  %c = affine.apply affine_map<(i) -> (((((((i floordiv 2) * 3 floordiv 2) * 3 floordiv 2) * 3 floordiv 2) * 3 floordiv 2) * 3 floordiv 2) * 3 floordiv 2)>(%b)
  return %c : index
}

// RUN: outpass opt --mlir-print-local-scope %s | FileCheck %s
// RUN: outpass opt --mlir-print-op-generic %s | outpass opt --mlir-print-local-scope | FileCheck %s

func.func @f(%m: memref<?xf32>, %n: index, %f: f32) -> f32 {
  %a = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 2 + s0 mod 3)>(%n)[%n]
  %b = affine.min affine_map<(d0) -> (d0, 3)>(%n)
  %c = affine.max affine_map<()[s0] -> (s0 ceildiv 4, 3)>()[%n]
  %d:3 = affine.delinearize_index %a into (%b, 4) : index, index, index
  %e = affine.linearize_index disjoint [%d#0, %d#1] by (2, %c) : index
  %g = affine.linearize_index [%d#0, %d#1, %e] by (4, 5) : index
  %sum = affine.for %i = -1 to %g step 2 iter_args(%acc = %f) -> f32 {
    affine.for %j = max affine_map<(d0) -> (d0, 0)>(%i) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%i)[%n] {
      affine.if affine_set<(d0) : (d0 >= 0)>(%j) {
        affine.store %acc, %m[3] : memref<?xf32>
      }
    }
    %x = affine.if affine_set<(d0)[s0] : (d0 - 1 >= 0, d0 - s0 == 0)>(%i)[%n] -> f32 {
      %y = affine.load %m[%i * 2 + symbol(%n)] : memref<?xf32>
      affine.yield %y : f32
    } else {
      affine.yield %acc : f32
    }
    affine.yield %x : f32
  }
  return %sum : f32
}

// MLIR 22 prints the same.
// CHECK: func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> f32 {
// CHECK-NEXT:   %0 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 2 + s0 mod 3)>(%arg1)[%arg1]
// CHECK-NEXT:   %1 = affine.min affine_map<(d0) -> (d0, 3)>(%arg1)
// CHECK-NEXT:   %2 = affine.max affine_map<()[s0] -> (s0 ceildiv 4, 3)>()[%arg1]
// CHECK-NEXT:   %3:3 = affine.delinearize_index %0 into (%1, 4) : index, index, index
// CHECK-NEXT:   %4 = affine.linearize_index disjoint [%3#0, %3#1] by (2, %2) : index
// CHECK-NEXT:   %5 = affine.linearize_index [%3#0, %3#1, %4] by (4, 5) : index
// CHECK-NEXT:   %6 = affine.for %arg3 = -1 to %5 step 2 iter_args(%arg4 = %arg2) -> (f32) {
// CHECK-NEXT:     affine.for %arg5 = max affine_map<(d0) -> (d0, 0)>(%arg3) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%arg3)[%arg1] {
// CHECK-NEXT:       affine.if affine_set<(d0) : (d0 >= 0)>(%arg5) {
// CHECK-NEXT:         affine.store %arg4, %arg0[3] : memref<?xf32>
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:     %7 = affine.if affine_set<(d0)[s0] : (d0 - 1 >= 0, d0 - s0 == 0)>(%arg3)[%arg1] -> f32 {
// CHECK-NEXT:       %8 = affine.load %arg0[%arg3 * 2 + symbol(%arg1)] : memref<?xf32>
// CHECK-NEXT:       affine.yield %8 : f32
// CHECK-NEXT:     } else {
// CHECK-NEXT:       affine.yield %arg4 : f32
// CHECK-NEXT:     }
// CHECK-NEXT:     affine.yield %7 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %6 : f32
// CHECK-NEXT: }

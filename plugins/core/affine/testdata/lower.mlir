// RUN: outpass opt --lower-affine --mlir-print-local-scope %s | FileCheck %s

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
// CHECK-NEXT:   %c2 = arith.constant 2 : index
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %c-1 = arith.constant -1 : index
// CHECK-NEXT:   %0 = arith.cmpi slt, %arg1, %c0 : index
// CHECK-NEXT:   %1 = arith.subi %c-1, %arg1 : index
// CHECK-NEXT:   %2 = arith.select %0, %1, %arg1 : index
// CHECK-NEXT:   %3 = arith.divsi %2, %c2 : index
// CHECK-NEXT:   %4 = arith.subi %c-1, %3 : index
// CHECK-NEXT:   %5 = arith.select %0, %4, %3 : index
// CHECK-NEXT:   %c3 = arith.constant 3 : index
// CHECK-NEXT:   %6 = arith.remsi %arg1, %c3 : index
// CHECK-NEXT:   %c0_0 = arith.constant 0 : index
// CHECK-NEXT:   %7 = arith.cmpi slt, %6, %c0_0 : index
// CHECK-NEXT:   %8 = arith.addi %6, %c3 : index
// CHECK-NEXT:   %9 = arith.select %7, %8, %6 : index
// CHECK-NEXT:   %10 = arith.addi %5, %9 : index
// CHECK-NEXT:   %c3_1 = arith.constant 3 : index
// CHECK-NEXT:   %11 = arith.minsi %arg1, %c3_1 : index
// CHECK-NEXT:   %c4 = arith.constant 4 : index
// CHECK-NEXT:   %c0_2 = arith.constant 0 : index
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   %12 = arith.cmpi sle, %arg1, %c0_2 : index
// CHECK-NEXT:   %13 = arith.subi %c0_2, %arg1 : index
// CHECK-NEXT:   %14 = arith.subi %arg1, %c1 : index
// CHECK-NEXT:   %15 = arith.select %12, %13, %14 : index
// CHECK-NEXT:   %16 = arith.divsi %15, %c4 : index
// CHECK-NEXT:   %17 = arith.subi %c0_2, %16 : index
// CHECK-NEXT:   %18 = arith.addi %16, %c1 : index
// CHECK-NEXT:   %19 = arith.select %12, %17, %18 : index
// CHECK-NEXT:   %c3_3 = arith.constant 3 : index
// CHECK-NEXT:   %20 = arith.maxsi %19, %c3_3 : index
// CHECK-NEXT:   %c4_4 = arith.constant 4 : index
// CHECK-NEXT:   %c4_5 = arith.constant 4 : index
// CHECK-NEXT:   %21 = arith.muli %11, %c4_5 overflow<nsw, nuw> : index
// CHECK-NEXT:   %c0_6 = arith.constant 0 : index
// CHECK-NEXT:   %22 = arith.floordivsi %10, %21 : index
// CHECK-NEXT:   %23 = arith.remsi %10, %21 : index
// CHECK-NEXT:   %24 = arith.cmpi slt, %23, %c0_6 : index
// CHECK-NEXT:   %25 = arith.addi %23, %21 overflow<nsw> : index
// CHECK-NEXT:   %26 = arith.select %24, %25, %23 : index
// CHECK-NEXT:   %27 = arith.divsi %26, %c4_4 : index
// CHECK-NEXT:   %28 = arith.remsi %10, %c4_4 : index
// CHECK-NEXT:   %29 = arith.cmpi slt, %28, %c0_6 : index
// CHECK-NEXT:   %30 = arith.addi %28, %c4_4 overflow<nsw> : index
// CHECK-NEXT:   %31 = arith.select %29, %30, %28 : index
// CHECK-NEXT:   %32 = arith.muli %22, %20 overflow<nsw> : index
// CHECK-NEXT:   %33 = arith.addi %32, %27 overflow<nsw> : index
// CHECK-NEXT:   %c5 = arith.constant 5 : index
// CHECK-NEXT:   %c20 = arith.constant 20 : index
// CHECK-NEXT:   %34 = arith.muli %22, %c20 overflow<nsw> : index
// CHECK-NEXT:   %35 = arith.muli %27, %c5 overflow<nsw> : index
// CHECK-NEXT:   %36 = arith.addi %34, %35 overflow<nsw> : index
// CHECK-NEXT:   %37 = arith.addi %36, %33 overflow<nsw> : index
// CHECK-NEXT:   %c-1_7 = arith.constant -1 : index
// CHECK-NEXT:   %c2_8 = arith.constant 2 : index
// CHECK-NEXT:   %38 = scf.for %arg3 = %c-1_7 to %37 step %c2_8 iter_args(%arg4 = %arg2) -> (f32) {
// CHECK-NEXT:     %c0_9 = arith.constant 0 : index
// CHECK-NEXT:     %39 = arith.maxsi %arg3, %c0_9 : index
// CHECK-NEXT:     %c4_10 = arith.constant 4 : index
// CHECK-NEXT:     %40 = arith.addi %arg3, %c4_10 : index
// CHECK-NEXT:     %41 = arith.minsi %40, %arg1 : index
// CHECK-NEXT:     %c1_11 = arith.constant 1 : index
// CHECK-NEXT:     scf.for %arg5 = %39 to %41 step %c1_11 {
// CHECK-NEXT:       %c0_15 = arith.constant 0 : index
// CHECK-NEXT:       %49 = arith.cmpi sge, %arg5, %c0_15 : index
// CHECK-NEXT:       scf.if %49 {
// CHECK-NEXT:         %c3_16 = arith.constant 3 : index
// CHECK-NEXT:         memref.store %arg4, %arg0[%c3_16] : memref<?xf32>
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:     %c0_12 = arith.constant 0 : index
// CHECK-NEXT:     %c-1_13 = arith.constant -1 : index
// CHECK-NEXT:     %42 = arith.addi %arg3, %c-1_13 : index
// CHECK-NEXT:     %43 = arith.cmpi sge, %42, %c0_12 : index
// CHECK-NEXT:     %c-1_14 = arith.constant -1 : index
// CHECK-NEXT:     %44 = arith.muli %arg1, %c-1_14 overflow<nsw> : index
// CHECK-NEXT:     %45 = arith.addi %arg3, %44 : index
// CHECK-NEXT:     %46 = arith.cmpi eq, %45, %c0_12 : index
// CHECK-NEXT:     %47 = arith.andi %43, %46 : i1
// CHECK-NEXT:     %48 = scf.if %47 -> (f32) {
// CHECK-NEXT:       %c2_15 = arith.constant 2 : index
// CHECK-NEXT:       %49 = arith.muli %arg3, %c2_15 overflow<nsw> : index
// CHECK-NEXT:       %50 = arith.addi %49, %arg1 : index
// CHECK-NEXT:       %51 = memref.load %arg0[%50] : memref<?xf32>
// CHECK-NEXT:       scf.yield %51 : f32
// CHECK-NEXT:     } else {
// CHECK-NEXT:       scf.yield %arg4 : f32
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.yield %48 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %38 : f32
// CHECK-NEXT: }

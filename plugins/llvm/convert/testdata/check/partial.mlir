// RUN: outpass opt --finalize-memref-to-llvm --convert-cf-to-llvm %s | FileCheck %s

// What needs branches waits until the loop around it is lowered.
// CHECK-LABEL: @structured
// CHECK: scf.if
// CHECK-NEXT: cf.assert
// CHECK-NEXT: memref.alloca_scope
func.func @structured(%c: i1) {
  scf.if %c {
    cf.assert %c, "always"
    memref.alloca_scope {
    }
  }
  return
}

// A stride that may be negative wraps as an unsigned number.
// CHECK-LABEL: @backwards
// CHECK: llvm.mul %{{.*}} overflow<nsw> : i64
func.func @backwards(%m: memref<4xf32, strided<[?], offset: 3>>, %i: index) -> f32 {
  %0 = memref.load %m[%i] : memref<4xf32, strided<[?], offset: 3>>
  return %0 : f32
}

// Dead code is converted if it branches into live code, whose arguments change type.
// CHECK-LABEL: @dead
// CHECK-COUNT-2: llvm.br ^bb2(%{{.*}} : i64)
func.func @dead(%i: index) -> index {
  cf.br ^end(%i : index)
^dead:
  cf.br ^end(%i : index)
^end(%j: index):
  return %j : index
}

// RUN: outpass opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: @members
// CHECK-NEXT: llvm.return %arg1
llvm.func @members(%s: !llvm.struct<(i32, array<2 x i32>)>, %a: i32, %b: i32) -> i32 {
  %0 = llvm.insertvalue %a, %s[1, 0] : !llvm.struct<(i32, array<2 x i32>)>
  %1 = llvm.insertvalue %b, %0[1, 1] : !llvm.struct<(i32, array<2 x i32>)>
  %2 = llvm.extractvalue %1[1, 0] : !llvm.struct<(i32, array<2 x i32>)>
  llvm.return %2 : i32
}

// A later insertion that covers the position hides the earlier one.
// CHECK-LABEL: @covered
// CHECK: %[[READ:.*]] = llvm.extractvalue
// CHECK: llvm.return %[[READ]]
llvm.func @covered(%s: !llvm.struct<(i32, array<2 x i32>)>, %a: i32, %both: !llvm.array<2 x i32>) -> i32 {
  %0 = llvm.insertvalue %a, %s[1, 0] : !llvm.struct<(i32, array<2 x i32>)>
  %1 = llvm.insertvalue %both, %0[1] : !llvm.struct<(i32, array<2 x i32>)>
  %2 = llvm.extractvalue %1[1, 0] : !llvm.struct<(i32, array<2 x i32>)>
  llvm.return %2 : i32
}

// CHECK-LABEL: @addresses
// CHECK-NEXT: llvm.getelementptr %arg0[3] : (!llvm.ptr)
// CHECK-NEXT: llvm.return
llvm.func @addresses(%p: !llvm.ptr) -> !llvm.ptr {
  %three = llvm.mlir.constant(3 : i64) : i64
  %0 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %1 = llvm.addrspacecast %0 : !llvm.ptr<1> to !llvm.ptr
  %2 = llvm.getelementptr %1[0] : (!llvm.ptr) -> !llvm.ptr, f32
  %3 = llvm.getelementptr %2[%three] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  llvm.return %3 : !llvm.ptr
}

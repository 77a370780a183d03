// RUN: outpass opt --split-input-file %s | FileCheck %s

// A file's metadata may follow an op that could go on with a region or a dictionary.

// CHECK: llvm.func @declared()
llvm.func @declared()
{-# dialect_resources: { builtin: { data: "0x0400000001000000" } } #-}

// -----

// CHECK: llvm.mlir.global external @table(dense_resource<data> : tensor<1xi32>)
// CHECK: data: "0x0400000001000000"
llvm.mlir.global @table(dense_resource<data> : tensor<1xi32>) : !llvm.array<1 x i32>
{-# dialect_resources: { builtin: { data: "0x0400000001000000" } } #-}

// -----

// CHECK: unrealized_conversion_cast to i32
%0 = builtin.unrealized_conversion_cast to i32
{-# dialect_resources: { builtin: { data: "0x0400000001000000" } } #-}

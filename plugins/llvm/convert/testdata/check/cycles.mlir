// RUN: outpass opt --gpu-to-llvm %s | FileCheck %s

// A module is a graph region, in which values may be defined by each other.
// CHECK: unrealized_conversion_cast to i64
%0 = arith.index_cast %1 : i64 to index
%1 = arith.index_cast %0 : index to i64
%2 = builtin.unrealized_conversion_cast %3 : i64 to i64
%3 = builtin.unrealized_conversion_cast %2 : i64 to i64

// RUN: outpass opt --reconcile-unrealized-casts %s | FileCheck %s

// CHECK-LABEL: @chains
// CHECK-NEXT: %[[LIVE:.*]] = builtin.unrealized_conversion_cast %arg0 : i64 to i32
// CHECK-NEXT: return %arg0, %[[LIVE]], %arg1
func.func @chains(%a: i64, %b: f32) -> (i64, i32, f32) {
  %0 = builtin.unrealized_conversion_cast %a : i64 to i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to i1
  %2 = builtin.unrealized_conversion_cast %1 : i1 to i64
  %3 = builtin.unrealized_conversion_cast %a, %b : i64, f32 to i8
  %4:2 = builtin.unrealized_conversion_cast %3 : i8 to i64, f32
  return %2, %0, %4#1 : i64, i32, f32
}

// A cycle that nothing else uses goes too.
// CHECK-NOT: unrealized
%0 = builtin.unrealized_conversion_cast %1 : i8 to i16
%1 = builtin.unrealized_conversion_cast %0 : i16 to i8

// RUN: outpass opt --arith-expand %s | FileCheck %s
// RUN: outpass opt --arith-expand --inline %s | FileCheck %s --check-prefix=VALUES

// CHECK-LABEL: @rounded
// CHECK-NOT: arith.{{ceildiv|floordiv|max|min}}
// CHECK: return
func.func private @rounded(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32) {
  %0 = arith.ceildivsi %a, %b : i32
  %1 = arith.floordivsi %a, %b : i32
  %2 = arith.ceildivui %b, %a : i32
  %3 = arith.maxsi %a, %b : i32
  %4 = arith.maxui %a, %b : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// VALUES: return %c-3_i32, %c-4_i32, %c1_i32, %c2_i32, %c-7_i32
func.func @negative() -> (i32, i32, i32, i32, i32) {
  %a = arith.constant -7 : i32
  %b = arith.constant 2 : i32
  %r:5 = call @rounded(%a, %b) : (i32, i32) -> (i32, i32, i32, i32, i32)
  return %r#0, %r#1, %r#2, %r#3, %r#4 : i32, i32, i32, i32, i32
}

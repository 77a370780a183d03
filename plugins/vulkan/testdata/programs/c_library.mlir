// What C prints and what the runner utilities print come out in order, and so does the result.
// FLAGS: -e start --entry-point-result=f32
// CHECK: 1
// CHECK-NEXT: A2
// CHECK-NEXT: 4.200000e+01
func.func private @putchar(i32) -> i32
func.func @start() -> f32 {
  %i1 = arith.constant 1 : i32
  %i2 = arith.constant 2 : i32
  %i65 = arith.constant 65 : i32
  vector.print %i1 : i32
  %ignored = func.call @putchar(%i65) : (i32) -> i32
  vector.print %i2 : i32
  %answer = arith.constant 42.0 : f32
  return %answer : f32
}

// What was printed before a crash is kept.
// CHECK: 1
// CHECK: the program crashed: it aborted
func.func @main() {
  %i1 = arith.constant 1 : i32
  vector.print %i1 : i32
  %false = arith.constant false
  cf.assert %false, "never"
  return
}

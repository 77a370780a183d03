// CHECK-NOT: {{^1$}}
// CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'func.func' op cannot be interpreted: @absent has no body
func.func private @absent()
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  vector.print %c1 : index
  call @absent() : () -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'func.call' op nests calls more than
  call @main() : () -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'affine.apply' op is undefined: {{.*}}zero
  %x = affine.apply affine_map<()[a, b] -> (a mod b)>()[%c1, %c0]
  return
}

func.func private @printMemrefInd(memref<*xindex>)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xindex>
  %u = memref.cast %m : memref<4xindex> to memref<*xindex>
  // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'func.call' op reads uninitialised memory
  call @printMemrefInd(%u) : (memref<*xindex>) -> ()
  return
}

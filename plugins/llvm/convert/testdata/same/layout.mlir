// PASSES: finalize-memref-to-llvm convert-func-to-llvm reconcile-unrealized-casts
// PASSES: convert-func-to-llvm=use-bare-ptr-memref-call-conv=1

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
  func.func @narrow(%m: memref<2x3xindex>, %i: index) -> index {
    %0 = memref.load %m[%i, %i] : memref<2x3xindex>
    return %0 : index
  }
}

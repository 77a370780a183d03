// RUN: outpass opt --convert-func-to-llvm %s | FileCheck %s

// A memref passed as a pointer keeps only what can be said of a pointer.
// CHECK: llvm.func @_mlir_ciface_outside(!llvm.ptr {llvm.noalias}, i8 {llvm.signext})
func.func private @outside(memref<?xf32> {llvm.noalias, llvm.signext}, i8 {llvm.signext}) attributes {llvm.emit_c_interface}

// A function that is left cannot have its address taken.
// CHECK: func.constant @left
func.func private @left(tensor<2xf32>)
func.func @address() {
  %f = func.constant @left : (tensor<2xf32>) -> ()
  return
}

// PASSES: convert-func-to-llvm
// PASSES: convert-func-to-llvm=index-bitwidth=32 reconcile-unrealized-casts

func.func private @outside(memref<?xf32> {my.note}, memref<*xf32>, i32 {llvm.signext}) -> (memref<f32>, i32) attributes {llvm.emit_c_interface, note}
func.func private @pure(memref<f32>) -> (i32 {my.result}) attributes {llvm.emit_c_interface, llvm.readnone}
func.func private @variadic(i32) attributes {func.varargs = true, llvm.linkage = #llvm.linkage<extern_weak>, passthrough = ["cold"]}
func.func private @types(complex<f32>, si8, vector<2x3xindex>, (i1) -> (), !llvm.array<2 x index>, !llvm.ptr {llvm.byval = index})
func.func private @stays(tensor<2xf32>)

func.func @inside(%m: memref<f32>, %u: memref<*xf32>, %unused: memref<2xi8>, %f: (memref<f32>) -> i32) -> memref<*xf32>
    attributes {llvm.emit_c_interface} {
  %0 = call_indirect %f(%m) : (memref<f32>) -> i32
  %1 = func.constant {note} @pure : (memref<f32>) -> i32
  %2 = call @again(%u) {no_inline, note} : (memref<*xf32>) -> memref<*xf32>
  return %2 : memref<*xf32>
}
func.func private @again(memref<*xf32>) -> memref<*xf32>

func.func @bare(%m: memref<2xf32> {llvm.noalias}) -> (memref<2xf32>, i32) attributes {llvm.bareptr} {
  %0:2 = call @bare(%m) : (memref<2xf32>) -> (memref<2xf32>, i32)
  return %0#0, %0#1 : memref<2xf32>, i32
}

// RUN: outpass opt --convert-ub-to-llvm --convert-index-to-llvm --convert-math-to-llvm --convert-vector-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts %s | FileCheck %s
// RUN: outpass opt --convert-to-llvm %s | FileCheck %s
// RUN: outpass opt --set-llvm-module-datalayout=data-layout=e-p:32:32 --convert-func-to-llvm=use-bare-ptr-memref-call-conv=1 %s \
// RUN:   | FileCheck %s --check-prefix=BARE

// BARE: llvm.data_layout = "e-p:32:32"

// CHECK-LABEL: llvm.func @each_dialect
// CHECK: llvm.mlir.poison : vector<2xf32>
// CHECK: llvm.add
// CHECK: llvm.intr.sqrt
// CHECK: llvm.insertelement
// CHECK: llvm.fadd
// CHECK: llvm.return
func.func @each_dialect(%i: index, %x: f32, %v: vector<2xf32>) -> vector<2xf32> {
  %0 = ub.poison : vector<2xf32>
  %1 = index.add %i, %i
  %2 = math.sqrt %x : f32
  %3 = vector.insert %2, %0[%1] : f32 into vector<2xf32>
  %4 = arith.addf %3, %v : vector<2xf32>
  return %4 : vector<2xf32>
}

// The arguments of an llvm.func are affine symbols too.
// BARE: llvm.func @affine_bound
// BARE: affine.for
func.func @affine_bound(%n: index) {
  affine.for %i = 0 to %n {
  }
  return
}

// A function that stays keeps its calls.
// BARE: func.func private @dynamic
// BARE: func.call @dynamic
func.func private @dynamic(memref<?xf32>)
func.func @caller(%n: index) {
  %0 = memref.alloca(%n) : memref<?xf32>
  call @dynamic(%0) : (memref<?xf32>) -> ()
  return
}

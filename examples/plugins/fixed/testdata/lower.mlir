// RUN: outpass opt --convert-fixed-to-arith --canonicalize %s | FileCheck %s --implicit-check-not=fixed

// CHECK-LABEL: @square(%arg0: i32) -> i32
// CHECK: arith.mulsi_extended %arg0, %arg0
func.func @square(%x: !fixed.q<8>) -> !fixed.q<8> {
  %0 = fixed.mul %x, %x : !fixed.q<8>
  return %0 : !fixed.q<8>
}

// CHECK-LABEL: @computes
// CHECK-NEXT: arith.constant -2.250000e+00 : f32
func.func @computes() -> f32 {
  %float = arith.constant 1.5 : f32
  %a = fixed.from_float %float : !fixed.q<20>
  %b = fixed.constant -2.5 : !fixed.q<20>
  %product = fixed.mul %a, %b : !fixed.q<20>
  %sum = fixed.add %product, %a : !fixed.q<20>
  %result = fixed.to_float %sum : !fixed.q<20>
  return %result : f32
}

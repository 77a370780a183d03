// RUN: outpass opt --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @folds
// CHECK-NEXT: %q = fixed.constant -2.25 : !fixed.q<8>
// CHECK-NEXT: return %q
func.func @folds() -> !fixed.q<8> {
  %a = fixed.constant 1.5 : !fixed.q<8>
  %b = fixed.constant -2.5 : !fixed.q<8>
  %product = fixed.mul %a, %b : !fixed.q<8>
  %sum = fixed.add %product, %a : !fixed.q<8>
  return %sum : !fixed.q<8>
}

// Only once scf.if has folded is the factor a constant, and only once that is used can arith.select fold.
// CHECK-LABEL: @takes_turns
// CHECK-NEXT: return %arg0
func.func @takes_turns(%x: !fixed.q<4>, %c: i1) -> !fixed.q<4> {
  %true = arith.constant true
  %one = fixed.constant 1.0 : !fixed.q<4>
  %factor = scf.if %true -> !fixed.q<4> {
    scf.yield %one : !fixed.q<4>
  } else {
    scf.yield %x : !fixed.q<4>
  }
  %same = fixed.mul %factor, %x : !fixed.q<4>
  %either = arith.select %c, %same, %x : !fixed.q<4>
  return %either : !fixed.q<4>
}

// CHECK-LABEL: @doubles_once
// CHECK-NEXT: %0 = fixed.add %arg0, %arg0 : !fixed.q<4>
// CHECK-NEXT: return %0, %0
func.func @doubles_once(%x: !fixed.q<4>) -> (!fixed.q<4>, !fixed.q<4>) {
  %two = fixed.constant 2.0 : !fixed.q<4>
  %a = fixed.mul %x, %two : !fixed.q<4>
  %b = fixed.add %x, %x : !fixed.q<4>
  return %a, %b : !fixed.q<4>, !fixed.q<4>
}

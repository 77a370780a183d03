// maxnumf and minnumf of f16 pass over NaN.
// CHECK: ( 2, 3, 4, 5 )
// CHECK-NEXT: 1
func.func private @show(%x: vector<4xf16>, %y: vector<4xf16>) {
  %larger = arith.maxnumf %x, %y : vector<4xf16>
  %wide = arith.extf %larger : vector<4xf16> to vector<4xf32>
  vector.print %wide : vector<4xf32>
  %least = vector.reduction <minnumf>, %x : vector<4xf16> into f16
  vector.print %least : f16
  return
}

func.func @main() {
  %x = arith.constant dense<[0x7E00, 3.0, 1.0, 5.0]> : vector<4xf16>
  %y = arith.constant dense<[2.0, 0x7E00, 4.0, -1.0]> : vector<4xf16>
  func.call @show(%x, %y) : (vector<4xf16>, vector<4xf16>) -> ()
  return
}

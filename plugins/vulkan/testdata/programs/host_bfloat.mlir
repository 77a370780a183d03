// The host computes on bf16 with any libLLVM, and rounds an f64 to it once.
// CHECK: ( 1.00781, -3, 256 )
// CHECK-NEXT: 1.00781
func.func private @step(%flag: i1, %x: vector<3xbf16>, %wide: f64) {
  %y = arith.constant dense<[0.005, -1.0, 1.0]> : vector<3xbf16>
  %chosen = arith.select %flag, %y, %x : vector<3xbf16>
  %sum = arith.addf %x, %chosen : vector<3xbf16>
  %shown = arith.extf %sum : vector<3xbf16> to vector<3xf32>
  vector.print %shown : vector<3xf32>
  %narrow = arith.truncf %wide : f64 to bf16
  vector.print %narrow : bf16
  return
}

func.func @main() {
  %flag = arith.constant true
  %x = arith.constant dense<[1.0, -2.0, 256.0]> : vector<3xbf16>
  %aboveTie = arith.constant 1.00390625001 : f64
  func.call @step(%flag, %x, %aboveTie) : (i1, vector<3xbf16>, f64) -> ()
  return
}

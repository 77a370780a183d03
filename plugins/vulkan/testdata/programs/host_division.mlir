// The rounding divisions of the index dialect are exact near the least number.
// CHECK: -4611686018427387904
// CHECK-NEXT: 9223372036854775807
func.func private @divide(%least: index, %two: index, %minusOne: index) {
  %ceiling = index.ceildivs %least, %two
  %next = index.sub %least, %minusOne
  %floor = index.floordivs %next, %minusOne
  %a = index.casts %ceiling : index to i64
  %b = index.casts %floor : index to i64
  vector.print %a : i64
  vector.print %b : i64
  return
}

func.func @main() {
  %least = index.constant -9223372036854775808
  %two = index.constant 2
  %minusOne = index.constant -1
  func.call @divide(%least, %two, %minusOne) : (index, index, index) -> ()
  return
}

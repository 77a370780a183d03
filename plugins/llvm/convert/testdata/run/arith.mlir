// Operands are arguments, so that nothing is folded before it is converted.
func.func @divide(%x: i32, %y: i32) {
  %up = arith.ceildivsi %x, %y : i32
  %down = arith.floordivsi %x, %y : i32
  %unsigned = arith.ceildivui %x, %y : i32
  %n = index.casts %x : i32 to index
  %m = arith.index_cast %y : i32 to index
  %wideUp = index.ceildivs %n, %m
  %wideDown = index.floordivs %n, %m
  %wideUnsigned = index.ceildivu %n, %m
  %a = index.castu %wideUp : index to i32
  %b = arith.index_castui %wideDown : index to i32
  %c = arith.index_cast %wideUnsigned : index to i32
  %all = vector.from_elements %up, %down, %unsigned, %a, %b, %c : vector<6xi32>
  vector.print %all : vector<6xi32>
  return
}

func.func @extended(%x: vector<2x2xi8>) {
  %sum, %carry = arith.addui_extended %x, %x : vector<2x2xi8>, vector<2x2xi1>
  %low, %high = arith.mulsi_extended %x, %x : vector<2x2xi8>
  %_, %unsigned = arith.mului_extended %x, %x : vector<2x2xi8>
  %chosen = arith.select %carry, %high, %low : vector<2x2xi1>, vector<2x2xi8>
  vector.print %sum : vector<2x2xi8>
  vector.print %chosen : vector<2x2xi8>
  vector.print %unsigned : vector<2x2xi8>
  return
}

func.func @extremes(%x: vector<4xf32>, %y: vector<4xf32>) {
  %most = arith.maximumf %x, %y : vector<4xf32>
  %least = arith.minimumf %x, %y : vector<4xf32>
  %number = arith.maxnumf %x, %y : vector<4xf32>
  %nan = math.isnan %number : vector<4xf32>
  vector.print %most : vector<4xf32>
  vector.print %least : vector<4xf32>
  vector.print %nan : vector<4xi1>
  return
}

func.func @round(%x: vector<4xf32>) {
  %even = arith.truncf %x to_nearest_even : vector<4xf32> to vector<4xf16>
  %away = arith.truncf %x to_nearest_away : vector<4xf32> to vector<4xf16>
  %zero = arith.truncf %x toward_zero : vector<4xf32> to vector<4xf16>
  %up = arith.truncf %x upward : vector<4xf32> to vector<4xf16>
  %down = arith.truncf %x downward : vector<4xf32> to vector<4xf16>
  vector.print %even : vector<4xf16>
  vector.print %away : vector<4xf16>
  vector.print %zero : vector<4xf16>
  vector.print %up : vector<4xf16>
  vector.print %down : vector<4xf16>
  return
}

func.func @main() {
  %seven = arith.constant 7 : i32
  %two = arith.constant 2 : i32
  %minusSeven = arith.constant -7 : i32
  %minusTwo = arith.constant -2 : i32
  // CHECK: ( 4, 3, 4, 4, 3, 4 )
  call @divide(%seven, %two) : (i32, i32) -> ()
  // CHECK-NEXT: ( -3, -4, 2147483645, -3, -4, -3 )
  call @divide(%minusSeven, %two) : (i32, i32) -> ()
  // CHECK-NEXT: ( 4, 3, 1, 4, 3, 1 )
  call @divide(%minusSeven, %minusTwo) : (i32, i32) -> ()

  // CHECK-NEXT: ( ( 6, -56 ), ( -2, 0 ) )
  // CHECK-NEXT: ( ( 9, 16 ), ( 0, 64 ) )
  // CHECK-NEXT: ( ( 0, 39 ), ( -2, 64 ) )
  %bytes = arith.constant dense<[[3, 100], [-1, -128]]> : vector<2x2xi8>
  call @extended(%bytes) : (vector<2x2xi8>) -> ()

  // CHECK-NEXT: ( 2, 0, 0, nan )
  // CHECK-NEXT: ( 1, -0, -0, nan )
  // CHECK-NEXT: ( 0, 0, 0, 0 )
  %x = arith.constant dense<[1.0, 0.0, -0.0, 3.0]> : vector<4xf32>
  %y = arith.constant dense<[2.0, -0.0, 0.0, 0x7FC00000]> : vector<4xf32>
  call @extremes(%x, %y) : (vector<4xf32>, vector<4xf32>) -> ()

  // Above 2048 an f16 holds only even numbers, up to 65504.
  // CHECK-NEXT: ( 2048, -2052, 2050, inf )
  // CHECK-NEXT: ( 2050, -2052, 2050, inf )
  // CHECK-NEXT: ( 2048, -2050, 2050, 65504 )
  // CHECK-NEXT: ( 2050, -2050, 2050, inf )
  // CHECK-NEXT: ( 2048, -2052, 2050, 65504 )
  %between = arith.constant dense<[2049.0, -2051.5, 2050.0, 1.0e6]> : vector<4xf32>
  call @round(%between) : (vector<4xf32>) -> ()
  return
}

// RUN: outpass opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: @wide
// CHECK: arith.constant 85070591730234615847396907784232501249 : i128
func.func @wide() -> i128 {
  %x = arith.constant 9223372036854775807 : i128
  %y = arith.muli %x, %x : i128
  return %y : i128
}

// CHECK-LABEL: @elements
// CHECK-DAG: dense<[-4, 3]> : vector<2xi8>
// CHECK-DAG: dense<[true, false]> : vector<2xi1>
func.func @elements() -> (vector<2xi8>, vector<2xi1>) {
  %x = arith.constant dense<[-7, 7]> : vector<2xi8>
  %two = arith.constant dense<2> : vector<2xi8>
  %y = arith.floordivsi %x, %two : vector<2xi8>
  %z = arith.cmpi slt, %y, %two : vector<2xi8>
  return %y, %z : vector<2xi8>, vector<2xi1>
}

// CHECK-LABEL: @undefined
// CHECK: ub.poison
// CHECK: arith.divsi
// CHECK-NEXT: arith.shli
// CHECK-NEXT: return
func.func @undefined() -> (i8, i8, i8) {
  %least = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %p = ub.poison : i8
  %x = arith.divsi %least, %minus : i8
  %y = arith.shli %minus, %minus : i8
  %z = arith.addi %x, %p : i8
  return %x, %y, %z : i8, i8, i8
}

// CHECK-LABEL: @functions
// CHECK-DAG: arith.constant 3.000000e+00 : f64
// CHECK-DAG: arith.constant 2.7182816941320818 : f64
// CHECK-DAG: arith.constant -27 : i16
// CHECK-NOT: math.
func.func @functions() -> (f64, f64, i16) {
  %thousand = arith.constant 1000.0 : f64
  %base = arith.constant 1.0000001 : f64
  %many = arith.constant 1.0e7 : f64
  %m = arith.constant -3 : i16
  %x = math.log10 %thousand : f64
  %y = math.powf %base, %many : f64
  %n = math.absi %m : i16
  %z = math.ipowi %m, %n : i16
  return %x, %y, %z : f64, f64, i16
}

// CHECK-LABEL: @either_index_width
// CHECK-DAG: index.constant 4294967298
// CHECK-DAG: index.bool.constant true
// CHECK: index.divu
// CHECK-NOT: index.cmp
func.func @either_index_width(%i: index) -> (index, index, i1) {
  %big = index.constant 4294967296
  %two = index.constant 2
  %x = index.add %big, %two
  %y = index.divu %big, %two
  %m = index.mins %i, %two
  %c = index.cmp sle(%m, %two)
  return %x, %y, %c : index, index, i1
}

// CHECK-LABEL: @difference_may_wrap
// CHECK: index.sub
// CHECK: index.cmp eq(%arg0, %arg1)
func.func @difference_may_wrap(%i: index, %j: index) -> (i1, i1) {
  %zero = index.constant 0
  %d = index.sub %i, %j
  %a = index.cmp ugt(%d, %zero)
  %b = index.cmp eq(%d, %zero)
  return %a, %b : i1, i1
}

// CHECK-LABEL: @merged_constants_wrap
// CHECK: arith.addi %arg0, %c-56_i8 : i8
// CHECK: arith.addi %arg0, %c101_i8 overflow<nsw> : i8
func.func @merged_constants_wrap(%x: i8) -> (i8, i8) {
  %one = arith.constant 1 : i8
  %c = arith.constant 100 : i8
  %y = arith.addi %x, %c overflow<nsw> : i8
  %a = arith.addi %y, %c overflow<nsw> : i8
  %b = arith.addi %y, %one overflow<nsw> : i8
  return %a, %b : i8, i8
}

// CHECK-LABEL: @lossy_casts_stay
// CHECK-COUNT-2: arith.index_cast
// CHECK: arith.sitofp
// CHECK: arith.truncf
func.func @lossy_casts_stay(%i: index, %n: i64) -> (index, f32) {
  %narrow = arith.index_cast %i : index to i8
  %back = arith.index_cast %narrow : i8 to index
  %double = arith.sitofp %n : i64 to f64
  %single = arith.truncf %double : f64 to f32
  return %back, %single : index, f32
}

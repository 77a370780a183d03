// RUN: outpass opt --canonicalize --mlir-print-local-scope %s | FileCheck %s

func.func @constants() -> (vector<2xi32>, vector<2x2xi32>, vector<3xi32>, vector<2xi32>) {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %nine = arith.constant 9 : i32
  %bytes = arith.constant dense<1> : vector<8xi8>
  %row = vector.extract %c[1] : vector<2xi32> from vector<2x2xi32>
  %with = vector.insert %nine, %c[0, 1] : i32 into vector<2x2xi32>
  %mixed = vector.shuffle %row, %row [3, 0, 1] : vector<2xi32>, vector<2xi32>
  %words = vector.bitcast %bytes : vector<8xi8> to vector<2xi32>
  return %row, %with, %mixed, %words : vector<2xi32>, vector<2x2xi32>, vector<3xi32>, vector<2xi32>
}

func.func @extract_through(%v: vector<2x3xf32>, %x: f32) -> (f32, f32, f32) {
  %t = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %flat = vector.shape_cast %t : vector<3x2xf32> to vector<6xf32>
  %with = vector.insert %x, %flat[2] : f32 into vector<6xf32>
  %a = vector.extract %with[2] : f32 from vector<6xf32>
  %b = vector.extract %with[5] : f32 from vector<6xf32>
  %c = vector.extract %with[-1] : f32 from vector<6xf32>
  return %a, %b, %c : f32, f32, f32
}

func.func @broadcasts(%v: vector<4xf32>) -> (vector<3x2x4xf32>, vector<1x3x2xf32>) {
  %a = vector.broadcast %v : vector<4xf32> to vector<3x4xf32>
  %b = vector.broadcast %a : vector<3x4xf32> to vector<2x3x4xf32>
  %t = vector.transpose %b, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  %s = vector.extract_strided_slice %b {offsets = [1, 0, 2], sizes = [1, 3, 2], strides = [1, 1, 1]} : vector<2x3x4xf32> to vector<1x3x2xf32>
  return %t, %s : vector<3x2x4xf32>, vector<1x3x2xf32>
}

func.func @elements(%v: vector<2xf32>, %one: vector<1xf32>, %x: f32) -> (vector<2xf32>, vector<2xf32>, vector<4xf32>, f32) {
  %e:2 = vector.to_elements %v : vector<2xf32>
  %same = vector.from_elements %e#0, %e#1 : vector<2xf32>
  %a = vector.insert %x, %v[0] : f32 into vector<2xf32>
  %b = vector.insert %e#0, %a[1] : f32 into vector<2xf32>
  %zip = vector.shuffle %v, %b [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
  %sum = vector.reduction <add>, %one, %x : vector<1xf32> into f32
  return %same, %b, %zip, %sum : vector<2xf32>, vector<2xf32>, vector<4xf32>, f32
}

func.func @step() -> vector<4xi1> {
  %limit = arith.constant dense<4> : vector<4xindex>
  %steps = vector.step : vector<4xindex>
  %0 = arith.cmpi ult, %steps, %limit : vector<4xindex>
  return %0 : vector<4xi1>
}

// MLIR 22 prints the same.
// CHECK: func.func @constants() -> (vector<2xi32>, vector<2x2xi32>, vector<3xi32>, vector<2xi32>) {
// CHECK-NEXT:   %cst = arith.constant dense<[3, 4]> : vector<2xi32>
// CHECK-NEXT:   %cst_0 = arith.constant dense<{{\[\[}}1, 9], [3, 4]]> : vector<2x2xi32>
// CHECK-NEXT:   %cst_1 = arith.constant dense<[4, 3, 4]> : vector<3xi32>
// CHECK-NEXT:   %cst_2 = arith.constant dense<16843009> : vector<2xi32>
// CHECK-NEXT:   return %cst, %cst_0, %cst_1, %cst_2 : vector<2xi32>, vector<2x2xi32>, vector<3xi32>, vector<2xi32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @extract_through(%arg0: vector<2x3xf32>, %arg1: f32) -> (f32, f32, f32) {
// CHECK-NEXT:   %0 = ub.poison : f32
// CHECK-NEXT:   %1 = vector.extract %arg0[1, 2] : f32 from vector<2x3xf32>
// CHECK-NEXT:   return %arg1, %1, %0 : f32, f32, f32
// CHECK-NEXT: }
// CHECK-NEXT: func.func @broadcasts(%arg0: vector<4xf32>) -> (vector<3x2x4xf32>, vector<1x3x2xf32>) {
// CHECK-NEXT:   %0 = vector.broadcast %arg0 : vector<4xf32> to vector<3x2x4xf32>
// CHECK-NEXT:   %1 = vector.extract_strided_slice %arg0 {offsets = [2], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
// CHECK-NEXT:   %2 = vector.broadcast %1 : vector<2xf32> to vector<1x3x2xf32>
// CHECK-NEXT:   return %0, %2 : vector<3x2x4xf32>, vector<1x3x2xf32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @elements(%arg0: vector<2xf32>, %arg1: vector<1xf32>, %arg2: f32) -> (vector<2xf32>, vector<2xf32>, vector<4xf32>, f32) {
// CHECK-NEXT:   %0:2 = vector.to_elements %arg0 : vector<2xf32>
// CHECK-NEXT:   %1 = vector.from_elements %arg2, %0#0 : vector<2xf32>
// CHECK-NEXT:   %2 = vector.interleave %arg0, %1 : vector<2xf32> -> vector<4xf32>
// CHECK-NEXT:   %3 = vector.extract %arg1[0] : f32 from vector<1xf32>
// CHECK-NEXT:   %4 = arith.addf %3, %arg2 : f32
// CHECK-NEXT:   return %arg0, %1, %2, %4 : vector<2xf32>, vector<2xf32>, vector<4xf32>, f32
// CHECK-NEXT: }
// CHECK-NEXT: func.func @step() -> vector<4xi1> {
// CHECK-NEXT:   %cst = arith.constant dense<true> : vector<4xi1>
// CHECK-NEXT:   return %cst : vector<4xi1>
// CHECK-NEXT: }

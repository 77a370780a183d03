// RUN: outpass opt --unroll %s | FileCheck %s

// CHECK-LABEL: @add(%arg0: vector<3xf32> {x.y}, %arg1: vector<3xf32> {x.y}, %arg2: f32) -> f32
// CHECK-NEXT: %[[A:.*]] = arith.addf %arg0, %arg0 fastmath<nnan> : vector<3xf32>
// CHECK-NEXT: %[[B:.*]] = arith.addf %arg1, %arg1 fastmath<nnan> : vector<3xf32>
// CHECK-NEXT: %[[C:.*]] = vector.reduction <add>, %[[A]], %arg2
// CHECK-NEXT: %[[D:.*]] = vector.reduction <add>, %[[B]], %[[C]]
// CHECK-NEXT: return %[[D]]
func.func @add(%v: vector<6xf32> {x.y}, %start: f32) -> f32 {
  %0 = arith.addf %v, %v fastmath<nnan> : vector<6xf32>
  %1 = vector.reduction <add>, %0, %start : vector<6xf32> into f32
  return %1 : f32
}

// CHECK-LABEL: @branches
// CHECK: ^bb1(%{{.*}}: vector<2xi64>, %{{.*}}: vector<2xi64>):
// CHECK-COUNT-8: vector.store %{{.*}}, vector<4xi8>
func.func @branches(%v: vector<2x2xi64>, %c: i1, %m: memref<2x16xi8>, %i: index) {
  cf.br ^loop(%v : vector<2x2xi64>)
^loop(%w: vector<2x2xi64>):
  %next = arith.muli %w, %w : vector<2x2xi64>
  cf.cond_br %c, ^loop(%next : vector<2x2xi64>), ^done
^done:
  %bytes = vector.bitcast %next : vector<2x2xi64> to vector<2x16xi8>
  vector.store %bytes, %m[%i, %i] : memref<2x16xi8>, vector<2x16xi8>
  return
}

// CHECK: func.func private @outside(vector<8xf32>) -> vector<8xf32>
func.func private @outside(vector<8xf32>) -> vector<8xf32>

// CHECK-LABEL: @calls_outside
// CHECK-COUNT-2: vector.insert_strided_slice
// CHECK-NEXT: call @outside
// CHECK-COUNT-2: vector.extract_strided_slice
func.func @calls_outside(%v: vector<8xf32>) -> vector<8xf32> {
  %0 = call @outside(%v) : (vector<8xf32>) -> vector<8xf32>
  return %0 : vector<8xf32>
}

// RUN: outpass opt --mlir-print-local-scope %s | FileCheck %s
// RUN: outpass opt --mlir-print-op-generic %s | outpass opt --mlir-print-local-scope | FileCheck %s

func.func @f(%0: memref<?xf32>, %i: index, %f: f32, %v: vector<4xf32>, %w: vector<2x4xf32>) {
  %a = vector.broadcast %f : f32 to vector<4xf32>
  %a1 = vector.extract %w[%i, 1] : f32 from vector<2x4xf32>
  %a2 = vector.insert %f, %w[%i, -1] : f32 into vector<2x4xf32>
  %a3 = vector.from_elements %f, %f : vector<2xf32>
  %a4:4 = vector.to_elements %v : vector<4xf32>
  %a5 = vector.shuffle %v, %v [0, 1] : vector<4xf32>, vector<4xf32>
  %a6 = vector.interleave %v, %v : vector<4xf32> -> vector<8xf32>
  %a7:2 = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>
  %a8 = vector.bitcast %v : vector<4xf32> to vector<4xi32>
  %a9 = vector.fma %v, %v, %v : vector<4xf32>
  %b0 = vector.reduction <add>, %v, %f fastmath<fast> : vector<4xf32> into f32
  %b00 = vector.reduction <add>, %v : vector<4xf32> into f32
  %b1 = vector.load %0[%i] {alignment=4} : memref<?xf32>, vector<4xf32>
  vector.store %v, %0[%i] : memref<?xf32>, vector<4xf32>
  %b2 = vector.extract_strided_slice %v {offsets=[0], sizes=[2], strides=[1]} : vector<4xf32> to vector<2xf32>
  %b3 = vector.insert_strided_slice %b2, %v {offsets=[0], strides=[1]} : vector<2xf32> into vector<4xf32>
  %b4 = vector.shape_cast %v : vector<4xf32> to vector<2x2xf32>
  %b5 = vector.transpose %w, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %b6 = vector.step : vector<4xindex>
  vector.print %f : f32
  vector.print %f : f32 punctuation <comma>
  vector.print punctuation <newline>
  vector.print str "hi"
  return
}

// MLIR 22 prints the same.
// CHECK: func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xf32>, %arg4: vector<2x4xf32>) {
// CHECK-NEXT:   %0 = vector.broadcast %arg2 : f32 to vector<4xf32>
// CHECK-NEXT:   %1 = vector.extract %arg4[%arg1, 1] : f32 from vector<2x4xf32>
// CHECK-NEXT:   %2 = vector.insert %arg2, %arg4 [%arg1, -1] : f32 into vector<2x4xf32>
// CHECK-NEXT:   %3 = vector.from_elements %arg2, %arg2 : vector<2xf32>
// CHECK-NEXT:   %4:4 = vector.to_elements %arg3 : vector<4xf32>
// CHECK-NEXT:   %5 = vector.shuffle %arg3, %arg3 [0, 1] : vector<4xf32>, vector<4xf32>
// CHECK-NEXT:   %6 = vector.interleave %arg3, %arg3 : vector<4xf32> -> vector<8xf32>
// CHECK-NEXT:   %res1, %res2 = vector.deinterleave %arg3 : vector<4xf32> -> vector<2xf32>
// CHECK-NEXT:   %7 = vector.bitcast %arg3 : vector<4xf32> to vector<4xi32>
// CHECK-NEXT:   %8 = vector.fma %arg3, %arg3, %arg3 : vector<4xf32>
// CHECK-NEXT:   %9 = vector.reduction <add>, %arg3, %arg2 fastmath<fast> : vector<4xf32> into f32
// CHECK-NEXT:   %10 = vector.reduction <add>, %arg3 : vector<4xf32> into f32
// CHECK-NEXT:   %11 = vector.load %arg0[%arg1] {alignment = 4 : i64} : memref<?xf32>, vector<4xf32>
// CHECK-NEXT:   vector.store %arg3, %arg0[%arg1] : memref<?xf32>, vector<4xf32>
// CHECK-NEXT:   %12 = vector.extract_strided_slice %arg3 {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
// CHECK-NEXT:   %13 = vector.insert_strided_slice %12, %arg3 {offsets = [0], strides = [1]} : vector<2xf32> into vector<4xf32>
// CHECK-NEXT:   %14 = vector.shape_cast %arg3 : vector<4xf32> to vector<2x2xf32>
// CHECK-NEXT:   %15 = vector.transpose %arg4, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
// CHECK-NEXT:   %16 = vector.step : vector<4xindex>
// CHECK-NEXT:   vector.print %arg2 : f32
// CHECK-NEXT:   vector.print %arg2 : f32 punctuation <comma>
// CHECK-NEXT:   vector.print
// CHECK-NEXT:   vector.print str "hi"
// CHECK-NEXT:   return
// CHECK-NEXT: }

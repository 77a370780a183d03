// RUN: outpass opt --test-convert-to-spirv %s | FileCheck %s

// CHECK-LABEL: @thirds
// CHECK-SAME: (%arg0: vector<3xi32>, %arg1: vector<3xi32>, %arg2: vector<3xi32>, %arg3: vector<3xi32>)
// CHECK-NEXT: %0 = spirv.IMul %arg0, %arg2
// CHECK-NEXT: %1 = spirv.IMul %arg1, %arg3
// CHECK-NEXT: return %0, %1
func.func @thirds(%a: vector<6xi32>, %b: vector<6xi32>) -> vector<6xi32> {
  %product = arith.muli %a, %b : vector<6xi32>
  return %product : vector<6xi32>
}

// CHECK-LABEL: @sum_from_the_left
// CHECK-NEXT: %0 = spirv.IAdd %arg0, %arg1
// CHECK-NEXT: %1 = spirv.IAdd %0, %arg2
func.func @sum_from_the_left(%a: vector<5xi32>) -> i32 {
  %sum = vector.reduction <add>, %a : vector<5xi32> into i32
  return %sum : i32
}

// CHECK-LABEL: @transposed
// CHECK-NEXT: %0 = spirv.CompositeExtract %arg0[0 : i32]
// CHECK-NEXT: %1 = spirv.CompositeExtract %arg1[0 : i32]
// CHECK-NEXT: spirv.CompositeConstruct %0, %1
func.func @transposed(%a: vector<2x4xf32>) -> vector<4x2xf32> {
  %turned = vector.transpose %a, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  return %turned : vector<4x2xf32>
}

// CHECK-LABEL: @needless_block_argument
// CHECK: spirv.ReturnValue %arg0
func.func @needless_block_argument(%a: i32) -> i32 {
  cf.br ^next(%a : i32)
^next(%b: i32):
  return %b : i32
}

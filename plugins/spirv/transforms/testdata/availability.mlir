// RUN: outpass opt --allow-unregistered-dialect --test-spirv-op-availability %s | FileCheck %s
// RUN: outpass opt --allow-unregistered-dialect --test-spirv-target-env %s | FileCheck %s --check-prefix=ENV

func.func @probe(%i: i32, %c: i1, %p: !spirv.ptr<i64, Workgroup>) attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Tessellation, GroupNonUniformBallot], []>, #spirv.resource_limits<>>
} {
  // CHECK: spirv.GroupNonUniformIAdd min version: v1.3
  // CHECK-NEXT: max version: v1.6
  // CHECK-NEXT: extensions: [ ]
  // CHECK-NEXT: capabilities: [ [GroupNonUniformArithmetic, {{.*}}] [GroupNonUniformArithmetic, GroupNonUniformBallot, Kernel] ]
  %0 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %i : i32 -> i32
  // CHECK: spirv.AtomicIIncrement capabilities: [ [Shader] [Int64Atomics] ]
  %1 = spirv.AtomicIIncrement <Device> <UniformMemory> %p : !spirv.ptr<i64, Workgroup>

  // ENV: spirv.BitReverse
  %2 = "test.convert_to_bit_reverse_op"(%i) : (i32) -> i32
  // ENV: test.convert_to_group_non_uniform_ballot_op
  %3 = "test.convert_to_group_non_uniform_ballot_op"(%c) : (i1) -> vector<4xi32>
  return
}

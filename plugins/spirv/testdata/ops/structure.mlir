// Constants, recursive types and control flow.
spirv.module PhysicalStorageBuffer64 GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.5,
    [Shader, Int64, Int16, PhysicalStorageBufferAddresses, ReplicatedCompositesEXT],
    [SPV_EXT_replicated_composites]>, #spirv.resource_limits<>>
} {
  spirv.SpecConstant @flag spec_id(0) = true
  spirv.SpecConstant @size spec_id(7) = 12 : i32
  spirv.SpecConstantComposite @sizes (@size, @size) : vector<2xi32>
  spirv.EXT.SpecConstantCompositeReplicate @many (@size) : !spirv.array<5 x i32>
  spirv.GlobalVariable @state initializer(@sizes) : !spirv.ptr<vector<2xi32>, Private>
  spirv.GlobalVariable @list : !spirv.ptr<!spirv.struct<head, (!spirv.ptr<!spirv.struct<node, (
      i32 [0], !spirv.ptr<!spirv.struct<node>, PhysicalStorageBuffer> [8])>, PhysicalStorageBuffer> [0])>, PushConstant>

  spirv.func @constants() -> i32 "Const" {
    %table = spirv.Constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32> : !spirv.array<2 x !spirv.array<2 x i32>>
    %0 = spirv.CompositeExtract %table[1 : i32, 0 : i32] : !spirv.array<2 x !spirv.array<2 x i32>>
    %ones = spirv.EXT.ConstantCompositeReplicate [1 : i32] : !spirv.array<3 x vector<2xi32>>
    %1 = spirv.CompositeExtract %ones[2 : i32] : !spirv.array<3 x vector<2xi32>>
    %short = spirv.Constant -2 : si16
    %2 = spirv.SConvert %short : si16 to i64
    %any = spirv.Undef : i32
    %size = spirv.mlir.referenceof @size : i32
    %twice = spirv.SpecConstantOperation wraps "spirv.IAdd"(%size, %size) : (i32, i32) -> i32
    %3 = spirv.IAdd %any, %twice : i32
    spirv.ReturnValue %3 : i32
  }

  spirv.func @flow(%n: i32, %c: i1) -> i32 "DontInline" {
    %zero = spirv.Constant 0 : i32
    %sum = spirv.mlir.loop control(Unroll) -> i32 {
      spirv.Branch ^header(%zero : i32)
    ^header(%i: i32):
      %more = spirv.SLessThan %i, %n : i32
      spirv.BranchConditional %more [9, 1], ^body, ^merge
    ^body:
      %local = spirv.Variable init(%zero) : !spirv.ptr<i32, Function>
      %step = spirv.mlir.selection control(Flatten) -> i32 {
        spirv.BranchConditional %c, ^merge(%n : i32), ^merge(%i : i32)
      ^merge(%either: i32):
        spirv.mlir.merge %either : i32
      }
      spirv.Branch ^continue
    ^continue:
      %next = spirv.IAdd %i, %step : i32
      spirv.Branch ^header(%next : i32)
    ^merge:
      spirv.mlir.merge %i : i32
    }
    spirv.mlir.selection {
      spirv.Switch %sum : i32, [default: ^merge, 1: ^early(%n : i32), -1: ^never]
    ^early(%result: i32):
      spirv.ReturnValue %result : i32
    ^never:
      spirv.Unreachable
    ^merge:
      spirv.mlir.merge
    }
    %other = spirv.FunctionCall @constants() : () -> i32
    spirv.ReturnValue %other : i32
  }

  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}

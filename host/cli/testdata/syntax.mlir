// Hand-written syntax with regions, successors, aliases, locations and other dialects' types inside it.
#shift = affine_map<(i) -> (i + 1)>
!shared = memref<8xf32, #gpu.address_space<workgroup>>

func.func private @declared(!llvm.ptr, !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer> {test.a = distinct[0]<>})

func.func @control(%n: index loc(#later), %c: i1, %m: !shared loc("given":1:2)) -> index attributes {test.a = distinct[0]<>} {
  %one = arith.constant 1 : index
  %sum = scf.for %i = %one to %n step %one iter_args(%acc = %n) -> index {
    %j = affine.apply #shift(%i)
    %picked = scf.if %c -> index {
      scf.yield %j : index
    } // A long comment must not hide the else from the plugin that reads this op. .................................
      // ..........................................................................................................
      // ..........................................................................................................
      // ..........................................................................................................
      // ..........................................................................................................
      // ..........................................................................................................
      // ..........................................................................................................
      // ..........................................................................................................
      // ..........................................................................................................
      // ..........................................................................................................
    else {
      scf.yield %acc : index
    }
    scf.yield %picked : index
  }
  scf.forall (%k) in (%n) {
    %v = affine.load %m[3] : !shared
  }
  %flag = arith.index_cast %sum : index to i32
  cf.switch %flag : i32, [default: ^exit(%sum : index), 4: ^more]
^exit(%result: index):
  return %result : index
^more:
  cf.br ^exit(%one : index)
}

spirv.module Logical GLSL450 {
  spirv.func @wrapped() -> i32 "None" {
    %0 = spirv.Constant 1 : i32
    %1 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%0, %0) : (i32, i32) -> i32
    spirv.ReturnValue %1 : i32
  }
}

#later = loc("later":3:4)

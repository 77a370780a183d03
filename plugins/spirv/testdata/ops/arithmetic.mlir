// Ops on numbers, booleans and composites.
spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.6,
    [Shader, Int8, Int16, Int64, Float16, Float64, DotProduct, DotProductInputAll, DotProductInput4x8Bit, DotProductInput4x8BitPacked],
    [SPV_KHR_expect_assume]>, #spirv.resource_limits<>>
} {
  spirv.func @floats(%x: f32, %v: vector<2xf32>, %w: vector<3xf32>, %q: vector<4xf32>, %i: i32) "None" {
    %0 = spirv.FAdd %x, %x : f32
    %1 = spirv.FSub %x, %x : f32
    %2 = spirv.FMul %x, %x : f32
    %3 = spirv.FDiv %x, %x : f32
    %4 = spirv.FMod %x, %x : f32
    %5 = spirv.FRem %x, %x : f32
    %6 = spirv.FMul %v, %v {no_contraction} : vector<2xf32>
    %7 = spirv.FNegate %x : f32
    %8 = spirv.Dot %v, %v : vector<2xf32> -> f32
    %9 = spirv.VectorTimesScalar %v, %x : (vector<2xf32>, f32) -> vector<2xf32>
    %10 = spirv.FOrdEqual %x, %x : f32
    %11 = spirv.FOrdNotEqual %x, %x : f32
    %12 = spirv.FOrdLessThan %x, %x : f32
    %13 = spirv.FOrdLessThanEqual %x, %x : f32
    %14 = spirv.FOrdGreaterThan %x, %x : f32
    %15 = spirv.FOrdGreaterThanEqual %x, %x : f32
    %16 = spirv.FUnordEqual %v, %v : vector<2xf32>
    %17 = spirv.FUnordNotEqual %v, %v : vector<2xf32>
    %18 = spirv.FUnordLessThan %v, %v : vector<2xf32>
    %19 = spirv.FUnordLessThanEqual %v, %v : vector<2xf32>
    %20 = spirv.FUnordGreaterThan %v, %v : vector<2xf32>
    %21 = spirv.FUnordGreaterThanEqual %v, %v : vector<2xf32>
    %22 = spirv.IsNan %x : f32
    %23 = spirv.IsInf %x : f32
    %24 = spirv.GL.FAbs %x : f32
    %25 = spirv.GL.FSign %x : f32
    %26 = spirv.GL.Ceil %x : f32
    %27 = spirv.GL.Floor %x : f32
    %28 = spirv.GL.Round %x : f32
    %29 = spirv.GL.RoundEven %x : f32
    %30 = spirv.GL.Fract %x : f32
    %31 = spirv.GL.Sqrt %x : f32
    %32 = spirv.GL.InverseSqrt %x : f32
    %33 = spirv.GL.Normalize %x : f32
    %34 = spirv.GL.Sin %x : f32
    %35 = spirv.GL.Cos %x : f32
    %36 = spirv.GL.Tan %x : f32
    %37 = spirv.GL.Asin %x : f32
    %38 = spirv.GL.Acos %x : f32
    %39 = spirv.GL.Atan %x : f32
    %40 = spirv.GL.Sinh %x : f32
    %41 = spirv.GL.Cosh %x : f32
    %42 = spirv.GL.Tanh %x : f32
    %43 = spirv.GL.Asinh %x : f32
    %44 = spirv.GL.Acosh %x : f32
    %45 = spirv.GL.Atanh %x : f32
    %46 = spirv.GL.Exp %x : f32
    %47 = spirv.GL.Exp2 %x : f32
    %48 = spirv.GL.Log %x : f32
    %49 = spirv.GL.Log2 %x : f32
    %50 = spirv.GL.Pow %x, %x : f32
    %51 = spirv.GL.FMax %x, %x : f32
    %52 = spirv.GL.FMin %x, %x : f32
    %53 = spirv.GL.Cross %w, %w : vector<3xf32>
    %54 = spirv.GL.Reflect %w, %w : vector<3xf32>
    %55 = spirv.GL.FClamp %x, %x, %x : f32
    %56 = spirv.GL.Fma %x, %x, %x : f32
    %57 = spirv.GL.FMix %x : f32, %x : f32, %x : f32 -> f32
    %58 = spirv.GL.FrexpStruct %x : f32 -> !spirv.struct<(f32, i32)>
    %59 = spirv.GL.Ldexp %x : f32, %i : i32 -> f32
    %60 = spirv.GL.Length %v : vector<2xf32> -> f32
    %61 = spirv.GL.Distance %v, %v : vector<2xf32>, vector<2xf32> -> f32
    %62 = spirv.GL.PackHalf2x16 %v : vector<2xf32> -> i32
    %63 = spirv.GL.UnpackHalf2x16 %i : i32 -> vector<2xf32>
    %64 = spirv.GL.PackSnorm4x8 %q : vector<4xf32> -> i32
    %65 = spirv.GL.UnpackSnorm4x8 %i : i32 -> vector<4xf32>
    spirv.Return
  }

  spirv.func @integers(%i: i32, %l: i64, %b: vector<4xi8>, %u: ui32) "None" {
    %0 = spirv.IAdd %i, %i : i32
    %1 = spirv.ISub %i, %i : i32
    %2 = spirv.IMul %i, %i : i32
    %3 = spirv.SDiv %i, %i : i32
    %4 = spirv.UDiv %i, %i : i32
    %5 = spirv.SMod %i, %i : i32
    %6 = spirv.UMod %i, %i : i32
    %7 = spirv.SRem %i, %i : i32
    %8 = spirv.BitwiseAnd %i, %i : i32
    %9 = spirv.BitwiseOr %i, %i : i32
    %10 = spirv.BitwiseXor %i, %i : i32
    %11 = spirv.IEqual %i, %i : i32
    %12 = spirv.INotEqual %i, %i : i32
    %13 = spirv.SLessThan %i, %i : i32
    %14 = spirv.SLessThanEqual %i, %i : i32
    %15 = spirv.SGreaterThan %i, %i : i32
    %16 = spirv.SGreaterThanEqual %i, %i : i32
    %17 = spirv.ULessThan %i, %i : i32
    %18 = spirv.ULessThanEqual %i, %i : i32
    %19 = spirv.UGreaterThan %i, %i : i32
    %20 = spirv.UGreaterThanEqual %i, %i : i32
    %21 = spirv.GL.SMax %i, %i : i32
    %22 = spirv.GL.SMin %i, %i : i32
    %23 = spirv.GL.UMax %i, %i : i32
    %24 = spirv.GL.UMin %i, %i : i32
    %25 = spirv.IAdd %u, %u {no_unsigned_wrap} : ui32
    %26 = spirv.SNegate %i : i32
    %27 = spirv.Not %i : i32
    %28 = spirv.BitCount %i : i32
    %29 = spirv.BitReverse %i : i32
    %30 = spirv.GL.SAbs %i : i32
    %31 = spirv.GL.SSign %i : i32
    %32 = spirv.GL.FindILsb %i : i32
    %33 = spirv.GL.FindSMsb %i : i32
    %34 = spirv.GL.FindUMsb %i : i32
    %35 = spirv.GL.SClamp %i, %i, %i : i32
    %36 = spirv.GL.UClamp %i, %i, %i : i32
    %37 = spirv.IAddCarry %i, %i : !spirv.struct<(i32, i32)>
    %38 = spirv.ISubBorrow %i, %i : !spirv.struct<(i32, i32)>
    %39 = spirv.SMulExtended %i, %i : !spirv.struct<(i32, i32)>
    %40 = spirv.UMulExtended %i, %i : !spirv.struct<(i32, i32)>
    %41 = spirv.ShiftLeftLogical %l, %i : i64, i32
    %42 = spirv.ShiftRightLogical %l, %i : i64, i32
    %43 = spirv.ShiftRightArithmetic %l, %i : i64, i32
    %44 = spirv.BitFieldSExtract %i, %i, %i : i32, i32, i32
    %45 = spirv.BitFieldUExtract %i, %i, %i : i32, i32, i32
    %46 = spirv.BitFieldInsert %i, %i, %i, %i : i32, i32, i32
    %47 = spirv.SDot %b, %b : vector<4xi8> -> i32
    %48 = spirv.UDot %b, %b : vector<4xi8> -> i32
    %49 = spirv.SUDot %b, %b : vector<4xi8> -> i32
    %50 = spirv.SDotAccSat %i, %i, %i, <PackedVectorFormat4x8Bit> : i32 -> i32
    %51 = spirv.UDotAccSat %i, %i, %i, <PackedVectorFormat4x8Bit> : i32 -> i32
    %52 = spirv.SUDotAccSat %i, %i, %i, <PackedVectorFormat4x8Bit> : i32 -> i32
    spirv.Return
  }

  spirv.func @booleans(%c: i1, %v: vector<2xf32>) "None" {
    %0 = spirv.LogicalAnd %c, %c : i1
    %1 = spirv.LogicalOr %c, %c : i1
    %2 = spirv.LogicalEqual %c, %c : i1
    %3 = spirv.LogicalNotEqual %c, %c : i1
    %4 = spirv.LogicalNot %c : i1
    %5 = spirv.Select %c, %v, %v : i1, vector<2xf32>
    spirv.Return
  }

  spirv.func @casts(%x: f32, %i: i32) "None" {
    %0 = spirv.Bitcast %x : f32 to i32
    %1 = spirv.ConvertFToS %x : f32 to i32
    %2 = spirv.ConvertFToU %x : f32 to i32
    %3 = spirv.ConvertSToF %i : i32 to f64
    %4 = spirv.ConvertUToF %i : i32 to f64
    %5 = spirv.SConvert %i : i32 to i16
    %6 = spirv.UConvert %i : i32 to i16
    %7 = spirv.FConvert %x : f32 to f16
    spirv.Return
  }

  spirv.func @composites(%x: f32, %i: i32, %v: vector<2xf32>, %m: !spirv.matrix<2 x vector<2xf32>>) "None" {
    %0 = spirv.CompositeConstruct %v, %x : (vector<2xf32>, f32) -> vector<3xf32>
    %1 = spirv.CompositeExtract %m[1 : i32, 0 : i32] : !spirv.matrix<2 x vector<2xf32>>
    %2 = spirv.CompositeInsert %v, %m[1 : i32] : vector<2xf32> into !spirv.matrix<2 x vector<2xf32>>
    %3 = spirv.VectorExtractDynamic %v[%i] : vector<2xf32>, i32
    %4 = spirv.VectorInsertDynamic %x, %v[%i] : vector<2xf32>, i32
    %5 = spirv.VectorShuffle [3 : i32, -1 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
    %6 = spirv.MatrixTimesMatrix %m, %m : !spirv.matrix<2 x vector<2xf32>>, !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<2 x vector<2xf32>>
    %7 = spirv.MatrixTimesScalar %m, %x : !spirv.matrix<2 x vector<2xf32>>, f32
    %8 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<2 x vector<2xf32>>, vector<2xf32> -> vector<2xf32>
    %9 = spirv.VectorTimesMatrix %v, %m : vector<2xf32>, !spirv.matrix<2 x vector<2xf32>> -> vector<2xf32>
    %10 = spirv.Transpose %m : !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<2 x vector<2xf32>>
    spirv.Return
  }

  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}

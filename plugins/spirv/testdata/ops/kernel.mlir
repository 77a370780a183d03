// Ops of OpenCL's flavour.
spirv.module Physical64 OpenCL attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.2,
    [Kernel, Addresses, Linkage, Int8, Int64, GenericPointer, Groups, GroupUniformArithmeticKHR, ExpectAssumeKHR],
    [SPV_KHR_uniform_group_instructions, SPV_KHR_expect_assume]>, #spirv.resource_limits<>>
} {
  spirv.func @elsewhere(i32) -> i32 "Pure" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "elsewhere", linkage_type = <Import>>}

  spirv.func @numbers(%x: f32, %i: i32, %c: i1, %text: !spirv.ptr<i8, UniformConstant>) "None" {
    %0 = spirv.CL.fabs %x : f32
    %1 = spirv.CL.ceil %x : f32
    %2 = spirv.CL.floor %x : f32
    %3 = spirv.CL.round %x : f32
    %4 = spirv.CL.rint %x : f32
    %5 = spirv.CL.sqrt %x : f32
    %6 = spirv.CL.rsqrt %x : f32
    %7 = spirv.CL.sin %x : f32
    %8 = spirv.CL.cos %x : f32
    %9 = spirv.CL.tan %x : f32
    %10 = spirv.CL.asin %x : f32
    %11 = spirv.CL.acos %x : f32
    %12 = spirv.CL.atan %x : f32
    %13 = spirv.CL.sinh %x : f32
    %14 = spirv.CL.cosh %x : f32
    %15 = spirv.CL.tanh %x : f32
    %16 = spirv.CL.asinh %x : f32
    %17 = spirv.CL.acosh %x : f32
    %18 = spirv.CL.atanh %x : f32
    %19 = spirv.CL.exp %x : f32
    %20 = spirv.CL.log %x : f32
    %21 = spirv.CL.erf %x : f32
    %22 = spirv.CL.atan2 %x, %x : f32
    %23 = spirv.CL.pow %x, %x : f32
    %24 = spirv.CL.fmax %x, %x : f32
    %25 = spirv.CL.fmin %x, %x : f32
    %26 = spirv.Ordered %x, %x : f32
    %27 = spirv.Unordered %x, %x : f32
    %28 = spirv.CL.fma %x, %x, %x : f32
    %29 = spirv.CL.mix %x, %x, %x : f32
    %30 = spirv.CL.s_max %i, %i : i32
    %31 = spirv.CL.s_min %i, %i : i32
    %32 = spirv.CL.u_max %i, %i : i32
    %33 = spirv.CL.u_min %i, %i : i32
    %34 = spirv.CL.s_abs %i : i32
    %35 = spirv.IsFinite %x : f32
    %36 = spirv.FAdd %x, %x {fp_fast_math_mode = #spirv.fastmath_mode<NotNaN|NSZ>} : f32
    %37 = spirv.CL.printf %text %i, %x : !spirv.ptr<i8, UniformConstant>, i32, f32 -> i32
    %38 = spirv.FunctionCall @elsewhere(%i) : (i32) -> i32
    spirv.KHR.AssumeTrue %c
    spirv.Return
  }

  spirv.func @pointers(%p: !spirv.ptr<i32, CrossWorkgroup>, %a: !spirv.ptr<!spirv.array<4 x i32>, CrossWorkgroup>, %i: i32) "None" {
    %address = spirv.ConvertPtrToU %p : !spirv.ptr<i32, CrossWorkgroup> to i64
    %0 = spirv.ConvertUToPtr %address : i64 to !spirv.ptr<i32, CrossWorkgroup>
    %generic = spirv.PtrCastToGeneric %p : !spirv.ptr<i32, CrossWorkgroup> to !spirv.ptr<i32, Generic>
    %1 = spirv.GenericCastToPtr %generic : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, CrossWorkgroup>
    %2 = spirv.GenericCastToPtrExplicit %generic : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, CrossWorkgroup>
    %3 = spirv.PtrAccessChain %p[%i] : !spirv.ptr<i32, CrossWorkgroup>, i32 -> !spirv.ptr<i32, CrossWorkgroup>
    %4 = spirv.InBoundsPtrAccessChain %a[%i %i] : !spirv.ptr<!spirv.array<4 x i32>, CrossWorkgroup>, i32, i32 -> !spirv.ptr<i32, CrossWorkgroup>
    %5 = spirv.AtomicCompareExchangeWeak <Device> <Acquire> <None> %p, %i, %i : !spirv.ptr<i32, CrossWorkgroup>
    spirv.Return
  }

  spirv.func @groups(%x: f32, %i: i32) "None" {
    %0 = spirv.GroupFAdd <Workgroup> <Reduce> %x : f32
    %1 = spirv.GroupFMax <Workgroup> <Reduce> %x : f32
    %2 = spirv.GroupFMin <Workgroup> <Reduce> %x : f32
    %3 = spirv.KHR.GroupFMul <Workgroup> <Reduce> %x : f32
    %4 = spirv.GroupIAdd <Workgroup> <ExclusiveScan> %i : i32
    %5 = spirv.GroupSMax <Workgroup> <ExclusiveScan> %i : i32
    %6 = spirv.GroupSMin <Workgroup> <ExclusiveScan> %i : i32
    %7 = spirv.GroupUMax <Workgroup> <ExclusiveScan> %i : i32
    %8 = spirv.GroupUMin <Workgroup> <ExclusiveScan> %i : i32
    %9 = spirv.KHR.GroupIMul <Workgroup> <ExclusiveScan> %i : i32
    %10 = spirv.GroupBroadcast <Workgroup> %x, %i : f32, i32
    spirv.Return
  }
}

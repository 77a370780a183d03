// Ops of the stages that draw.
!storage = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>
!texture = !spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!texture>

spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.4,
    [Shader, ImageQuery, Geometry, MeshShadingEXT],
    [SPV_EXT_mesh_shader]>, #spirv.resource_limits<>>
} {
  spirv.func @storage(%image: !storage, %at: vector<2xi32>) "None" {
    %texel = spirv.ImageRead %image, %at : !storage, vector<2xi32> -> vector<4xf32>
    spirv.ImageWrite %image, %at, %texel : !storage, vector<2xi32>, vector<4xf32>
    %0 = spirv.ImageQuerySize %image : !storage -> vector<2xi32>
    spirv.Return
  }

  spirv.func @sampling(%sampled: !sampled, %at: vector<2xi32>, %v: vector<2xf32>, %w: vector<3xf32>, %x: f32) "None" {
    %image = spirv.Image %sampled : !sampled
    %0 = spirv.ImageFetch %image, %at : !texture, vector<2xi32> -> vector<4xf32>
    %1 = spirv.ImageDrefGather %sampled, %v, %x : !sampled, vector<2xf32>, f32 -> vector<4xf32>
    %2 = spirv.ImageSampleImplicitLod %sampled, %v ["Bias"], %x : !sampled, vector<2xf32>, f32 -> vector<4xf32>
    %3 = spirv.ImageSampleExplicitLod %sampled, %v ["Grad"], %v, %v : !sampled, vector<2xf32>, vector<2xf32>, vector<2xf32> -> vector<4xf32>
    %4 = spirv.ImageSampleProjDrefImplicitLod %sampled, %w, %x : !sampled, vector<3xf32>, f32 -> f32
    spirv.Return
  }

  spirv.func @primitives(%i: i32) "None" {
    spirv.EmitVertex
    spirv.EndPrimitive
    spirv.EXT.SetMeshOutputs %i, %i : i32, i32
    spirv.Return
  }

  spirv.func @task(%i: i32) "None" {
    spirv.EXT.EmitMeshTasks %i, %i, %i : i32, i32, i32
  }

  spirv.func @discard() "None" {
    spirv.Kill
  }

  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}

// CHECK: target triple = "x86_64-unknown-linux-gnu"
// CHECK: %"struct.a b" = type { i32, float }
module attributes {gpu.container_module, llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  // Names and strings stay text.
  // CHECK: @"1\22\0A\C3\A9" = internal constant [4 x i8] c"\22\5C\0A\00"
  llvm.mlir.global internal constant @"1\"\né"("\"\\\n\00")
  // CHECK: @pair = global %"struct.a b" { i32 -1, float 0x3FF8000000000000 }
  llvm.mlir.global @pair([-1 : i32, 1.5 : f32]) : !llvm.struct<"a b", (i32, f32)>
  // CHECK: @zeros = global [1000000 x float] zeroinitializer
  llvm.mlir.global @zeros(dense<0.0> : tensor<1000000xf32>) : !llvm.array<1000000 x f32>
  // CHECK: @sparse = global [2 x [2 x i16]] {{\[}}[2 x i16] zeroinitializer, [2 x i16] [i16 7, i16 0]]
  llvm.mlir.global @sparse(sparse<[[1, 0]], [7]> : tensor<2x2xi16>) : !llvm.array<2 x array<2 x i16>>
  // CHECK: @narrowed = global [2 x i32] [i32 -1, i32 2]
  llvm.mlir.global @narrowed(dense<[-1, 2]> : tensor<2xindex>) : !llvm.array<2 x i32>

  // The program's own symbols keep their names.
  // CHECK: @kernels.module = external global i8
  llvm.mlir.global @kernels.module() : i8
  // CHECK: @kernels.binary = internal constant [6 x i8] c"second", align 8
  // CHECK: %[[HANDLE:.*]] = call ptr @mgpuModuleLoad(ptr @kernels.binary, i64 6)
  // CHECK-NEXT: store ptr %[[HANDLE]], ptr @kernels.module_
  gpu.binary @kernels <#gpu.select_object<1>> [#gpu.object<#my.one, "first">, #gpu.object<#my.other, "second">]

  // A launch in a loop uses the same stack memory each time.
  // CHECK-LABEL: define void @loop(i32 %v1, i1 %v2)
  // CHECK-NEXT: b{{[0-9]+}}:
  // CHECK-NEXT: %[[ARGS:.*]] = alloca [1 x ptr]
  // CHECK-NEXT: %[[SLOT:.*]] = alloca i32
  // CHECK-NEXT: br label
  // CHECK: %[[KERNEL:.*]] = call ptr @mgpuModuleGetFunction(ptr %{{.*}}, ptr @fill.name)
  // CHECK: %[[STREAM:.*]] = call ptr @mgpuStreamCreate()
  // CHECK-NEXT: store i32 %v1, ptr %[[SLOT]]
  // CHECK: call void @mgpuLaunchKernel(ptr %[[KERNEL]], {{.*}}, i32 0, ptr %[[STREAM]], ptr %[[ARGS]], ptr null, i64 1)
  // CHECK-NEXT: call void @mgpuStreamSynchronize(ptr %[[STREAM]])
  llvm.func @loop(%n: i32, %again: i1) {
    llvm.br ^body
  ^body:
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) : i32 args(%n : i32)
    llvm.cond_br %again, ^body, ^end
  ^end:
    llvm.return
  }

  // Two edges between the same blocks carry different values.
  // CHECK-LABEL: define i32 @choose(i1 %v1)
  // CHECK-NEXT: [[ENTRY:b[0-9]+]]:
  // CHECK-NEXT: br i1 %v1, label %[[END:.*]], label %[[DETOUR:.*]]
  // CHECK: phi i32 [ 1, %[[ENTRY]] ], [ 2, %[[DETOUR]] ]
  llvm.func @choose(%c: i1) -> i32 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %two = llvm.mlir.constant(2 : i32) : i32
    llvm.cond_br %c, ^end(%one : i32), ^end(%two : i32)
  ^end(%x: i32):
    llvm.return %x : i32
  }

  // CHECK: @fill.name = private unnamed_addr constant [5 x i8] c"fill\00"
  // CHECK: @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 123, ptr @kernels.load, ptr null }]
}

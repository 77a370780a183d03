// Every op, type and attribute of the dialect. A test compares how mlir-opt prints this, and another has LLVM read its export.
// RUN: outpass opt %s | outpass opt --mlir-print-op-generic | outpass opt | FileCheck %s

// CHECK: llvm.mlir.global internal constant @text("hi\0A\00") {addr_space = 0 : i32}
llvm.mlir.global internal constant @text("hi\0A\00")
llvm.mlir.global private thread_local unnamed_addr @count(42 : i64) {alignment = 8 : i64, section = "data", dso_local} : i64
llvm.mlir.global hidden @outside() {addr_space = 1 : i32} : !llvm.array<4 x f32>
llvm.mlir.global common @shared(0 : i32) : i32
llvm.mlir.global @table(dense<[[1.5, 0.0], [0.0, 0.0]]> : tensor<2x2xf32>) : !llvm.array<2 x array<2 x f32>>
llvm.mlir.global weak_odr @record() : !llvm.struct<packed (i32, array<2 x ptr>)> {
  %empty = llvm.mlir.zero : !llvm.struct<packed (i32, array<2 x ptr>)>
  %start = llvm.mlir.addressof @text : !llvm.ptr
  %second = llvm.getelementptr %start[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %filled = llvm.insertvalue %second, %empty[1, 1] : !llvm.struct<packed (i32, array<2 x ptr>)>
  llvm.return %filled : !llvm.struct<packed (i32, array<2 x ptr>)>
}
llvm.mlir.global_ctors ctors = [@nothing], priorities = [0 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@nothing], priorities = [7 : i32], data = [@count]

llvm.func @nothing() {
  llvm.return
}
// CHECK: llvm.func internal unnamed_addr fastcc @"odd \22name"(%arg0: !llvm.ptr {llvm.align = 8 : i64, llvm.noalias}) -> (i32 {llvm.noundef})
llvm.func internal unnamed_addr fastcc @"odd \22name"(%p: !llvm.ptr {llvm.noalias, llvm.align = 8}) -> (i32 {llvm.noundef})
    attributes {passthrough = ["cold", ["key", "value"]], no_inline, target_cpu = "generic"} {
  llvm.unreachable
}
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func extern_weak @types(!llvm.struct<"node", (i32, vector<4xf32>)>, !llvm.array<2 x array<3 x struct<()>>>, vector<2x!llvm.ptr<3>>, f80)
    attributes {a = [!llvm.func<void (i32, ...)>, !llvm.void, !llvm.token, !llvm.label, !llvm.metadata, !llvm.struct<"handle", opaque>],
                b = [#llvm.linkage<weak>, #llvm.cconv<spir_funccc>, #llvm.overflow<nsw>, #llvm.tailcallkind<tail>, #llvm.undef, #llvm.poison],
                memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>}

llvm.func @constants(%to: !llvm.ptr) {
  %0 = llvm.mlir.constant(-3 : index) : i32
  %1 = llvm.mlir.constant(dense<[1.5, 0xFFC0]> : vector<2xbf16>) : vector<2xbf16>
  %2 = llvm.mlir.constant([1.0 : f128, true, 1267650600228229401496703205376 : i128]) : !llvm.struct<(f128, i1, i128)>
  %3 = llvm.mlir.constant(dense<7> : vector<[2]xi8>) : vector<[2]xi8>
  %4 = llvm.mlir.undef : f16
  %5 = llvm.mlir.poison : i8
  %6 = llvm.mlir.constant(2.5 : f80) : f80
  llvm.store %0, %to : i32, !llvm.ptr
  llvm.store %1, %to : vector<2xbf16>, !llvm.ptr
  llvm.store %2, %to : !llvm.struct<(f128, i1, i128)>, !llvm.ptr
  llvm.store %3, %to : vector<[2]xi8>, !llvm.ptr
  llvm.store %4, %to : f16, !llvm.ptr
  llvm.store %5, %to : i8, !llvm.ptr
  llvm.store %6, %to : f80, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @arithmetic
llvm.func @arithmetic(%i: i32, %f: f32, %p: !llvm.ptr, %c: i1) {
  // CHECK: llvm.add %arg0, %arg0 overflow<nsw, nuw> {note} : i32
  %0 = llvm.add %i, %i overflow<nsw, nuw> {note} : i32
  %1 = llvm.sub %i, %i : i32
  %2 = llvm.mul %i, %i overflow<nuw> : i32
  %3 = llvm.udiv %i, %i : i32
  %4 = llvm.sdiv exact %i, %i : i32
  %5 = llvm.urem %i, %i : i32
  %6 = llvm.srem %i, %i : i32
  %7 = llvm.and %i, %i : i32
  %8 = llvm.or disjoint %i, %i : i32
  %9 = llvm.xor %i, %i : i32
  %10 = llvm.shl %i, %i : i32
  %11 = llvm.lshr %i, %i : i32
  %12 = llvm.ashr exact %i, %i : i32
  %13 = llvm.fadd %f, %f {fastmathFlags = #llvm.fastmath<nnan, ninf>} : f32
  %14 = llvm.fsub %f, %f : f32
  %15 = llvm.fmul %f, %f : f32
  %16 = llvm.fdiv %f, %f : f32
  %17 = llvm.frem %f, %f : f32
  %18 = llvm.fneg %f : f32
  %19 = llvm.icmp "ult" %p, %p : !llvm.ptr
  %20 = llvm.fcmp "_true" %f, %f {fastmathFlags = #llvm.fastmath<fast>} : f32
  %21 = llvm.select %c, %f, %f : i1, f32
  %22 = llvm.freeze %i : i32
  %23 = llvm.trunc %i overflow<nsw> : i32 to i8
  %24 = llvm.zext nneg %i : i32 to i64
  %25 = llvm.sext %i : i32 to i64
  %26 = llvm.fptrunc %f : f32 to f16
  %27 = llvm.fpext %f : f32 to f64
  %28 = llvm.fptoui %f : f32 to i8
  %29 = llvm.fptosi %f : f32 to i8
  %30 = llvm.uitofp %i : i32 to f32
  %31 = llvm.sitofp %i : i32 to f32
  %32 = llvm.ptrtoint %p : !llvm.ptr to i64
  %33 = llvm.inttoptr %i : i32 to !llvm.ptr
  %34 = llvm.bitcast %i : i32 to vector<2xf16>
  %35 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<2>
  llvm.return
}

llvm.func @memory(%i: i32, %f: f32, %p: !llvm.ptr, %v: vector<4xf32>, %s: !llvm.struct<(i32, f32)>) {
  %0 = llvm.extractelement %v[%i : i32] : vector<4xf32>
  %1 = llvm.insertelement %f, %v[%i : i32] : vector<4xf32>
  %2 = llvm.shufflevector %v, %v [7, -1] : vector<4xf32>
  %3 = llvm.extractvalue %s[1] : !llvm.struct<(i32, f32)>
  %4 = llvm.insertvalue %f, %s[1] : !llvm.struct<(i32, f32)>
  %5 = llvm.alloca %i x f32 {alignment = 8} : (i32) -> !llvm.ptr
  %6 = llvm.getelementptr inbounds|nuw %p[%i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"pair", (i32, f32)>
  %7 = llvm.load volatile %p atomic syncscope("singlethread") monotonic invariant {alignment = 4, nontemporal} : !llvm.ptr -> f32
  llvm.store %f, %p atomic release {alignment = 4} : f32, !llvm.ptr
  %8 = llvm.atomicrmw volatile _and %p, %i syncscope("singlethread") acq_rel {alignment = 4} : !llvm.ptr, i32
  %9 = llvm.atomicrmw fmaximum %p, %f monotonic : !llvm.ptr, f32
  %10 = llvm.cmpxchg weak %p, %i, %i acq_rel monotonic : !llvm.ptr, i32
  llvm.fence seq_cst
  llvm.return
}

llvm.func @control(%i: i32, %p: !llvm.ptr, %c: i1) -> i32 {
  %0 = llvm.call @printf(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  %1 = llvm.call fastcc tail %p(%i) {no_inline} : !llvm.ptr, (i32 {llvm.noundef}) -> (i32 {llvm.signext})
  %2 = llvm.call_intrinsic "llvm.bswap.i32"(%i) : (i32) -> i32
  %3 = llvm.inline_asm has_side_effects asm_dialect = intel "nop", "=r,r" %i : (i32) -> i32
  llvm.cond_br %c weights([1, 2]), ^choose(%0 : i32), ^choose(%1 : i32)
^choose(%x: i32):
  llvm.switch %x : i32, ^never [ -1: ^choose(%2 : i32), 2: ^choose(%3 : i32), 3: ^done ]
^never:
  llvm.switch %i : i32, ^again []
^again:
  llvm.br ^choose(%i : i32) {loop_annotation = #llvm.loop_annotation<vectorize = <width = 4 : i32>, unroll = <disable = true>, mustProgress = true>}
^done:
  llvm.return %x : i32
}

llvm.func @intrinsics(%i: i32, %b: i8, %f: f32, %p: !llvm.ptr, %c: i1, %v: vector<4xf16>, %h: f16, %w: vector<4xi32>) {
  %0 = llvm.intr.fabs(%f) : (f32) -> f32
  %1 = llvm.intr.ceil(%f) : (f32) -> f32
  %2 = llvm.intr.floor(%f) : (f32) -> f32
  %3 = llvm.intr.round(%f) : (f32) -> f32
  %4 = llvm.intr.roundeven(%f) : (f32) -> f32
  %5 = llvm.intr.trunc(%f) : (f32) -> f32
  %6 = llvm.intr.rint(%f) : (f32) -> f32
  %7 = llvm.intr.nearbyint(%f) : (f32) -> f32
  %8 = llvm.intr.sqrt(%f) : (f32) -> f32
  %9 = llvm.intr.exp(%f) : (f32) -> f32
  %10 = llvm.intr.exp2(%f) : (f32) -> f32
  %11 = llvm.intr.exp10(%f) : (f32) -> f32
  %12 = llvm.intr.log(%f) : (f32) -> f32
  %13 = llvm.intr.log2(%f) : (f32) -> f32
  %14 = llvm.intr.log10(%f) : (f32) -> f32
  %15 = llvm.intr.sin(%f) : (f32) -> f32
  %16 = llvm.intr.cos(%f) : (f32) -> f32
  %17 = llvm.intr.tan(%f) : (f32) -> f32
  %18 = llvm.intr.asin(%f) : (f32) -> f32
  %19 = llvm.intr.acos(%f) : (f32) -> f32
  %20 = llvm.intr.atan(%f) : (f32) -> f32
  %21 = llvm.intr.sinh(%f) : (f32) -> f32
  %22 = llvm.intr.cosh(%f) : (f32) -> f32
  %23 = llvm.intr.tanh(%v) : (vector<4xf16>) -> vector<4xf16>
  %24 = llvm.intr.pow(%f, %f) : (f32, f32) -> f32
  %25 = llvm.intr.atan2(%f, %f) : (f32, f32) -> f32
  %26 = llvm.intr.copysign(%f, %f) : (f32, f32) -> f32
  %27 = llvm.intr.maxnum(%f, %f) : (f32, f32) -> f32
  %28 = llvm.intr.minnum(%f, %f) : (f32, f32) -> f32
  %29 = llvm.intr.maximum(%f, %f) : (f32, f32) -> f32
  %30 = llvm.intr.minimum(%f, %f) : (f32, f32) -> f32
  %31 = llvm.intr.fma(%f, %f, %f) : (f32, f32, f32) -> f32
  %32 = llvm.intr.fmuladd(%f, %f, %f) : (f32, f32, f32) -> f32
  %33 = llvm.intr.powi(%f, %b) : (f32, i8) -> f32
  %34 = llvm.intr.sincos(%f) : (f32) -> !llvm.struct<(f32, f32)>
  %35 = llvm.intr.lround(%f) : (f32) -> i64
  %36 = llvm.intr.llround(%f) : (f32) -> i64
  %37 = llvm.intr.lrint(%f) : (f32) -> i64
  %38 = llvm.intr.llrint(%f) : (f32) -> i64
  %39 = "llvm.intr.is.fpclass"(%f) <{bit = 3 : i32}> : (f32) -> i1
  %40 = llvm.intr.ctpop(%i) : (i32) -> i32
  %41 = llvm.intr.bitreverse(%i) : (i32) -> i32
  %42 = llvm.intr.bswap(%i) : (i32) -> i32
  %43 = llvm.intr.smax(%i, %i) : (i32, i32) -> i32
  %44 = llvm.intr.smin(%i, %i) : (i32, i32) -> i32
  %45 = llvm.intr.umax(%i, %i) : (i32, i32) -> i32
  %46 = llvm.intr.umin(%i, %i) : (i32, i32) -> i32
  %47 = llvm.intr.sadd.sat(%i, %i) : (i32, i32) -> i32
  %48 = llvm.intr.uadd.sat(%i, %i) : (i32, i32) -> i32
  %49 = llvm.intr.ssub.sat(%i, %i) : (i32, i32) -> i32
  %50 = llvm.intr.usub.sat(%i, %i) : (i32, i32) -> i32
  %51 = llvm.intr.sshl.sat(%i, %i) : (i32, i32) -> i32
  %52 = llvm.intr.ushl.sat(%i, %i) : (i32, i32) -> i32
  %53 = llvm.intr.fshl(%i, %i, %i) : (i32, i32, i32) -> i32
  %54 = llvm.intr.fshr(%i, %i, %i) : (i32, i32, i32) -> i32
  %55 = "llvm.intr.abs"(%i) <{is_int_min_poison = false}> : (i32) -> i32
  %56 = "llvm.intr.ctlz"(%i) <{is_zero_poison = true}> : (i32) -> i32
  %57 = "llvm.intr.cttz"(%i) <{is_zero_poison = true}> : (i32) -> i32
  %58 = "llvm.intr.sadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %59 = "llvm.intr.uadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %60 = "llvm.intr.ssub.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %61 = "llvm.intr.usub.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %62 = "llvm.intr.smul.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %63 = "llvm.intr.umul.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %64 = "llvm.intr.vector.reduce.add"(%w) : (vector<4xi32>) -> i32
  %65 = "llvm.intr.vector.reduce.mul"(%w) : (vector<4xi32>) -> i32
  %66 = "llvm.intr.vector.reduce.and"(%w) : (vector<4xi32>) -> i32
  %67 = "llvm.intr.vector.reduce.or"(%w) : (vector<4xi32>) -> i32
  %68 = "llvm.intr.vector.reduce.xor"(%w) : (vector<4xi32>) -> i32
  %69 = "llvm.intr.vector.reduce.smax"(%w) : (vector<4xi32>) -> i32
  %70 = "llvm.intr.vector.reduce.smin"(%w) : (vector<4xi32>) -> i32
  %71 = "llvm.intr.vector.reduce.umax"(%w) : (vector<4xi32>) -> i32
  %72 = "llvm.intr.vector.reduce.umin"(%w) : (vector<4xi32>) -> i32
  %73 = llvm.intr.vector.reduce.fmax(%v) : (vector<4xf16>) -> f16
  %74 = llvm.intr.vector.reduce.fmin(%v) : (vector<4xf16>) -> f16
  %75 = llvm.intr.vector.reduce.fmaximum(%v) : (vector<4xf16>) -> f16
  %76 = llvm.intr.vector.reduce.fminimum(%v) : (vector<4xf16>) -> f16
  %77 = "llvm.intr.vector.reduce.fadd"(%h, %v) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f16, vector<4xf16>) -> f16
  %78 = "llvm.intr.vector.reduce.fmul"(%h, %v) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f16, vector<4xf16>) -> f16
  %79 = "llvm.intr.vector.interleave2"(%w, %w) : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>
  %80 = "llvm.intr.vector.deinterleave2"(%w) : (vector<4xi32>) -> !llvm.struct<(vector<2xi32>, vector<2xi32>)>
  %81 = llvm.intr.stepvector : vector<[4]xi32>
  %82 = "llvm.intr.vscale"() : () -> i64
  %83 = llvm.intr.experimental.constrained.fptrunc %f tonearestaway ignore : f32 to f16
  "llvm.intr.memcpy"(%p, %p, %i) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memmove"(%p, %p, %i) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memset"(%p, %b, %i) <{isVolatile = true}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.prefetch"(%p) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
  %mark = llvm.intr.stacksave : !llvm.ptr
  llvm.intr.stackrestore %mark : !llvm.ptr
  %true = llvm.mlir.constant(true) : i1
  llvm.intr.assume %true ["align"(%p, %i : !llvm.ptr, i32)] : i1
  llvm.intr.assume %c : i1
  llvm.intr.debugtrap
  llvm.intr.trap
  llvm.return
}

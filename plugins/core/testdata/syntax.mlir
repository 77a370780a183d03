// RUN: outpass opt %s | outpass opt --mlir-print-op-generic | outpass opt | FileCheck %s

// CHECK-LABEL: @irregular
// CHECK: scf.for unsigned
// CHECK: 4294967295: ^bb1
func.func @irregular(%i: index, %n: i32, %c: i1, %t: tensor<4xf32>, %f: f32, %v: vector<4xi1>, %w: vector<4xf32>) attributes {no_inline} {
  %a = arith.constant {x} dense<1> : vector<4xi32>
  %b = arith.constant -5 : i128
  %b0 = arith.constant -1 : index
  %b1 = arith.constant 255 : i8
  %ff = func.constant @g : () -> ()
  %p = ub.poison : i32
  %p2 = ub.poison <#ub.poison> : i32
  %ic = index.constant -3
  %ib = index.bool.constant true
  %cm = index.cmp slt(%i, %ic)
  %sz = index.sizeof
  %d = arith.divsi %n, %n exact : i32
  %s, %o = arith.addui_extended %n, %n : i32, i1
  %l, %h = arith.mulsi_extended %n, %n : i32
  %l2, %h2 = arith.mului_extended %n, %n : i32
  %sn, %cs = math.sincos %f : f32
  %cl = math.clampf %f to [%f, %f] fastmath<nnan,ninf> : f32
  %e = arith.extf %f fastmath<none> : f32 to f64
  %e2 = arith.truncf %f upward fastmath<fast> : f32 to f16
  %sel = arith.select %v, %w, %w {a} : vector<4xi1>, vector<4xf32>
  %r = scf.for unsigned %j = %n to %n step %n iter_args(%x = %f) -> (f32) : i32 { scf.yield %x : f32 } {a}
  scf.for %j = %n to %n step %n : i32 { scf.yield {b} } {a}
  scf.for %j = %i to %i step %i { }
  scf.execute_region no_inline { scf.yield } {a}
  %q = scf.execute_region -> i32 no_inline { scf.yield %n : i32 }
  scf.if %c { scf.yield {a} } else { } {a}
  scf.parallel (%a1, %a2) = (%i, %i) to (%i, %i) step (%i, %i) { } {a}
  %pr:2 = scf.parallel (%a1) = (%i) to (%i) step (%i) init (%f, %f) -> (f32, f32) { scf.reduce(%f, %f : f32, f32) { ^bb0(%x: f32, %y: f32): scf.reduce.return %x : f32 }, { ^bb0(%x: f32, %y: f32): scf.reduce.return %x : f32 } {z} }
  scf.while : () -> () { scf.condition(%c) } do { scf.yield } attributes {a}
  %wh = scf.while (%x = %n) : (i32) -> i32 { scf.condition(%c) {a} %x : i32 } do { ^bb0(%y: i32): scf.yield %y : i32 }
  scf.index_switch %i {a} case 1 { scf.yield } case -2 {scf.yield} default { }
  %is = scf.index_switch %i -> i32 default { scf.yield %n : i32 }
  scf.forall (%x, %y) in (%i, 4) { } {a}
  %fa = scf.forall (%x) = (0) to (%i) step (2) shared_outs(%o1 = %t) -> (tensor<4xf32>) { scf.forall.in_parallel { } {k} }
  func.call_indirect %ff() : () -> ()
  call @g() {no_inline} : () -> ()
  cf.switch %n : i32, [ default: ^a(%n : i32), -1: ^a(%n : i32), 3: ^b ] {a}
^a(%z: i32):
  cf.switch %n : i32, [ default: ^b ]
^b:
  cf.cond_br %c weights([1, 2]), ^a(%n : i32), ^c {a}
^c:
  cf.switch %c : i1, [ default: ^b, 1: ^d ]
^d:
  cf.assert %c, "hi"
  cf.br ^e
^e:
  ub.unreachable
}
func.func private @g() -> ()

// CHECK-LABEL: @regular
// CHECK: overflow<nsw, nuw>
func.func @regular(%i: index, %n: i32, %f: f32) {
  %0 = arith.addi %n, %n overflow<nsw, nuw> : i32
  %1 = arith.subi %n, %n overflow<nsw, nuw> : i32
  %2 = arith.muli %n, %n overflow<nsw, nuw> : i32
  %3 = arith.shli %n, %n overflow<nsw, nuw> : i32
  %4 = arith.divui %n, %n exact : i32
  %5 = arith.shrui %n, %n exact : i32
  %6 = arith.shrsi %n, %n exact : i32
  %7 = arith.ceildivui %n, %n : i32
  %8 = arith.ceildivsi %n, %n : i32
  %9 = arith.floordivsi %n, %n : i32
  %10 = arith.remui %n, %n : i32
  %11 = arith.remsi %n, %n : i32
  %12 = arith.andi %n, %n : i32
  %13 = arith.ori %n, %n : i32
  %14 = arith.xori %n, %n : i32
  %15 = arith.maxsi %n, %n : i32
  %16 = arith.maxui %n, %n : i32
  %17 = arith.minsi %n, %n : i32
  %18 = arith.minui %n, %n : i32
  %19 = arith.addf %f, %f : f32
  %20 = arith.subf %f, %f : f32
  %21 = arith.mulf %f, %f : f32
  %22 = arith.divf %f, %f : f32
  %23 = arith.remf %f, %f : f32
  %24 = arith.maximumf %f, %f : f32
  %25 = arith.maxnumf %f, %f : f32
  %26 = arith.minimumf %f, %f : f32
  %27 = arith.minnumf %f, %f : f32
  %28 = arith.negf %f fastmath<fast> : f32
  %29 = arith.cmpi uge, %n, %n : i32
  %30 = arith.cmpf true, %f, %f fastmath<nsz> : f32
  %31 = arith.extui %n : i32 to i64
  %32 = arith.extsi %n : i32 to i64
  %33 = arith.trunci %n : i32 to i8
  %34 = arith.uitofp %n : i32 to f32
  %35 = arith.sitofp %n : i32 to f16
  %36 = arith.index_cast %n : i32 to index
  %37 = arith.index_castui %n : i32 to index
  %38 = arith.bitcast %n : i32 to f32
  %39 = arith.fptoui %f : f32 to i8
  %40 = arith.fptosi %f : f32 to i8
  %41 = arith.scaling_extf %f, %f : f32, f32 to f64
  %42 = arith.scaling_truncf %f, %f downward : f32, f32 to f16
  %43 = index.add %i, %i
  %44 = index.sub %i, %i
  %45 = index.mul %i, %i
  %46 = index.divs %i, %i
  %47 = index.divu %i, %i
  %48 = index.ceildivs %i, %i
  %49 = index.ceildivu %i, %i
  %50 = index.floordivs %i, %i
  %51 = index.rems %i, %i
  %52 = index.remu %i, %i
  %53 = index.maxs %i, %i
  %54 = index.maxu %i, %i
  %55 = index.mins %i, %i
  %56 = index.minu %i, %i
  %57 = index.shl %i, %i
  %58 = index.shrs %i, %i
  %59 = index.shru %i, %i
  %60 = index.and %i, %i
  %61 = index.or %i, %i
  %62 = index.xor %i, %i
  %63 = index.casts %i : index to si8
  %64 = index.castu %n : i32 to index
  %65 = math.absf %f : f32
  %66 = math.acos %f : f32
  %67 = math.acosh %f : f32
  %68 = math.asin %f : f32
  %69 = math.asinh %f : f32
  %70 = math.atan %f : f32
  %71 = math.atanh %f : f32
  %72 = math.cbrt %f : f32
  %73 = math.ceil %f : f32
  %74 = math.cos %f : f32
  %75 = math.cosh %f : f32
  %76 = math.erf %f : f32
  %77 = math.erfc %f : f32
  %78 = math.exp %f : f32
  %79 = math.exp2 %f : f32
  %80 = math.expm1 %f : f32
  %81 = math.floor %f : f32
  %82 = math.isfinite %f : f32
  %83 = math.isinf %f : f32
  %84 = math.isnan %f : f32
  %85 = math.isnormal %f : f32
  %86 = math.log %f : f32
  %87 = math.log10 %f : f32
  %88 = math.log1p %f : f32
  %89 = math.log2 %f : f32
  %90 = math.round %f : f32
  %91 = math.roundeven %f : f32
  %92 = math.rsqrt %f : f32
  %93 = math.sin %f : f32
  %94 = math.sinh %f : f32
  %95 = math.sqrt %f : f32
  %96 = math.tan %f : f32
  %97 = math.tanh %f : f32
  %98 = math.trunc %f : f32
  %99 = math.absi %n : i32
  %100 = math.ctlz %n : i32
  %101 = math.cttz %n : i32
  %102 = math.ctpop %n : i32
  %103 = math.atan2 %f, %f : f32
  %104 = math.copysign %f, %f : f32
  %105 = math.powf %f, %f : f32
  %106 = math.fma %f, %f, %f : f32
  %107 = math.fpowi %f, %n : f32, i32
  %108 = math.ipowi %n, %n : i32
  return
}

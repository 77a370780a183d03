// Every op of the math dialect runs on the host. Operands are arguments, so that nothing is folded.
func.func @floats(%x: f64, %y: f64, %n: i64) {
  %absf = math.absf %x : f64
  %acos = math.acos %x : f64
  %asin = math.asin %x : f64
  %asinh = math.asinh %x : f64
  %atan = math.atan %x : f64
  %atanh = math.atanh %x : f64
  %cbrt = math.cbrt %x : f64
  %ceil = math.ceil %x : f64
  %cos = math.cos %x : f64
  %cosh = math.cosh %x : f64
  %erf = math.erf %x : f64
  %erfc = math.erfc %x : f64
  %exp = math.exp %x : f64
  %exp2 = math.exp2 %x : f64
  %expm1 = math.expm1 %x : f64
  %floor = math.floor %x : f64
  %log = math.log %x : f64
  %log10 = math.log10 %x : f64
  %log1p = math.log1p %x : f64
  %log2 = math.log2 %x : f64
  %round = math.round %x : f64
  %roundeven = math.roundeven %x : f64
  %rsqrt = math.rsqrt %x : f64
  %sin = math.sin %x : f64
  %sinh = math.sinh %x : f64
  %sqrt = math.sqrt %x : f64
  %tan = math.tan %x : f64
  %tanh = math.tanh %x : f64
  %trunc = math.trunc %x : f64
  %acosh = math.acosh %y : f64
  %atan2 = math.atan2 %x, %y : f64
  %powf = math.powf %x, %y : f64
  %fpowi = math.fpowi %y, %n : f64, i64
  %copysign = math.copysign %x, %log : f64
  %fma = math.fma %x, %y, %x : f64
  %clampf = math.clampf %log to [%x, %y] : f64
  %sine, %cosine = math.sincos %x : f64
  // CHECK: ( 0.5, 1.0472, 0.523599, 0.481212, 0.463648, 0.549306, 0.793701, 1 )
  %row0 = vector.from_elements %absf, %acos, %asin, %asinh, %atan, %atanh, %cbrt, %ceil : vector<8xf64>
  vector.print %row0 : vector<8xf64>
  // CHECK-NEXT: ( 0.877583, 1.12763, 0.5205, 0.4795, 1.64872, 1.41421, 0.648721, 0 )
  %row1 = vector.from_elements %cos, %cosh, %erf, %erfc, %exp, %exp2, %expm1, %floor : vector<8xf64>
  vector.print %row1 : vector<8xf64>
  // CHECK-NEXT: ( -0.693147, -0.30103, 0.405465, -1, 1, 0, 1.41421, 0.479426 )
  %row2 = vector.from_elements %log, %log10, %log1p, %log2, %round, %roundeven, %rsqrt, %sin : vector<8xf64>
  vector.print %row2 : vector<8xf64>
  // CHECK-NEXT: ( 0.521095, 0.707107, 0.546302, 0.462117, 0, 0.962424, 0.321751, 0.353553 )
  %row3 = vector.from_elements %sinh, %sqrt, %tan, %tanh, %trunc, %acosh, %atan2, %powf : vector<8xf64>
  vector.print %row3 : vector<8xf64>
  // CHECK-NEXT: ( 0.296296, -0.5, 1.25, 0.5, 0.479426, 0.877583 )
  %row4 = vector.from_elements %fpowi, %copysign, %fma, %clampf, %sine, %cosine : vector<6xf64>
  vector.print %row4 : vector<6xf64>
  return
}

func.func @vectors(%x: vector<2x2xf16>, %n: vector<2x2xi32>, %tiny: f32) {
  // CHECK-NEXT: ( ( -2, 0 ), ( inf, 3 ) )
  %cbrt = math.cbrt %x : vector<2x2xf16>
  vector.print %cbrt : vector<2x2xf16>
  // CHECK-NEXT: ( ( -1, 0 ), ( 1, 1 ) )
  %tanh = math.tanh %x : vector<2x2xf16>
  vector.print %tanh : vector<2x2xf16>
  // CHECK-NEXT: ( ( -512, 1 ), ( 0, 729 ) )
  %power = math.fpowi %x, %n : vector<2x2xf16>, vector<2x2xi32>
  vector.print %power : vector<2x2xf16>
  // CHECK-NEXT: ( ( 0, 0 ), ( 1, 0 ) )
  %infinite = math.isinf %x : vector<2x2xf16>
  vector.print %infinite : vector<2x2xi1>
  // CHECK-NEXT: ( ( 1, 1 ), ( 0, 1 ) )
  %finite = math.isfinite %x : vector<2x2xf16>
  vector.print %finite : vector<2x2xi1>
  // CHECK-NEXT: ( ( 1, 0 ), ( 0, 1 ) )
  %normal = math.isnormal %x : vector<2x2xf16>
  vector.print %normal : vector<2x2xi1>
  // CHECK-NEXT: 1e-10
  %near = math.expm1 %tiny : f32
  %back = math.log1p %near : f32
  vector.print %back : f32
  return
}

func.func @integers(%x: vector<6xi16>, %n: vector<6xi16>) {
  // CHECK-NEXT: ( 243, -8, 0, -1, 1, 1 )
  %power = math.ipowi %x, %n : vector<6xi16>
  vector.print %power : vector<6xi16>
  // CHECK-NEXT: ( 2, 1, 1, 1, 1, 0 )
  %size = math.absi %x : vector<6xi16>
  %ones = math.ctpop %size : vector<6xi16>
  vector.print %ones : vector<6xi16>
  // CHECK-NEXT: ( 14, 0, 14, 0, 15, 16 )
  %leading = math.ctlz %x : vector<6xi16>
  vector.print %leading : vector<6xi16>
  // CHECK-NEXT: ( 0, 1, 1, 0, 0, 16 )
  %trailing = math.cttz %x : vector<6xi16>
  vector.print %trailing : vector<6xi16>
  return
}

func.func @main() {
  %x = arith.constant 0.5 : f64
  %y = arith.constant 1.5 : f64
  %n = arith.constant -3 : i64
  call @floats(%x, %y, %n) : (f64, f64, i64) -> ()
  %halves = arith.constant dense<[[-8.0, 0.0], [0x7C00, 27.0]]> : vector<2x2xf16>
  %powers = arith.constant dense<[[3, 0], [-1, 2]]> : vector<2x2xi32>
  %tiny = arith.constant 1.0e-10 : f32
  call @vectors(%halves, %powers, %tiny) : (vector<2x2xf16>, vector<2x2xi32>, f32) -> ()
  %bases = arith.constant dense<[3, -2, 2, -1, 1, 0]> : vector<6xi16>
  %exponents = arith.constant dense<[5, 3, -1, -3, -4, 0]> : vector<6xi16>
  call @integers(%bases, %exponents) : (vector<6xi16>, vector<6xi16>) -> ()
  return
}

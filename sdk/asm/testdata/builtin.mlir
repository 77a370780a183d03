// Each part is printed exactly as mlir-opt prints it, in every style and through bytecode.
"t.types"() {
  scalars = [i0, i1, si7, ui128, index, none, f16, bf16, tf32, f32, f64, f80, f128],
  small = [f8E5M2, f8E4M3, f8E3M4, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN],
  vectors = [vector<f32>, vector<2 x [4]x3xindex>, complex<i8>, tuple<>, tuple<i1, tuple<f32>>],
  tensors = [tensor<f32>, tensor<0xf32>, tensor<?x0x4xcomplex<f32>>, tensor<*xvector<2xi1>>, tensor<4x!t.x, "encoded">, tensor<4xi1, 3>],
  memrefs = [memref<*xf32, 2>, memref<2x?xi8, 0>, memref<2xi8, 1 : i32>, memref<2xmemref<f32>, "space">, memref<f32, strided<[]>>,
             memref<2x2xf32, strided<[?, -1], offset: ?>, {a}>, memref<2xf32, affine_map<(i) -> (i)>>, memref<2xf32, affine_map<(i)[s] -> (i + s)>, 3>],
  functions = [() -> (), (i1) -> i1, (i1, i2) -> (i1, i2), (() -> i1) -> (() -> i1)],
  opaque = [!t.x, !t.x<"a>", (i1) -> [{<>}]>, !t<"quoted">, !t<x y>, !t<x<1>>, !t.a-b, !t<>]
} : () -> ()
// -----
"t.numbers"() {
  a = [0, -1, 255 : i8, -128 : i8, 255 : ui8, 127 : si8, 1 : i1, 1 : ui1, -1 : si1, 0x7f : index, 18446744073709551615 : ui64, 0 : i0],
  b = [-170141183460469231731687303715884105728 : i128, 0xFFFFFFFFFFFFFFFFFF : ui72, 5 : i65, true, false],
  c = [0.0, -0.0, 1., 0.7 : f32, 1.5e-3, 1.0e400, 0x7FC00000 : f32, 0xFC00 : f16, 123456789.0, 1.23456789e20, 0.000123456789, 0.00123456789],
  d = [0.1 : f80, 0.1 : f128, 1.5 : f128, 0.3 : bf16, 0.3 : tf32, 448.0 : f8E4M3FN, 3.0 : f4E2M1FN, 4.0 : f8E8M0FNU, 4.9e-324, 1.0e-45 : f32]
} : () -> ()
// -----
"t.others"() {
  "needs quotes" = "\00\n\t\"\\é", typed = "x" : i8, unit, also = unit, nested = {b = {}, a = []},
  symbols = [@a, @"b c"::@d::@"1"], opaque = [#t.a, #t.b<1> : i32, #t<"c">],
  arrays = [array<i1: true, false>, array<i8>, array<i16: -1, 2>, array<ui8: 255>, array<f32: 1.0, 0x7F800000>, array<bf16: 0.5>],
  x = distinct[7]<"a">, y = distinct[3]<>, z = [distinct[7]<"a">, distinct[8]<"a">, distinct[1]<distinct[7]<"a">>]
} : () -> ()
// -----
"t.elements"() {
  a = [dense<1> : tensor<2x2xi4>, dense<[[1, 2], [3, -4]]> : vector<2x2xi7>, dense<[3, 3]> : tensor<2xindex>, dense<5> : tensor<ui8>],
  b = [dense<> : tensor<0xf32>, dense<[[], []]> : tensor<2x0xi8>, dense<[true, 0]> : tensor<2xi1>, dense<[1, 2]> : tensor<2xi100>],
  c = [dense<(1.0, 2.5)> : tensor<3xcomplex<f16>>, dense<[(1, -2), (3, 4)]> : tensor<2xcomplex<i8>>, dense<1.0> : vector<[4]xf32>],
  d = [dense<"0x01000200"> : tensor<2xi16>, dense<"0x05"> : tensor<3xi1>, dense<"0xFF"> : tensor<20xi1>, dense<"0x0000803F"> : tensor<9xf32>],
  e = [dense<["a", "b"]> : tensor<2x!t.s>, dense<"same"> : tensor<2x!t.s>, dense<[1.0, // a comment with a >
       0x7FF0000000000000]> : memref<2xf64>],
  f = [sparse<> : tensor<2xi8>, sparse<[[0, 1], [1, 0]], [1.0, 2.0]> : tensor<2x2xf32>, sparse<[1, 2], 7> : tensor<4xi8>, sparse<0, 1> : tensor<1x1xi8>],
  g = dense<"0x0102030405060708090A0B0C0D"> : tensor<104xi1>
} : () -> ()
// -----
#set = affine_set<(i, j)[n] : (i >= 0, j <= n - 1, i == j * 2)>
"t.affine"() {
  maps = [affine_map<() -> ()>, affine_map<(i, j)[n] -> (-i, i - j, i - 2 * j - 3, i - (j + n), (i + j) * n, 4 + i, n * i)>,
          affine_map<(i)[n] -> (i floordiv 4 mod 2, (i * 8) ceildiv 4, i ceildiv n, -(i mod 3), i - (i floordiv 8) * 8, -9223372036854775807)>],
  sets = [#set, affine_set<() : ()>]
} : () -> ()
// -----
#early = loc("a.c":1:2)
"t.a"() : () -> () loc(unknown)
"t.b"() {at = loc("b.c":3:4 to :9)} : () -> () loc(callsite(#early at "main"("b.c":3:4 to 5:6)))
"t.c"() ({
^entry(%a: i1 loc(#late), %b: i1 loc("name")):
  "t.d"() : () -> () loc(fused<"why">[#early, unknown, "c.c":7])
}) : () -> () loc(#late)
#late = loc(fused["x", "y"])
// -----
%a, %b:2 = "t.values"(%later) <{p = affine_map<(i) -> (i + 1)>}> ({
  %c = "t.use"(%b#1, %a) : (i8, i1) -> memref<1xf32, affine_map<(i) -> (i + 2)>>
  "t.br"()[^second, ^third] : () -> ()
^third:
  "t.br"()[^second] : () -> ()
^second(%d: i32):
  "t.br"()[^second] : () -> ()
^unreached:
  "t.end"() : () -> ()
}, {
}, {
^empty:
}) {q = affine_map<(i) -> (i + 3)>} : (f32) -> (i1, i8, i8)
%later = "t.value"() <"any attribute"> : () -> f32
%cast:2 = unrealized_conversion_cast %later : f32 to i16, i16 {t.note}
module @named attributes {t.size = 1, sym_visibility = "private"} {
  %inner = builtin.unrealized_conversion_cast to i1
  module {}
}
// -----
"t.resources"() {a = dense_resource<second> : tensor<2xi8>, b = dense_resource<"first key"> : vector<1xi32>, c = dense_resource<absent> : tensor<1xi8>} : () -> ()
{-#
  dialect_resources: { builtin: { "first key": "0x0400000001020304", second: "0x010000000506", unused: "0x0100000000" } },
  external_resources: { tool: { flag: true, text: "a\0Ab", blob: "0x08000000FF" } }
#-}

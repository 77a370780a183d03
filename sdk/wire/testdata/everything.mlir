"t.types"() {list = [i1, si7, ui200, index, f8E4M3FN, f128, none, complex<f32>, vector<2x[4]xf16>, tensor<?x3xi8, "enc">,
  tensor<*xf32>, memref<4x?xf32, strided<[?, 1], offset: 2>, 3>, memref<*xi1>, tuple<i1, tuple<>>, (i1) -> (), !t.opaque<x>]} : () -> ()
"t.attrs"() <{kept = unit}> {numbers = [true, -5 : i8, 1267650600228229401496703205376 : i128, 1.5 : f16, 2.5 : f80],
  text = ["", "a\00b", "typed" : i32], symbol = @a::@b, array = array<i16: 1, -2>,
  elements = [dense<[1.0, 2.0]> : tensor<2xf32>, dense<7> : vector<9xi64>, dense<["a", "b"]> : tensor<2x!t.s>,
    sparse<[[1]], [3]> : tensor<4xi32>, dense_resource<blob> : tensor<2xi8>],
  affine = [affine_map<(d0)[s0] -> (d0 floordiv 2 + s0 * 3, d0 mod 5, d0 ceildiv 4)>, affine_set<(d0) : (d0 - 1 >= 0, d0 == 0)>],
  other = #t.opaque<y> : i8, id = distinct[0]<7>} : () -> () loc(fused<"why">["a":1:2 to 3:4, callsite("f"("b":5:6) at "c":7:8)])
"t.branches"() ({
^entry(%x: i32 loc("arg":9:1)):
  "t.jump"()[^late] : () -> ()
^early:
  "t.use"(%y#1, %x) ({ "t.inner"(%y#0) : (f32) -> () }, {}) : (i64, i32) -> ()
  "t.end"() : () -> () loc(unknown)
^late:
  %y:2 = "t.define"() : () -> (f32, i64)
  "t.jump"(%x)[^early, ^late] : (i32) -> ()
}) : () -> ()
module {
// MODULES
}
{-# dialect_resources: { builtin: { blob: "0x010000000102" } } #-}

#layout = #demo.layout<rows = 2, order = column>
module {
  demo.func private @declared(i32 {demo.a}, f32) -> (i1 {demo.b})
  demo.func @f(%arg0: i32, %arg1: memref<4xf32>, %arg2: index, %arg3: !demo.box<f32>) -> i32 attributes {demo.c} {
    %c = demo.constant 1 : i32
    %c_0 = demo.constant {note} 2.500000e+00 : f32
    %0 = demo.add %arg0, %c : i32
    %1 = demo.add exact %0, %0 flags<a|b> {note} : i32
    %2 = demo.load %arg1[%arg2, 3] : memref<4xf32>
    %3:2 = demo.call @declared(%arg0, %2) : (i32, f32) -> (i1, i1)
    demo.clauses
    demo.clauses eager size(%arg2) with(%0, %2 : i32, f32) order "by tile"
    %4 = demo.open %arg3 : <f32> [1, 2]
    %5 = demo.open %arg3 : <f32> none
    demo.scope {
      %c_1 = demo.constant 3 : i8
    } else {
      %c_1 = demo.constant 4 : i8
      demo.yield %c_1 : i8
    }
    demo.scope {
    }
    demo.loop(%arg4 = %0, %arg5 = %1) at [%arg2 + symbol(%arg0) * 2] {
    }
    "t.terms"() {a = #layout, b = #demo<order row>, c = #demo.flags<a>, d = !demo.box<!demo.box<i1>, 1, 2>, e = !demo.token} : () -> ()
    demo.br ^bb1(%1 : i32)
  ^bb1(%6: i32):  // pred: ^bb0
    demo.yield %6 : i32
  }
}

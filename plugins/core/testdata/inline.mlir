// RUN: outpass opt --inline %s | FileCheck %s --implicit-check-not=@twice
// RUN: outpass opt --inline=inlining-threshold=0 %s | FileCheck %s --check-prefix=NONE

// NONE: call @apply
func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

func.func private @apply(%f: (i32) -> i32, %x: i32) -> i32 {
  %y = call_indirect %f(%x) : (i32) -> i32
  return %y : i32
}

// CHECK-LABEL: @through_a_value
// CHECK-NEXT: arith.constant 42
// CHECK-NEXT: return
func.func @through_a_value() -> i32 {
  %f = constant @twice : (i32) -> i32
  %x = arith.constant 21 : i32
  %y = call @apply(%f, %x) : ((i32) -> i32, i32) -> i32
  return %y : i32
}

func.func private @branches(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  return %x : i32
^b:
  return %y : i32
}

func.func private @stack(%x: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %y = memref.load %m[] : memref<i32>
  return %y : i32
}

func.func private @recursive() {
  call @recursive() : () -> ()
  return
}

// CHECK-LABEL: @some_stay
// CHECK-NEXT: arith.select
// CHECK-NEXT: call @recursive
// CHECK-NEXT: scf.for
// CHECK-NEXT: call @branches
// CHECK-NEXT: call @stack
func.func @some_stay(%c: i1, %x: i32, %y: i32) -> i32 {
  %z = call @branches(%c, %x, %y) : (i1, i32, i32) -> i32
  call @recursive() : () -> ()
  %r = scf.for %i = %x to %y step %x iter_args(%a = %z) -> i32 : i32 {
    %b = func.call @branches(%c, %a, %i) : (i1, i32, i32) -> i32
    %d = func.call @stack(%b) : (i32) -> i32
    scf.yield %d : i32
  }
  return %r : i32
}

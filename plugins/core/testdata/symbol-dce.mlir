// RUN: outpass opt --symbol-dce %s | FileCheck %s --implicit-check-not=dead

// CHECK: @used()
func.func private @used()

func.func private @dead_cycle() {
  call @dead_cycle() : () -> ()
  return
}

// CHECK: module @inner
// CHECK-NEXT: @named_from_outside
module @inner attributes {sym_visibility = "private"} {
  func.func nested @named_from_outside()
  func.func nested @dead_nested()
}

func.func @root() attributes {uses = [@used, @inner::@named_from_outside]} {
  return
}

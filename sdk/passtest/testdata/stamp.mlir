// RUN: outpass opt --stamp="text=a{b c}" -split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s
// RUN: outpass opt --pass-pipeline='builtin.module(builtin.module(stamp))' --split-input-file \
// RUN:   --verify-diagnostics=only-expected %s --stamp | FileCheck %s --check-prefix=NESTED

// CHECK: module attributes {test.stamp = "a{b c}"} {
// CHECK-NEXT: module @inner {
// NESTED: module @inner attributes {test.stamp = "seen"}
// expected-remark@below {{stamped}}
module {
  module @inner {}
}

// -----

// expected-error@+1 {{}}
no.such_op

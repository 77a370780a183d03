// RUN: outpass opt --widen --allow-unregistered-dialect --split-input-file --verify-diagnostics %s | FileCheck %s

// Casts stand only where converted and unconverted ops meet, and a failed pattern leaves nothing.
// CHECK: %[[A:.*]] = "x.source"
// CHECK-NEXT: %[[IN:.*]] = unrealized_conversion_cast %[[A]] : i8 to i32
// CHECK-NEXT: %[[B:.*]] = "x.wide"(%[[IN]])
// CHECK-NEXT: %[[C:.*]] = "x.wide"(%[[B]], %[[IN]])
// CHECK-NEXT: %[[OUT:.*]] = unrealized_conversion_cast %[[C]] : i32 to i8
// CHECK-NEXT: "x.doomed"(%[[OUT]])
// CHECK-NEXT: }
%a = "x.source"() : () -> i8
%b = "x.narrow"(%a) : (i8) -> i8
%c = "x.indirect"(%b, %a) : (i8, i8) -> i8
"x.doomed"(%c) : (i8) -> ()

// -----

// A use that comes before its definition needs no cast either.
// CHECK: module {
// CHECK-NEXT: "x.wide"(%[[LATE:.*]]) : (i32) -> ()
// CHECK-NEXT: %[[LATE]] = "x.wide"()
// CHECK-NEXT: }
"x.narrow"(%late) : (i8) -> ()
%late = "x.narrow"() : () -> i8

// -----

// expected-error @below {{failed to legalize operation 'x.narrow': the target has no counterpart for the type 'f16'}}
%h = "x.narrow"() : () -> f16

// RUN: outpass opt --allow-unregistered-dialect --lower-affine %s | FileCheck %s

// An op folds to the result of one that is written after it.
// CHECK: return %[[SUM:.*]] : index
// CHECK: %[[SUM]] = arith.addi
func.func @f(%i: index) -> index {
  "test.br"()[^first] : () -> ()
^second:
  %same = affine.apply affine_map<(d) -> (d)>(%next)
  return %same : index
^first:
  %next = affine.apply affine_map<(d) -> (d + 1)>(%i)
  "test.br"()[^second] : () -> ()
}

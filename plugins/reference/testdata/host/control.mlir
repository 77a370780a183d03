func.func @fib(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %small = arith.cmpi slt, %n, %c2 : i32
  cf.cond_br %small, ^done(%n : i32), ^more
^more:
  %a = arith.subi %n, %c1 : i32
  %b = arith.subi %n, %c2 : i32
  %x = call @fib(%a) : (i32) -> i32
  %y = call @fib(%b) : (i32) -> i32
  %sum = arith.addi %x, %y : i32
  cf.br ^done(%sum : i32)
^done(%r: i32):
  return %r : i32
}

func.func @name(%n: i8) -> i8 {
  %c7 = arith.constant 7 : i8
  %c9 = arith.constant 9 : i8
  cf.switch %n : i8, [default: ^done(%n : i8), -3: ^done(%c7 : i8), 2: ^done(%c9 : i8)]
^done(%r: i8):
  return %r : i8
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %ten = arith.constant 10 : i32
  %f = func.constant @fib : (i32) -> i32
  %fib = func.call_indirect %f(%ten) : (i32) -> i32
  vector.print %fib : i32

  %low = arith.constant -4 : i8
  %high = arith.constant 4 : i8
  %one = arith.constant 1 : i8
  scf.for %i = %low to %high step %one : i8 {
    %r = func.call @name(%i) : (i8) -> i8
    vector.print %r : i8
  }
  %fifty = arith.constant 50 : i8
  %top = arith.constant 200 : i8
  scf.for unsigned %i = %high to %top step %fifty : i8 {
    vector.print %i : i8
  }
  %swapped:2 = scf.for %i = %c0 to %c5 step %c1 iter_args(%a = %c1, %b = %c2) -> (index, index) {
    scf.yield %b, %a : index, index
  }
  vector.print %swapped#0 : index
  %never = scf.for %i = %c5 to %c5 step %c1 iter_args(%a = %c2) -> index {
    scf.yield %i : index
  }
  vector.print %never : index
  %doubled = scf.while (%x = %ten) : (i32) -> i32 {
    %more = arith.cmpi slt, %x, %fib : i32
    scf.condition(%more) %x : i32
  } do {
  ^bb0(%x: i32):
    %y = arith.addi %x, %x : i32
    scf.yield %y : i32
  }
  vector.print %doubled : i32
  %total = scf.parallel (%i, %j) = (%c0, %c1) to (%c5, %c5) step (%c2, %c1) init (%c1) -> index {
    %p = index.mul %i, %j
    scf.reduce(%p : index) {
    ^bb0(%a: index, %b: index):
      %s = index.add %a, %b
      scf.reduce.return %s : index
    }
  }
  vector.print %total : index
  scf.forall (%i) in (3) {
    %r = scf.index_switch %i -> index
    case 1 { scf.yield %c5 : index }
    default {
      %e = scf.execute_region -> index { scf.yield %i : index }
      scf.yield %e : index
    }
    vector.print %r : index
  }

  %table = memref.alloca() : memref<8xindex>
  affine.for %i = -3 to min affine_map<()[n] -> (n, 4)>()[%c5] step 2 {
    %x = affine.apply affine_map<(i) -> (i floordiv 2 * 100 + i ceildiv 2 * 10 + i mod 4)>(%i)
    affine.store %x, %table[%i + 3] : memref<8xindex>
    affine.if affine_set<(i) : (i - 1 >= 0, i mod 3 == 0)>(%i) {
      %y = affine.load %table[%i - 1] : memref<8xindex>
      vector.print %y : index
    } else {
      %y = affine.max affine_map<(i) -> (i, -i)>(%i)
      vector.print %y : index
    }
  }
  %parts:3 = affine.delinearize_index %total into (%c2, 5) : index, index, index
  %whole = affine.linearize_index [%parts#2, %parts#1, %parts#0] by (7, %c5, 3) : index
  vector.print %whole : index

  %wide = arith.constant 0x1234567890abcdef1234567890abcdef : i128
  %square = arith.muli %wide, %wide : i128
  %shift = arith.constant 70 : i128
  %upper = arith.shrsi %square, %shift : i128
  %narrow = arith.trunci %upper : i128 to i64
  vector.print %narrow : i64
  %lo, %hi = arith.mulsi_extended %top, %fifty : i8
  vector.print %hi : i8
  %half = arith.constant 0.3 : f16
  %product = arith.mulf %half, %half : f16
  vector.print %product : f16

  // Poison that is dropped does no harm.
  %poison = arith.shli %one, %fifty : i8
  %no = arith.constant false
  %kept = arith.select %no, %poison, %high : i8
  vector.print %kept : i8
  return
}

// A GPU divides i64 by estimates in f32. Each thread tries numbers of all sizes, most of them next to a multiple of the divisor.
// FLAGS: --param=cpu=false
// CHECK: {{^0$}}
func.func private @scramble(%x: i64) -> i64 {
  %golden = arith.constant 0x9E3779B97F4A7C15 : i64
  %c29 = arith.constant 29 : i64
  %stepped = arith.addi %x, %golden : i64
  %product = arith.muli %stepped, %golden : i64
  %top = arith.shrui %product, %c29 : i64
  %mixed = arith.xori %product, %top : i64
  return %mixed : i64
}

func.func private @ofAnySize(%bits: i64) -> i64 {
  %c63 = arith.constant 63 : i64
  %shift = arith.andi %bits, %c63 : i64
  %next = func.call @scramble(%bits) : (i64) -> i64
  %number = arith.shrui %next, %shift : i64
  return %number : i64
}

func.func private @isRight(%x: i64, %y: i64) -> i1 {
  %zero = arith.constant 0 : i64
  %quotient = arith.divui %x, %y : i64
  %remainder = arith.remui %x, %y : i64
  %low, %high = arith.mului_extended %quotient, %y : i64
  %sum, %carry = arith.addui_extended %low, %remainder : i64, i1
  %small = arith.cmpi ult, %remainder, %y : i64
  %equal = arith.cmpi eq, %sum, %x : i64
  %fits = arith.cmpi eq, %high, %zero : i64
  %exact = arith.cmpi ugt, %equal, %carry : i1
  %both = arith.andi %small, %fits : i1
  %right = arith.andi %both, %exact : i1
  return %right : i1
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 64 : index
  %threads = arith.constant 128 : index
  %trips = arith.constant 32 : index
  %zero = arith.constant 0 : i32
  %wrong = memref.alloc() : memref<i32>
  memref.store %zero, %wrong[] : memref<i32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%nx = %threads, %ny = %c1, %nz = %c1) {
    %id = gpu.global_id x
    %start = arith.index_cast %id : index to i64
    %one = arith.constant 1 : i64
    %three = arith.constant 3 : i64
    scf.for %i = %c0 to %trips step %c1 iter_args(%state = %start) -> i64 {
      %a = func.call @scramble(%state) : (i64) -> i64
      %b = func.call @scramble(%a) : (i64) -> i64
      %c = func.call @scramble(%b) : (i64) -> i64
      %any = func.call @ofAnySize(%a) : (i64) -> i64
      %y = arith.maxui %any, %one : i64
      %factor = func.call @ofAnySize(%b) : (i64) -> i64
      %multiple = arith.muli %factor, %y : i64
      %offset = arith.andi %c, %three : i64
      %above = arith.addi %multiple, %offset : i64
      %x = arith.subi %above, %one : i64
      %right = func.call @isRight(%x, %y) : (i64, i64) -> i1
      scf.if %right {
      } else {
        %count = arith.constant 1 : i32
        memref.atomic_rmw addi %count, %wrong[] : (i32, memref<i32>) -> i32
      }
      scf.yield %c : i64
    }
    gpu.terminator
  }
  %total = memref.load %wrong[] : memref<i32>
  vector.print %total : i32
  memref.dealloc %wrong : memref<i32>
  return
}

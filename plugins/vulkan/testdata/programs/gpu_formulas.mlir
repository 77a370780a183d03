// Short formulas that NVIDIA's driver, or Mesa's, simplifies wrongly without help. Their operands come from memory.
// FLAGS: --param=cpu=false
memref.global @integers : memref<12xi64> = dense<[-32768, 3, -7, 5, 0x100000004, 2, 7, 0x7FFFFFFF00000000, -2147483648, 1, -52, 1]>
memref.global @floats : memref<2xf32> = dense<[0x4FC00000, -0.25]>

// CHECK: short -32768 256 0 -1
func.func private @short(%lowest: i64, %one: i64, %small: i64) {
  %x = arith.trunci %lowest : i64 to i16
  %zero = arith.constant 0 : i16
  %negated = arith.subi %zero, %x : i16
  %wide = arith.extsi %negated : i16 to i64

  %y = arith.trunci %one : i64 to i16
  %eight = arith.constant 8 : i16
  %high = arith.shli %y, %eight : i16
  %low = arith.shrui %y, %eight : i16
  %swapped = arith.ori %high, %low : i16

  %z = arith.trunci %small : i64 to i16
  %limit = arith.constant -8 : i16
  %enough = arith.cmpi uge, %z, %limit : i16
  %difference = arith.subi %z, %limit : i16
  %saturated = arith.select %enough, %difference, %zero : i16

  %sum = arith.addi %z, %limit : i16
  %twice = arith.addi %sum, %sum : i16
  %wrapped = arith.cmpi ult, %twice, %sum : i16
  %all = arith.constant -1 : i16
  %full = arith.select %wrapped, %all, %twice : i16
  gpu.printf "short %ld %d %d %d\n", %wide, %swapped, %saturated, %full : i64, i16, i16, i16
  return
}

// CHECK-NEXT: long 4294967297 0 -111669149696 155
func.func private @long(%large: i64, %three: i64, %negative: i64, %five: i64) {
  %zero = arith.constant 0 : i64
  %enough = arith.cmpi uge, %large, %three : i64
  %difference = arith.subi %large, %three : i64
  %saturated = arith.select %enough, %difference, %zero : i64

  %odd = arith.trunci %negative : i64 to i53
  %bound = arith.constant 5 : i53
  %above = arith.cmpi sge, %odd, %bound : i53

  %word = arith.trunci %negative : i64 to i32
  %extended = arith.extsi %word : i32 to i64
  %factor = arith.constant 2147483648 : i64
  %scaled = arith.muli %extended, %factor : i64

  %one = arith.constant 1 : i64
  %bit = arith.andi %three, %one : i64
  %product = arith.muli %bit, %five : i64
  %weight = arith.constant 31 : i64
  %weighted = arith.muli %product, %weight : i64
  gpu.printf "long %ld %d %ld %ld\n", %saturated, %above, %scaled, %weighted : i64, i1, i64, i64
  return
}

// CHECK-NEXT: quotients 1431655767 1317624576079972645 0
func.func private @quotients(%x: i64, %three: i64, %y: i64, %seven: i64) {
  %first = arith.ceildivui %x, %three : i64
  %second = arith.ceildivui %y, %seven : i64
  %third = arith.ceildivsi %x, %seven : i64
  %odd = arith.trunci %third : i64 to i1
  gpu.printf "quotients %ld %ld %d\n", %first, %second, %odd : i64, i64, i1
  return
}

// CHECK-NEXT: words 1 -1 1
func.func private @words(%lowest: i64, %small: i64, %large: i64) {
  %x = arith.trunci %lowest : i64 to i32
  %zero = arith.constant 0 : i32
  %magnitude = math.absi %x : i32
  %negative = arith.cmpi slt, %magnitude, %zero : i32

  %y = arith.trunci %small : i64 to i32
  %z = arith.trunci %large : i64 to i32
  %less = arith.cmpi slt, %y, %z : i32
  %more = arith.cmpi sgt, %y, %z : i32
  %down = arith.extui %less : i1 to i32
  %up = arith.extui %more : i1 to i32
  %order = arith.subi %up, %down : i32
  gpu.printf "words %d %d %d\n", %negative, %order, %down : i1, i32, i32
  return
}

// CHECK-NEXT: floats -2147483648 0 -0 -0 {{-?}}nan
func.func private @fractions(%large: f32, %fraction: f32) {
  %long = arith.fptoui %large : f32 to i64
  %low = arith.trunci %long : i64 to i32

  %whole = arith.fptosi %fraction : f32 to i32
  %back = arith.sitofp %whole : i32 to f32

  %more = arith.cmpf ogt, %fraction, %large : f32
  %number = arith.uitofp %more : i1 to f32
  %negated = arith.negf %number : f32

  %negativeZero = arith.constant -0.0 : f32
  %largest = arith.maximumf %fraction, %negativeZero : f32

  %zero = arith.constant 0.0 : f32
  %undefined = arith.divf %zero, %back : f32
  gpu.printf "floats %d %g %g %g %g\n", %low, %back, %negated, %largest, %undefined : i32, f32, f32, f32, f32
  return
}

// CHECK-NEXT: widened inf -2147483648.0
func.func private @widened(%large: i64, %small: i64) {
  %word = arith.trunci %large : i64 to i32
  %half = arith.uitofp %word : i32 to f16
  %fromHalf = arith.extf %half : f16 to f64
  %sum = arith.addi %large, %small : i64
  %other = arith.trunci %sum : i64 to i32
  %single = arith.sitofp %other : i32 to f32
  %fromSingle = arith.extf %single : f32 to f64
  gpu.printf "widened %g %.1f\n", %fromHalf, %fromSingle : f64, f64
  return
}

// CHECK-NEXT: flags 0 1 2
func.func private @flags(%odd: i64, %even: i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %yes = arith.trunci %odd : i64 to i1
  %no = arith.trunci %even : i64 to i1
  %last:3 = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %yes, %y = %no, %count = %c0) -> (i1, i1, index) {
    %step = arith.index_castui %x : i1 to index
    %next = arith.addi %count, %step : index
    scf.yield %y, %x, %next : i1, i1, index
  }
  gpu.printf "flags %d %d %ld\n", %last#0, %last#1, %last#2 : i1, i1, index
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %integers = memref.get_global @integers : memref<12xi64>
  %floats = memref.get_global @floats : memref<2xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%nx = %c1, %ny = %c1, %nz = %c1) {
    %longs = vector.load %integers[%c0] : memref<12xi64>, vector<12xi64>
    %n:12 = vector.to_elements %longs : vector<12xi64>
    %large = memref.load %floats[%c0] : memref<2xf32>
    %fraction = memref.load %floats[%c1] : memref<2xf32>
    func.call @short(%n#0, %n#9, %n#1) : (i64, i64, i64) -> ()
    func.call @long(%n#4, %n#1, %n#10, %n#3) : (i64, i64, i64, i64) -> ()
    func.call @quotients(%n#4, %n#1, %n#7, %n#6) : (i64, i64, i64, i64) -> ()
    func.call @words(%n#8, %n#2, %n#3) : (i64, i64, i64) -> ()
    func.call @fractions(%large, %fraction) : (f32, f32) -> ()
    func.call @widened(%n#8, %n#1) : (i64, i64) -> ()
    func.call @flags(%n#11, %n#5) : (i64, i64) -> ()
    gpu.terminator
  }
  return
}

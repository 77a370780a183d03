// What NVIDIA's driver gets wrong without help, compiled as for a GPU.
// FLAGS: --param=cpu=false
// CHECK: bits 0 8 7
// CHECK-NEXT: rounded 2048 inf
// CHECK-NEXT: integers 1 4 2 11
// CHECK-NEXT: largest 3
// CHECK-NEXT: odd widths -3 2573485501354569 24464
func.func private @show(%byte: i8, %x: f32, %odd: i54, %pair: vector<2xi64>, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
    %first = arith.cmpi eq, %tx, %c0 : index
    %leading = math.ctlz %byte : i8
    %none = arith.addi %byte, %byte : i8
    %trailing = math.cttz %none : i8
    %all = arith.constant -1 : i8
    %flipped = arith.xori %byte, %all : i8
    %ones = math.ctpop %flipped : i8

    %half = arith.truncf %x : f32 to f16
    %back = arith.extf %half : f16 to f32
    %twenty = arith.constant 2.0e1 : f16
    %exponent = arith.minimumf %half, %twenty : f16
    %power = math.exp %exponent : f16
    %widePower = arith.extf %power : f16 to f32

    %limit = arith.constant 67108863 : i54
    %below = arith.cmpi slt, %odd, %limit : i54
    %divisors = arith.constant dense<[3, 5]> : vector<2xi64>
    %quotients = arith.ceildivui %pair, %divisors : vector<2xi64>
    %q:2 = vector.to_elements %quotients : vector<2xi64>
    %last:2 = scf.for %i = %c0 to %c4 step %c1 iter_args(%set = %first, %count = %c0) -> (i1, index) {
      %step = arith.select %set, %c4, %c1 : index
      %next = arith.addi %count, %step : index
      scf.yield %flag, %next : i1, index
    }
    %total = arith.select %last#0, %c0, %c4 : index
    %steps = arith.addi %last#1, %total : index

    %seven = arith.constant 7 : i54
    %many = arith.constant 22 : i54
    %debt = arith.muli %odd, %many : i54
    %ceiling = arith.ceildivsi %debt, %seven : i54
    %share = arith.divui %odd, %seven : i54
    %wideCeiling = arith.extsi %ceiling : i54 to i64
    %wideShare = arith.extui %share : i54 to i64
    %short = arith.trunci %pair : vector<2xi64> to vector<2xi16>
    %factors = arith.constant dense<9000> : vector<2xi16>
    %product = arith.muli %short, %factors : vector<2xi16>
    %products = arith.extsi %product : vector<2xi16> to vector<2xi32>
    %wrapped = vector.extract %products[1] : i32 from vector<2xi32>

    %nan = arith.constant 0x7FC00000 : f32
    %id = arith.index_cast %tx : index to i32
    %number = arith.sitofp %id : i32 to f32
    %mine = arith.select %first, %nan, %number : f32
    %largest = gpu.subgroup_reduce maxnumf %mine : (f32) -> f32
    scf.if %first {
      gpu.printf "bits %d %d %d\n", %leading, %trailing, %ones : i8, i8, i8
      gpu.printf "rounded %g %g\n", %back, %widePower : f32, f32
      gpu.printf "integers %d %ld %ld %ld\n", %below, %q#0, %q#1, %steps : i1, i64, i64, index
      gpu.printf "largest %g\n", %largest : f32
      gpu.printf "odd widths %ld %ld %d\n", %wideCeiling, %wideShare, %wrapped : i64, i64, i32
    }
    gpu.terminator
  }
  return
}

func.func @main() {
  %byte = arith.constant -128 : i8
  %x = arith.constant 2049.0 : f32
  %odd = arith.constant -1 : i54
  %pair = arith.constant dense<10> : vector<2xi64>
  %flag = arith.constant false
  func.call @show(%byte, %x, %odd, %pair, %flag) : (i8, f32, i54, vector<2xi64>, i1) -> ()
  return
}

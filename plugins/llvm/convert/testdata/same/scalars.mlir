// PASSES: convert-arith-to-llvm
// PASSES: convert-arith-to-llvm=index-bitwidth=32 convert-index-to-llvm=index-bitwidth=32
// PASSES: convert-math-to-llvm=approximate-log1p=0
// PASSES: convert-ub-to-llvm convert-cf-to-llvm
// PASSES: convert-math-to-llvm convert-arith-to-llvm convert-index-to-llvm convert-cf-to-llvm convert-func-to-llvm convert-ub-to-llvm reconcile-unrealized-casts
// PASSES: convert-to-llvm
// PASSES: convert-to-llvm=filter-dialects=math,func set-llvm-module-datalayout=data-layout=e

func.func @integers(%a: i32, %b: i32, %x: index, %y: index, %v: vector<2x3xi8>, %w: vector<2xi32>) -> i32 {
  %0 = arith.addi %a, %b overflow<nsw> {note} : i32
  %1 = arith.shli %a, %b overflow<nsw, nuw> : i32
  %2 = arith.divsi %a, %b exact : i32
  %3 = arith.ceildivsi %a, %b : i32
  %4 = arith.ceildivui %x, %y : index
  %5 = arith.floordivsi %a, %b : i32
  %6:2 = arith.addui_extended %a, %b : i32, i1
  %7:2 = arith.mulsi_extended %w, %w : vector<2xi32>
  %8 = arith.cmpi ult, %x, %y : index
  %9 = arith.select %8, %x, %y : index
  %10 = arith.index_cast %x : index to i32
  %11 = arith.index_castui %v : vector<2x3xi8> to vector<2x3xindex>
  %12 = arith.extsi %v : vector<2x3xi8> to vector<2x3xi16>
  %13 = arith.maxui %a, %b : i32
  %14 = math.absi %a : i32
  %15 = math.ctlz %w : vector<2xi32>
  %zero = arith.constant 0 : i32
  %folded = arith.addi %0, %zero : i32
  %16 = index.ceildivs %x, %y
  %17 = index.ceildivu %x, %y
  %18 = index.floordivs %x, %y
  %19 = index.cmp sge(%x, %y)
  %20 = index.casts %x : index to i16
  %21 = index.sizeof
  %22 = index.constant 3
  %23 = index.bool.constant true
  %24 = ub.poison : index
  return %folded : i32
}

func.func @floats(%f: f32, %g: f32, %v: vector<2x2xf32>, %z: vector<f32>, %n: i32) {
  %0 = arith.mulf %f, %g fastmath<reassoc, nnan> : f32
  %1 = arith.cmpf olt, %v, %v fastmath<fast> : vector<2x2xf32>
  %2 = arith.truncf %f downward : f32 to f16
  %3 = arith.bitcast %f : f32 to i32
  %4 = arith.minimumf %f, %g : f32
  %5 = arith.constant dense<1.0> : vector<f32>
  %6 = arith.constant 1.0 : f8E4M3FN
  %7 = math.expm1 %v fastmath<fast> : vector<2x2xf32>
  %8 = math.log1p %z : vector<f32>
  %9 = math.rsqrt %f : f32
  %10 = math.isfinite %f : f32
  %11:2 = math.sincos %f : f32
  %12 = math.fpowi %f, %n : f32, i32
  %13 = math.atan2 %f, %g : f32
  return
}

func.func @branches(%c: i1, %x: index, %s: i8) -> index {
  cf.assert %c, "first"
  cf.assert %c, "second"
  cf.cond_br %c weights([1, 9]), ^choose(%x : index), ^never
^choose(%y: index):
  cf.switch %s : i8, [default: ^done(%y : index), -1: ^choose(%x : index), 2: ^never]
^never:
  ub.unreachable
^done(%z: index):
  return %z : index
}

func.func @rearrange(%m: vector<2x3xi32>, %v: vector<3xi32>, %s: i32, %i: index) {
  // CHECK: ( ( 1, 4 ), ( 2, 5 ), ( 3, 6 ) )
  %transposed = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  vector.print %transposed : vector<3x2xi32>
  // CHECK-NEXT: ( 1, 4, 2, 5, 3, 6 )
  %flat = vector.shape_cast %transposed : vector<3x2xi32> to vector<6xi32>
  vector.print %flat : vector<6xi32>
  // CHECK-NEXT: ( ( 7, 8, 9 ), ( 7, 8, 9 ) )
  %repeated = vector.broadcast %v : vector<3xi32> to vector<2x3xi32>
  vector.print %repeated : vector<2x3xi32>
  // CHECK-NEXT: ( ( 1, -1, -1 ), ( 4, 5, 6 ) )
  %filled = vector.broadcast %s : i32 to vector<2xi32>
  %patched = vector.insert_strided_slice %filled, %m {offsets = [0, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  vector.print %patched : vector<2x3xi32>
  // CHECK-NEXT: ( ( 5, 6 ) )
  %corner = vector.extract_strided_slice %m {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x3xi32> to vector<1x2xi32>
  vector.print %corner : vector<1x2xi32>
  // CHECK-NEXT: ( ( 7, 8, 9 ), ( 4, 5, 6 ) )
  %rows = vector.shuffle %m, %repeated [2, 1] : vector<2x3xi32>, vector<2x3xi32>
  vector.print %rows : vector<2x3xi32>
  // CHECK-NEXT: ( 9, 4, 7 )
  %mixed = vector.shuffle %v, %flat [2, 4, 0] : vector<3xi32>, vector<6xi32>
  vector.print %mixed : vector<3xi32>
  // CHECK-NEXT: ( ( 1, 7, 2, 8, 3, 9 ), ( 4, 7, 5, 8, 6, 9 ) )
  %zipped = vector.interleave %m, %repeated : vector<2x3xi32> -> vector<2x6xi32>
  vector.print %zipped : vector<2x6xi32>
  // CHECK-NEXT: ( 4, 5, 6 )
  %even, %odd = vector.deinterleave %flat : vector<6xi32> -> vector<3xi32>
  vector.print %odd : vector<3xi32>
  // CHECK-NEXT: 5
  %middle = vector.extract %m[%i, %i] : i32 from vector<2x3xi32>
  vector.print %middle : i32
  // CHECK-NEXT: ( ( 1, 2, 3 ), ( 4, 5, -1 ) )
  %changed = vector.insert %s, %m[%i, 2] : i32 into vector<2x3xi32>
  vector.print %changed : vector<2x3xi32>
  // CHECK-NEXT: ( 4 )
  %parts:6 = vector.to_elements %m : vector<2x3xi32>
  %single = vector.broadcast %parts#3 : i32 to vector<i32>
  vector.print %single : vector<i32>
  // CHECK-NEXT: ( 7, 0, 8, 0, 9, 0 )
  %halves = vector.bitcast %v : vector<3xi32> to vector<6xi16>
  vector.print %halves : vector<6xi16>
  // CHECK-NEXT: ( 0, 1, 2 )
  %steps = vector.step : vector<3xindex>
  vector.print %steps : vector<3xindex>
  return
}

func.func @reduce(%v: vector<3xi32>, %s: i32, %f: vector<2xf32>, %start: f32) {
  %sum = vector.reduction <add>, %v, %s : vector<3xi32> into i32
  %most = vector.reduction <maxui>, %v, %s : vector<3xi32> into i32
  %least = vector.reduction <minsi>, %v : vector<3xi32> into i32
  // CHECK-NEXT: ( 23, -1, 7 )
  %integers = vector.from_elements %sum, %most, %least : vector<3xi32>
  vector.print %integers : vector<3xi32>
  %fused = vector.fma %f, %f, %f : vector<2xf32>
  %product = vector.reduction <mul>, %fused : vector<2xf32> into f32
  %total = vector.reduction <add>, %f, %start : vector<2xf32> into f32
  %smallest = vector.reduction <minimumf>, %f, %start : vector<2xf32> into f32
  // CHECK-NEXT: ( 72, 15, 2 )
  %floats = vector.from_elements %product, %total, %smallest : vector<3xf32>
  vector.print %floats : vector<3xf32>
  return
}

func.func @access(%m: vector<2x3xi32>, %i: index) {
  %zero = arith.constant 0 : index
  %memory = memref.alloca() : memref<3x4xi32>
  vector.store %m, %memory[%i, %i] : memref<3x4xi32>, vector<2x3xi32>
  %two = arith.constant 2 : index
  // CHECK-NEXT: ( ( 2, 3 ), ( 5, 6 ) )
  %back = vector.load %memory[%i, %two] : memref<3x4xi32>, vector<2x2xi32>
  vector.print %back : vector<2x2xi32>
  // In memory each i1 takes a byte.
  // CHECK-NEXT: 1, 0
  %bits = memref.alloca() : memref<3xi1>
  %pattern = arith.constant dense<[false, true, false]> : vector<3xi1>
  vector.store %pattern, %bits[%zero] : memref<3xi1>, vector<3xi1>
  %second = memref.load %bits[%i] : memref<3xi1>
  %first = memref.load %bits[%zero] : memref<3xi1>
  vector.print %second : i1 punctuation <comma>
  vector.print %first : i1
  return
}

func.func @main() {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %v = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %s = arith.constant -1 : i32
  %one = arith.constant 1 : index
  call @rearrange(%m, %v, %s, %one) : (vector<2x3xi32>, vector<3xi32>, i32, index) -> ()
  %f = arith.constant dense<[2.0, 3.0]> : vector<2xf32>
  %ten = arith.constant 10.0 : f32
  call @reduce(%v, %s, %f, %ten) : (vector<3xi32>, i32, vector<2xf32>, f32) -> ()
  call @access(%m, %one) : (vector<2x3xi32>, index) -> ()
  // CHECK-NEXT: a "quoted" \ line
  // CHECK-NEXT: déjà vu
  vector.print str "a \"quoted\" \\ line\n"
  vector.print str "déjà vu\n"
  return
}

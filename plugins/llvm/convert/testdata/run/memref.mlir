memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" @"the total" : memref<f32> = dense<1.5>
func.func private @printMemrefI32(memref<*xi32>) attributes {llvm.emit_c_interface}

func.func @show(%m: memref<*xi32>) {
  call @printMemrefI32(%m) : (memref<*xi32>) -> ()
  return
}

func.func @unranked(%m: memref<2x3xi32>) -> (memref<*xi32>, index) {
  %any = memref.cast %m : memref<2x3xi32> to memref<*xi32>
  %rank = memref.rank %any : memref<*xi32>
  return %any, %rank : memref<*xi32>, index
}

func.func @views(%table: memref<2x3xi32>, %one: index, %minusOne: index) {
  // CHECK: [3, 2, 1]
  // CHECK-NEXT: [6, 5, 4]
  %mirrored = memref.subview %table[0, 2] [2, 3] [1, %minusOne] : memref<2x3xi32> to memref<2x3xi32, strided<[3, ?], offset: 2>>
  %copy = memref.alloc() {alignment = 64} : memref<2x3xi32>
  memref.copy %mirrored, %copy : memref<2x3xi32, strided<[3, ?], offset: 2>> to memref<2x3xi32>
  %any, %rank = call @unranked(%copy) : (memref<2x3xi32>) -> (memref<*xi32>, index)
  call @show(%any) : (memref<*xi32>) -> ()
  // CHECK: 2, 3, 5, 0
  %size = memref.dim %any, %one : memref<*xi32>
  %element = memref.load %mirrored[%one, %one] : memref<2x3xi32, strided<[3, ?], offset: 2>>
  %address = memref.extract_aligned_pointer_as_index %copy : memref<2x3xi32> -> index
  %misalignment = affine.apply affine_map<(a) -> (a mod 64)>(%address)
  vector.print %rank : index punctuation <comma>
  vector.print %size : index punctuation <comma>
  vector.print %element : i32 punctuation <comma>
  vector.print %misalignment : index

  // CHECK: sizes = [3, 2] strides = [2, 1]
  // CHECK-NEXT: [3, 2]
  // CHECK-NEXT: [1, 6]
  %shape = memref.alloca() : memref<2xi16>
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : i16
  %two = arith.constant 2 : i16
  memref.store %three, %shape[%zero] : memref<2xi16>
  memref.store %two, %shape[%one] : memref<2xi16>
  %anyShape = memref.cast %shape : memref<2xi16> to memref<?xi16>
  %reshaped = memref.reshape %copy(%anyShape) : (memref<2x3xi32>, memref<?xi16>) -> memref<*xi32>
  call @show(%reshaped) : (memref<*xi32>) -> ()
  // CHECK: 6, 4
  %ranked = memref.reshape %copy(%shape) : (memref<2x3xi32>, memref<2xi16>) -> memref<?x?xi32>
  %turned = memref.transpose %ranked (i, j) -> (j, i) : memref<?x?xi32> to memref<?x?xi32, strided<[1, ?]>>
  %corner = memref.load %turned[%one, %one] : memref<?x?xi32, strided<[1, ?]>>
  vector.print %corner : i32 punctuation <comma>
  %flat = memref.collapse_shape %copy [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %five = arith.constant 5 : index
  %last = memref.load %flat[%five] : memref<6xi32>
  vector.print %last : i32
  memref.dealloc %copy : memref<2x3xi32>
  return
}

func.func @atomics(%x: f32) {
  %total = memref.get_global @"the total" : memref<f32>
  %0 = memref.atomic_rmw mulf %x, %total[] : (f32, memref<f32>) -> f32
  %1 = memref.atomic_rmw maximumf %x, %total[] : (f32, memref<f32>) -> f32
  %2 = memref.atomic_rmw minimumf %x, %total[] : (f32, memref<f32>) -> f32
  %3 = memref.generic_atomic_rmw %total[] : memref<f32> {
  ^bb0(%old: f32):
    %root = math.sqrt %old : f32
    memref.atomic_yield %root : f32
  }
  %4 = memref.load %total[] : memref<f32>
  // CHECK-NEXT: ( 1.5, 6, 6, 4, 2 )
  %all = vector.from_elements %0, %1, %2, %3, %4 : vector<5xf32>
  vector.print %all : vector<5xf32>
  return
}

// Neither the scope nor the dynamic memref.dim may use more stack on each trip.
func.func @loops(%m: memref<2x3xi32>, %one: index) {
  %zero = arith.constant 0 : index
  %trips = arith.constant 2000000 : index
  %sum = scf.for %i = %zero to %trips step %one iter_args(%sum = %zero) -> index {
    %next = memref.alloca_scope -> index {
      %bytes = memref.alloca() : memref<64xi8>
      %words = memref.view %bytes[%zero][%one] : memref<64xi8> to memref<?x2xindex>
      memref.store %sum, %words[%zero, %one] : memref<?x2xindex>
      %kept = memref.load %words[%zero, %one] : memref<?x2xindex>
      memref.alloca_scope.return %kept : index
    }
    %axis = arith.andi %i, %one : index
    %size = memref.dim %m, %axis : memref<2x3xi32>
    %fits = arith.cmpi ugt, %size, %one : index
    cf.assert %fits, "too small"
    %more = arith.addi %next, %size : index
    scf.yield %more : index
  }
  // CHECK-NEXT: 5000000
  vector.print %sum : index
  // CHECK-NEXT: 5000000
  %small = memref.alloc(%one) : memref<?xindex>
  memref.store %sum, %small[%zero] : memref<?xindex>
  %large = memref.realloc %small(%trips) : memref<?xindex> to memref<?xindex>
  %moved = memref.load %large[%zero] : memref<?xindex>
  vector.print %moved : index
  memref.dealloc %large : memref<?xindex>
  return
}

func.func @main() {
  %table = memref.get_global @table : memref<2x3xi32>
  %one = arith.constant 1 : index
  %minusOne = arith.constant -1 : index
  call @views(%table, %one, %minusOne) : (memref<2x3xi32>, index, index) -> ()
  %four = arith.constant 4.0 : f32
  %atomics = func.constant @atomics : (f32) -> ()
  call_indirect %atomics(%four) : (f32) -> ()
  call @loops(%table, %one) : (memref<2x3xi32>, index) -> ()
  return
}

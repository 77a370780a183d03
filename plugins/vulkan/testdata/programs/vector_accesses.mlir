// Wide accesses at aligned and unaligned addresses, of halves, of rows and of vector elements.
// CHECK: [0, 1, 2, 3, 5, 6, 7, 8]
// CHECK: [8, 9, 10, 11, 12, 13, 14, 15, 0, 2, 4, 6, 8, 10, 12, 14]
// CHECK: ( 6, 8, 10 )
// CHECK-NEXT: ( 14, 16, 18 )
memref.global "private" @floats : memref<12xf32> = dense<[0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11.]>
memref.global "private" @halves : memref<16xf16> = dense<[0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.]>
!shared = memref<16xf16, #gpu.address_space<workgroup>>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c8 = arith.constant 8 : index
  %floats = memref.get_global @floats : memref<12xf32>
  %halves = memref.get_global @halves : memref<16xf16>
  %picked = memref.alloc() : memref<8xf32>
  %triples = memref.alloc() : memref<2xvector<3xf32>>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c2, %ny = %c1, %nz = %c1) {
    %from = arith.muli %tx, %c5 : index
    %to = arith.muli %tx, %c4 : index
    %four = vector.load %floats[%from] : memref<12xf32>, vector<4xf32>
    vector.store %four, %picked[%to] : memref<8xf32>, vector<4xf32>

    %staged = memref.alloc() : !shared
    %own = arith.muli %tx, %c8 : index
    %other = arith.subi %c8, %own : index
    %eight = vector.load %halves[%own] : memref<16xf16>, vector<8xf16>
    vector.store %eight, %staged[%other] : !shared, vector<8xf16>
    gpu.barrier
    %swapped = vector.load %staged[%own] : !shared, vector<8xf16>
    %doubled = arith.addf %swapped, %swapped : vector<8xf16>
    %first = arith.cmpi eq, %tx, %c0 : index
    %chosen = arith.select %first, %swapped, %doubled : vector<8xf16>
    vector.store %chosen, %halves[%own] : memref<16xf16>, vector<8xf16>

    %matrix = memref.expand_shape %floats [[0, 1]] output_shape [3, 4] : memref<12xf32> into memref<3x4xf32>
    %tile = vector.load %matrix[%tx, %c1] : memref<3x4xf32>, vector<2x3xf32>
    %upper = vector.extract %tile[0] : vector<3xf32> from vector<2x3xf32>
    %lower = vector.extract %tile[1] : vector<3xf32> from vector<2x3xf32>
    %sum = arith.addf %upper, %lower : vector<3xf32>
    memref.store %sum, %triples[%tx] : memref<2xvector<3xf32>>
    gpu.terminator
  }
  %any1 = memref.cast %picked : memref<8xf32> to memref<*xf32>
  func.call @printMemrefF32(%any1) : (memref<*xf32>) -> ()
  %any2 = memref.cast %halves : memref<16xf16> to memref<*xf16>
  func.call @printMemrefF16(%any2) : (memref<*xf16>) -> ()
  scf.for %at = %c0 to %c2 step %c1 {
    %triple = memref.load %triples[%at] : memref<2xvector<3xf32>>
    vector.print %triple : vector<3xf32>
  }
  return
}

func.func private @printMemrefF16(memref<*xf16>)
func.func private @printMemrefF32(memref<*xf32>)

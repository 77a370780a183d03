memref.global constant @table : memref<2x6xi32> = dense<[[1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, -12]]>
memref.global @halves : memref<3xf32> = dense<0.5>
memref.global constant @shape : memref<2xindex> = dense<[4, 3]>
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefF32(memref<*xf32>)

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %table = memref.get_global @table : memref<2x6xi32>
  %copy = memref.alloc(%c2) : memref<?x6xi32>
  memref.copy %table, %copy : memref<2x6xi32> to memref<?x6xi32>
  %row = memref.subview %copy[%c1, 1] [1, 3] [1, 2] : memref<?x6xi32> to memref<3xi32, strided<[2], offset: ?>>
  %a = memref.cast %row : memref<3xi32, strided<[2], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%a) : (memref<*xi32>) -> ()
  %turned = memref.transpose %table (i, j) -> (j, i) : memref<2x6xi32> to memref<6x2xi32, strided<[1, 6]>>
  %dense = memref.alloca() : memref<6x2xi32>
  memref.copy %turned, %dense : memref<6x2xi32, strided<[1, 6]>> to memref<6x2xi32>
  %flat = memref.collapse_shape %dense [[0, 1]] : memref<6x2xi32> into memref<12xi32>
  %cube = memref.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, 2] : memref<12xi32> into memref<2x3x2xi32>
  %b = memref.cast %cube : memref<2x3x2xi32> to memref<*xi32>
  call @printMemrefI32(%b) : (memref<*xi32>) -> ()
  %rank = memref.rank %b : memref<*xi32>
  vector.print %rank : index
  %shape = memref.get_global @shape : memref<2xindex>
  %reshaped = memref.reshape %flat(%shape) : (memref<12xi32>, memref<2xindex>) -> memref<?x?xi32>
  %size = memref.dim %reshaped, %c1 : memref<?x?xi32>
  vector.print %size : index
  %base, %offset, %length, %stride = memref.extract_strided_metadata %row : memref<3xi32, strided<[2], offset: ?>> -> memref<i32>, index, index, index
  %again = memref.reinterpret_cast %base to offset: [%offset], sizes: [%length], strides: [1] : memref<i32> to memref<?xi32, strided<[1], offset: ?>>
  %five = arith.constant 5 : i32
  %old = memref.atomic_rmw addi %five, %again[%c1] : (i32, memref<?xi32, strided<[1], offset: ?>>) -> i32
  %older = memref.generic_atomic_rmw %again[%c2] : memref<?xi32, strided<[1], offset: ?>> {
  ^bb0(%x: i32):
    %y = arith.subi %x, %old : i32
    memref.atomic_yield %y : i32
  }
  %c = memref.cast %copy : memref<?x6xi32> to memref<*xi32>
  call @printMemrefI32(%c) : (memref<*xi32>) -> ()
  memref.dealloc %copy : memref<?x6xi32>

  %bytes = memref.alloc() : memref<8xi8>
  %word = memref.view %bytes[%c4][] : memref<8xi8> to memref<i32>
  %pattern = arith.constant 0x01020380 : i32
  memref.store %pattern, %word[] : memref<i32>
  %longer = memref.realloc %bytes : memref<8xi8> to memref<16xi8>
  %byte = memref.load %longer[%c4] : memref<16xi8>
  vector.print %byte : i8

  %halves = memref.get_global @halves : memref<3xf32>
  memref.alloca_scope {
    %holder = memref.alloca() : memref<memref<3xf32>>
    memref.store %halves, %holder[] : memref<memref<3xf32>>
    %held = memref.load %holder[] : memref<memref<3xf32>>
    %d = memref.cast %held : memref<3xf32> to memref<*xf32>
    func.call @printMemrefF32(%d) : (memref<*xf32>) -> ()
  }
  return
}

// Indices that a kernel loads, used as they are in other accesses and in views.
// CHECK: {{^}}( 40, 10, 30, 20 )
// CHECK-NEXT: {{^}}( 1, 3, 2, 0 )
// CHECK-NEXT: {{^}}( 20, 40, 30, 10 )
memref.global constant @order : memref<4xindex> = dense<[3, 0, 2, 1]>
memref.global constant @values : memref<4xi32> = dense<[10, 20, 30, 40]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %order = memref.get_global @order : memref<4xindex>
  %values = memref.get_global @values : memref<4xi32>
  %gathered = memref.alloc() : memref<4xi32>
  %inverse = memref.alloc() : memref<4xindex>
  %viewed = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1)
             workgroup(%shared : memref<4xindex, #gpu.address_space<workgroup>>) {
    %from = memref.load %order[%tx] : memref<4xindex>
    %x = memref.load %values[%from] : memref<4xi32>
    memref.store %x, %gathered[%tx] : memref<4xi32>
    memref.store %tx, %shared[%from] : memref<4xindex, #gpu.address_space<workgroup>>
    gpu.barrier
    %back = memref.load %shared[%tx] : memref<4xindex, #gpu.address_space<workgroup>>
    memref.store %back, %inverse[%tx] : memref<4xindex>
    %one = memref.subview %values[%back] [1] [1] : memref<4xi32> to memref<1xi32, strided<[1], offset: ?>>
    %y = memref.load %one[%c0] : memref<1xi32, strided<[1], offset: ?>>
    memref.store %y, %viewed[%tx] : memref<4xi32>
    gpu.terminator
  }
  %a = vector.load %gathered[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %a : vector<4xi32>
  %b = vector.load %inverse[%c0] : memref<4xindex>, vector<4xindex>
  vector.print %b : vector<4xindex>
  %c = vector.load %viewed[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %c : vector<4xi32>
  memref.dealloc %gathered : memref<4xi32>
  memref.dealloc %inverse : memref<4xindex>
  memref.dealloc %viewed : memref<4xi32>
  return
}

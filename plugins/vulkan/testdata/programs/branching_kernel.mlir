// A branch picks one of two buffers, in a module with its own constant, workgroup variable and function.
// CHECK: [5, 7, 0, 0]
// CHECK: [0, 0, 11, 17]
module attributes {gpu.container_module} {
  gpu.module @k {
    memref.global "private" @sh : memref<4xi32, #gpu.address_space<workgroup>>
    memref.global "private" constant @lut : memref<4xi32> = dense<[5,6,7,8]>
    func.func @sq(%i: index) -> index {
      %r = arith.muli %i, %i : index
      return %r : index
    }
    gpu.func @k(%a: memref<4xi32>, %b: memref<4xi32>) kernel {
      %c2 = arith.constant 2 : index
      %t = gpu.thread_id x
      %z = arith.cmpi ult, %t, %c2 : index
      cf.cond_br %z, ^x(%a : memref<4xi32>), ^x(%b : memref<4xi32>)
    ^x(%m: memref<4xi32>):
      %l = memref.get_global @lut : memref<4xi32>
      %s = memref.get_global @sh : memref<4xi32, #gpu.address_space<workgroup>>
      %v = memref.load %l[%t] : memref<4xi32>
      memref.store %v, %s[%t] : memref<4xi32, #gpu.address_space<workgroup>>
      %w = memref.load %s[%t] : memref<4xi32, #gpu.address_space<workgroup>>
      %q = func.call @sq(%t) : (index) -> index
      %qi = arith.index_cast %q : index to i32
      %y = arith.addi %w, %qi : i32
      memref.store %y, %m[%t] : memref<4xi32>
      gpu.return
    }
  }
  func.func @main() {
    %i0 = arith.constant 0 : i32
    %i1 = arith.constant 1 : i32
    %i4 = arith.constant 4 : i32
    %a = memref.alloc() : memref<4xi32>
    %b = memref.alloc() : memref<4xi32>
    gpu.memset %a, %i0 : memref<4xi32>, i32
    gpu.memset %b, %i0 : memref<4xi32>, i32
    gpu.launch_func @k::@k blocks in (%i1, %i1, %i1) threads in (%i4, %i1, %i1) : i32 args(%a : memref<4xi32>, %b : memref<4xi32>)
    %any1 = memref.cast %a : memref<4xi32> to memref<*xi32>
    func.call @printMemrefI32(%any1) : (memref<*xi32>) -> ()
    %any2 = memref.cast %b : memref<4xi32> to memref<*xi32>
    func.call @printMemrefI32(%any2) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}

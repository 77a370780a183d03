// Tokens flow through a loop, and fills and copies stay on the device. Only the result crosses.
// FLAGS: --profile
// CHECK: [24, 24, 24, 24]
// CHECK: copied: 0 bytes to the device, 16 bytes to the host
!device = memref<?xf32, #gpu.address_space<global>>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %three = arith.constant 3.0 : f32
  %start = gpu.wait async
  %a, %t0 = gpu.alloc async [%start] (%c4) : !device
  %b, %t1 = gpu.alloc async [%t0] (%c4) : !device
  %filled = gpu.memset async [%t1] %a, %three : !device, f32
  %done = scf.for %turn = %c0 to %c3 step %c1 iter_args(%before = %filled) -> !gpu.async.token {
    %doubled = gpu.launch async [%before] blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                                          threads(%tx, %ty, %tz) in (%nx = %c4, %ny = %c1, %nz = %c1) {
      %x = memref.load %a[%tx] : !device
      %y = arith.addf %x, %x : f32
      memref.store %y, %b[%tx] : !device
      gpu.terminator
    }
    %copied = gpu.memcpy async [%doubled] %a, %b : !device, !device
    scf.yield %copied : !gpu.async.token
  }
  gpu.wait [%done]
  %result = memref.alloc(%c4) : memref<?xf32>
  gpu.memcpy %result, %a : memref<?xf32>, !device
  gpu.dealloc %a : !device
  gpu.dealloc %b : !device
  %any1 = memref.cast %result : memref<?xf32> to memref<*xf32>
  func.call @printMemrefF32(%any1) : (memref<*xf32>) -> ()
  return
}

func.func private @printMemrefF32(memref<*xf32>)

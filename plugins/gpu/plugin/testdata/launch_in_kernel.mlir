// RUN: outpass opt --gpu-kernel-outlining --verify-diagnostics %s

func.func @main(%n: index) {
  // expected-error @+1 {{calls @main, which launches a kernel}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%nx = %n, %ny = %n, %nz = %n) {
    func.call @main(%n) : (index) -> ()
    gpu.terminator
  }
  return
}

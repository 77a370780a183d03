package interp_test

import (
	"io"
	"testing"

	"github.com/outpass-dev/outpass/plugins/reference"
	"github.com/outpass-dev/outpass/plugins/reference/array"
	"github.com/outpass-dev/outpass/plugins/reference/interp"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
)

const matmul = `
func.func @matmul(%a: memref<64x64xf32>, %c: memref<64x64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 64 : index
  %zero = arith.constant 0.0 : f32
  gpu.launch blocks(%i, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%j, %ty, %tz) in (%nx = %n, %ny = %c1, %nz = %c1) {
    %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
      %x = memref.load %a[%i, %k] : memref<64x64xf32>
      %y = memref.load %a[%k, %j] : memref<64x64xf32>
      %p = arith.mulf %x, %y : f32
      %t = arith.addf %s, %p : f32
      scf.yield %t : f32
    }
    memref.store %sum, %c[%i, %j] : memref<64x64xf32>
    gpu.terminator
  }
  return
}`

func BenchmarkKernel(b *testing.B) {
	const n = 64
	module, err := asm.Parse(builtin.NewContext(reference.Plugin().Uses...), matmul, asm.ParseOptions{})
	if err != nil {
		b.Fatal(err)
	}
	values := make([]float32, n*n)
	for i := range values {
		values[i] = float32(i) / 7
	}
	m := interp.New(module, interp.Options{Stdout: io.Discard})
	for b.Loop() {
		if _, err := m.Call("matmul", array.Slice(values, n, n), array.Slice(make([]float32, n*n), n, n)); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/(4*n*n*n), "ns/MLIR-op")
}

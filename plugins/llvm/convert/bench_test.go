package convert_test

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkHostPipeline lowers 1,000 functions that each allocate three buffers and launch a kernel.
func BenchmarkHostPipeline(b *testing.B) {
	var text strings.Builder
	text.WriteString("module attributes {gpu.container_module} {\n")
	for i := range 1000 {
		text.WriteString(strings.NewReplacer("#N", fmt.Sprint(i), "#T", fmt.Sprintf("memref<%dx64xf32>", 1+i%64)).Replace(`
			gpu.binary @kernels#N [#gpu.object<#my.target, "">]
			func.func @host#N() attributes {llvm.emit_c_interface} {
				%n = arith.constant #N : index
				%a = memref.alloc() : #T
				%b = memref.alloc() : #T
				%c = memref.alloc() : #T
				gpu.launch_func @kernels#N::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%a : #T, %b : #T, %c : #T)
				memref.dealloc %a : #T
				memref.dealloc %b : #T
				memref.dealloc %c : #T
				return
			}`))
	}
	text.WriteString("}")
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		module := parse(b, text.String())
		b.StartTimer()
		lower(b, module, "finalize-memref-to-llvm", "gpu-to-llvm=use-bare-pointers-for-kernels=1=intersperse-sizes-for-kernels=1", "reconcile-unrealized-casts")
	}
}

//go:build linux

package cli_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// BenchmarkSandboxedPass reports what one sandboxed pass adds to a whole `outpass opt`.
// The targets are 6 ms for the small module and 150 ms for the large one, of 205,000 lines.
func BenchmarkSandboxedPass(b *testing.B) {
	for name, functions := range map[string]int{"small": 1, "large": 1000} {
		b.Run(name, func(b *testing.B) {
			s := sandboxedShell(b, "rogue")
			var text strings.Builder
			for f := range functions {
				fmt.Fprintf(&text, "func.func @f%d(%%v0: f32, %%m: memref<64xf32>, %%i: index) {\n", f)
				for i := range 67 {
					fmt.Fprintf(&text, "  %%l%d = memref.load %%m[%%i] : memref<64xf32>\n  %%v%d = arith.mulf %%v%[1]d, %%l%[1]d : f32\n", i, i+1)
					fmt.Fprintf(&text, "  memref.store %%v%d, %%m[%%i] : memref<64xf32>\n", i+1)
				}
				text.WriteString("  return\n}\n")
			}
			s.write("in.mlir", text.String())
			timed := func(args string) time.Duration {
				start := time.Now()
				s.run("opt in.mlir -o /dev/null " + args).succeeds()
				return time.Since(start)
			}
			var added time.Duration
			for b.Loop() {
				added += timed("--plugin ./rogue --rogue-mark") - timed("")
			}
			b.ReportMetric(added.Seconds()*1000/float64(b.N), "added-ms")
		})
	}
}

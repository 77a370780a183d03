package core_test

import (
	"slices"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// Every op of arith, index and math that computes has semantics, which need no memory at ordinary widths.
func TestKernelsDoNotAllocate(t *testing.T) {
	module, _ := syntaxSample(t)
	for op := range module.Walk() {
		if !slices.Contains([]string{"arith", "index", "math"}, op.Name().Dialect()) || op.Has(ir.ConstantLike) {
			continue
		}
		kernel, ok := scalar.Bind(op)
		if !ok {
			t.Errorf("%s has no semantics", op.Name())
		} else if n := testing.AllocsPerRun(3, func() { kernel.Eval(1, 1, 1) }); n != 0 {
			t.Errorf("%s allocates %v times", op.Name(), n)
		}
	}
}

func TestStatuses(t *testing.T) {
	const nan = 0x7fc00000
	for _, c := range []struct {
		op         string
		x, y, want uint64
		status     scalar.Status
	}{
		{"arith.addi %i, %i overflow<nsw> : i8", 127, 1, 128, scalar.BrokenPromise},
		{"arith.addi %i, %i overflow<nuw> : i8", 127, 1, 128, scalar.OK},
		{"arith.shli %i, %i overflow<nuw> : i8", 129, 1, 2, scalar.BrokenPromise},
		{"arith.shrui %i, %i exact : i8", 5, 1, 2, scalar.BrokenPromise},
		{"arith.shrui %i, %i : i8", 5, 8, 0, scalar.OutOfRange},
		{"arith.divsi %i, %i exact : i8", 250, 3, 254, scalar.OK},
		{"arith.divsi %i, %i : i8", 128, 255, 128, scalar.DivisionOverflow},
		{"arith.remui %i, %i : i8", 1, 0, 0, scalar.DivisionByZero},
		{"arith.trunci %i overflow<nsw> : i8 to i4", 8, 0, 8, scalar.BrokenPromise},
		{"arith.divf %f, %f : f32", 0, 0, nan, scalar.OK},
		{"arith.divf %f, %f fastmath<nnan> : f32", 0, 0, nan, scalar.BrokenPromise},
		{"arith.minimumf %f, %f : f32", 0, 1 << 31, 1 << 31, scalar.OK},
		{"arith.fptosi %f : f32 to i8", nan, 0, 0, scalar.OutOfRange},
		{"arith.truncf %f upward : f32 to bf16", 0x3f800001, 0, 0x3f81, scalar.Inexact},
		{"arith.scaling_extf %f, %f : f32, f32 to f64", 0x3fc00000, 0x40000000, 0x4008 << 48, scalar.OK},
	} {
		module, err := asm.Parse(builtin.NewContext(core.Plugin().Dialects...),
			"func.func @f(%i: i8, %f: f32) { %r = "+c.op+" return }", asm.ParseOptions{})
		if err != nil {
			t.Fatal(err)
		}
		kernel, _ := scalar.Bind(module.Body().First().Body().First())
		if got, _, status := kernel.Eval(c.x, c.y, 0); got != c.want || status != c.status {
			t.Errorf("%s of %#x, %#x: got %#x (%v), want %#x (%v)", c.op, c.x, c.y, got, status, c.want, c.status)
		}
	}
}

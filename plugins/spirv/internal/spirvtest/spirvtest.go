// Package spirvtest holds what the tests of the spirv plugin share.
package spirvtest

import (
	"testing"

	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/binary"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// Context returns a context with the spirv dialect.
func Context() *ir.Context { return builtin.NewContext(spirv.Dialect) }

// Parse returns the one verified op of a text.
func Parse(t testing.TB, text string) *ir.Op {
	t.Helper()
	op, err := asm.Parse(Context(), text, asm.ParseOptions{Name: "test.mlir", NoImplicitModule: true})
	if err == nil {
		err = ir.Verify(op)
	}
	if err != nil {
		t.Fatal(err)
	}
	return op
}

// Run applies a pass.
func Run(t testing.TB, p *pass.Pass, op *ir.Op) {
	t.Helper()
	runner := pass.Runner{Passes: []*pass.Pass{p}}
	if result, err := runner.Run(op, []pass.Step{{Pass: p.Name}}); err != nil {
		t.Fatal(err, result.Diagnostics)
	}
}

// ValidBinary returns the binary of a module, which spirv-val must accept under some flags.
func ValidBinary(t testing.TB, module *ir.Op, flags ...string) []byte {
	t.Helper()
	data, err := binary.SerializeChecked(module)
	if err != nil {
		t.Fatal(err)
	}
	judge.Pipe(t, data, "spirv-val", append(flags, "-")...)
	return data
}

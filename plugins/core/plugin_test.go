package core_test

import (
	"os"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core"
	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/passtest"
)

func TestFiles(t *testing.T) {
	p := core.Plugin()
	passtest.Run(t, "testdata", passtest.Config{Dialects: append(p.Dialects, p.Uses...), Passes: p.Passes})
}

func TestFormats(t *testing.T) {
	c := builtin.NewContext(core.Plugin().Dialects...)
	for _, d := range core.Plugin().Dialects {
		if err := asm.CheckFormats(c, d); err != nil {
			t.Error(err)
		}
	}
}

// syntaxSample reads the file that has every op of the scalar and control-flow dialects.
func syntaxSample(t *testing.T) (module *ir.Op, path string) {
	path = "testdata/syntax.mlir"
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	module, err = asm.Parse(builtin.NewContext(core.Plugin().Dialects...), string(text), asm.ParseOptions{Name: path})
	if err != nil {
		t.Fatal(err)
	}
	return module, path
}

func TestSyntaxAgreesWithMLIR(t *testing.T) {
	module, path := syntaxSample(t)
	for _, name := range []string{"arith", "cf", "func", "index", "math", "scf", "ub"} {
		judge.HoldsEveryOp(t, module.Context().Dialect(name), module)
	}
	judge.PrintsAsMLIR(t, module, path)
}

package llvm_test

import (
	"os"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core/transforms"
	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/passtest"
)

func TestFiles(t *testing.T) {
	passtest.Run(t, "testdata", passtest.Config{Dialects: []*ir.Dialect{llvm.Dialect}, Passes: transforms.Passes()})
}

func TestFormats(t *testing.T) {
	if err := asm.CheckFormats(builtin.NewContext(llvm.Dialect), llvm.Dialect); err != nil {
		t.Fatal(err)
	}
}

func TestEveryOpPrintsAsInMLIR(t *testing.T) {
	const path = "testdata/ops.mlir"
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	module, err := asm.Parse(builtin.NewContext(llvm.Dialect), string(text), asm.ParseOptions{Name: path})
	if err != nil {
		t.Fatal(err)
	}
	judge.HoldsEveryOp(t, llvm.Dialect, module)
	judge.PrintsAsMLIR(t, module, path)
}

package llvm_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins/core/transforms"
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
	used := map[ir.OpName]bool{}
	for op := range module.Walk() {
		used[op.Name()] = true
	}
	for _, def := range llvm.Dialect.Ops() {
		if !used[def.Name] {
			t.Errorf("%s has no %s", path, def.Name)
		}
	}
	for flag, options := range map[string]asm.PrintOptions{"--mlir-print-op-generic": {Generic: true}, "--verify-each": {}} {
		want, err := exec.Command(testenv.Tool(t, "mlir-opt"), flag, path).CombinedOutput()
		if err != nil {
			t.Fatalf("mlir-opt: %v\n%s", err, want)
		}
		var got strings.Builder
		if err := asm.Print(&got, module, options); err != nil {
			t.Fatal(err)
		}
		testenv.SameText(t, got.String(), string(want))
	}
}

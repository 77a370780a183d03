package export_test

import (
	"os"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/plugins/llvm/export"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// FuzzDialect checks that any text is refused with an error, or else prints, reads back and exports without a panic.
func FuzzDialect(f *testing.F) {
	for _, path := range []string{"../testdata/ops.mlir", "../testdata/invalid.mlir"} {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for part := range strings.SplitSeq(string(text), "\n\n") {
			f.Add(part)
		}
	}
	context := builtin.NewContext(llvm.Dialect)
	f.Fuzz(func(t *testing.T, text string) {
		module, err := asm.Parse(context, text, asm.ParseOptions{})
		if err != nil || ir.Verify(module) != nil {
			return
		}
		if _, err := asm.Parse(context, asm.String(module), asm.ParseOptions{}); err != nil {
			t.Fatalf("what was printed cannot be read: %v", err)
		}
		if out, err := export.Text(module); err != nil && out != nil {
			t.Fatalf("got both text and %v", err)
		}
	})
}

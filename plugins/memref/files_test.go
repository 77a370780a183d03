package memref_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core"
	memref "github.com/outpass-dev/outpass/plugins/memref/plugin"
	"github.com/outpass-dev/outpass/sdk/passtest"
)

func config() passtest.Config {
	a, b := core.Plugin(), memref.Plugin()
	return passtest.Config{Dialects: append(a.Dialects, b.Dialects...), Passes: append(a.Passes, b.Passes...)}
}

func TestFiles(t *testing.T) { passtest.Run(t, "testdata", config()) }

// Rewritten from its far end, this chain would exhaust the driver's budget.
func TestLongChainOfViews(t *testing.T) {
	const view = "memref<?xf32, strided<[1], offset: ?>>"
	var body strings.Builder
	for i := range 4000 {
		fmt.Fprintf(&body, "%%m%d = memref.subview %%m%d[%%n] [%%n] [1] : %s to %[3]s\nmemref.store %%x, %%m%[1]d[%%n] : %[3]s\n", i+1, i, view)
	}
	text := fmt.Sprintf(`
		// RUN: outpass opt --fold-memref-alias-ops %%s | FileCheck %%s
		// RUN: outpass opt --expand-strided-metadata %%s | FileCheck %%s
		// CHECK-NOT: subview
		func.func @f(%%m0: %s, %%x: f32, %%n: index) { %s return }`, view, body.String())
	if err := passtest.Check("chain.mlir", text, config()); err != nil {
		t.Fatal(err)
	}
}

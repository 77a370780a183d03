package plugin

import (
	"os"
	"slices"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/passtest"
)

var testTargets = &ir.Dialect{Name: "test", Attrs: func() []ir.TermDef {
	return []ir.TermDef{{Name: "test.target", Interfaces: []ir.Interface{gpu.Target{
		Serialize: func(module *ir.Op, _ *ir.Attr) ([]byte, error) { return []byte("code of " + module.SymbolName()), nil },
	}}}}
}}

func dialects() []*ir.Dialect {
	return slices.Concat(Plugin().Dialects, Plugin().Uses, core.Plugin().Dialects, []*ir.Dialect{testTargets})
}

func parse(t *testing.T, text string) *ir.Op {
	t.Helper()
	c := builtin.NewContext(dialects()...)
	c.AllowUnregistered = true
	module, err := asm.Parse(c, text, asm.ParseOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestFiles(t *testing.T) {
	passtest.Run(t, "testdata", passtest.Config{Dialects: dialects(), Passes: slices.Concat(Plugin().Passes, core.Plugin().Passes)})
}

func TestEveryOpIsWrittenAsMLIRWritesIt(t *testing.T) {
	const path = "testdata/ops.mlir"
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	module := parse(t, string(text))
	judge.HoldsEveryOp(t, gpu.Dialect, module)
	judge.PrintsAsMLIR(t, module, path, "--allow-unregistered-dialect")
}

func TestSelectedObject(t *testing.T) {
	for handler, want := range map[string]string{
		"":                            "first",
		"<#gpu.select_object<1>>":     "second",
		"<#gpu.select_object<#x.b>>":  "second",
		"<#gpu.select_object<2>>":     "",
		"<#gpu.select_object<#x.no>>": "",
		"<#x.handler>":                "",
	} {
		module := parse(t, `gpu.binary @b `+handler+` [#gpu.object<#x.a, "first">, #gpu.object<#x.b, "second">]`)
		if got, err := gpu.SelectedObject(module.Body().First()); got.Data != want || (err == nil) != (want != "") {
			t.Errorf("%s selects %q with error %v, want %q", handler, got.Data, err, want)
		}
	}
}

package pass_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

func runOnModules(t *testing.T, steps ...pass.Step) (pass.Result, error) {
	var text strings.Builder
	for i := range 30 {
		fmt.Fprintf(&text, "module @m%d {}\n", i)
	}
	root, err := asm.Parse(ir.NewContext(builtin.Dialect), text.String(), asm.ParseOptions{})
	if err != nil {
		t.Fatal(err)
	}
	runner := pass.Runner{Passes: []*pass.Pass{
		{Name: "list", Options: []pass.Option{{Name: "after", Kind: pass.String, Default: " "}},
			Each: func(c *pass.Context, op *ir.Op) error {
				c.Printf("%s%s", op.SymbolName(), c.String("after"))
				return nil
			}},
		{Name: "fail", Run: func(_ *pass.Context, op *ir.Op) error {
			if len(op.SymbolName()) > 2 {
				return errors.New("is " + op.SymbolName())
			}
			return nil
		}},
		{Name: "crash", Run: func(*pass.Context, *ir.Op) error { panic("lost") }},
		{Name: "clash", Each: func(_ *pass.Context, op *ir.Op) error {
			op.SetAttr(ir.SymName, ir.StringAttr("same"))
			return nil
		}},
	}}
	return runner.Run(root, steps)
}

func TestParallelPassesReportInOrder(t *testing.T) {
	for range 20 {
		result, err := runOnModules(t, pass.Step{Pass: "list", Options: map[string]string{"after": ","}},
			pass.Step{On: builtin.Module, Steps: []pass.Step{{Pass: "fail"}}})
		if result.Output != "m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10," || fmt.Sprint(err) != "pass 'fail' failed" ||
			len(result.Diagnostics) != 1 || !strings.HasSuffix(result.Diagnostics[0].Message, "is m10") {
			t.Fatalf("got %v, %v", result, err)
		}
	}
}

func TestFailuresNameTheirPass(t *testing.T) {
	for name, want := range map[string]string{"crash": "pass 'crash' crashed: lost", "clash": "defined twice"} {
		result, err := runOnModules(t, pass.Step{Pass: name})
		if failure, ok := errors.AsType[*pass.Failure](err); !ok || failure.Pass != name || !strings.Contains(result.Diagnostics[0].Message, want) {
			t.Errorf("got %v, %v", result.Diagnostics, err)
		}
	}
}

func TestWrongOptionsStopBeforeAnyWork(t *testing.T) {
	result, err := runOnModules(t, pass.Step{Pass: "list"}, pass.Step{Pass: "list", Options: map[string]string{"aftr": ""}})
	if result.Output != "" || !strings.Contains(fmt.Sprint(err), "did you mean 'after'?") {
		t.Errorf("got %q, %v", result.Output, err)
	}
}

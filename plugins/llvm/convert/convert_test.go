package convert_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/plugins/llvm/convert"
	"github.com/outpass-dev/outpass/plugins/llvm/export"
	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/passtest"
	"github.com/outpass-dev/outpass/sdk/passtest/filecheck"
)

func dialects() []*ir.Dialect { return append(convert.Sources(), llvm.Dialect) }

func TestFiles(t *testing.T) {
	passtest.Run(t, "testdata/check", passtest.Config{Dialects: dialects(), Passes: convert.Passes()})
}

func eachFile(t *testing.T, folder string, test func(t *testing.T, path, text string)) {
	paths, _ := filepath.Glob(filepath.Join("testdata", folder, "*.mlir"))
	if len(paths) == 0 {
		t.Fatalf("no files in %s", folder)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, path, string(text)) })
	}
}

func parse(t testing.TB, text string) *ir.Op {
	t.Helper()
	context := builtin.NewContext(dialects()...)
	context.AllowUnregistered = true
	module, err := asm.Parse(context, text, asm.ParseOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

// lower runs passes, each written as its name and then =OPTION=VALUE for each option, and verifies after each.
func lower(t testing.TB, module *ir.Op, steps ...string) *ir.Op {
	t.Helper()
	known := map[string]*pass.Pass{}
	for _, p := range convert.Passes() {
		known[p.Name] = p
	}
	for _, step := range steps {
		words, given := strings.Split(step, "="), map[string]string{}
		for pair := range slices.Chunk(words[1:], 2) {
			given[pair[0]] = pair[1]
		}
		options, err := pass.NewOptions(known[words[0]].Options, given)
		if err == nil {
			err = known[words[0]].Run(&pass.Context{Options: options}, module)
		}
		if err == nil {
			err = ir.Verify(module)
		}
		if err != nil {
			t.Fatalf("%s: %v", step, err)
		}
	}
	return module
}

// Each file names, in its lines that start with "// PASSES:", passes that must give the very text that mlir-opt's give.
func TestSameAsMLIR(t *testing.T) {
	eachFile(t, "same", func(t *testing.T, path, text string) {
		for line := range strings.Lines(text) {
			list, ok := strings.CutPrefix(line, "// PASSES:")
			if !ok {
				continue
			}
			steps, args := strings.Fields(list), []string{path}
			for _, step := range steps {
				args = append(args, "--"+step)
			}
			want, messages := judge.Run(t, "", "mlir-opt", args...)
			testenv.SameText(t, asm.String(lower(t, parse(t, text), steps...)), want+messages)
		}
	})
}

func run(t *testing.T, module *ir.Op) string {
	t.Helper()
	text, err := export.Text(module)
	if err != nil {
		t.Fatal(err)
	}
	if err := jit.Load(); err != nil {
		testenv.Missing(t, "%v", err)
	}
	var output bytes.Buffer
	library := &support.Library{Stdout: &output, Stderr: &output}
	program, err := jit.Compile(text, jit.Options{Entries: []string{"main"}, Resolve: library.Resolve})
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	if err := program.Call("main", nil, nil); err != nil {
		t.Fatal(err)
	}
	return output.String()
}

// Each program must print its CHECK lines, whether it is lowered at once or some dialects go first.
func TestPrograms(t *testing.T) {
	eachFile(t, "run", func(t *testing.T, path, text string) {
		for _, steps := range [][]string{
			{"gpu-to-llvm"},
			{"finalize-memref-to-llvm=use-aligned-alloc=1", "convert-vector-to-llvm", "convert-arith-to-llvm", "convert-index-to-llvm",
				"convert-cf-to-llvm", "gpu-to-llvm", "reconcile-unrealized-casts"},
		} {
			if err := filecheck.Match(path, text, run(t, lower(t, parse(t, text), steps...)), filecheck.Options{}); err != nil {
				t.Errorf("%v: %v", steps, err)
			}
		}
	})
}

func TestLongBlockWithManyAssertions(t *testing.T) {
	text := `func.func @count(%true: i1, %one: i32) {
		%n0 = arith.constant 0 : i32
	`
	for i := range 400 {
		text += fmt.Sprintf("cf.assert %%true, \"no\"\n%%n%d = arith.addi %%n%d, %%one : i32\n", i+1, i)
	}
	text += `vector.print %n400 : i32
		return
	}
	func.func @main() {
		%true = arith.constant true
		%one = arith.constant 1 : i32
		call @count(%true, %one) : (i1, i32) -> ()
		return
	}`
	if got := run(t, lower(t, parse(t, text), "gpu-to-llvm")); got != "400\n" {
		t.Errorf("printed %q, want 400", got)
	}
}

package convert_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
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

// lower runs passes, each written as NAME or NAME=OPTION=VALUE, and verifies after each.
func lower(t testing.TB, text string, steps ...string) *ir.Op {
	t.Helper()
	module, err := asm.Parse(builtin.NewContext(dialects()...), text, asm.ParseOptions{})
	if err != nil {
		t.Fatal(err)
	}
	known := map[string]*pass.Pass{}
	for _, p := range convert.Passes() {
		known[p.Name] = p
	}
	for _, step := range steps {
		words, given := strings.Split(step, "="), map[string]string{}
		if len(words) == 3 {
			given[words[1]] = words[2]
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
			want, err := exec.Command(testenv.Tool(t, "mlir-opt"), args...).CombinedOutput()
			if err != nil {
				t.Fatalf("mlir-opt: %v\n%s", err, want)
			}
			testenv.SameText(t, asm.String(lower(t, text, steps...)), string(want))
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
			if err := filecheck.Match(path, text, run(t, lower(t, text, steps...)), filecheck.Options{}); err != nil {
				t.Errorf("%v: %v", steps, err)
			}
		}
	})
}

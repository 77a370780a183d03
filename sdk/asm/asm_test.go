package asm_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/passtest"
	"github.com/outpass-dev/outpass/sdk/passtest/expect"
)

func newContext() *ir.Context {
	c := builtin.NewContext(demo)
	c.AllowUnregistered = true
	return c
}

// reprint reads, verifies and writes a text.
func reprint(c *ir.Context, text string, options asm.PrintOptions) (string, error) {
	op, err := asm.Parse(c, text, asm.ParseOptions{Name: "<stdin>"})
	if err == nil {
		err = ir.Verify(op)
	}
	var out strings.Builder
	if err == nil {
		err = asm.Print(&out, op, options)
	}
	return out.String(), err
}

func mustReprint(t testing.TB, text string, options asm.PrintOptions) string {
	t.Helper()
	out, err := reprint(newContext(), text, options)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func readFile(t testing.TB, name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func mlirOpt(t *testing.T, text string, flags ...string) (stdout, stderr string) {
	cmd := exec.Command(testenv.Tool(t, "mlir-opt"), append(flags, "--allow-unregistered-dialect")...)
	var out, messages strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(text), &out, &messages
	if err := cmd.Run(); err != nil && messages.Len() == 0 {
		t.Fatal(err)
	}
	return out.String(), messages.String()
}

func sameAsMLIR(t *testing.T, text string, options asm.PrintOptions, flags ...string) {
	t.Helper()
	want, messages := mlirOpt(t, text, flags...)
	testenv.SameText(t, strings.TrimSpace(mustReprint(t, text, options)), strings.TrimSpace(want+messages))
}

func TestPrintsAsMLIRDoes(t *testing.T) {
	for _, chunk := range expect.Split(readFile(t, "testdata/builtin.mlir"), expect.SplitMarker) {
		t.Run(fmt.Sprint("line ", chunk.Line), func(t *testing.T) {
			sameAsMLIR(t, chunk.Text, asm.PrintOptions{})
			sameAsMLIR(t, chunk.Text, asm.PrintOptions{Generic: true, DebugInfo: true}, "--mlir-print-op-generic", "--mlir-print-debuginfo")
			sameAsMLIR(t, chunk.Text, asm.PrintOptions{LocalScope: true, DebugInfo: true}, "--mlir-print-local-scope", "--mlir-print-debuginfo")
		})
	}
}

func TestFloatsAsMLIRDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&text, `"t.f"() {v = `+format+"} : () -> ()\n", args...) }
	for _, name := range strings.Fields("f16 bf16 tf32 f32 f64 f80 f128 f8E5M2 f8E4M3FN f8E4M3B11FNUZ f8E8M0FNU f6E3M2FN") {
		for range 200 {
			add("%.*e : %s", 1+random.IntN(9), random.ExpFloat64()*float64(int64(1)<<random.IntN(40))/1e6, name)
			if width := ir.FloatNamed(name).Width(); width <= 64 {
				add("0x%X : %s", random.Uint64()>>(64-width), name)
			}
		}
	}
	sameAsMLIR(t, text.String(), asm.PrintOptions{})
}

func TestErrors(t *testing.T) { passtest.Run(t, "testdata/errors.mlir", passtest.Config{}) }

func TestErrorsAreOnMLIRsLines(t *testing.T) {
	text := readFile(t, "testdata/errors.mlir")
	_, messages := mlirOpt(t, strings.ReplaceAll(text, "expected-", ""), "--split-input-file")
	var theirs []string
	for _, match := range regexp.MustCompile(`<stdin>:(\d+):\d+: error`).FindAllStringSubmatch(messages, -1) {
		theirs = append(theirs, match[1])
	}
	var ours []string
	for _, chunk := range expect.Split(text, expect.SplitMarker) {
		_, err := reprint(newContext(), strings.Repeat("\n", chunk.Line-1)+chunk.Text, asm.PrintOptions{})
		ours = append(ours, strings.Split(fmt.Sprint(err, "::"), ":")[1])
	}
	if theirs = slices.Compact(theirs); !slices.Equal(ours, theirs) {
		t.Errorf("errors are on the lines\n%v, and MLIR's on\n%v", ours, theirs)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := "// a comment\n\"t.a\"() {a = #t.x<1,\n 2>, b = dense<[1, // one\n 2]> : tensor<2xi8>} : () -> ()\nmodule {\n}\n"
	options := asm.PrintOptions{DebugInfo: true}
	want := mustReprint(t, clean, options)
	for _, variant := range []string{"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean), clean + "// é"} {
		testenv.SameText(t, mustReprint(t, variant, options), want)
	}
}

func TestRefusals(t *testing.T) {
	bomb := "#a0 = [1]\n"
	for i := range 60 {
		bomb += fmt.Sprintf("#a%d = [#a%d, #a%[2]d]\n", i+1, i)
	}
	deep := func(open string) string { return strings.Repeat(open, 2*ir.MaxNesting) }
	for _, c := range []struct{ text, want string }{
		{"\xff\xfem\x00o\x00", "UTF-16"},
		{"\x00m\x00o\x00d", "UTF-16"},
		{bomb, "expands to more than"},
		{"#a = " + deep("["), "nested more than"},
		{"!a = " + deep("tuple<"), "nested more than"},
		{"#a = dense<" + deep("[") + "> : tensor<i1>", "nested more than"},
		{"#a = loc(" + deep(`"a"(`), "nested more than"},
		{"#a = affine_map<(i) -> " + deep("("), "nested more than"},
		{"#a = affine_map<(i)[n] -> (i" + deep(" mod n") + ")>", "nests more than"},
		{deep("module {"), "nested more than"},
		{"#a = " + strings.Repeat("9", 200_000) + " : i1000000", "at most 100000 digits"},
		{`"t.a"() : () -> ()`, "--allow-unregistered-dialect"},
		{"!a = !t.x", "--allow-unregistered-dialect"},
	} {
		if _, err := asm.Parse(builtin.NewContext(), c.text, asm.ParseOptions{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestLongHexConstants(t *testing.T) {
	data := make([]byte, 1<<20+3)
	for i := range data {
		data[i] = byte(i % 251)
	}
	module := func(digits string) string {
		return fmt.Sprintf("module attributes {test.data = dense<\"0x%s\"> : tensor<%dxi8>} {\n}\n", digits, len(data))
	}
	digits := fmt.Sprintf("%X", data)
	if got := mustReprint(t, module(digits), asm.PrintOptions{}); strings.TrimSpace(got) != strings.TrimSpace(module(digits)) {
		t.Error("the constant changed")
	}
	for _, bad := range []string{digits + "0", digits[1:] + "G"} {
		if _, err := reprint(newContext(), module(bad), asm.PrintOptions{}); err == nil || !strings.Contains(err.Error(), "hexadecimal digits") {
			t.Errorf("digits that end in %s: got %.200v", bad[len(bad)-4:], err)
		}
	}
}

// MLIR prints these in ways that it cannot read.
func TestAwkwardAttributesReadBack(t *testing.T) {
	for _, text := range []string{
		"affine_map<(d0) -> (d0 + -9223372036854775808, d0 * -9223372036854775808, -9223372036854775808)>",
		"#other.dash-", "#other<a<1> b<2>>", "#other<a<1>->>", "#other.a<b<1>>",
		"sparse<[[0, 0], [0, 0]], [1, 2]> : tensor<2x2xi8>",
	} {
		if a, err := asm.ParseAttr(newContext(), text); err != nil || asm.Describe(newContext(), nil, a) != text {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestNoImplicitModule(t *testing.T) {
	const one = `"t.a"() : () -> ()` + "\n"
	options := asm.ParseOptions{NoImplicitModule: true}
	if op, err := asm.Parse(newContext(), one, options); err != nil || asm.String(op) != one {
		t.Errorf("one op: %v", err)
	}
	if _, err := asm.Parse(newContext(), one+one, options); err == nil {
		t.Error("two ops were accepted")
	}
}

// functions returns a module that is long enough to be read and written in parallel.
func functions(count int) string {
	var text strings.Builder
	text.WriteString("module {\n")
	for i := range count {
		fmt.Fprintf(&text, "  demo.func @f%d(%%a: i32) -> i32 {\n", i)
		for j := range 20 {
			fmt.Fprintf(&text, "    %%c%d = demo.constant %d : i32\n    %%s%[1]d = demo.add %%a, %%c%[1]d : i32\n", j, i+j)
		}
		text.WriteString("    demo.yield %s0 : i32\n  }\n")
	}
	return text.String() + "}\n"
}

func TestParallelWorkChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	plain := functions(300)
	before := func(function, text string) string {
		return strings.Replace(plain, "  demo.func @"+function+"(", text+"\n  demo.func @"+function+"(", 1)
	}
	aliases := mustReprint(t, plain, asm.PrintOptions{DebugInfo: true})
	for name, text := range map[string]string{
		"aliases":            aliases,
		"aliases of aliases": strings.Replace(aliases, "#loc9000 = ", "#loc9000 = loc(fused[#loc8999, #loc5000])\n#other = ", 1),
		"an alias twice":     strings.Replace(aliases, "#loc9000 = ", "#loc5000 = ", 1),
		"plain":              plain,
		"not indented":       regexp.MustCompile(`(?m)^ +`).ReplaceAllString(plain, ""),
		"two modules":        plain + plain,
		"a value":            before("f200", `  %c7 = "t.a"() : () -> i1`),
		"a forward use":      before("f100", `  "t.a"(%v) : (i1) -> ()`) + `%v = "t.b"() : () -> i1`,
		"two errors":         strings.Replace(before("f250", "  ?"), "@f150(", "@f150[", 1),
		"late locations":     strings.ReplaceAll(plain, "  }\n", "  } loc(#l)\n") + `#l = loc("x")`,
		"distinct":           strings.ReplaceAll(plain, "demo.yield", "demo.yield {d = distinct[0]<>, m = affine_map<() -> (1)>}"),
	} {
		for _, options := range []asm.PrintOptions{{}, {Generic: true, DebugInfo: true}} {
			runtime.GOMAXPROCS(1)
			want, wantErr := reprint(newContext(), text, options)
			runtime.GOMAXPROCS(4)
			if got, err := reprint(newContext(), text, options); got != want || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Errorf("%s: the result depends on the number of cores (%v; %v)", name, err, wantErr)
			}
			if fails := name == "a value" || name == "a forward use" || name == "two errors" || name == "an alias twice"; fails != (wantErr != nil) {
				t.Errorf("%s: %v", name, wantErr)
			}
		}
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, os.ErrClosed }

func TestPrintReportsAFailedWrite(t *testing.T) {
	if err := asm.Print(brokenWriter{}, builtin.NewModule(ir.NewBuilder(newContext())), asm.PrintOptions{}); !errors.Is(err, os.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestRender(t *testing.T) {
	const text = "\ufeff%a = \"t.a\"() : () -> i1\r\n\t\"é.\x1b\"(%a) : (i8) -> ()\r\n"
	_, err := asm.Parse(newContext(), text, asm.ParseOptions{Name: "a.mlir"})
	var out strings.Builder
	renderer := asm.Renderer{Source: func(string) (string, bool) { return text, true }}
	if err := renderer.Render(&out, ir.Diagnostics(err)[0]); err != nil {
		t.Fatal(err)
	}
	testenv.SameText(t, out.String(), "a.mlir:2:9: error: %a is used as 'i8', but has type 'i1'\n\t\"é.\ufffd\"(%a) : (i8) -> ()\n\t      ^\n"+
		"a.mlir:1:1: note: it got that type here\n%a = \"t.a\"() : () -> i1\n^\n")
}

// FuzzParse checks that nothing panics, and that what is written can be read.
func FuzzParse(f *testing.F) {
	for _, name := range []string{"builtin", "errors", "formats"} {
		for _, chunk := range expect.Split(readFile(f, "testdata/"+name+".mlir"), expect.SplitMarker) {
			f.Add(chunk.Text)
		}
	}
	c := newContext()
	f.Fuzz(func(t *testing.T, text string) {
		first, err := reprint(c, text, asm.PrintOptions{})
		if err != nil {
			return
		}
		if _, err := reprint(c, first, asm.PrintOptions{Generic: true, DebugInfo: true}); err != nil {
			t.Errorf("%s\ndoes not read back: %v", first, err)
		}
	})
}

func BenchmarkParseAndPrint(b *testing.B) {
	c, text := newContext(), functions(2000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := reprint(c, text, asm.PrintOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}

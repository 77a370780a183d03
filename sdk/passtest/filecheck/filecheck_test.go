package filecheck

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
)

// In checks and input, a semicolon stands for a line break.
type example struct {
	checks, input string
	passes        bool
	opts          Options
}

var examples = []example{
	{checks: "CHECK: a;CHECK: b", input: "a;x;b", passes: true},
	{checks: "CHECK: b;CHECK: a", input: "a;b"},
	{checks: "CHECK: a  b\r;", input: "a\t b\r;", passes: true},
	{checks: "CHECK: a  b", input: "a b", opts: Options{StrictWhitespace: true}},
	{checks: "CHECK: a;CHECK-NEXT: b", input: "a;b", passes: true},
	{checks: "CHECK: a;CHECK-NEXT: b", input: "a b;b"},
	{checks: "CHECK: a;CHECK-NEXT: b", input: "a;;b"},
	{checks: "CHECK-NEXT: a", input: ";a"},
	{checks: "CHECK: a;CHECK-SAME: b", input: "a b", passes: true},
	{checks: "CHECK: a;CHECK-SAME: b", input: "a;b"},
	{checks: "CHECK: a;CHECK-EMPTY:;CHECK-NEXT: b", input: "a;;b", passes: true},
	{checks: "CHECK: a;CHECK-EMPTY:", input: "a;b;;"},
	{checks: "CHECK: a;CHECK-NOT: x;CHECK: b", input: "x a b x", passes: true},
	{checks: "CHECK: a;CHECK-NOT: x", input: "a b x"},
	{checks: "CHECK-DAG: b;CHECK-DAG: a;CHECK: c", input: "a b c", passes: true},
	{checks: "CHECK-DAG: a;CHECK-DAG: a", input: "a"},
	{checks: "CHECK-DAG: b;CHECK-NOT: x;CHECK-DAG: a", input: "a b"},
	{checks: "CHECK-DAG-NOT: a", input: "b"},
	{checks: "CHECK-LABEL: f;CHECK: x;CHECK-LABEL: g", input: "f;g;x;g"},
	{checks: "CHECK-LABEL: [[F:f]]", input: "f"},
	{checks: "CHECK-COUNT-2: a;CHECK-NOT: a", input: "a a", passes: true},
	{checks: "CHECK-COUNT-3: a", input: "a a"},
	{checks: "CHECK-COUNT-0: a", input: "a"},
	{checks: "CHECK: a{{.*}}b", input: "a;b"},
	{checks: "CHECK: a{{[^x]*}}b", input: "a;b"},
	{checks: "CHECK: a{{[[:space:]]+}}b{{$}}", input: "a; b;", passes: true},
	{checks: "CHECK: {{a|ab}};CHECK: b", input: "ab"},
	{checks: `CHECK: {{\d[\]\[}}`, input: `d\[`, passes: true},
	{checks: "CHECK: {{(}}", input: "("},
	{checks: "CHECK: {{(a)}} [[X:%[0-9]+]] =;CHECK: use [[X]],", input: "a %12 =;use %12,", passes: true},
	{checks: "CHECK: [[X:%[0-9]+]] =;CHECK: use [[X]],", input: "%12 =;use %1,"},
	{checks: "CHECK: [[X:.]];CHECK: m[[[X]]]", input: "i m[i]", passes: true},
	{checks: "CHECK-NOT: [[X]]", input: "a"},
	{checks: "CHECK: add [[X:%.*]], [[X]] :;CHECK: ret [[X]]", input: "add %a, %b :;add %c, %c :;ret %c", passes: true},
	{checks: "CHECK: add [[X:%.*]], [[X]] :", input: "add %a, %b :"},
	{checks: "CHECK: [[X:a]];CHECK-LABEL: f;CHECK: [[X]]", input: "a f a", passes: true},
	{checks: "CHECK: [[X:a]];CHECK-LABEL: f;CHECK: [[X]]", input: "a f a", opts: Options{ScopeVariables: true}},
	{checks: "CHECK: [[$X:a]];CHECK-LABEL: f;CHECK: [[$X]]", input: "a f a", passes: true, opts: Options{ScopeVariables: true}},
	{checks: ";CHECK: :[[@LINE+1]]:", input: ":3:", passes: true},
	{checks: "CHECK{LITERAL}: [[1], {{2}}]", input: "[[1], {{2}}]", passes: true},
	{checks: "CHECK: [[1], [2]]", input: "[[1], [2]]"},
	{checks: "COM: CHECK: x;MYCHECK: x;CHECK: a", input: "a", passes: true},
	{checks: "A: a;CHECK: x;A-B-NEXT: b", input: "a;b", passes: true, opts: Options{Prefixes: []string{"A", "A-B"}}},
	{checks: "A: a", input: "a", opts: Options{Prefixes: []string{"A", "B"}}},
	{checks: "CHECK: a", input: "a x", opts: Options{ImplicitNot: []string{"x"}}},
	{checks: "CHECK:", input: "a"},
	{checks: "CHECK-NOT: a", input: ""},
	{checks: "CHECK-NOT: a", input: "", passes: true, opts: Options{AllowEmpty: true}},
}

func lines(text string) string { return strings.ReplaceAll(text, ";", "\n") }

func (e example) match() error { return Match("test.mlir", lines(e.checks), lines(e.input), e.opts) }

func TestExamples(t *testing.T) {
	for _, e := range examples {
		if err := e.match(); (err == nil) != e.passes {
			t.Errorf("%+v: got %v", e, err)
		}
	}
}

func TestFailureShowsThePlace(t *testing.T) {
	err := example{checks: "CHECK: [[V:%.]] = one;CHECK: use [[V]]", input: "%a = one;use %b"}.match()
	want := `test.mlir:2: CHECK: use [[V]]
  failed
  with V = "%a"
     1 | %a = one
       |         ^ no match from here on
     2 | use %b`
	if err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func randomExample(r *rand.Rand) example {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	e := example{checks: "CHECK: [[X:[abc]]];"}
	for range 1 + r.IntN(4) {
		e.checks += "CHECK" + pick("", "-NEXT", "-SAME", "-NOT", "-DAG", "-DAG", "-LABEL", "-COUNT-2") + ": " +
			pick("a", "b", "c", "ab", "{{a|bc}}", "[[X]]", "[[X:[ab]+]]", "[[Y:.]][[Y]]", "c{{$}}", "{{^}}b") + ";"
	}
	for range 30 {
		e.input += pick("a", "b", "c", "a", "b", "c", " ", ";")
	}
	return e
}

func TestAgreesWithFileCheck(t *testing.T) {
	judge := testenv.Tool(t, "FileCheck")
	file := filepath.Join(t.TempDir(), "checks")
	cases := examples
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		cases = append(cases, randomExample(r))
	}
	for _, e := range cases {
		if err := os.WriteFile(file, []byte(lines(e.checks)), 0o644); err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command(judge, file)
		for _, prefix := range e.opts.Prefixes {
			cmd.Args = append(cmd.Args, "--check-prefix="+prefix)
		}
		for _, pattern := range e.opts.ImplicitNot {
			cmd.Args = append(cmd.Args, "--implicit-check-not="+pattern)
		}
		for flag, set := range map[string]bool{
			"--enable-var-scope": e.opts.ScopeVariables, "--strict-whitespace": e.opts.StrictWhitespace, "--allow-empty": e.opts.AllowEmpty,
		} {
			if set {
				cmd.Args = append(cmd.Args, flag)
			}
		}
		cmd.Stdin = strings.NewReader(lines(e.input))
		if theirs, ours := cmd.Run(), e.match(); (theirs == nil) != (ours == nil) {
			t.Errorf("%q on %q: FileCheck gives %v, Match gives %v", e.checks, e.input, theirs, ours)
		}
	}
}

func FuzzMatch(f *testing.F) {
	for _, e := range examples {
		f.Add(lines(e.checks), lines(e.input))
	}
	f.Fuzz(func(t *testing.T, checks, input string) {
		if err := Match("test.mlir", checks, input, Options{}); err != nil && !strings.HasPrefix(err.Error(), "test.mlir:") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}

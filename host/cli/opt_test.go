//go:build linux

package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/outpass-dev/outpass/internal/testenv"
)

func TestWaysToNamePassesAgree(t *testing.T) {
	s := newShell(t)
	s.write("p.yaml", "version: 1\nsteps:\n  - nest: func.func\n    steps: [cse]\n")
	want := s.run("opt --cse in.mlir").succeeds("arith.muli %0, %0").stdout
	s.stdin = program
	for _, args := range []string{
		"opt -cse", "opt - -cse -o -", "opt --cse --isolation none", "--log-level error opt in.mlir --cse --o=-",
		"opt -pass-pipeline=builtin.module(func.func(cse))", "opt -p any(any(cse))", "opt --pipeline p.yaml",
		"opt -cse -mlir-disable-threading --verify-each=0", "opt -cse -- in.mlir", "opt -cse -verify-roundtrip",
	} {
		s.run(args).prints(want)
	}
}

// These names mean other files in the worker.
func TestInputNamedByDescriptor(t *testing.T) {
	s := newShell(t)
	s.write("large.mlir", strings.Repeat("// padding\n", 100000)+program)
	want := s.run("opt --cse in.mlir").stdout
	for _, script := range []string{"/dev/stdin < large.mlir", "/dev/fd/7 7< large.mlir", "/proc/self/fd/0 < in.mlir", "<(cat large.mlir)"} {
		s.script("outpass opt --cse " + script).prints(want)
	}
}

func TestSameBytesAsUpstream(t *testing.T) {
	s := newShell(t)
	s.write("split.mlir", program+"// -----\n"+program)
	for _, args := range []string{"in.mlir", "-cse -mlir-print-op-generic in.mlir", "-cse -mlir-print-local-scope in.mlir",
		"-split-input-file -cse split.mlir",
		"-split-input-file --output-split-marker=//cut split.mlir", "-no-implicit-module -p func.func(cse) in.mlir"} {
		peer := s.command(strings.Fields(args)...)
		peer.Path = testenv.Tool(t, "mlir-opt")
		s.run("opt " + args).prints(s.finish(peer).succeeds().stdout)
	}
}

func TestWrongCommandLines(t *testing.T) {
	s := newShell(t)
	for args, message := range map[string]string{
		"opt --canonicalise":                       "did you mean 'canonicalize'?",
		"opt --split-input-fil":                    "did you mean 'split-input-file'?",
		"opt --canonicalize=top-dwn":               "did you mean 'top-down'?",
		"opt --canonicalize=max-iterations=many":   "takes a value of type int",
		"opt -p cse":                               "builtin.module(cse)",
		"opt -p builtin.module(func.fnuc(cse))":    "did you mean 'func.func'?",
		"opt -p builtin.module(arith.addi(cse))":   "not isolated",
		"opt -p builtin.module(cse":                "unbalanced",
		"opt --pipeline vulkn":                     "did you mean 'vulkan'?",
		"opt --pipeline vulkan --param nonsense=1": "--param: unknown option",
		"opt --mlir-print-ir-after=csee":           "did you mean 'cse'?",
		"opt a.mlir b.mlir":                        "--output-dir",
		"opt --output-dir . in.mlir":               "overwritten",
		"opt --output-dir out a/x.mlir b/x.mlir":   "both be written",
		"opt -o":                                   "needs an argument",
		"opt --plugin-memory lots":                 "not a size",
		"opt --isolation some":                     "process, none",
		"translate in.mlir":                        "name a translation",
		"translate --mlir-to-llvm in.mlir":         "did you mean 'mlir-to-llvmir'?",
		"run --backend vulcan in.mlir":             "did you mean 'vulkan'?",
		"plugin":                                   "needs a command",
		"plugin frob":                              "unknown command",
		"optt":                                     "unknown command",
	} {
		s.run(args).fails(2, message)
	}
}

func TestBadInput(t *testing.T) {
	s := newShell(t)
	s.write("syntax.mlir", "func.func @f() {\n  retrun\n}\n")
	s.write("invalid.mlir", "func.func @f() -> i32 {\n  return\n}\n")
	for _, passes := range []string{"", "--cse"} { // the host verifies the one, the worker the other
		s.run("opt syntax.mlir "+passes).fails(1, "syntax.mlir:2:3: error:", "\n  retrun\n  ^\n").lacks("\x1b")
		s.run("opt invalid.mlir "+passes).fails(1, "invalid.mlir:2:3: error:").lacks("returned invalid")
		s.run("opt missing.mlir "+passes).fails(1, "cannot read missing.mlir: no such file")
	}
	s.run("opt -p func.func(cse) in.mlir").fails(1, "the pipeline is for 'func.func'")
	s.write("bad.yaml", "version: 1\nsteps:\n  - cse\n  - canonicalise\n")
	s.run("opt --pipeline bad.yaml in.mlir").fails(1, "bad.yaml:4:5: error: unknown pass 'canonicalise'; did you mean 'canonicalize'?", "  - canonicalise\n    ^")
	s.run("pipeline check missing.yaml").fails(1, "cannot read the manifest")
}

func TestDiagnosticsAreVerified(t *testing.T) {
	s := newShell(t)
	bad := "func.func @f() -> i32 {\n  return // %s\n}\n"
	s.write("met.mlir", program+"// -----\n"+fmt.Sprintf(bad, "expected-error {{'func.return' op}}"))
	s.run("opt -split-input-file -verify-diagnostics -cse met.mlir").succeeds("arith.muli").lacks("error")
	s.write("unmet.mlir", fmt.Sprintf(bad, "expected-error {{something else}}"))
	s.run("opt -verify-diagnostics unmet.mlir").fails(1, "unmet.mlir:2: unexpected error", "was not reported")
	r := s.run("opt -split-input-file met.mlir").says("met.mlir:9:3: error")
	r.expect(r.status == 1 && strings.Contains(r.stdout, "arith.muli"), "the good part, and status 1")
}

func TestOutputIsReplacedOnlyOnSuccess(t *testing.T) {
	s := newShell(t)
	s.write("résultat final.mlir", "old")
	s.must(os.Chmod(s.path("résultat final.mlir"), 0o640))
	s.must(os.Symlink("résultat final.mlir", s.path("link")))
	s.write("late.mlir", strings.Repeat(program+"// -----\n", 400)+"nonsense")
	s.run("opt -split-input-file late.mlir -o link").fails(1, "nonsense")
	if got := s.read("link"); got != "old" {
		t.Errorf("a failure left %.40q", got)
	}
	s.run("opt in.mlir -o link").prints("")
	info, _ := os.Stat(s.path("résultat final.mlir"))
	if got := s.read("résultat final.mlir"); got != s.run("opt in.mlir").stdout || info.Mode().Perm() != 0o640 {
		t.Errorf("the link's target has mode %v and holds %q", info.Mode(), got)
	}
	s.script("echo earlier > log; outpass opt in.mlir -o /dev/stdout >> log; cat log").succeeds("earlier\nmodule {")
	s.run("opt in.mlir -o no/such/folder").fails(1, "cannot write no/such/folder: no such file")
}

func TestOutputThatCannotBeWritten(t *testing.T) {
	s := newShell(t)
	s.run("opt --cse in.mlir -o /dev/full").fails(1, "cannot write /dev/full: no space left")

	// A limit on file size fails a write as a full disk does.
	s.write("out.mlir", "old")
	s.write("big.mlir", strings.Repeat("module {}\n", 20000))
	limited := s.command("-c", `trap "" XFSZ; ulimit -f 20; exec "$0" opt --cse big.mlir -o out.mlir`, s.outpass)
	limited.Path = "/bin/sh"
	s.finish(limited).fails(1, "cannot write out.mlir")
	if got := s.read("out.mlir"); got != "old" {
		t.Errorf("a failed write left %.40q", got)
	}

	read, write, err := os.Pipe()
	s.must(err)
	defer write.Close()
	s.must(read.Close())
	piped := s.command("opt", "--cse", "big.mlir")
	piped.Stdout = write
	s.finish(piped).fails(1).lacks("error")
}

func TestWatchingPasses(t *testing.T) {
	s := newShell(t)
	const passes = "opt in.mlir -p builtin.module(func.func(cse),symbol-dce) "
	want := s.run(passes).stdout
	s.run(passes+"--mlir-print-ir-before=cse --mlir-print-ir-after-all").prints(want).says(
		"IR Dump Before cse (cse) //----- //\nfunc.func @f", "%2 = arith.muli %0, %1",
		"IR Dump After cse (cse) //----- //\nfunc.func @f", "IR Dump After symbol-dce (symbol-dce) //----- //\nmodule {")
	s.run(passes + "--mlir-print-ir-after-all --mlir-print-ir-after-change --mlir-print-ir-module-scope").says("(cse) //----- //\nmodule {").lacks("symbol-dce")
	s.run(passes+"--mlir-timing").prints(want).says("Parser", "func.func > cse", "symbol-dce", "Total")
	s.run(passes + "--dump-pass-pipeline").says("builtin.module(\n  func.func(\n    cse\n  ),\n  symbol-dce\n)")
	s.run("opt --show-dialects").succeeds("arith,builtin,cf")
}

func TestManyInputs(t *testing.T) {
	s := newShell(t)
	s.write("my pipe.yaml", "version: 1\nsteps: [cse]\n")
	args := []string{"--pipeline", "my pipe.yaml", "--depfile", "deps.d"}
	for i := range 20 {
		args = append(args, fmt.Sprintf("src/%d.mlir", i))
		s.write(args[len(args)-1], strings.ReplaceAll(program, "@f", fmt.Sprint("@f", i)))
	}
	for _, cores := range []string{"1", "8"} {
		s.env = []string{"GOMAXPROCS=" + cores}
		s.run("opt --output-dir out"+cores, args...).prints("")
		for _, name := range []string{"0.mlir", "19.mlir"} {
			s.run("opt --cse src/" + name).prints(s.read("out" + cores + "/" + name))
		}
	}
	if deps := s.read("deps.d"); !containsAll(deps, []string{"out8/3.mlir: src/3.mlir ", ` my\ pipe.yaml`, s.outpass}) {
		t.Errorf("the depfile is %s", deps)
	}
	s.write("src/2.mlir", "first")
	s.write("src/17.mlir", "second")
	r := s.run("opt --output-dir partly", args...).fails(1, "src/2.mlir:1:1", "src/17.mlir:1:1")
	r.expect(strings.Index(r.stderr, "first") < strings.Index(r.stderr, "second") && len(s.list(s.path("partly"))) == 18, "ordered errors and 18 outputs")
}

func TestManyCompilesLeakNothing(t *testing.T) {
	s, count := newShell(t), 100
	if os.Getenv("CI") != "" {
		count = 1000
	}
	var group errgroup.Group
	group.SetLimit(16)
	for range count {
		group.Go(func() error { return s.command("opt", "--cse", "in.mlir", "-o", "out.mlir").Run() })
	}
	s.must(group.Wait())
	s.run("opt --cse in.mlir").prints(s.read("out.mlir"))
}

func TestHelpAndListings(t *testing.T) {
	s := newShell(t)
	for _, command := range []string{"", "opt", "run", "translate", "devices", "plugin", "plugin new", "plugin list",
		"pipeline", "pipeline list", "pipeline show", "pipeline check", "pipeline schema"} {
		s.run(command + " --help").succeeds("Examples:\n  outpass " + command)
	}
	s.run("opt -help").succeeds("--canonicalize", "top-down=<bool>", "--test-vulkan-runner-pipeline")
	s.run("translate -h").succeeds("--mlir-to-llvmir")
	s.run("--version").succeeds("outpass version", "plugin protocol 1")
	s.run("completion bash").succeeds("complete ")
	s.run("__complete opt --canon").succeeds("--canonicalize")
	s.run("plugin list").succeeds("core", "arith")
	s.run("pipeline show test-vulkan-runner-pipeline").succeeds("spirv-update-vce\n").lacks("webgpu")
	s.run("pipeline show test-vulkan-runner-pipeline --param spirv-webgpu-prepare").succeeds("spirv-webgpu-prepare")
}

// A copy of a manifest gets the checks that a bundled one is spared.
func TestShippedManifests(t *testing.T) {
	s := newShell(t)
	for _, row := range strings.Split(strings.TrimSpace(s.run("pipeline list").succeeds("vulkan").stdout), "\n")[1:] {
		name := strings.Fields(row)[0]
		s.write("copy.yaml", s.run("pipeline show --yaml "+name).stdout)
		text := s.run("pipeline show copy.yaml").succeeds().stdout
		s.run("opt --dump-pass-pipeline -o /dev/null --pass-pipeline", text).says(text)
	}
}

func TestReport(t *testing.T) {
	s := newShell(t)
	s.write("<b>.mlir", strings.Replace(program, "-> i32 {", `-> i32 attributes {x = "</pre><script>document.title='run'</script>"} {`, 1))
	s.run("opt --cse --symbol-dce --report page.html <b>.mlir").prints(s.run("opt --cse <b>.mlir").stdout)
	check := func(page string) {
		if strings.Contains(page, "<script") || strings.Contains(page, "<b>") || !containsAll(page, []string{
			"&lt;/pre&gt;&lt;script&gt;", "core (worker)", "<small>unchanged</small>", `<pre class="added">    %1 = arith.muli %0, %0`, `<td class="number">6`}) {
			t.Errorf("the page is\n%s", page)
		}
	}
	check(s.read("page.html"))
	t.Run("in a browser", func(t *testing.T) {
		args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
			"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom", "file://" + s.path("page.html")}
		if os.Geteuid() == 0 { // its sandbox refuses root
			args = append(args, "--no-sandbox")
		}
		dom, err := exec.Command(testenv.Tool(t, "chromium"), args...).Output()
		s.must(err)
		check(string(dom))
	})
}

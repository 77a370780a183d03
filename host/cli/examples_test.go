//go:build linux

package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
)

func TestExamplePlugins(t *testing.T) {
	s, examples := sandboxedShell(t), filepath.Join(testenv.Root(t), "examples/plugins")
	s.env = testenv.VulkanEnv(t, testenv.SystemLavapipe)
	for _, name := range []string{"unroll", "fixed"} {
		test := exec.Command("go", "test", ".")
		test.Dir = filepath.Join(examples, name)
		s.finish(test).succeeds("ok")
		s.must(os.Symlink(testenv.Build(t, "examples/plugins/"+name), s.path(name)))
	}
	s.run("opt --plugin ./unroll --unroll-kernel-loops", examples+"/unroll/powers.mlir").succeeds("gpu.func").lacks("scf.for")
	s.run("run --plugin ./unroll --unroll-kernel-loops", examples+"/unroll/powers.mlir").succeeds("[0,  1,  16,  81]").lacks("Validation")
	s.run("run --plugin ./fixed --pipeline fixed-vulkan", examples+"/fixed/polynomial.mlir").succeeds("[-1.5,  -0.75,  1.5,  5.25]").lacks("Validation")

	// The files that the dialect's own test runs in one process must pass with it in another.
	files, _ := filepath.Glob(examples + "/fixed/testdata/*.mlir")
	for _, file := range files {
		text, err := os.ReadFile(file)
		s.must(err)
		line, _, _ := strings.Cut(strings.TrimPrefix(string(text), "// RUN: "), "\n")
		s.script(strings.NewReplacer("%s", file, "outpass opt", "outpass opt --plugin ./fixed", "FileCheck", testenv.Tool(t, "FileCheck")).Replace(line)).succeeds()
	}
}

func (s *shell) script(text string) result {
	s.Helper()
	cmd := s.command("-e", "-o", "pipefail", "-c", text)
	cmd.Path, cmd.Args[0] = "/bin/bash", "bash"
	cmd.Env = append(cmd.Env, "PATH="+filepath.Dir(s.outpass)+":"+os.Getenv("PATH"), "OUTPASS_SRC="+testenv.Root(s))
	return s.finish(cmd)
}

// TestManual runs the sh blocks of each page that shows output, as one script, beside a copy of examples/. A block
// that is marked with a file's name is written to that file, and one marked "output" must have been printed.
func TestManual(t *testing.T) {
	block := regexp.MustCompile("(?ms)^```(\\w+)(?: ([\\w./-]+))?\n(.*?)^```$")
	goEnv, err := exec.Command("go", "env", "GOCACHE", "GOENV").Output()
	if err != nil {
		t.Fatal(err)
	}
	pages, _ := filepath.Glob(filepath.Join(testenv.Root(t), "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(testenv.Root(t), "README.md")) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(text), "```output") {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			s := sandboxedShell(t)
			cache, settings, _ := strings.Cut(strings.TrimSpace(string(goEnv)), "\n")
			s.env = []string{"GOCACHE=" + cache, "GOENV=" + settings}
			s.must(os.CopyFS(s.path("examples"), os.DirFS(filepath.Join(testenv.Root(t), "examples"))))
			var script string
			var printed []string
			for _, match := range block.FindAllStringSubmatch(string(text), -1) {
				switch language, file, body := match[1], match[2], match[3]; {
				case file != "":
					script += "cat > " + file + " <<'END'\n" + body + "END\n"
				case language == "sh" && !strings.HasPrefix(body, "make "): // those are what runs this test
					script += strings.ReplaceAll(body, "--sdk . ", `--sdk "$OUTPASS_SRC" `)
				case language == "output":
					printed = append(printed, body)
				}
			}
			if len(printed) == 0 {
				t.Fatal("the page shows no output")
			}
			s.script("exec 2>&1\n" + script).succeeds(printed...)
		})
	}
}

// A host that links no plugin, given each bundled one as a program, must do just as outpass does.
func TestBundledPluginsAsPrograms(t *testing.T) {
	s, bare := sandboxedShell(t), sandboxedShell(t)
	bare.outpass = testenv.Build(t, "host/testdata/bare")
	var load []string
	for _, name := range []string{"core", "memref", "gpu", "spirv", "llvm"} {
		load = append(load, "--plugin", testenv.Build(t, "plugins/cmd/outpass-"+name))
	}
	for _, args := range []string{
		"opt testdata/syntax.mlir",
		"opt testdata/syntax.mlir --mlir-print-debuginfo",
		"opt testdata/kernel.mlir --test-vulkan-runner-pipeline",
		"opt testdata/kernel.mlir --gpu-kernel-outlining --convert-gpu-to-spirv --convert-scf-to-cf",
	} {
		here, err := os.Getwd()
		s.must(err)
		args = strings.ReplaceAll(args, "testdata", here+"/testdata")
		want := s.run(args).succeeds("module").stdout
		bare.run(args, load...).prints(want)
		s.stdin, bare.stdin = want, want
		bare.run("opt", load...).prints(s.run("opt").stdout)
	}
	bare.env = testenv.VulkanEnv(t, testenv.SystemLavapipe)
	vulkan := testenv.Build(t, "plugins/cmd/outpass-vulkan")
	bare.run("run "+testenv.Root(t)+"/host/cli/testdata/kernel.mlir", append(load, "--plugin", vulkan, "--trust", vulkan)...).succeeds(doubled)
	s.stdin = "func.func @f(%x: i1) {\n  scf.if %x {\n  } else {\n    scf.for %i = %x to {}\n  }\n}"
	bare.stdin = s.stdin
	bare.run("opt", load...).fails(1, s.run("opt").fails(1).stderr)
}

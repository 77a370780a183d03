package reference_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/plugins/reference/array"
	"github.com/outpass-dev/outpass/sdk/passtest/filecheck"
)

var (
	noDriver = []string{"VK_DRIVER_FILES=/absent", "VK_ICD_FILENAMES=/absent"}
	noLLVM   = []string{"OUTPASS_LIBLLVM=/absent"}
	bare     = slices.Concat(noDriver, noLLVM)
)

type outcome struct {
	stdout, stderr string
	status         int
}

func execute(t *testing.T, env []string, stdin, program string, args ...string) outcome {
	t.Helper()
	cmd := exec.Command(program, args...)
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = strings.NewReader(stdin), &stdout, &stderr, append(os.Environ(), env...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{regexp.MustCompile(`base@ = \S+`).ReplaceAllString(stdout.String(), "base@"), stderr.String(), cmd.ProcessState.ExitCode()}
}

func outpass(t *testing.T, env []string, args ...string) outcome {
	t.Helper()
	return execute(t, env, "", testenv.Outpass(t), args...)
}

// expect fails unless the run has a status, and has printed each text.
func (o outcome) expect(t *testing.T, status int, texts ...string) outcome {
	t.Helper()
	if o.status != status || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(o.stdout+o.stderr, text) }) {
		t.Fatalf("want the status %d and %q, got %d and:\n%s%s", status, texts, o.status, o.stdout, o.stderr)
	}
	return o
}

func eachFile(t *testing.T, pattern string, test func(t *testing.T, path string)) {
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { t.Parallel(); test(t, path) })
	}
}

func matchFiles(t *testing.T, pattern string, status int) {
	eachFile(t, pattern, func(t *testing.T, path string) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		flags := strings.Fields(strings.TrimPrefix(string(regexp.MustCompile("FLAGS: .*").Find(text)), "FLAGS:"))
		o := outpass(t, bare, append([]string{"run", "--backend", "reference", path}, flags...)...).expect(t, status)
		if err := filecheck.Match(path, string(text), o.stdout+o.stderr, filecheck.Options{}); err != nil {
			t.Errorf("%v\n%s%s", err, o.stdout, o.stderr)
		}
	})
}

func TestKernels(t *testing.T) { matchFiles(t, "testdata/kernels/*.mlir", 0) }

func TestReports(t *testing.T) { matchFiles(t, "testdata/reports/*.mlir", 1) }

func TestHostCodeAgreesWithMLIR(t *testing.T) {
	eachFile(t, "testdata/host/*.mlir", func(t *testing.T, path string) {
		lowered := execute(t, nil, "", testenv.Tool(t, "mlir-opt"), path, "--memref-expand", "--expand-realloc", "--convert-vector-to-scf", "--expand-strided-metadata",
			"--affine-expand-index-ops", "--lower-affine", "--convert-scf-to-cf", "--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts").expect(t, 0)
		want := execute(t, nil, lowered.stdout, testenv.Tool(t, "mlir-runner"), judge.RunnerFlags(t)...).expect(t, 0)
		testenv.SameText(t, outpass(t, bare, "run", "--backend", "reference", path).expect(t, 0).stdout, want.stdout)
	})
}

func TestFallingBack(t *testing.T) {
	const path = "testdata/kernels/last_block.mlir"
	for _, env := range [][]string{noDriver, bare} {
		o := outpass(t, env, "run", path).expect(t, 0, "using the reference backend")
		if o.stdout != "6\n" || strings.Count(o.stderr, "\n") != 1 {
			t.Errorf("want the result and one line about the backend, got %+v", o)
		}
		if o := outpass(t, env, "run", "--backend", "vulkan", path).expect(t, 1); o.stdout != "" {
			t.Errorf("--backend vulkan printed %q with no device", o.stdout)
		}
	}
}

func TestKernelsRunOnTheDeviceWithoutLLVM(t *testing.T) {
	env := append(testenv.VulkanEnv(t, testenv.SystemLavapipe), noLLVM...)
	eachFile(t, "../../examples/heat.mlir", func(t *testing.T, path string) {
		got := outpass(t, env, "run", "--profile", path).expect(t, 0, "device: llvmpipe")
		testenv.SameText(t, got.stdout, outpass(t, bare, "run", path).expect(t, 0).stdout)
	})
}

func TestNumPyFiles(t *testing.T) {
	dir := t.TempDir()
	in, product, ints, floats := filepath.Join(dir, "in.npy"), filepath.Join(dir, "p.npy"), filepath.Join(dir, "i.npy"), filepath.Join(dir, "f.npy")
	if err := array.WriteNPY(in, array.Slice([]int32{3, 3, 3, 3, 3, 9, -15, 21})); err != nil {
		t.Fatal(err)
	}
	for _, env := range [][]string{bare, append(testenv.VulkanEnv(t, testenv.SystemLavapipe), noLLVM...)} {
		outpass(t, env, "run", "-e", "reverse", "--input", in, "--output", product, "--output", ints, "--output", floats, "testdata/check/reverse.mlir").expect(t, 0)
		for path, want := range map[string][]int32{product: {-105}, ints: {7, -5, 3, 1, 1, 1, 1, 1}} {
			a, err := array.ReadNPY(path)
			if got, _ := array.Elements[int32](a); err != nil || !slices.Equal(got, want) {
				t.Errorf("got %v and %v, want %v", got, err, want)
			}
			os.Remove(path)
		}
	}
}

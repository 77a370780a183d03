package support

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins/llvm/jit"
)

func TestOutputMatchesMLIRRunner(t *testing.T) {
	run := func(input []byte, tool string, args ...string) (stdout, stderr []byte) {
		var errors bytes.Buffer
		cmd := exec.Command(testenv.Tool(t, tool), args...)
		cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &errors
		stdout, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", tool, err, &errors)
		}
		return stdout, errors.Bytes()
	}
	lowered, _ := run(nil, "mlir-opt", "testdata/utilities.mlir", "--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts")
	runner, err := filepath.EvalSymlinks(testenv.Tool(t, "mlir-runner"))
	if err != nil {
		t.Fatal(err)
	}
	libs, _ := filepath.Glob(filepath.Join(filepath.Dir(runner), "..", "lib", "libmlir_*runner_utils.so"))
	args := []string{"--entry-point-result=void"}
	for _, lib := range libs {
		args = append(args, "--shared-libs="+lib)
	}
	wantOut, wantErr := run(lowered, "mlir-runner", args...)

	text, _ := run(lowered, "mlir-translate", "--mlir-to-llvmir")
	var stdout, stderr bytes.Buffer
	library := &Library{Stdout: &stdout, Stderr: &stderr}
	program, err := jit.Compile(text, jit.Options{Entries: []string{"main"}, Resolve: library.Resolve})
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	if err := program.Call("main", nil, nil); err != nil {
		t.Fatal(err)
	}
	address := regexp.MustCompile(`0x[0-9a-f]+`)
	for _, pair := range [][2][]byte{{stdout.Bytes(), wantOut}, {stderr.Bytes(), wantErr}} {
		if got, want := address.ReplaceAll(pair[0], nil), address.ReplaceAll(pair[1], nil); !bytes.Equal(got, want) {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

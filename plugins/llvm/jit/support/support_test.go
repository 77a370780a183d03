package support

import (
	"bytes"
	"regexp"
	"testing"

	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/plugins/llvm/jit"
)

func TestOutputMatchesMLIRRunner(t *testing.T) {
	lowered := judge.Pipe(t, []byte{}, "mlir-opt", "testdata/utilities.mlir", "--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts")
	wantOut, wantErr := judge.Run(t, lowered, "mlir-runner", judge.RunnerFlags(t)...)

	text := judge.Pipe(t, lowered, "mlir-translate", "--mlir-to-llvmir")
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

// Package judge lets the plugins' tests ask outside tools, such as mlir-opt and spirv-val.
package judge

import (
	"bytes"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/internal/testenv/mlirrunner"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Run gives an outside tool some input, and returns what it writes. The tool must succeed.
func Run[Text string | []byte](t testing.TB, input Text, tool string, args ...string) (stdout, stderr Text) {
	t.Helper()
	var messages bytes.Buffer
	cmd := exec.Command(testenv.Tool(t, tool), args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader([]byte(input)), &messages
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.4000s%.4000s", tool, err, &messages, output)
	}
	return Text(output), Text(messages.Bytes())
}

// Pipe is [Run] for the standard output alone.
func Pipe[Text string | []byte](t testing.TB, input Text, tool string, args ...string) Text {
	t.Helper()
	stdout, _ := Run(t, input, tool, args...)
	return stdout
}

// RunnerFlags makes mlir-runner call a main that returns nothing, with its utility libraries loaded.
func RunnerFlags(t testing.TB) []string {
	t.Helper()
	flags, err := mlirrunner.Flags(testenv.Tool(t, "mlir-runner"))
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	return flags
}

// PrintsAsMLIR checks that the op read from a file prints as mlir-opt prints that file under
// some flags, in custom and in generic form, and that mlir-opt has no remarks on it.
func PrintsAsMLIR(t testing.TB, op *ir.Op, path string, flags ...string) {
	t.Helper()
	for _, generic := range []bool{false, true} {
		var got strings.Builder
		if err := asm.Print(&got, op, asm.PrintOptions{Generic: generic}); err != nil {
			t.Fatal(err)
		}
		want, messages := Run(t, "", "mlir-opt", append(flags, path, "--mlir-print-op-generic="+strconv.FormatBool(generic))...)
		testenv.SameText(t, got.String(), want+messages)
	}
}

// HoldsEveryOp checks that each op of a dialect stands in one of the samples.
func HoldsEveryOp(t testing.TB, d *ir.Dialect, samples ...*ir.Op) {
	t.Helper()
	used := map[ir.OpName]bool{}
	for _, sample := range samples {
		for op := range sample.Walk() {
			used[op.Name()] = true
		}
	}
	for _, def := range d.Ops() {
		if !used[def.Name] {
			t.Errorf("no sample has %s", def.Name)
		}
	}
}

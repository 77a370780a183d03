//go:build linux

package cli_test

import (
	"os"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
)

func kernelShell(t *testing.T) *shell {
	s := newShell(t)
	text, err := os.ReadFile("testdata/kernel.mlir")
	s.must(err)
	s.write("kernel.mlir", string(text))
	s.env = testenv.VulkanEnv(t, testenv.SystemLavapipe)
	return s
}

const doubled = "[2.5,  2.5,  2.5,  2.5,  2.5,  2.5,  2.5,  2.5]"

func TestRun(t *testing.T) {
	s := kernelShell(t)
	s.run("devices").succeeds("llvmpipe")
	for _, args := range []string{"", "--isolation none", "--device llvmpipe --cse", "--pipeline test-vulkan-runner-pipeline", "-test-vulkan-runner-pipeline"} {
		s.run("run kernel.mlir " + args).succeeds(doubled).lacks("Validation")
	}
	s.stdin = s.run("opt kernel.mlir --test-vulkan-runner-pipeline").succeeds().stdout
	s.run("run -O3 -e main -entry-point-result=void --mlir-timing").succeeds(doubled).says("Run").lacks("outlining")
	s.run("run kernel.mlir --device nonesuch").fails(1, "nonesuch")
}

func TestCrashInTheProgram(t *testing.T) {
	s := newShell(t)
	s.stdin = `llvm.func @abort()
llvm.func @main() {
  llvm.call @abort() : () -> ()
  llvm.return
}`
	r := s.run("run").fails(1, "error").lacks("goroutine")
	r.expect(strings.Contains(strings.ToLower(r.stderr), "abort"), "the cause")
}

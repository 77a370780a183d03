package pipelines_test

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
)

func TestBinariesSuitTheirEnvironments(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.mlir")
	if len(files) == 0 {
		t.Fatal("no kernels")
	}
	for _, target := range []struct{ pipeline, environment, model, absent string }{
		// The validator knows no WebGPU, whose translators take the SPIR-V of Vulkan 1.1.
		{"webgpu", "vulkan1.1", "OpMemoryModel Logical GLSL450", "OpUMulExtended"},
		{"opencl", "opencl2.1", "OpMemoryModel Physical64 OpenCL", "DescriptorSet"},
	} {
		for _, file := range append(files, "../examples/dot_product.mlir") {
			t.Run(target.pipeline+"/"+filepath.Base(file), func(t *testing.T) {
				code := pipe(t, nil, testenv.Outpass(t), "translate", "--pipeline", target.pipeline, "--extract-gpu-binary", file)
				pipe(t, code, testenv.Tool(t, "spirv-val"), "--target-env", target.environment, "-")
				text := string(pipe(t, code, testenv.Tool(t, "spirv-dis"), "-"))
				if !strings.Contains(text, target.model) || !strings.Contains(text, "OpEntryPoint") || strings.Contains(text, target.absent) {
					t.Errorf("want an entry point, %s and no %s in:\n%s", target.model, target.absent, text)
				}
			})
		}
	}
}

func TestRefusals(t *testing.T) {
	kernel := func(name, element string) string {
		return "gpu.module @" + name + " { gpu.func @k(%a: memref<4x" + element + ">) kernel " +
			"attributes {known_block_size = array<i32: 1, 1, 1>} { gpu.return } }\n"
	}
	for want, text := range map[string]string{
		"memref<4xf64>":       kernel("a", "f64"),
		"is the second of 2":  kernel("a", "f32") + kernel("b", "f32"),
		"has no 'gpu.binary'": "",
	} {
		command := exec.Command(testenv.Outpass(t), "translate", "--pipeline", "webgpu", "--extract-gpu-binary")
		command.Stdin = strings.NewReader(text)
		if out, err := command.CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("got %v and %q, want an error with %q", err, out, want)
		}
	}
}

func pipe(t *testing.T, input []byte, program string, args ...string) []byte {
	t.Helper()
	var messages bytes.Buffer
	command := exec.Command(program, args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &messages
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", filepath.Base(program), err, &messages)
	}
	return out
}

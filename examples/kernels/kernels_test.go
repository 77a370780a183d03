package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins/vulkan"
)

// A process has one Vulkan driver, so the test runs itself again with this variable naming each.
const driverVariable = "OUTPASS_TEST_LAVAPIPE"

func program(t *testing.T, name string) string {
	text, err := programs.ReadFile(name + ".mlir")
	if err != nil {
		t.Fatal(err)
	}
	// Lavapipe has 8x8 matrices and subgroups of 8.
	return strings.NewReplacer("mma_matrix<16x16", "mma_matrix<8x8",
		"%side = arith.constant 16", "%side = arith.constant 8", "%lanes = arith.constant 32", "%lanes = arith.constant 8").Replace(string(text))
}

func TestPrograms(t *testing.T) {
	driver := testenv.Lavapipe(os.Getenv(driverVariable))
	if driver == "" {
		for _, driver := range []testenv.Lavapipe{testenv.SystemLavapipe, testenv.CondaLavapipe} {
			t.Run(string(driver), func(t *testing.T) {
				t.Parallel()
				cmd := exec.Command(os.Args[0], "-test.run=^TestPrograms$")
				cmd.Env = append(append(os.Environ(), testenv.VulkanEnv(t, driver)...), driverVariable+"="+string(driver), "LP_NATIVE_VECTOR_WIDTH=256")
				if output, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(output), "Validation Error") {
					t.Errorf("%v\n%s", err, output)
				}
			})
		}
		return
	}
	shapes := map[string][][]int64{
		"launch":     {{256}},
		"saxpy":      {{2051}},
		"sum":        {{5}, {20003}},
		"softmax":    {{3, 8192}},
		"layer_norm": {{3, 8192}},
		"transpose":  {{68, 40}, {67, 41}},
		"matmul_f32": {{256, 384, 24}},
		"matmul_f16": {{128, 256, 64}},
	}
	for _, b := range benchmarks() {
		if b.Name == "matmul_f16" && driver == testenv.SystemLavapipe {
			continue // It may lack cooperative matrices.
		}
		if shapes[b.Name] == nil {
			t.Errorf("%s has no small shape", b.Name)
		}
		b.Calls, b.Rounds = 2, 2
		for _, shape := range shapes[b.Name] {
			if m, err := b.measure(b.Name, program(t, b.Name), b.pose(shape), vulkan.Options{}); err != nil || steady(m.seconds) <= 0 {
				t.Errorf("%s %v: %v, in rounds of %v s", b.Name, shape, err, m.seconds)
			}
		}
	}
}

func TestWrongResultsFail(t *testing.T) {
	testenv.UseVulkan(t, testenv.SystemLavapipe)
	for _, b := range benchmarks() {
		if b.Name != "softmax" {
			continue
		}
		for right, wrong := range map[string]string{"constant 1.0 : f32": "constant 1.001 : f32", "%gx = %rows": "%gx = %c1"} {
			text := strings.Replace(program(t, b.Name), right, wrong, 1)
			if _, err := b.measure(b.Name, text, b.pose([]int64{2, 8192}), vulkan.Options{}); err == nil || !strings.Contains(err.Error(), "is off by") {
				t.Errorf("with %q: %v", wrong, err)
			}
		}
	}
}

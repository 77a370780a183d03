package reference_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
)

const (
	wrongPlugin = "plugins/reference/testdata/wrong"
	reverse     = "testdata/check/reverse.mlir"
)

func TestCheckNamesTheCulprit(t *testing.T) {
	plugin := testenv.Build(t, wrongPlugin)
	for name, symptom := range map[string]string{
		"wrong-sign":    "element 0 of result 0 was ",
		"wrong-order":   "element 0 of argument 1 was ",
		"wrong-index":   "is out of bounds: the index is -7",
		"wrong-barrier": "reads uninitialised memory",
		"wrong-bound":   "element 0 of result 0 was ",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outpass(t, bare, "check", "--plugin", plugin, "--canonicalize", "--harmless", "--"+name, "--cse", reverse).
				expect(t, 1, "first differs after pass 3, '"+name+"'", symptom, "// IR before "+name, "// IR after "+name)
		})
	}
	outpass(t, bare, "check", "--plugin", plugin, "--wrong-hang", "--timeout", "300ms", reverse).expect(t, 1, "'wrong-hang'", "does not end within")
	outpass(t, bare, "check", "--plugin", plugin, "--harmless", "--gpu-kernel-outlining", reverse).expect(t, 0, "every pass keeps the result")
}

func TestCheckNamesACulpritInLoweredIR(t *testing.T) {
	env, plugin := testenv.VulkanEnv(t, testenv.SystemLavapipe), testenv.Build(t, wrongPlugin)
	for parameter, name := range map[string]string{"kernel": "wrong-spirv", "host": "wrong-llvm"} {
		o := outpass(t, env, "check", "--plugin", plugin, "--pipeline", "testdata/check/vulkan.yaml", "--param", parameter, reverse).
			expect(t, 1, "DIFFERS (on vulkan", "'"+name+"'")
		if strings.Contains(o.stderr, "may as well") {
			t.Errorf("the verdict on %s is hedged:\n%s", name, o.stderr)
		}
	}
}

func TestAPluginGivesItsArithmetic(t *testing.T) {
	const path = "testdata/check/mean.mlir"
	plugin := testenv.Build(t, wrongPlugin)
	outpass(t, bare, "run", "--backend", "reference", "--plugin", plugin, path).expect(t, 0, "( 150, 4 )")
	outpass(t, bare, "check", "--plugin", plugin, "--cse", "--wrong-lowering", "--canonicalize", path).
		expect(t, 1, "'wrong-lowering'", "was 150, and is now 22")
}

func TestADialectWithATypeOfItsOwn(t *testing.T) {
	const path = "../../examples/plugins/fixed/polynomial.mlir"
	plugin := filepath.Join(t.TempDir(), "fixed")
	execute(t, nil, "", "go", "build", "-C", filepath.Dir(path), "-o", plugin).expect(t, 0)
	outpass(t, bare, "run", "--backend", "reference", "--plugin", plugin, path).expect(t, 0, "[-1.5,  -0.75,  1.5,  5.25]")
	outpass(t, bare, "check", "--plugin", plugin, "--canonicalize", "--convert-fixed-to-arith", path).expect(t, 0, "every pass keeps")
}

func TestCheckPassesNothingThatItDidNotJudge(t *testing.T) {
	outpass(t, bare, "check", reverse).expect(t, 1, "same (interpreted)", "NOT JUDGED", "passes could not be judged")
	// The kernel is still there to be interpreted, but the passes now work on its copy.
	outpass(t, bare, "check", "--gpu-kernel-outlining", "--spirv-attach-target=caps=Shader exts=SPV_KHR_storage_buffer_storage_class",
		"--test-convert-to-spirv=convert-gpu-modules nest-in-gpu-module", "../../examples/add.mlir").expect(t, 1, "NOT JUDGED: the passes leave a 'spirv.module'")
	outpass(t, bare, "check", "--cse", "testdata/reports/freed.mlir").expect(t, 1, "uses freed memory", "no pass was judged")
	execute(t, bare, "func.func @main() { return }", testenv.Outpass(t), "check", "--cse").expect(t, 1, "no result to compare")
}

func TestCheckPassesTheVulkanPipeline(t *testing.T) {
	env := testenv.VulkanEnv(t, testenv.SystemLavapipe)
	passes := func(t *testing.T, path string) {
		outpass(t, env, "check", path).expect(t, 0, "every pass keeps the result")
	}
	eachFile(t, "../../examples/*.mlir", passes)
	for _, name := range []string{"attributions", "globals", "runtime_workgroup_size"} {
		eachFile(t, "../vulkan/testdata/programs/"+name+".mlir", passes)
	}
}

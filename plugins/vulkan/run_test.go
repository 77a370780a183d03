package vulkan

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins/reference/array"
	"github.com/outpass-dev/outpass/sdk/passtest/filecheck"
)

// outpassRun returns the standard output, then the standard error, and the exit status of a run.
func outpassRun(t *testing.T, env []string, args ...string) (string, int) {
	t.Helper()
	cmd := exec.Command(testenv.Outpass(t), append([]string{"run", "--backend", "vulkan"}, args...)...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.Env = &stdout, &stderr, append(os.Environ(), env...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return stdout.String() + stderr.String(), cmd.ProcessState.ExitCode()
}

// checkFiles runs each program under the validation layers, which also run spirv-val's checks,
// and matches its output against its CHECK lines. "FLAGS:" adds flags, and "DRIVER:" limits it to one lavapipe.
func checkFiles(t *testing.T, pattern string, driver testenv.Lavapipe, wantStatus int) {
	env := append(testenv.VulkanEnv(t, driver), "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT")
	if driver == testenv.CondaLavapipe {
		env[len(env)-1] = "VK_LAYER_VALIDATE_SYNC=1"
	}
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			setting := func(name string) []string {
				return strings.Fields(strings.TrimPrefix(string(regexp.MustCompile(name+": .*").Find(text)), name+":"))
			}
			if only := setting("DRIVER"); len(only) > 0 && only[0] != string(driver) {
				return
			}
			output, status := outpassRun(t, env, append(setting("FLAGS"), path)...)
			if status != wantStatus || strings.Contains(output, "Validation Error") {
				t.Fatalf("exit status %d, want %d with no validation error:\n%s", status, wantStatus, output)
			}
			if err := filecheck.Match(path, string(text), output, filecheck.Options{}); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestPrograms(t *testing.T) {
	for _, driver := range []testenv.Lavapipe{testenv.SystemLavapipe, testenv.CondaLavapipe} {
		t.Run(string(driver), func(t *testing.T) { checkFiles(t, "testdata/programs/*.mlir", driver, 0) })
	}
}

func TestExamples(t *testing.T) { checkFiles(t, "../../examples/*.mlir", testenv.SystemLavapipe, 0) }

func TestFailures(t *testing.T) { checkFiles(t, "testdata/failures/*.mlir", testenv.SystemLavapipe, 1) }

func TestOnlyKernelsNeedADriver(t *testing.T) {
	noDriver := []string{"VK_DRIVER_FILES=/absent", "VK_ICD_FILENAMES=/absent"}
	if output, status := outpassRun(t, noDriver, "-e", "start", "testdata/programs/c_library.mlir"); status != 0 {
		t.Errorf("exit status %d:\n%s", status, output)
	}
	if output, status := outpassRun(t, noDriver, "testdata/programs/globals.mlir"); status != 1 || !strings.Contains(output, "mesa-vulkan-drivers") {
		t.Errorf("exit status %d:\n%s", status, output)
	}
}

func TestInputsAndOutputs(t *testing.T) {
	env, dir := testenv.VulkanEnv(t, testenv.SystemLavapipe), t.TempDir()
	file := func(name string, a Array) string {
		path := filepath.Join(dir, name)
		if err := array.WriteNPY(path, a); err != nil {
			t.Fatal(err)
		}
		return path
	}
	scale, matrix := file("scale.npy", Scalar[float32](2)), file("matrix.npy", Slice([]float32{1, 2, 3, 4, 5, 6}, 2, 3))
	scaled, sums := filepath.Join(dir, "scaled.npy"), filepath.Join(dir, "sums.npy")
	run := func(inputs ...string) (string, int) {
		args := []string{"testdata/scale.mlir", "--output", scaled, "--output", sums}
		for _, input := range inputs {
			args = append(args, "--input", input)
		}
		return outpassRun(t, env, args...)
	}
	for want, inputs := range map[string][]string{
		"holds a float64 array of shape (2, 3), but argument 1 of main is a memref<?x3xf32>": {scale, file("wide.npy", Slice(make([]float64, 6), 2, 3))},
		"holds a float32 array of shape (6,)":                                                {scale, file("flat.npy", Slice(make([]float32, 6)))},
		"not a .npy file":                                                                    {scale, "testdata/scale.mlir"},
		"needs 3 --input files, not 1":                                                       {scale},
	} {
		if output, status := run(inputs...); status != 1 || !strings.Contains(output, want) {
			t.Errorf("exit status %d, and no %q in:\n%s", status, want, output)
		}
	}
	if output, status := run(scale, matrix); status != 0 || output != "" {
		t.Fatalf("exit status %d:\n%s", status, output)
	}
	for path, want := range map[string]Array{scaled: Slice([]float32{2, 4, 6, 8, 10, 12}, 2, 3), sums: Slice([]float32{5, 7, 9})} {
		if got, err := array.ReadNPY(path); err != nil || got.String() != want.String() || !bytes.Equal(got.Bytes(), want.Bytes()) {
			t.Errorf("%s holds a %v with %v (%v)", path, got, got.Bytes(), err)
		}
	}
}

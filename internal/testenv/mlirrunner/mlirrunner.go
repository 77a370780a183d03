// Package mlirrunner serves the tests and benchmarks that compare with MLIR's mlir-runner.
package mlirrunner

import (
	"fmt"
	"path/filepath"
)

// Flags makes the mlir-runner at a path call a main that returns nothing, with its utility libraries loaded.
func Flags(runner string) ([]string, error) {
	runner, err := filepath.EvalSymlinks(runner)
	if err != nil {
		return nil, err
	}
	flags := []string{"--entry-point-result=void"}
	for _, name := range []string{"libmlir_c_runner_utils", "libmlir_runner_utils"} {
		found, _ := filepath.Glob(filepath.Join(runner, "..", "..", "lib", name+".*"))
		if len(found) == 0 {
			return nil, fmt.Errorf("%s is not installed beside %s", name, runner)
		}
		flags = append(flags, "--shared-libs="+found[0])
	}
	return flags, nil
}

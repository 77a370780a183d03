// Package testenv finds what tests need from outside the module: the programs
// that judge our output, Khronos' registries, a Vulkan device and the outpass
// binary itself.
//
// A test whose judge is not installed is skipped, or fails when $CI is set.
package testenv

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

const debianLLVMBin = "/usr/lib/llvm-22/bin"

// Missing ends a test that lacks something from outside the module: it fails
// when $CI is set and is skipped otherwise.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// Root returns the module's root folder.
func Root(t testing.TB) string {
	t.Helper()
	root, err := findRoot()
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// Source paths are trimmed from builds, so the search starts at the working
// directory. It is done once, as tests may change that directory later.
var findRoot = sync.OnceValues(func() (string, error) {
	start, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "go.mod")) && exists(filepath.Join(dir, "internal", "testenv")) {
			return dir, nil
		}
	}
	return "", fmt.Errorf("%s is not inside the outpass module", start)
})

// Prefix returns the conda-forge prefix that holds the Khronos tools:
// $OUTPASS_TOOLS, or .tools at the module root. It need not exist.
func Prefix(t testing.TB) string {
	t.Helper()
	if prefix := os.Getenv("OUTPASS_TOOLS"); prefix != "" {
		return prefix
	}
	return filepath.Join(Root(t), ".tools")
}

// Tool returns the path of an outside program, such as mlir-opt or spirv-val.
// It looks in the bin folder of [Prefix], then in $LLVM_BIN or Debian's LLVM 22
// folder, then on PATH.
func Tool(t testing.TB, name string) string {
	t.Helper()
	for _, candidate := range []string{
		filepath.Join(Prefix(t), "bin", name),
		filepath.Join(cmp.Or(os.Getenv("LLVM_BIN"), debianLLVMBin), name),
		name,
	} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	Missing(t, "%s not found: %s", name, installHint(t, name))
	return ""
}

func installHint(t testing.TB, tool string) string {
	switch {
	case strings.HasPrefix(tool, "spirv-"):
		return condaHint(t, "spirv-tools")
	case strings.HasPrefix(tool, "mlir-"):
		return "install mlir-22-tools, or set LLVM_BIN"
	case strings.HasPrefix(tool, "ll"), tool == "opt", tool == "FileCheck":
		return "install llvm-22 and llvm-22-tools, or set LLVM_BIN"
	case strings.HasPrefix(tool, "glslang"):
		return "install glslang-tools"
	}
	return "install it on PATH"
}

func condaHint(t testing.TB, pkg string) string {
	return fmt.Sprintf("install conda-forge's %s into %s, or set OUTPASS_TOOLS to a prefix that has it", pkg, Prefix(t))
}

// VulkanRegistry returns the path of Khronos' vk.xml.
func VulkanRegistry(t testing.TB) string {
	t.Helper()
	return prefixFile(t, "libvulkan-headers", "share/vulkan/registry/vk.xml")
}

// SPIRVGrammar returns the path of one of Khronos' SPIR-V grammars, such as
// "spirv.core.grammar.json" or "extinst.glsl.std.450.grammar.json".
func SPIRVGrammar(t testing.TB, name string) string {
	t.Helper()
	return prefixFile(t, "spirv-headers", "include/spirv/unified1/"+name)
}

func prefixFile(t testing.TB, pkg, name string) string {
	t.Helper()
	path := filepath.Join(Prefix(t), name)
	if !exists(path) {
		Missing(t, "%s not found: %s", name, condaHint(t, pkg))
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

package testenv

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Lavapipe names a build of Mesa's software Vulkan driver.
type Lavapipe string

const (
	// SystemLavapipe is the distribution's, often too old for cooperative matrices.
	SystemLavapipe Lavapipe = "system"
	// CondaLavapipe is conda-forge's, under [Prefix].
	CondaLavapipe Lavapipe = "conda-forge"
)

const validationManifest = "share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json"

// VulkanEnv returns the NAME=value settings, to append to a command's
// environment, that make the given lavapipe the only Vulkan device and turn on
// the validation layers of the same origin. The layers report on standard
// output, in lines that contain "Validation Error".
func VulkanEnv(t testing.TB, driver Lavapipe) []string {
	t.Helper()
	prefix, hint := "/usr", "install mesa-vulkan-drivers and vulkan-validationlayers"
	if driver == CondaLavapipe {
		prefix, hint = Prefix(t), condaHint(t, "mesa-lavapipe and vulkan-validation-layers")
	}
	drivers, _ := filepath.Glob(filepath.Join(prefix, "share/vulkan/icd.d/lvp_icd*.json"))
	layer := filepath.Join(prefix, validationManifest)
	if len(drivers) == 0 || !exists(layer) {
		Missing(t, "%s lavapipe with validation layers not found: %s", driver, hint)
	}
	driverList := strings.Join(drivers, string(filepath.ListSeparator))
	env := []string{
		"VK_DRIVER_FILES=" + driverList,
		"VK_ICD_FILENAMES=" + driverList,
		"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation",
	}
	if driver == SystemLavapipe {
		return append(env, "VK_LAYER_PATH="+filepath.Dir(layer))
	}
	// The search path gives a child conda-forge's C++ library even if it loads
	// a system library that needs one first.
	lib := filepath.Join(prefix, "lib")
	return append(env, "VK_LAYER_PATH="+pinLayerLibrary(t, layer, lib), "LD_LIBRARY_PATH="+lib)
}

// UseVulkan applies [VulkanEnv] to this process until the test ends.
func UseVulkan(t testing.TB, driver Lavapipe) {
	t.Helper()
	for _, setting := range VulkanEnv(t, driver) {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
}

// pinLayerLibrary returns a folder with a copy of a layer's manifest that names
// its library by full path. A running process ignores LD_LIBRARY_PATH, and
// would load the system's layer of the same name.
func pinLayerLibrary(t testing.TB, manifest, lib string) string {
	t.Helper()
	const library = "libVkLayer_khronos_validation.so"
	text, err := os.ReadFile(manifest)
	if err != nil {
		t.Fatal(err)
	}
	pinned := strings.Replace(string(text), strconv.Quote(library), strconv.Quote(filepath.Join(lib, library)), 1)
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, filepath.Base(manifest)), []byte(pinned), 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Command gen writes the Vulkan binding: every vk.Name that the device package
// mentions, and what those need, as Khronos' registry declares them.
//
//	go run ./gen path/to/vk.xml
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./gen path/to/vk.xml")
	}
	files, err := generate(os.Args[1], ".")
	if err != nil {
		log.Fatal(err)
	}
	for name, source := range files {
		if err := os.WriteFile(name, source, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the generated files of the package in the folder vkDir.
func generate(registryPath, vkDir string) (map[string][]byte, error) {
	reg, err := readRegistry(registryPath)
	if err != nil {
		return nil, err
	}
	names, err := usedNames(filepath.Join(vkDir, "..", "device"))
	if err != nil {
		return nil, err
	}
	w := newWriter(reg)
	for _, name := range names {
		if !w.want(name) && !slices.Contains(handWritten, name) {
			return nil, fmt.Errorf("vk.%s is not in the registry", name)
		}
	}
	return w.files()
}

// handWritten lists what the package declares outside the generated file.
var handWritten = []string{"Load", "LoadInstance"}

func usedNames(dir string) ([]string, error) {
	files, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	selector := regexp.MustCompile(`\bvk\.([A-Z]\w*)`)
	var names []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for _, match := range selector.FindAllSubmatch(text, -1) {
			names = append(names, string(match[1]))
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

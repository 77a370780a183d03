package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
)

func TestBindingIsCurrent(t *testing.T) {
	registry := testenv.VulkanRegistry(t)
	files, err := generate(registry, "..")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join("..", name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale; in its folder, run: go run ./gen %s", name, registry)
		}
	}
}

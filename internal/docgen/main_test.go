package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/outpass-dev/outpass/sdk/ir"
)

func TestPagesAreCurrent(t *testing.T) {
	const folder = "../../docs/reference"
	want, err := pages()
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range want {
		if got, err := os.ReadFile(filepath.Join(folder, name)); err != nil || string(got) != text {
			t.Errorf("docs/reference/%s is stale; run make generate", name)
		}
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if _, ok := want[entry.Name()]; !ok {
			t.Errorf("nothing generates docs/reference/%s; remove it", entry.Name())
		}
	}
}

func TestTraitsHaveTheirNames(t *testing.T) {
	got := bitNames(uint64(ir.NoEffects|ir.Isolated|ir.AllocationScope), traitNames)
	if want := []string{"NoEffects", "Isolated", "AllocationScope"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

package gen

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the generated tables")

func TestTablesAreCurrent(t *testing.T) {
	files, err := Generate(filepath.Dir(testenv.SPIRVGrammar(t, "spirv.core.grammar.json")))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		path := filepath.Join("..", "..", name)
		if *update {
			if err := os.WriteFile(path, want, 0o644); err != nil {
				t.Fatal(err)
			}
		} else if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./plugins/spirv/spec", name)
		}
	}
}

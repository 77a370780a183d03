package product

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/passtest/expect"
)

// A source is the text of a file, or of a part of one.
type source struct {
	name string // from the module's root, with slashes
	text string
}

// sources returns the files that have an extension, at or below a path from the module's root.
func sources(t testing.TB, path, extension string) (found []source) {
	t.Helper()
	root := os.DirFS(testenv.Root(t))
	err := fs.WalkDir(root, path, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(name) != extension {
			return err
		}
		text, err := fs.ReadFile(root, name)
		found = append(found, source{name, string(text)})
		return err
	})
	if err != nil || found == nil {
		t.Fatalf("found no %s file in %s: %v", extension, path, err)
	}
	return found
}

// testFiles returns the .mlir files of the bundled plugins' tests.
func testFiles(t testing.TB) (files []source) {
	for _, folder := range []string{"sdk", "plugins", "pipelines"} {
		files = append(files, sources(t, folder, ".mlir")...)
	}
	return files
}

// validModules returns the parts of the test files that are valid IR.
func validModules(t testing.TB, c *ir.Context) (modules []source) {
	for _, file := range testFiles(t) {
		for _, chunk := range expect.Split(file.text, expect.SplitMarker) {
			if strings.Contains(chunk.Text, "expected-error") {
				continue
			}
			if _, err := parse(c, chunk.Text); err == nil {
				modules = append(modules, source{file.name, chunk.Text})
			}
		}
	}
	return modules
}

func parse(c *ir.Context, text string) (*ir.Op, error) {
	op, err := asm.Parse(c, text, asm.ParseOptions{Name: "input.mlir"})
	if err != nil {
		return nil, err
	}
	return op, ir.Verify(op)
}

func printed(op *ir.Op, options asm.PrintOptions) string {
	var text strings.Builder
	_ = asm.Print(&text, op, options) // only the writer could fail
	return text.String()
}

func newHost(t testing.TB) *host.Host {
	h, err := host.New(host.Config{Bundled: plugins.Bundled(), InProcess: true, AllowUnregistered: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	return h
}

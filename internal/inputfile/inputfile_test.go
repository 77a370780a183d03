//go:build unix

package inputfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/inputfile"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func TestFileThatShrinksIsAnError(t *testing.T) {
	path, want := filepath.Join(t.TempDir(), "in"), strings.Repeat("// text\n", 1<<20)
	if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
		t.Fatal(err)
	}
	mapped, err := inputfile.Read(path)
	copied, again := inputfile.Read(path)
	if err != nil || again != nil || mapped != want {
		t.Fatal("the contents differ", err, again)
	}
	if err := os.Truncate(path, 10); err != nil || copied != want {
		t.Fatal("the second reading is no copy", err)
	}
	err = ir.CatchPanic(func() error {
		return ir.Parallel(4, func(int) error { return errors.New(strings.Clone(mapped)[:2]) })
	})
	if !errors.Is(err, inputfile.ErrCutShort) {
		t.Errorf("got %v", err)
	}
}

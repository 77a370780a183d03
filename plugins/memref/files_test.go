package memref_test

import (
	"testing"

	"github.com/outpass-dev/outpass/plugins/core"
	memref "github.com/outpass-dev/outpass/plugins/memref/plugin"
	"github.com/outpass-dev/outpass/sdk/passtest"
)

func TestFiles(t *testing.T) {
	a, b := core.Plugin(), memref.Plugin()
	passtest.Run(t, "testdata", passtest.Config{Dialects: append(a.Dialects, b.Dialects...), Passes: append(a.Passes, b.Passes...)})
}

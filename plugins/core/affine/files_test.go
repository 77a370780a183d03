package affine_test

import (
	"testing"

	"github.com/outpass-dev/outpass/plugins/core"
	"github.com/outpass-dev/outpass/sdk/passtest"
)

func TestFiles(t *testing.T) {
	p := core.Plugin()
	passtest.Run(t, "testdata", passtest.Config{Dialects: append(p.Dialects, p.Uses...), Passes: p.Passes})
}

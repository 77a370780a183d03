package main

import (
	"testing"

	"github.com/outpass-dev/outpass/plugins/core"
	"github.com/outpass-dev/outpass/sdk/passtest"
)

func TestFiles(t *testing.T) {
	core := core.Plugin()
	passtest.Run(t, "testdata", passtest.Config{Dialects: append(core.Dialects, fixed), Passes: append(core.Passes, lowerToArith)})
}

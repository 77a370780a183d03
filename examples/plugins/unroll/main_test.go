package main

import (
	"testing"

	"github.com/outpass-dev/outpass/plugins/core"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/passtest"
)

func TestFiles(t *testing.T) {
	dialects := append(core.Plugin().Dialects, gpu.Dialect)
	passtest.Run(t, "testdata", passtest.Config{Dialects: dialects, Passes: []*pass.Pass{unrollKernelLoops}})
}

package vector_test

import (
	"cmp"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core"
	"github.com/outpass-dev/outpass/plugins/core/vector/unroll"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/passtest"
)

func TestFiles(t *testing.T) {
	p := core.Plugin()
	unrolling := &pass.Pass{Name: "unroll", Run: func(_ *pass.Context, op *ir.Op) error {
		return cmp.Or(unroll.Signatures(op), unroll.Bodies(op))
	}}
	passtest.Run(t, "testdata", passtest.Config{Dialects: append(p.Dialects, p.Uses...), Passes: append(p.Passes, unrolling)})
}

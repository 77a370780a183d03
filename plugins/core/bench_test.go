package core_test

import (
	"strconv"
	"testing"

	"github.com/outpass-dev/outpass/plugins/core"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// BenchmarkPasses times each pass, with its verification, on 1,000 random functions.
func BenchmarkPasses(b *testing.B) {
	c := builtin.NewContext(core.Plugin().Dialects...)
	c.AllowUnregistered = true
	module := builtin.NewModule(ir.NewBuilder(c))
	for seed := range uint64(1000) {
		f := randomFunction(c, seed)
		f.SetAttr(ir.SymName, ir.StringAttr("f"+strconv.FormatUint(seed, 10)))
		module.Body().Append(f)
	}
	runner := pass.Runner{Passes: core.Plugin().Passes}
	for _, p := range runner.Passes {
		b.Run(p.Name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				input := module.Clone()
				b.StartTimer()
				if _, err := runner.Run(input, []pass.Step{{Pass: p.Name}}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

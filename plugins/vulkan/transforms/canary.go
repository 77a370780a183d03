package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func mayLoop(op *ir.Op) bool {
	return isLoop(op) || op.Is(fn.Call) || len(op.Successors()) > 0
}

// addCanary ends a kernel with a short loop that counts its trips. Lavapipe allows a thread
// 65535 trips in all, and then leaves every loop after one, with no word of it.
func (k *kernel) addCanary() {
	ops := slices.Collect(k.function.Walk())
	if !k.onCPU || !slices.ContainsFunc(ops, mayLoop) {
		return
	}
	status := k.addBuffer(ir.I32, &k.statusBinding)
	for _, op := range ops {
		if !op.Is(gpu.Return) {
			continue
		}
		e := before(op)
		// The load hides the count from the driver, which would else unroll the loop.
		trips := e.with(arith.AddI, memref.NewLoad(e.Builder, status, e.index(1)), 3)
		loop := scf.NewFor(e.Builder, e.i32(0), trips, e.i32(1), e.i32(0))
		e.inside(loop.Body()).yield(func(e emitter) []*ir.Value { return []*ir.Value{e.with(arith.AddI, loop.IterArgs()[0], 1)} })
		e.when(e.compare(arith.NE, loop.Result(0), trips), func(e emitter) {
			memref.NewStore(e.Builder, e.i32(1), status, e.index(0))
		})
	}
}

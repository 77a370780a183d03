package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The runtime has one queue and keeps the program's order, so a token carries nothing.
// Those that flow through loops and calls become a constant.

func isToken(t *ir.Type) bool { return t.Is(gpu.TokenTypeName) }

// eraseAsync erases an op whose results are the given values and then, perhaps, a token.
func eraseAsync(op *ir.Op, results ...*ir.Value) {
	b := ir.Before(op)
	if op.NumResults() > len(results) {
		results = append(results, arith.ConstantBool(b, false))
	}
	b.Replace(op, results...)
}

// lowerRemains turns the gpu ops that the runtime need not hear of into host code.
func (t *tracker) lowerRemains() error {
	found := false
	for _, op := range slices.Collect(t.hostOps) {
		if op.Name().Dialect() != "gpu" {
			continue
		}
		found = true
		switch e := before(op); op.Name() {
		case gpu.Alloc:
			if !hasExtent(op.Type()) {
				return op.Errorf("cannot allocate %v on a Vulkan device", op.Type())
			}
			v := e.Create(memref.Alloc, ir.State{Results: op.ResultTypes()[:1],
				Groups: [][]*ir.Value{op.Group("dynamicSizes"), op.Group("symbolOperands")}}).Result(0)
			storage := abi.Device
			if op.Attr("hostShared") != nil {
				storage = abi.Heap
			}
			t.announce(v, storage)
			eraseAsync(op, v)
		case gpu.Dealloc:
			e.Op(memref.Dealloc, op.Named("memref"))
			eraseAsync(op)
		case gpu.Memcpy:
			e.Op(memref.Copy, op.Named("src"), op.Named("dst"))
			eraseAsync(op)
		case gpu.Memset:
			if value := op.Named("value").Type(); value != op.Named("dst").Type().Elem() {
				return op.Errorf("must be given one element, not a %v", value)
			}
			e.eachElement(op.Named("dst"), func(e emitter, at []*ir.Value) { memref.NewStore(e.Builder, op.Named("value"), op.Named("dst"), at...) })
			eraseAsync(op)
		case gpu.Wait, gpu.HostRegister, gpu.HostUnregister, gpu.SetDefaultDevice:
			eraseAsync(op)
		case gpu.LaunchFunc:
			op.SetGroup(gpu.Dependencies)
			e.CreateLike(op, op.Operands(), nil)
			eraseAsync(op)
		}
	}
	if found {
		t.eraseTokenTypes()
	}
	return nil
}

func (t *tracker) eraseTokenTypes() {
	r := &ir.Replacer{Type: func(typ *ir.Type) *ir.Type {
		if isToken(typ) {
			return ir.I1
		}
		return nil
	}}
	for op := range t.hostOps {
		r.ReplaceOn(op)
	}
}

// eachElement builds loops over the indices of a ranked memref.
func (e emitter) eachElement(v *ir.Value, body func(e emitter, at []*ir.Value)) {
	var at []*ir.Value
	for dim := range v.Type().Rank() {
		i, inner := e.loop(e.index(0), e.Value(memref.Dim, ir.Index, v, e.index(int64(dim))), e.index(1))
		at, e = append(at, i), inner
	}
	body(e, at)
}

package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// LowerABI is the pass vulkan-lower-abi.
var LowerABI = &pass.Pass{
	Name:    "vulkan-lower-abi",
	Summary: "Give each kernel flat buffers and a block of parameters in place of its arguments, and turn its launches into calls of the runtime.",
	On:      builtin.Module,
	Run:     lowerABI,
}

func lowerABI(_ *pass.Context, module *ir.Op) error {
	p := newProgram(module)
	if p.isBrief() {
		module.SetAttr(abi.BriefName, ir.Unit)
	}
	// Simplifying may have erased the last launch of a kernel since the kernels were prepared.
	p.eraseUnlaunched(gpu.IsKernel)
	assumed := p.addTwins()
	kernels := make([]*kernel, len(p.kernels))
	if err := ir.Parallel(len(kernels), func(i int) error {
		kernels[i] = newKernel(p.kernels[i])
		kernels[i].multiples = assumed[p.kernels[i]]
		return kernels[i].flatten()
	}); err != nil {
		return err
	}
	var table []abi.Kernel
	for i, k := range kernels {
		for _, launch := range p.launches[k.function] {
			if err := p.lowerLaunch(launch, k, i); err != nil {
				return err
			}
		}
		table = append(table, k.table)
	}
	for child := range module.Children() {
		for op := range child.Children() {
			// Each kernel now has its own array for a global in workgroup memory.
			if child.Is(gpu.Module) && op.Is(memref.Global) {
				op.Erase()
			}
		}
	}
	if table != nil {
		module.SetAttr(abi.KernelsName, abi.TableAttr(table))
	}
	var signatures []ir.NamedAttr
	// The host has one kind of memory.
	oneSpace := &ir.Replacer{Type: func(t *ir.Type) *ir.Type {
		if t.IsMemRef() && t.MemorySpace() != nil {
			return t.WithMemorySpace(nil)
		}
		return nil
	}}
	for op := range module.Children() {
		if op.Is(fn.Func) || op.Is(memref.Global) {
			oneSpace.ReplaceIn(op)
		}
		if op.Is(fn.Func) && op.IsPublic() && op.Body() != nil {
			signatures = append(signatures, ir.Named(op.SymbolName(), ir.TypeAttr(dialect.Signature(op))))
		}
	}
	if signatures != nil {
		module.SetAttr(abi.SignaturesName, ir.Dict(signatures...))
	}
	return nil
}

// rebaseElements is a count of elements that keeps any binding aligned as a device may demand.
const rebaseElements = 256

// lowerLaunch writes the launch record that package abi describes.
func (p *program) lowerLaunch(launch *ir.Op, k *kernel, number int) error {
	function := launch.Ancestor(fn.Func)
	if function == nil || launch.NumResults() > 0 {
		return launch.Errorf("must be in a func.func, and past vulkan-track-memory")
	}
	e, args := before(launch), argumentsOf(launch)
	grid, block := gridOf(launch), blockOf(launch)
	record := slices.Concat(grid[:], block[:])
	extents := map[int]*extent{}
	extentOf := func(argument int) *extent {
		if extents[argument] == nil {
			x := e.extentOf(args[argument])
			extents[argument] = &x
		}
		return extents[argument]
	}
	for _, r := range k.buffers() {
		x := extentOf(r.argument)
		base, first := x.base, x.first
		if _, offset, _ := memref.StridesAndOffset(args[r.argument].Type()); r.recast {
			first = e.index(0)
		} else if offset == ir.Dynamic {
			// The binding starts near the view, so that a part of an allocation that is too large to bind can still be used.
			skipped := e.with(arith.AndI, first, -rebaseElements)
			base, x.offset = x.address(e, skipped), e.sub(x.offset, skipped)
		}
		record = append(record, base, x.address(e, first), x.address(e, x.limit), e.index(byteSize(args[r.argument].Type().Elem().ElemOrSelf())))
	}
	for _, parameter := range k.parameters {
		if parameter.field == wholeArgument {
			record = append(record, e.toWords(args[parameter.argument])...)
		} else {
			record = append(record, extentOf(parameter.argument).fields()[parameter.field])
		}
	}
	room := memref.NewAlloc(ir.AtStart(function.Body()), memref.Alloca, ir.MemRef(ir.I64, []int64{int64(len(record))}, nil, nil))
	for i, v := range record {
		memref.NewStore(e.Builder, e.resize(v, ir.I64), room, e.index(int64(i)))
	}
	p.call(e, abi.Launch, nil, e.index(int64(number)), e.Value(memref.ExtractAlignedPointer, ir.Index, room))
	launch.Erase()
	return nil
}

// Package transforms holds the passes of the gpu dialect.
package transforms

import (
	"fmt"
	"math"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/gpu/dlti"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// KernelOutlining is the pass gpu-kernel-outlining.
var KernelOutlining = &pass.Pass{
	Name:    "gpu-kernel-outlining",
	Summary: "Move the body of each gpu.launch to a kernel in a gpu.module, and launch that by name.",
	On:      builtin.Module,
	Options: []pass.Option{{Name: "data-layout-str", Kind: pass.String, Summary: "A #dlti.dl_spec to put on each gpu.module."}},
	Run: func(c *pass.Context, module *ir.Op) error {
		var o outliner
		if text := c.String("data-layout-str"); text != "" {
			var err error
			if o.layout, err = asm.ParseAttr(module.Context(), text); err != nil {
				return module.Errorf("cannot be given the layout in data-layout-str: %v", err)
			} else if !o.layout.Is(dlti.Spec) {
				return fmt.Errorf("data-layout-str must be a #%s", dlti.Spec)
			}
		}
		return o.outlineAll(module)
	},
}

type outliner struct {
	layout  *ir.Attr
	symbols ir.Symbols
}

func (o *outliner) outlineAll(module *ir.Op) error {
	for owner := range module.Children() {
		switch {
		case owner.Is(builtin.Module):
			if err := o.outlineAll(owner); err != nil {
				return err
			}
		case owner.Has(ir.Symbol) && !owner.Is(gpu.Module):
			behind := ir.After(owner)
			for _, launch := range launchesIn(owner) {
				if err := o.outline(launch, owner, behind); err != nil {
					return err
				}
				module.SetAttr(gpu.ContainerModuleName, ir.Unit)
			}
		}
	}
	return nil
}

func launchesIn(root *ir.Op) (launches []*ir.Op) {
	for op := range root.WalkPostOrder() {
		if op.Is(gpu.Launch) {
			launches = append(launches, op)
		}
	}
	return launches
}

// outline replaces a launch in the symbol owner. A new gpu.module goes where the builder stands.
func (o *outliner) outline(launch, owner *ir.Op, b *ir.Builder) error {
	host, name := owner.Parent(), nameOr(launch.Attr("function"), owner.SymbolName()+"_kernel")
	var device *ir.Op
	if ref := launch.Attr("module"); ref != nil {
		device = o.symbols.In(host, ref.Text())
	}
	if !device.Is(gpu.Module) {
		b.Loc = launch.Loc()
		device = gpu.NewModule(b, nameOr(launch.Attr("module"), name))
		o.symbols.Add(device)
	}
	if o.layout != nil {
		device.SetAttr(dlti.Spec, o.layout)
	}

	// The kernel is named after what it calls has been copied, so that in a clash it is the one renamed.
	kernel, args := extractKernel(launch, name)
	previous := device.Body().Last()
	if launcher := o.copySymbols(kernel, host, device); launcher != nil {
		return launch.Errorf("calls @%s, which launches a kernel; only the host can do that", launcher.SymbolName())
	}
	if previous != nil {
		kernel.MoveAfter(previous)
	} else {
		device.Body().Insert(kernel, device.Body().First())
	}
	ref := ir.SymbolRef(device.SymbolName(), o.symbols.Add(kernel))

	b = ir.Before(launch)
	b.Replace(launch, gpu.NewLaunchFunc(b, ref, gpu.ConfigOf(launch), args, nil).Results()...)
	return nil
}

func nameOr(ref *ir.Attr, otherwise string) string {
	if ref == nil {
		return otherwise
	}
	return ref.Text()
}

// outsideUses returns the uses in a launch's body of values from outside it, and those values.
// An op comes after the ops inside it, which gives kernels the same signatures as in MLIR.
func outsideUses(launch *ir.Op) (uses []*ir.Use, values []*ir.Value) {
	var seen ir.ValueMap[bool]
	for op := range launch.WalkPostOrder() {
		for i := range op.NumOperands() {
			v := op.Operand(i)
			if op == launch || launch.Region(0).Defines(v) {
				continue
			}
			uses = append(uses, op.OperandUse(i))
			if !seen.Get(v) {
				seen.Set(v, true)
				values = append(values, v)
			}
		}
	}
	return uses, values
}

// extractKernel moves a launch's body to a new kernel that is in no block, and returns the arguments to pass.
func extractKernel(launch *ir.Op, name string) (kernel *ir.Op, args []*ir.Value) {
	uses, args := outsideUses(launch)
	b, config := ir.NewBuilder(launch.Context()), gpu.ConfigOf(launch)
	b.Loc = launch.Loc()
	kernel = gpu.NewFunc(b, name, ir.Function(ir.TypesOf(args), nil), true)
	kernel.SetAttr(gpu.KnownBlockSizeName, constantSizes(config.Block))
	kernel.SetAttr(gpu.KnownGridSizeName, constantSizes(config.Grid))

	var inside ir.Mapping
	inside.MapAll(args, kernel.Body().Args())
	for _, use := range uses {
		use.Set(inside.Value(use.Value()))
	}
	b = b.AtEnd(kernel.Body())
	var given []*ir.Value
	for _, query := range config.Queries() {
		given = append(given, queryAll(b, query)...)
	}
	workgroup, private := gpu.Attributions(launch)
	for _, memory := range workgroup {
		given = append(given, gpu.AddAttribution(kernel, gpu.Workgroup, memory.Type()))
	}
	for _, memory := range private {
		given = append(given, gpu.AddAttribution(kernel, gpu.Private, memory.Type()))
	}
	b.InlineBlock(launch.Body(), given...)
	kernel.Region(0).TakeBlocks(launch.Region(0), nil)
	for block := range kernel.Region(0).Blocks() {
		if last := block.Last(); last.Is(gpu.Terminator) {
			last.Morph(gpu.Return)
		}
	}
	return kernel, args
}

func queryAll(b *ir.Builder, name ir.OpName) []*ir.Value {
	return []*ir.Value{gpu.NewQuery(b, name, gpu.X), gpu.NewQuery(b, name, gpu.Y), gpu.NewQuery(b, name, gpu.Z)}
}

// constantSizes returns an array<i32> of the sizes, or nil unless all are constants that fit.
func constantSizes(sizes gpu.Dim3) *ir.Attr {
	var numbers [3]int64
	for d, size := range sizes {
		n, ok := size.ConstantInt()
		if !ok || n < 0 || n > math.MaxInt32 {
			return nil
		}
		numbers[d] = n
	}
	return ir.DenseArray(ir.I32, numbers[:]...)
}

// copySymbols gives the device module a copy of each of the host's symbols that a kernel leads to.
// It stops at a function that launches a kernel itself, and returns that.
func (o *outliner) copySymbols(kernel, host, device *ir.Op) (launcher *ir.Op) {
	pending, b := []*ir.Op{kernel}, ir.AtEnd(device.Body())
	copySymbol := func(ref *ir.Attr) {
		symbol := o.symbols.In(host, ref.Text())
		if symbol == nil || symbol.Is(gpu.Module) || o.symbols.In(device, ref.Text()) != nil {
			return
		}
		clone := b.Clone(symbol, nil)
		o.symbols.Add(clone)
		pending = append(pending, clone)
	}
	for len(pending) > 0 {
		user := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for op := range user.Walk() {
			if user != kernel && (op.Is(gpu.Launch) || op.Is(gpu.LaunchFunc)) {
				return user
			}
			op.SymbolRefs(copySymbol)
		}
	}
	return nil
}

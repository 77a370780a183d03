package transforms

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/gpu"
	gputransforms "github.com/outpass-dev/outpass/plugins/gpu/transforms"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/convert"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// PrepareKernels is the pass vulkan-prepare-kernels.
var PrepareKernels = &pass.Pass{
	Name: "vulkan-prepare-kernels",
	Summary: "Tailor each kernel to its launches: fix its workgroup size and constant arguments, inline the calls that " +
		"use memory, pass globals as arguments, and expand gpu.all_reduce. Erase what no launch reaches.",
	On: builtin.Module,
	Run: func(_ *pass.Context, module *ir.Op) error {
		p := &preparer{program: newProgram(module), standalone: map[*ir.Op]bool{}, reached: map[*ir.Op]bool{}, hostGlobals: map[*ir.Op]string{}}
		for _, kernel := range p.kernels {
			if err := p.prepare(kernel); err != nil {
				return err
			}
		}
		p.eraseUnlaunched(func(op *ir.Op) bool { return (op.Has(ir.FunctionLike) || op.Is(memref.Global)) && !p.reached[op] })
		p.eraseDeviceFunctions()
		return nil
	},
}

// dynamicSharedName holds the most dynamic shared memory that a launch of the kernel asks for.
const dynamicSharedName = "vulkan.dynamic_shared_bytes"

type preparer struct {
	*program
	// standalone tells whether a function can stay one. A function on the stack of calls has no entry yet.
	standalone  map[*ir.Op]bool
	visiting    []*ir.Op
	reached     map[*ir.Op]bool
	hostGlobals map[*ir.Op]string
}

func gridOf(launch *ir.Op) gpu.Dim3         { return gpu.ConfigOf(launch).Grid }
func blockOf(launch *ir.Op) gpu.Dim3        { return gpu.ConfigOf(launch).Block }
func argumentsOf(launch *ir.Op) []*ir.Value { return gpu.LaunchFuncOp{Op: launch}.Args() }

// constantSize returns three sizes if they are constants that a launch can have.
func constantSize(values gpu.Dim3) (size [3]int64, ok bool) {
	for i, v := range values {
		if size[i], ok = v.ConstantInt(); !ok || size[i] < 1 || size[i] >= 1<<31 {
			return size, false
		}
	}
	return size, true
}

// commonSize returns the constant size that all launches have, or nil.
func commonSize(launches []*ir.Op, of func(*ir.Op) gpu.Dim3) []int64 {
	first, _ := constantSize(of(launches[0]))
	for _, launch := range launches {
		if size, ok := constantSize(of(launch)); !ok || size != first {
			return nil
		}
	}
	return first[:]
}

// knownSize returns a kernel's known_block_size or known_grid_size, or nil.
func knownSize(function *ir.Op, name string) []int64 {
	if attr := function.Attr(name); attr.Kind() == ir.DenseArrayKind && attr.Len() == 3 {
		return attr.Ints()
	}
	return nil
}

func (p *preparer) prepare(kernel *ir.Op) error {
	if !kernel.Is(gpu.Func) {
		return kernel.Errorf("is launched as a kernel, and must be a gpu.func to run on Vulkan")
	}
	// Refused here, as the passes to come take time for each level around each op.
	if op := nestedPast(kernel, spec.MaxNesting); op != nil {
		return op.Errorf("is nested more than %d deep in a kernel, which SPIR-V does not allow", spec.MaxNesting)
	}
	launches := p.launches[kernel]
	kernel.SetAttr("arg_attrs", nil)
	if err := fixSizes(kernel, launches); err != nil {
		return err
	}
	for i, first := range argumentsOf(launches[0]) {
		differs := func(launch *ir.Op) bool { return argumentsOf(launch)[i].Constant() != first.Constant() }
		if first.Constant() != nil && !slices.ContainsFunc(launches, differs) {
			kernel.Body().Arg(i).ReplaceUses(ir.AtStart(kernel.Body()).Clone(first.Op(), nil).Result(0))
		}
	}
	if err := p.visit(kernel); err != nil {
		return err
	}
	expandAllReduces(kernel)
	for _, op := range slices.Collect(kernel.Walk()) {
		if op.Is(gpu.GlobalID) {
			e, axis := before(op), gpu.DimensionOf(op)
			size := e.id(gpu.BlockDim, axis)
			e.Replace(op, e.add(e.mul(e.id(gpu.BlockID, axis), size), e.id(gpu.ThreadID, axis)))
		}
	}
	joinRows(kernel)
	added := map[*ir.Attr]*ir.Value{}
	for _, op := range slices.Collect(kernel.Walk()) {
		p.resolve(kernel, op, added)
	}
	noteOneRow(kernel)
	return nil
}

// nestedPast returns the first op that has more than some ops between it and parent, or nil.
func nestedPast(parent *ir.Op, levels int) *ir.Op {
	for op := range parent.Children() {
		if levels < 0 {
			return op
		}
		if deep := nestedPast(op, levels-1); deep != nil {
			return deep
		}
	}
	return nil
}

func fixSizes(kernel *ir.Op, launches []*ir.Op) error {
	declared := knownSize(kernel, gpu.KnownBlockSizeName)
	entry, _ := spirv.EntryPointABIOf(kernel.Attr(spirv.EntryPointABIName))
	if entry.WorkgroupSize != nil {
		declared = append(slices.Clone(entry.WorkgroupSize), 1, 1, 1)[:3]
	}
	var sharedBytes int64
	for _, launch := range launches {
		if size, ok := constantSize(blockOf(launch)); ok && declared != nil && size != [3]int64(declared) {
			return launch.Errorf("contradicts @%s: %v", kernel.SymbolName(), abi.WorkgroupMismatch([3]int64(declared), size)).
				WithNote(kernel.Loc(), "the kernel is here")
		}
		if gpu.ConfigOf(launch).Cluster[0] != nil {
			return launch.Errorf("has clusters, which Vulkan lacks")
		}
		if size := gpu.ConfigOf(launch).SharedBytes; size != nil {
			sharedBytes = max(sharedBytes, boundShared(launch, size))
		}
	}
	if sharedBytes != 0 {
		kernel.SetAttr(dynamicSharedName, ir.I64Attr(sharedBytes))
	}
	if declared == nil {
		declared = commonSize(launches, blockOf)
	}
	for name, size := range map[string][]int64{gpu.KnownBlockSizeName: declared, gpu.KnownGridSizeName: commonSize(launches, gridOf)} {
		if kernel.SetAttr(name, nil); size != nil {
			kernel.SetAttr(name, ir.DenseArray(ir.I32, size...))
		}
	}
	if declared == nil {
		// The runtime puts in the size of each launch.
		declared = []int64{1, 1, 1}
	}
	kernel.SetAttr(spirv.EntryPointABIName, spirv.EntryPointABI{WorkgroupSize: declared}.Attr())
	return nil
}

// boundShared returns the most dynamic shared memory that a launch can have. Vulkan fixes that when a kernel is compiled.
func boundShared(launch *ir.Op, size *ir.Value) int64 {
	if n, ok := size.ConstantInt(); ok {
		return n
	}
	const reserved = 16 << 10 // which every device has
	e := before(launch)
	message := fmt.Sprintf("a dynamic_shared_memory_size that is not a constant may be at most %d bytes on Vulkan", reserved)
	e.Create(cf.Assert, ir.State{Operands: []*ir.Value{e.compare(arith.ULE, size, e.like(size, reserved))},
		Attrs: []ir.NamedAttr{ir.Named(cf.MessageName, ir.StringAttr(message))}})
	return reserved
}

func expandAllReduces(kernel *ir.Op) {
	env := spirv.LookupTargetEnvOrDefault(kernel)
	gputransforms.ExpandAllReduces(kernel, device.MaxThreads, func(_ gpu.Reduction, t *ir.Type) bool {
		return t.Width() >= 32 && env.AllowsCapability(spec.CapabilityGroupNonUniformArithmetic)
	})
}

// needsKernel reports whether an op can be lowered only inside the kernel itself.
func needsKernel(op *ir.Op) bool {
	switch op.Name() {
	case gpu.Printf, cf.Assert, gpu.AllReduce, gpu.ThreadID, gpu.BlockDim, gpu.GridDim, gpu.GlobalID:
		return true
	}
	return seesSubgroups(op) || hasMemRef(op)
}

// visit simplifies a function and those that it calls, and inlines those that cannot stand alone.
func (p *preparer) visit(function *ir.Op) error {
	p.visiting = append(p.visiting, function)
	for _, op := range slices.Collect(function.WalkPostOrder()) {
		switch e := before(op); op.Name() {
		case fn.Call:
			if err := p.visitCall(op); err != nil {
				return err
			}
		case arith.TruncF:
			expandRounding(op)
		case scf.Forall:
			if op.NumResults() == 0 {
				serialize(scf.ForallOp{Op: op}.ToParallel(e.Builder))
			}
		case scf.Parallel:
			serialize(scf.ParallelOp{Op: op})
		case memref.AllocaScope:
			e.Replace(op, e.inline(op.Region(0))...)
		case memref.Copy:
			if from, to := op.Operand(0), op.Operand(1); from.Type().IsRanked() && to.Type().IsRanked() {
				e.eachElement(from, func(e emitter, at []*ir.Value) {
					memref.NewStore(e.Builder, memref.NewLoad(e.Builder, from, at...), to, at...)
				})
				op.Erase()
			}
		}
	}
	p.visiting = p.visiting[:len(p.visiting)-1]
	p.standalone[function] = !slices.ContainsFunc(function.Body().ArgTypes(), (*ir.Type).IsMemRef) &&
		!slices.ContainsFunc(slices.Collect(function.Walk()), needsKernel)
	return nil
}

func (p *preparer) visitCall(call *ir.Op) error {
	callee := p.callee(call)
	switch _, visited := p.standalone[callee]; {
	case callee.Body() == nil:
		return call.Errorf("calls @%s from a kernel, but that function has no body", callee.SymbolName())
	case slices.Contains(p.visiting, callee):
		return call.Errorf("calls @%s recursively, which a Vulkan kernel cannot do", callee.SymbolName())
	case !visited:
		if err := p.visit(callee); err != nil {
			return err
		}
	}
	e := before(call)
	switch {
	case p.standalone[callee]:
		p.reached[callee] = true
	case callee.Region(0).HasOneBlock():
		e.Replace(call, e.inline(callee.Region(0), call.Operands()...)...)
	default:
		region := e.Create(scf.ExecuteRegion, ir.State{Results: call.ResultTypes()})
		var m ir.Mapping
		m.MapAll(callee.Body().Args(), call.Operands())
		m.CloneRegion(callee.Region(0), region.Region(0))
		for _, r := range returnsOf(region) {
			ir.Before(r).Op(scf.Yield, r.Operands()...)
			r.Erase()
		}
		e.Replace(call, region.Results()...)
	}
	return nil
}

// resolve replaces a size or a global by a constant or an argument. Added holds the arguments so far.
func (p *preparer) resolve(kernel, op *ir.Op, added map[*ir.Attr]*ir.Value) {
	e := before(op)
	argument := func(key *ir.Attr, t *ir.Type, value func(e emitter, launch *ir.Op) *ir.Value) *ir.Value {
		if added[key] == nil {
			count := len(dialect.Signature(kernel).Inputs())
			added[key] = kernel.Body().InsertArg(count, t, op.Loc())
			setInputs(kernel, count+1)
			for _, launch := range p.launches[kernel] {
				gpu.LaunchFuncOp{Op: launch}.SetArgs(append(argumentsOf(launch), value(before(launch), launch))...)
			}
		}
		return added[key]
	}
	pass := func(key *ir.Attr, value func(e emitter, launch *ir.Op) *ir.Value) {
		e.Replace(op, argument(key, op.Type(), value))
	}
	switch op.Name() {
	case gpu.GridDim:
		if size := knownSize(kernel, gpu.KnownGridSizeName); size != nil {
			e.Replace(op, e.index(size[gpu.DimensionOf(op)]))
		}
	case gpu.BlockDim:
		if size, axis := knownSize(kernel, gpu.KnownBlockSizeName), gpu.DimensionOf(op); size != nil {
			e.Replace(op, e.index(size[axis]))
		} else {
			pass(op.Attr("dimension"), func(e emitter, launch *ir.Op) *ir.Value { return e.resize(blockOf(launch)[axis], ir.Index) })
		}
	case gpu.DynamicSharedMemory: // as much is reserved as any launch needs, and each sees only what it asked for
		size := argument(ir.StringAttr(dynamicSharedName), ir.Index, func(e emitter, launch *ir.Op) *ir.Value {
			return e.resize(cmp.Or(gpu.ConfigOf(launch).SharedBytes, e.index(0)), ir.Index)
		})
		reserved := e.Clone(op, nil).Result(0)
		e.Replace(op, e.Create(memref.View, ir.State{Operands: []*ir.Value{reserved, e.index(0), size}, Results: op.ResultTypes()}).Result(0))
	case memref.GetGlobal:
		global := p.symbols.Lookup(op, op.Attr(memref.GlobalName))
		if convert.InWorkgroup(op.Type()) {
			p.reached[global] = true
			break
		}
		name := p.hostGlobal(global)
		pass(op.Attr(memref.GlobalName), func(e emitter, _ *ir.Op) *ir.Value {
			return e.ValueWith(memref.GetGlobal, op.Type(), ir.Named(memref.GlobalName, ir.SymbolRef(name)))
		})
	}
}

// hostGlobal returns the name of the host's global that holds a device's. Outlining
// copies a global that a launch uses, and the copy still stands for the original.
func (p *preparer) hostGlobal(global *ir.Op) string {
	if p.hostGlobals[global] == "" {
		name := global.SymbolName()
		if original := p.symbols.In(p.module, name); !original.Is(memref.Global) || original.Properties() != global.Properties() || p.reached[original] {
			moved := ir.Before(global.Parent()).Clone(global, nil)
			if moved.Attr(memref.InitialValue) == nil {
				moved.SetAttr(memref.InitialValue, ir.Unit)
			}
			name, p.reached[moved] = p.symbols.Add(moved), true
		}
		p.hostGlobals[global] = name
	}
	return p.hostGlobals[global]
}

// eraseDeviceFunctions erases the functions beside the host's that only a kernel can call. Outlining has copied them.
func (p *preparer) eraseDeviceFunctions() {
	callers := map[*ir.Op][]*ir.Op{}
	var found []*ir.Op
	for function := range p.module.Children() {
		if !function.Is(fn.Func) {
			continue
		}
		for op := range function.Walk() {
			if op.Is(fn.Call) {
				callers[p.callee(op)] = append(callers[p.callee(op)], function)
			} else if needsThread(op) {
				found = append(found, function)
			}
		}
	}
	doomed := map[*ir.Op]bool{}
	for i := 0; i < len(found); i++ {
		if function := found[i]; function.SymbolName() == "main" {
			return // the conversion of the host code reports the op
		} else if !doomed[function] {
			doomed[function], found = true, append(found, callers[function]...)
		}
	}
	for function := range doomed {
		function.Erase()
	}
}

// needsThread reports whether an op of the gpu dialect has no meaning on the host.
func needsThread(op *ir.Op) bool {
	switch op.Name() {
	case gpu.LaunchFunc, gpu.Wait, gpu.Alloc, gpu.Dealloc, gpu.Memcpy, gpu.Memset, gpu.HostRegister, gpu.HostUnregister, gpu.SetDefaultDevice:
		return false
	}
	return op.Name().Dialect() == "gpu"
}

// eraseUnlaunched erases the GPU modules that no launch names, and the needless ops of the others.
func (p *program) eraseUnlaunched(needless func(*ir.Op) bool) {
	for module := range p.module.Children() {
		if !module.Is(gpu.Module) {
			continue
		}
		used := false
		for op := range module.Children() {
			if p.launches[op] != nil {
				used = true
			} else if needless(op) {
				op.Erase()
			}
		}
		if !used {
			module.Erase()
		}
	}
}

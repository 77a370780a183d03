package convert

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/affine/lower"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

var wholePatterns = lazyTable(arithPatterns, indexPatterns, mathPatterns, ubPatterns, funcPatterns, cfPatterns,
	scfPatterns, vectorPatterns, memrefPatterns, gpuPatterns, matrixPatterns, func() patterns {
		return patterns{
			builtin.UnrealizedConversionCast: withResult(keepValue),
			memref.GenericAtomicRMW:          withResult(convertGenericAtomic),
		}
	})

var spareMappings = sync.Pool{New: func() any { return new(ir.Mapping) }}

// convertModule returns a spirv.module, in no block, with the code of a gpu.module, which it leaves as it is.
func convertModule(source *ir.Op, env *spirv.TargetEnv, o options) (*ir.Op, error) {
	o.whole = true
	addressing, memory, ok := env.Models(o.index64)
	if !ok {
		return nil, source.Errorf("has a target with neither of the capabilities Shader and Kernel; add one to 'spirv.target_env'")
	}
	b := ir.NewBuilder(source.Context())
	b.Loc = source.Loc()
	module := spirv.NewModule(b, "__spv__"+source.SymbolName(), addressing, memory)
	if source.Attr(spirv.TargetEnvName) != nil || len(gpu.Targets(source)) > 0 {
		module.SetAttr(spirv.TargetEnvName, env.Attr())
	}
	copies := spareMappings.Get().(*ir.Mapping)
	for op := range source.Children() {
		if !op.Is(spirv.Module) {
			module.Body().Append(copies.Clone(op))
		}
	}
	copies.Clear()
	spareMappings.Put(copies)
	usesMatrices, err := targetFor(env, o).prepare(module)
	if err != nil {
		return nil, err
	}
	// Vulkan allows cooperative matrices only under its own memory model.
	if o.vulkanModel = usesMatrices && env.AllowsCapability(spec.CapabilityVulkanMemoryModel); o.vulkanModel {
		module.SetAttr("memory_model", spirv.EnumAttr(spec.MemoryModelVulkan))
	}
	return module, targetFor(env, o).convert(module, wholePatterns(), func(op *ir.Op) bool { return !spirv.Owns(op) })
}

// prepare rewrites, in the source dialects, what no single pattern can.
func (t *target) prepare(module *ir.Op) (usesMatrices bool, err error) {
	var kernels []*ir.Op
	var unstructured []*ir.Region
	var atomicFloats []*ir.Value
	usesAffine, affineDialect := false, module.Context().Dialect(affine.Apply.Dialect())
	for op := range module.Walk() {
		switch op.Name() {
		case gpu.Func:
			kernels = append(kernels, op)
		case gpu.MMALoad, gpu.MMAConstant:
			usesMatrices = true
		case memref.Alloca:
			if _, mapped := mapMemorySpace(op.Type().MemorySpace(), false); mapped {
				op.Result(0).SetType(op.Type().WithMemorySpace(spirv.EnumAttr(spec.StorageClassFunction)))
			}
		case memref.AtomicRMW, memref.GenericAtomicRMW:
			if op.Type().IsFloat() && (op.Is(memref.GenericAtomicRMW) || t.nativeAtomic(op) == "") {
				atomicFloats = append(atomicFloats, op.Named("memref"))
			}
		}
		usesAffine = usesAffine || op.Def().Dialect() == affineDialect
		for _, region := range op.Regions() {
			if region.Entry() != region.Last() && !spirv.Owns(op) {
				unstructured = append(unstructured, region)
			}
		}
	}
	for _, memory := range atomicFloats {
		if owner := memory.Block().Parent(); memory.Type().Elem().IsFloat() &&
			(memory.Op().Is(memref.Alloc) || memory.Op() == nil && owner.Is(gpu.Func) && memory.Block().IsEntry()) {
			retypeForAtomics(memory)
		}
	}
	for _, kernel := range kernels {
		allocateAttributions(kernel)
		err = errors.Join(err, t.declareInterface(kernel))
	}
	if usesAffine && err == nil {
		err = lower.Affine(module)
	}
	for _, region := range slices.Backward(unstructured) {
		if err == nil && (!t.openCL || !region.Parent().Has(ir.FunctionLike) || hasSwitch(region)) {
			err = t.structurize(region)
		}
	}
	return usesMatrices, err
}

// hasSwitch reports whether a region has a cf.switch, which converts only as structured control flow.
func hasSwitch(region *ir.Region) bool {
	for block := range region.Blocks() {
		if block.Last().Is(cf.Switch) {
			return true
		}
	}
	return false
}

// allocateAttributions turns a gpu.func's workgroup and private memory from arguments into allocations.
func allocateAttributions(function *ir.Op) {
	body, inputs := function.Body(), len(dialect.Signature(function).Inputs())
	shared, _ := gpu.Attributions(function)
	b := ir.AtStart(body)
	for i, arg := range body.Args()[inputs:] {
		name, class := memref.Alloca, spec.StorageClassFunction
		if i < len(shared) {
			name, class = memref.Alloc, spec.StorageClassWorkgroup
		}
		arg.ReplaceUses(memref.NewAlloc(b, name, arg.Type().WithMemorySpace(spirv.EnumAttr(class))))
	}
	body.EraseArgs(inputs, body.NumArgs())
}

// declareInterface gives a kernel's arguments their default bindings, unless they have their own.
func (t *target) declareInterface(kernel *ir.Op) error {
	if !gpu.IsKernel(kernel) {
		return nil
	}
	args := kernel.Body().Args()
	dicts, missing, preset := make([]*ir.Attr, len(args)), -1, t.IsKernel()
	for i, arg := range slices.Backward(args) {
		if dicts[i] = dialect.ArgDict(kernel, i); dicts[i].Get(spirv.InterfaceVarABIName) != nil {
			preset = true
			continue
		}
		abi := spirv.InterfaceVarABI{Binding: int64(i), StorageClass: spec.StorageClassStorageBuffer, HasStorageClass: arg.Type().IsScalar()}
		dicts[i], missing = dicts[i].With(spirv.InterfaceVarABIName, abi.Attr()), i
	}
	switch {
	case !preset:
		kernel.SetAttr(dialect.ArgAttrs, dialect.DictList(dicts))
	case missing >= 0 && !t.IsKernel():
		return missingABI(kernel, fmt.Sprintf("'%s' attribute at argument %d", spirv.InterfaceVarABIName, missing),
			"give a binding to every argument or to none")
	}
	if known := kernel.Attr(gpu.KnownBlockSizeName); known != nil && kernel.Attr(spirv.EntryPointABIName) == nil {
		kernel.SetAttr(spirv.EntryPointABIName, spirv.EntryPointABI{WorkgroupSize: known.Ints()}.Attr())
	}
	if kernel.Attr(spirv.EntryPointABIName) == nil {
		return missingABI(kernel, "'"+spirv.EntryPointABIName+"' attribute",
			"state its workgroup size there, or use the pipeline 'vulkan', which takes it from the launch")
	}
	return nil
}

// missingABI words its diagnostics as upstream does, whose tests match on them.
func missingABI(kernel *ir.Op, what, fix string) error {
	return errors.Join(
		&ir.Diagnostic{Severity: ir.Remark, Loc: kernel.Loc(), Message: "match failure: missing " + what},
		kernel.Context().Errorf(kernel.Loc(), "failed to legalize operation 'gpu.func': it lacks the %s; %s", what, fix))
}

// convertGPUFunc also asks a precise target to keep a kernel's signed zeros, infinities and NaNs.
func convertGPUFunc(e emitter, op *ir.Op) error {
	if err := convertFunc(e, op); err != nil || !e.Env.precise || e.Env.openCL || !gpu.IsKernel(op) {
		return err
	}
	for _, float := range []*ir.Type{ir.F16, ir.F32, ir.F64} {
		if e.Env.AllowsType(float) {
			e.Create(spirv.ExecutionMode, ir.State{Attrs: []ir.NamedAttr{
				ir.Named("fn", ir.SymbolRef(op.SymbolName())),
				ir.Named("execution_mode", spirv.EnumAttr(spec.ExecutionModeSignedZeroInfNanPreserve)),
				ir.Named("values", ir.IntsAttr(ir.I32, int64(float.Width())))}})
		}
	}
	return nil
}

// leaveStubs replaces a gpu.module's kernels by empty functions, which is all that launches need of them.
func leaveStubs(source *ir.Op) {
	for op := range source.Children() {
		if op.Is(gpu.Func) {
			b := ir.Before(op)
			stub := fn.NewFunc(b, op.SymbolName(), dialect.Signature(op))
			stub.SetAttr(gpu.KernelName, ir.Unit)
			b.AtEnd(stub.Body()).Op(fn.Return)
		}
		if !op.Is(spirv.Module) {
			op.Erase()
		}
	}
}

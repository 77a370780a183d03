package transforms

import (
	"strconv"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// LowerABI is the pass spirv-lower-abi-attrs.
var LowerABI = &pass.Pass{
	Name:    "spirv-lower-abi-attrs",
	Summary: "Turn the arguments of entry points into global variables, and declare the entry points.",
	On:      spirv.Module,
	Run:     lowerABI,
}

func requireTargetEnv(module *ir.Op) (*spirv.TargetEnv, error) {
	if env := spirv.LookupTargetEnv(module); env != nil {
		return env, nil
	}
	return nil, module.Errorf("is missing the '%s' attribute, on it or on a module around it", spirv.TargetEnvName)
}

func lowerABI(_ *pass.Context, module *ir.Op) error {
	env, err := requireTargetEnv(module)
	if err != nil {
		return err
	}
	var symbols ir.Symbols
	var entryPoints []*ir.Op
	for fn := range module.Children() {
		if !fn.Is(spirv.Func) {
			continue
		}
		if err := bindArguments(fn, &symbols); err != nil {
			return err
		}
		if fn.Attr(spirv.EntryPointABIName) != nil {
			entryPoints = append(entryPoints, fn)
		}
	}
	for _, fn := range entryPoints {
		if err := declareEntryPoint(fn, env, &symbols); err != nil {
			return err
		}
	}
	return nil
}

// bindArguments replaces the arguments of a function with global variables, if they ask for that.
func bindArguments(fn *ir.Op, symbols *ir.Symbols) error {
	signature := dialect.Signature(fn)
	var bindings []spirv.InterfaceVarABI
	for i := range signature.Inputs() {
		if abi, ok := spirv.InterfaceVarABIOf(dialect.ArgDict(fn, i).Get(spirv.InterfaceVarABIName)); ok {
			bindings = append(bindings, abi)
		}
	}
	switch {
	case len(bindings) == 0:
		return nil
	case fn.Attr(spirv.EntryPointABIName) == nil || fn.Body() == nil:
		return fn.Errorf("has an argument with a '%s', so it needs a body and a '%s'", spirv.InterfaceVarABIName, spirv.EntryPointABIName)
	case len(bindings) < len(signature.Inputs()):
		return fn.Errorf("needs a '%s' on every argument, or on none", spirv.InterfaceVarABIName)
	}
	outside, b := ir.Before(fn), ir.AtStart(fn.Body())
	for i, arg := range fn.Body().Args() {
		t := variableType(arg.Type(), bindings[i])
		if t == nil {
			return fn.Errorf("cannot bind argument #%d of type '%v'; it must be a pointer to plain data, or a scalar with a storage class", i, arg.Type())
		}
		global := spirv.NewGlobal(outside, fn.SymbolName()+"_arg_"+strconv.Itoa(i), t, spirv.Binding(bindings[i].Set, bindings[i].Binding)...)
		symbols.Add(global)
		value := spirv.NewAddressOf(b, global)
		if !arg.Type().Is(spirv.PointerName) {
			value = spirv.NewLoad(b, spirv.NewAccessChain(b, value, spirv.NewInt(b, ir.I32, 0)))
		} else if t != arg.Type() && arg.IsUsed() {
			value = b.Value(spirv.Bitcast, arg.Type(), value)
		}
		arg.ReplaceUses(value)
	}
	fn.Body().EraseArgs(0, len(bindings))
	fn.SetAttr(dialect.ArgAttrs, nil)
	fn.SetAttr(dialect.FunctionType, ir.TypeAttr(ir.Function(nil, signature.Results())))
	return nil
}

// variableType returns the type of the variable that stands for an argument, or nil.
func variableType(t *ir.Type, abi spirv.InterfaceVarABI) *ir.Type {
	if abi.HasStorageClass {
		t = spirv.PointerType(spirv.StructType(t), abi.StorageClass)
	}
	if !t.Is(spirv.PointerName) {
		return nil
	}
	return laidOut(t)
}

// laidOut returns a pointer type with the layout that it lacks, or nil if it can have none.
func laidOut(pointer *ir.Type) *ir.Type {
	if !spirv.LacksLayout(pointer) {
		return pointer
	}
	if pointee := spirv.WithLayout(spirv.Pointee(pointer)); pointee != nil {
		return spirv.PointerType(pointee, spirv.StorageClassOf(pointer))
	}
	return nil
}

func declareEntryPoint(fn *ir.Op, env *spirv.TargetEnv, symbols *ir.Symbols) error {
	model := spec.ExecutionModelGLCompute
	if env.IsKernel() {
		model = spec.ExecutionModelKernel
	} else if !env.AllowsCapability(spec.CapabilityShader) {
		return fn.Errorf("cannot be an entry point, since the target has neither of the capabilities Shader and Kernel")
	}
	b, name := ir.Before(fn).AtEnd(fn.Block()), ir.Named("fn", ir.SymbolRef(fn.SymbolName()))
	b.Create(spirv.EntryPoint, ir.State{Attrs: []ir.NamedAttr{
		name, ir.Named("execution_model", spirv.EnumAttr(model)), ir.Named("interface", interfaceOf(fn, env, symbols))}})

	// setMode declares a mode that was asked for, if the target has it.
	setMode := func(mode spec.ExecutionMode, values ...int64) bool {
		if len(values) == 0 || values[0] == 0 || !env.Allows(spec.Needs(mode)) {
			return false
		}
		b.Create(spirv.ExecutionMode, ir.State{Attrs: []ir.NamedAttr{
			name, ir.Named("execution_mode", spirv.EnumAttr(mode)), ir.Named("values", ir.IntsAttr(ir.I32, values...))}})
		return true
	}
	abi, _ := spirv.EntryPointABIOf(fn.Attr(spirv.EntryPointABIName))
	setMode(spec.ExecutionModeLocalSize, abi.WorkgroupSize...)
	abi.WorkgroupSize = nil
	if setMode(spec.ExecutionModeSubgroupSize, abi.SubgroupSize) {
		abi.SubgroupSize = 0
	}
	if setMode(spec.ExecutionModeSignedZeroInfNanPreserve, abi.TargetWidth) {
		abi.TargetWidth = 0
	}
	if abi.SubgroupSize == 0 && abi.TargetWidth == 0 {
		fn.SetAttr(spirv.EntryPointABIName, nil)
	} else {
		fn.SetAttr(spirv.EntryPointABIName, abi.Attr())
	}
	return nil
}

// interfaceOf lists the global variables that a function and those it calls use. Before 1.4, only inputs and outputs count.
func interfaceOf(entry *ir.Op, env *spirv.TargetEnv, symbols *ir.Symbols) *ir.Attr {
	var variables []*ir.Attr
	seen := map[*ir.Attr]bool{}
	isNew := func(symbol *ir.Attr) bool {
		known := seen[symbol]
		seen[symbol] = true
		return !known
	}
	for pending := []*ir.Op{entry}; len(pending) > 0; pending = pending[1:] {
		for op := range pending[0].Walk() {
			if op.Is(spirv.FunctionCall) && isNew(op.Attr("callee")) {
				pending = append(pending, symbols.Lookup(entry, op.Attr("callee")))
			} else if op.Is(spirv.AddressOf) && isNew(op.Attr("variable")) {
				class := spirv.StorageClassOf(op.Type())
				if env.AllowsVersion(spec.V1_4) || class == spec.StorageClassInput || class == spec.StorageClassOutput {
					variables = append(variables, op.Attr("variable"))
				}
			}
		}
	}
	return ir.ArrayAttr(variables...)
}

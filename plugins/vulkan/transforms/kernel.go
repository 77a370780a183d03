package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// kernel is a gpu.func on its way to taking nothing but flat buffers and a block of words.
type kernel struct {
	function *ir.Op
	table    abi.Kernel
	onCPU    bool
	// inputs counts the original arguments, and oldArgs the attributions too.
	inputs, oldArgs int
	// first is the op in front of which the prologue goes.
	first *ir.Op
	err   error

	views      map[*ir.Value]*view
	roots      map[rootKey]*root
	ordered    []*root
	pending    []func()
	accesses   []*access
	alignments alignments
	// multiples hold for every launch.
	multiples []multiple
	// pieces holds the loads that a value was put together from.
	pieces map[*ir.Value][]*ir.Value

	parameters []parameter
	// bindings points to the binding of each new argument, which is settled last.
	bindings                                      []*int
	parameterBinding, printBinding, statusBinding int
	printBuffer                                   *ir.Value
}

// parameter is a number that the host passes: an argument, or a field of an argument's layout.
type parameter struct {
	argument int
	// field is an index into layout.fields, or wholeArgument.
	field int
	// value stands for it in the kernel.
	value *ir.Value
}

const wholeArgument = -1

func newKernel(function *ir.Op) *kernel {
	return &kernel{
		function: function,
		table: abi.Kernel{Module: function.Parent().SymbolName(), Name: function.SymbolName(),
			AnySize: knownSize(function, gpu.KnownBlockSizeName) == nil, OneRow: function.Attr(oneRowName) != nil},
		onCPU:   spirv.LookupTargetEnvOrDefault(function).DeviceType == spec.DeviceTypeCPU,
		inputs:  len(dialect.Signature(function).Inputs()),
		oldArgs: function.Body().NumArgs(),
		first:   arith.ConstantBool(ir.AtStart(function.Body()), false).Op(),
		views:   map[*ir.Value]*view{}, roots: map[rootKey]*root{}, alignments: alignments{}, pieces: map[*ir.Value][]*ir.Value{},
	}
}

func (k *kernel) entry() emitter { return before(k.first) }

func (k *kernel) fail(err error) {
	if k.err == nil {
		k.err = err
	}
}

func flat(element *ir.Type, length int64, class spec.StorageClass) *ir.Type {
	return ir.MemRef(element, []int64{length}, nil, spirv.EnumAttr(class))
}

func (k *kernel) addBuffer(element *ir.Type, binding *int) *ir.Value {
	k.bindings = append(k.bindings, binding)
	return k.function.Body().AddArg(flat(element, ir.Dynamic, spec.StorageClassStorageBuffer), k.function.Loc())
}

// array declares workgroup or private memory.
func (k *kernel) array(class spec.StorageClass, element *ir.Type, length int64) *ir.Value {
	name := memref.Alloca
	if class == spec.StorageClassWorkgroup {
		name = memref.Alloc
	}
	return memref.NewAlloc(ir.AtStart(k.function.Body()), name, flat(element, length, class))
}

// layoutParameter returns an offset, size or stride of an argument. The runtime makes sure that it fits an i32.
func (k *kernel) layoutParameter(argument, field int, isSize bool) *ir.Value {
	e, word := k.entry(), ir.Placeholder(ir.I32)
	k.parameters = append(k.parameters, parameter{argument, field, word})
	if isSize {
		// This tells vulkan-size-indices that it is not negative.
		word = e.with(arith.AndI, word, 1<<31-1)
	}
	for _, m := range k.multiples {
		if m.argument == argument && m.field == field {
			word = e.with(arith.AndI, word, -m.of)
		}
	}
	return e.resize(word, ir.Index)
}

func (k *kernel) dynamicSharedBytes() int64 {
	if size := k.function.Attr(dynamicSharedName); size != nil {
		return size.Int()
	}
	return 0
}

func hasMemRef(op *ir.Op) bool {
	for t := range op.ValueTypes {
		if t.IsMemRef() {
			return true
		}
	}
	return false
}

// maxElements bounds a vector, each element of which takes ops of its own.
const maxElements = 4096

// flatten does all the lowering inside the kernel.
func (k *kernel) flatten() error {
	if !k.onCPU {
		hintUnrolling(k.function)
	}
	var old, prints []*ir.Op
	for op := range k.function.Walk() {
		for t := range op.ValueTypes {
			if t.IsMemRef() && !hasExtent(t) {
				return op.Errorf("cannot use a %v in a Vulkan kernel, which needs ranked, strided memrefs of integers up to 64 bits, f16, bf16, f32 or f64", t)
			}
			if t.IsVector() && t.NumElements() > maxElements {
				return op.Errorf("cannot use a %v in a Vulkan kernel, whose vectors have at most %d elements", t, maxElements)
			}
		}
		if op.Is(gpu.Printf) || op.Is(cf.Assert) {
			prints = append(prints, op)
		} else if hasMemRef(op) {
			old = append(old, op)
		}
	}
	pins := pinIndices(old)
	for _, op := range old {
		k.answer(op)
	}
	old = slices.DeleteFunc(old, k.noteAccess)
	for i := 0; i < len(k.pending); i++ {
		k.pending[i]()
	}
	if k.err != nil {
		return k.err
	}
	for _, a := range k.accesses {
		k.lower(a)
	}
	for _, op := range prints {
		k.lowerPrint(op)
	}
	for _, pin := range pins {
		before(pin).Replace(pin, pin.Operand(0))
	}
	if k.eraseViews(old); k.err != nil {
		return k.err
	}
	eraseDead(k.function.Region(0))
	k.addCanary()
	k.finishArguments()
	return k.err
}

// pinIndices puts an op between each index that is read from memory and its users. Views and accesses
// remember their indices, and so must not hold the result of an op that is about to be replaced.
func pinIndices(ops []*ir.Op) (pins []*ir.Op) {
	for _, op := range ops {
		if (op.Is(memref.Load) || isAtomic(op)) && op.Type() == ir.Index {
			v := op.Result(0)
			v.Interpose(func() *ir.Value { return ir.After(op).Value(builtin.UnrealizedConversionCast, ir.Index, v) })
			pins = append(pins, op.Next())
		}
	}
	return pins
}

// answer replaces the results of a question about a memref.
func (k *kernel) answer(op *ir.Op) {
	switch e := before(op); op.Name() {
	case memref.Dim:
		size := e.index(0)
		for dim, candidate := range k.viewOf(op.Operand(0)).sizes {
			size = e.choose(e.compare(arith.EQ, op.Operand(1), e.index(int64(dim))), candidate, size)
		}
		op.Result(0).ReplaceUses(size)
	case memref.Rank:
		op.Result(0).ReplaceUses(e.index(int64(op.Operand(0).Type().Rank())))
	case memref.ExtractMetadata:
		for i, field := range k.viewOf(op.Operand(0)).fields() {
			op.Result(1 + i).ReplaceUses(field)
		}
	}
}

// noteAccess describes an op if it is an access, and reports whether it is.
func (k *kernel) noteAccess(op *ir.Op) bool {
	switch op.Name() {
	case memref.Load, vector.Load, memref.GenericAtomicRMW, gpu.MMALoad:
		k.describe(op, 0)
	case memref.Store, vector.Store, memref.AtomicRMW, gpu.MMAStore:
		k.describe(op, 1)
	default:
		return false
	}
	return true
}

// eraseViews removes the old memrefs. One that a loop or a branch carries becomes an unused i1.
func (k *kernel) eraseViews(old []*ir.Op) {
	retype := func(values []*ir.Value) {
		for _, v := range values {
			if v.Type().IsMemRef() {
				v.SetType(ir.I1)
			}
		}
	}
	var flows []*ir.Op
	for _, op := range slices.Backward(old) {
		switch dialect := op.Name().Dialect(); {
		case dialect == "scf" || dialect == "cf":
			flows = append(flows, op)
			for i, v := range op.Operands() {
				if v.Type().IsMemRef() {
					op.SetOperand(i, k.first.Result(0))
				}
			}
		case op.Is(memref.ExtractAlignedPointer), op.Is(memref.DMAStart), op.Is(memref.Copy), dialect != "memref" && !op.Has(ir.NoEffects):
			k.fail(op.Errorf("cannot be used on a memref in a Vulkan kernel"))
		default:
			defer op.Erase()
		}
	}
	for _, op := range flows {
		retype(op.Results())
		for _, block := range op.Successors() {
			retype(block.Args())
		}
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				retype(block.Args())
			}
		}
	}
}

// finishArguments loads the parameters that are still used, numbers the bindings, and drops the old arguments.
func (k *kernel) finishArguments() {
	body := k.function.Body()
	for i, arg := range body.Args()[:k.inputs] {
		if !arg.Type().IsMemRef() {
			k.parameters = append(k.parameters, parameter{i, wholeArgument, arg})
		}
	}
	k.parameters = slices.DeleteFunc(k.parameters, func(p parameter) bool { return !p.value.IsUsed() })
	for _, p := range k.parameters {
		if k.table.Parameters += wordCount(p.value.Type()); wordCount(p.value.Type()) == 0 {
			k.fail(k.function.Errorf("takes a %v, which cannot be passed to a Vulkan kernel", p.value.Type()))
			return
		}
	}
	if k.table.Parameters > 0 {
		k.loadParameters()
	}
	for i, r := range k.buffers() {
		r.binding = i
	}
	k.table.Buffers = len(k.buffers())
	k.parameterBinding, k.printBinding, k.statusBinding = k.table.ParameterBinding(), k.table.PrintBinding(), k.table.StatusBinding()
	body.EraseArgs(0, k.oldArgs)
	setInputs(k.function, body.NumArgs())
	var dicts []*ir.Attr
	for _, binding := range k.bindings {
		dicts = append(dicts, ir.Dict(ir.Named(spirv.InterfaceVarABIName, spirv.InterfaceVarABI{Binding: int64(*binding)}.Attr())))
	}
	k.function.SetAttr("arg_attrs", dialect.DictList(dicts))
	for _, name := range []string{"workgroup_attributions", "workgroup_attrib_attrs", "private_attrib_attrs", dynamicSharedName, oneRowName} {
		k.function.SetAttr(name, nil)
	}
}

func (k *kernel) loadParameters() {
	block := k.addBuffer(ir.I32, &k.parameterBinding)
	if k.table.Parameters <= abi.MaxPushWords {
		block.SetType(flat(ir.I32, int64(k.table.Parameters), spec.StorageClassPushConstant))
	}
	e, next := emitter{ir.AtStart(k.function.Body())}, int64(0)
	for _, p := range k.parameters {
		words := make([]*ir.Value, wordCount(p.value.Type()))
		for i := range words {
			words[i] = memref.NewLoad(e.Builder, block, e.index(next))
			next++
		}
		p.value.ReplaceUses(e.fromWords(p.value.Type(), words))
	}
}

// buffers returns the arguments that the kernel reads or writes, in the order of their bindings.
func (k *kernel) buffers() []*root {
	return slices.DeleteFunc(slices.Clone(k.ordered), func(r *root) bool {
		return r.class != spec.StorageClassStorageBuffer || len(r.variables) == 0
	})
}

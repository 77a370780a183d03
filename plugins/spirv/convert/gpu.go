package convert

import (
	"errors"
	"math"
	"strconv"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func gpuPatterns() patterns {
	return patterns{
		gpu.Func:              convertGPUFunc,
		gpu.Return:            convertReturn,
		gpu.ThreadID:          idComponent(spec.BuiltInLocalInvocationId),
		gpu.BlockID:           idComponent(spec.BuiltInWorkgroupId),
		gpu.GlobalID:          idComponent(spec.BuiltInGlobalInvocationId),
		gpu.GridDim:           idComponent(spec.BuiltInNumWorkgroups),
		gpu.BlockDim:          convertBlockDim,
		gpu.SubgroupID:        idScalar(spec.BuiltInSubgroupId),
		gpu.NumSubgroups:      idScalar(spec.BuiltInNumSubgroups),
		gpu.SubgroupSize:      idScalar(spec.BuiltInSubgroupSize),
		gpu.LaneID:            idScalar(spec.BuiltInSubgroupLocalInvocationId),
		gpu.Barrier:           convertBarrier,
		gpu.Shuffle:           convertShuffle,
		gpu.Rotate:            convertRotate,
		gpu.SubgroupBroadcast: convertSubgroupBroadcast,
		gpu.AllReduce:         convertAllReduce,
		gpu.SubgroupReduce:    convertSubgroupReduce,
		gpu.Printf:            convertPrintf,
	}
}

func idComponent(which spec.BuiltIn) pattern {
	return withResult(func(e emitter, op *ir.Op, t *ir.Type) (num, error) {
		elem := ir.I32
		if e.Env.openCL {
			elem = t
		}
		return e.builtIn(which, ir.Vector(elem, 3)).extract(int(gpu.DimensionOf(op))).resize(spirv.UConvert, t), nil
	})
}

func idScalar(which spec.BuiltIn) pattern {
	return withResult(func(e emitter, _ *ir.Op, t *ir.Type) (num, error) {
		return e.builtIn(which, ir.I32).resize(spirv.UConvert, t), nil
	})
}

func convertBlockDim(e emitter, op *ir.Op) error {
	abi, _ := spirv.EntryPointABIOf(e.Env.root.Attr(spirv.EntryPointABIName))
	if dim := int(gpu.DimensionOf(op)); dim < len(abi.WorkgroupSize) {
		return e.finish(op, e.integer(e.Env.index, abi.WorkgroupSize[dim]).v)
	}
	return idComponent(spec.BuiltInWorkgroupSize)(e, op)
}

func scopeAttr(name string, scope spec.Scope) ir.NamedAttr {
	return ir.Named(name, spirv.EnumAttr(scope))
}

func convertBarrier(e emitter, op *ir.Op) error {
	if e.Env.bufferBarriers == nil {
		e.Env.bufferBarriers = e.Env.barriersAfterBufferWrites()
	}
	memory := spec.MemorySemanticsWorkgroupMemory
	if e.Env.bufferBarriers[op] {
		memory |= e.Env.bufferMemory()
	}
	e.Create(spirv.ControlBarrier, ir.State{Attrs: []ir.NamedAttr{
		scopeAttr("execution_scope", spec.ScopeWorkgroup), scopeAttr("memory_scope", spec.ScopeWorkgroup),
		ir.Named("memory_semantics", spirv.EnumAttr(e.Env.fence(memory)))}})
	return e.finish(op)
}

// barriersAfterBufferWrites finds the barriers that must order buffers as well as workgroup memory, which costs more.
// A write may precede a barrier if it comes first in the function or shares a construct, perhaps a loop, with it.
func (s *scope) barriersAfterBufferWrites() map[*ir.Op]bool {
	found := map[*ir.Op]bool{}
	written := s.root.Attr(spirv.EntryPointABIName) == nil || !s.root.Region(0).HasOneBlock()
	for top := range s.root.Children() {
		for op := range top.Walk() {
			written = written || s.writesBuffer(op)
		}
		for op := range top.Walk() {
			if written && op.Is(gpu.Barrier) {
				found[op] = true
			}
		}
	}
	return found
}

func (s *scope) writesBuffer(op *ir.Op) bool {
	if op.OwnEffects()&ir.Writes == 0 || op.Is(spirv.Load) || op.Is(spirv.KHRCooperativeMatrixLoad) {
		return false
	}
	for _, v := range op.Operands() {
		if t := s.types.Convert(v.Type()); t.Is(spirv.PointerName) {
			switch spirv.StorageClassOf(t) {
			case spec.StorageClassStorageBuffer, spec.StorageClassCrossWorkgroup, spec.StorageClassPhysicalStorageBuffer:
				return true
			}
		}
	}
	return false
}

func (e emitter) laneID() num { return e.builtIn(spec.BuiltInSubgroupLocalInvocationId, ir.I32) }

// acrossLanes applies a subgroup op to a value, or to each lane of one that became an array.
func (x num) acrossLanes(name ir.OpName, attrs []ir.NamedAttr, more ...*ir.Value) num {
	apply := func(part num) num {
		return x.e.num(x.e.Create(name, ir.State{Operands: append([]*ir.Value{part.v}, more...),
			Results: []*ir.Type{part.typ()}, Attrs: attrs}).Result(0))
	}
	if x.typ().Is(spirv.ArrayName) {
		return x.eachLane(x.typ(), apply)
	}
	return apply(x)
}

func inSubgroup() []ir.NamedAttr {
	return []ir.NamedAttr{scopeAttr("execution_scope", spec.ScopeSubgroup)}
}

func convertShuffle(e emitter, op *ir.Op) error {
	value, offset, width, mode := e.operand(0), e.operand(1), e.operand(2), gpu.ShuffleModeOf(op)
	result := value.acrossLanes([...]ir.OpName{
		gpu.ShuffleXor: spirv.GroupNonUniformShuffleXor, gpu.ShuffleIdx: spirv.GroupNonUniformShuffle,
		gpu.ShuffleUp: spirv.GroupNonUniformShuffleUp, gpu.ShuffleDown: spirv.GroupNonUniformShuffleDown,
	}[mode], inSubgroup(), offset.v)
	by, knownOffset := offset.v.ConstantInt()
	lanes, knownWidth := width.v.ConstantInt()
	var valid num
	switch {
	case mode == gpu.ShuffleDown:
		valid = e.laneID().iadd(offset).test(spirv.ULessThan, width)
	case mode == gpu.ShuffleUp:
		source := e.laneID().isub(offset)
		valid = source.test(spirv.SGreaterThanEqual, source.int(0))
	case knownOffset && knownWidth && by >= 0 && by < lanes && (mode == gpu.ShuffleIdx || lanes&(lanes-1) == 0):
		valid = e.constant(ir.I1, ir.True)
	case mode == gpu.ShuffleIdx:
		valid = offset.test(spirv.ULessThan, width)
	default:
		valid = e.laneID().apply(spirv.BitwiseXor, offset).test(spirv.ULessThan, width)
	}
	return e.finish(op, result.v, valid.v)
}

// shufflesFor reports whether the target lacks a capability, and has shuffles to make up for it.
func (t *target) shufflesFor(c spec.Capability) bool {
	return !t.AllowsCapability(c) && t.AllowsCapability(spec.CapabilityGroupNonUniformShuffle)
}

func convertRotate(e emitter, op *ir.Op) error {
	lanes := op.Attr("width").Int()
	if lanes > e.Env.Limits.SubgroupSize {
		return errors.New("its width is more than the target's subgroup size")
	}
	offset, width := e.integer(ir.I32, op.Attr("offset").Int()), e.integer(ir.I32, lanes)
	var result num
	if e.Env.shufflesFor(spec.CapabilityGroupNonUniformRotateKHR) {
		source := e.laneID().iadd(offset).apply(spirv.UMod, width)
		result = e.operand(0).acrossLanes(spirv.GroupNonUniformShuffle, inSubgroup(), source.v)
	} else {
		result = e.operand(0).acrossLanes(spirv.GroupNonUniformRotateKHR, inSubgroup(), offset.v, width.v)
	}
	if lanes == e.Env.Limits.SubgroupSize {
		return e.finish(op, result.v, e.constant(ir.I1, ir.True).v)
	}
	return e.finish(op, result.v, e.laneID().test(spirv.ULessThan, width).v)
}

func convertSubgroupBroadcast(e emitter, op *ir.Op) error {
	var lane num
	if op.NumOperands() > 1 {
		lane = e.operand(1)
	} else {
		lane = e.laneID().acrossLanes(spirv.GroupNonUniformUMin,
			append(inSubgroup(), ir.Named("group_operation", spirv.EnumAttr(spec.GroupOperationReduce))))
	}
	return e.finish(op, e.operand(0).acrossLanes(spirv.GroupNonUniformShuffle, inSubgroup(), lane.v).v)
}

// groupOp is how a group combines values by an arith op. Only some have an instruction for uniform control flow.
type groupOp struct {
	nonUniform, uniform ir.OpName
	reads               extension
}

func groupOpFor(name ir.OpName) groupOp {
	return map[ir.OpName]groupOp{
		arith.AddI:     {spirv.GroupNonUniformIAdd, spirv.GroupIAdd, lowBits},
		arith.MulI:     {spirv.GroupNonUniformIMul, spirv.KHRGroupIMul, lowBits},
		arith.AndI:     {spirv.GroupNonUniformBitwiseAnd, "", lowBits},
		arith.OrI:      {spirv.GroupNonUniformBitwiseOr, "", lowBits},
		arith.XOrI:     {spirv.GroupNonUniformBitwiseXor, "", lowBits},
		arith.MinSI:    {spirv.GroupNonUniformSMin, spirv.GroupSMin, signed},
		arith.MaxSI:    {spirv.GroupNonUniformSMax, spirv.GroupSMax, signed},
		arith.MinUI:    {spirv.GroupNonUniformUMin, spirv.GroupUMin, unsigned},
		arith.MaxUI:    {spirv.GroupNonUniformUMax, spirv.GroupUMax, unsigned},
		arith.AddF:     {spirv.GroupNonUniformFAdd, spirv.GroupFAdd, lowBits},
		arith.MulF:     {spirv.GroupNonUniformFMul, spirv.KHRGroupFMul, lowBits},
		arith.MinNumF:  {spirv.GroupNonUniformFMin, spirv.GroupFMin, lowBits},
		arith.MaxNumF:  {spirv.GroupNonUniformFMax, spirv.GroupFMax, lowBits},
		arith.MinimumF: {spirv.GroupNonUniformFMin, spirv.GroupFMin, lowBits},
		arith.MaximumF: {spirv.GroupNonUniformFMax, spirv.GroupFMax, lowBits},
	}[name]
}

func convertAllReduce(e emitter, op *ir.Op) error {
	if !e.Env.openCL || op.Attr("op") == nil {
		return errors.New("the target reduces only within a subgroup; the pipeline 'vulkan' expands it through workgroup memory")
	}
	return e.reduce(op, spec.ScopeWorkgroup, nil)
}

func convertSubgroupReduce(e emitter, op *ir.Op) error {
	size, stride := gpu.Cluster(op)
	if stride != 1 && e.Env.AllowsCapability(spec.CapabilityGroupNonUniformShuffle) || size != 0 && e.Env.shufflesFor(spec.CapabilityGroupNonUniformClustered) {
		return e.reduceByShuffles(op, size, stride)
	}
	if stride != 1 {
		return errors.New("SPIR-V has no clusters with a stride")
	}
	if size != 0 {
		return e.reduce(op, spec.ScopeSubgroup, []*ir.Value{e.integer(ir.I32, size).v})
	}
	return e.reduce(op, spec.ScopeSubgroup, nil)
}

// reduceByShuffles has the lanes of a cluster combine their values in pairs.
func (e emitter) reduceByShuffles(op *ir.Op, size, stride int64) error {
	if size*stride > e.Env.Limits.SubgroupSize {
		return errors.New("its cluster is larger than the target's subgroup size")
	}
	reduction, _ := gpu.ReductionOf(op)
	combine := binaryFormulas()[reduction.Op(sourceElem(op, 0))]
	return elementwise(func(_ *ir.Op, t *ir.Type, in [3]num) (x, _ num) {
		x = in[0]
		for distance := stride; distance < size*stride; distance *= 2 {
			x, _ = combine(op, t, [3]num{x, x.acrossLanes(spirv.GroupNonUniformShuffleXor, inSubgroup(), e.integer(ir.I32, distance).v)})
		}
		return x, num{}
	})(e, op)
}

func (e emitter) reduce(op *ir.Op, within spec.Scope, cluster []*ir.Value) error {
	source, operation := sourceElem(op, 0), spec.GroupOperationReduce
	if held := e.Types.Convert(source); source.IsFloat() && !held.IsFloat() {
		return e.NoType(source)
	}
	if cluster != nil {
		operation = spec.GroupOperationClusteredReduce
	}
	across := func(x num, combiner ir.OpName) num {
		how := groupOpFor(combiner)
		name := how.nonUniform
		if gpu.IsUniform(op) && cluster == nil && how.uniform != "" && e.Env.openCL {
			name = how.uniform
		}
		return x.acrossLanes(name, []ir.NamedAttr{scopeAttr("execution_scope", within),
			ir.Named("group_operation", spirv.EnumAttr(operation))}, cluster...)
	}
	reduction, _ := gpu.ReductionOf(op)
	combiner := reduction.Op(source)
	return elementwise(func(_ *ir.Op, t *ir.Type, in [3]num) (result, _ num) {
		if !source.IsFloat() {
			return across(in[0].extend(groupOpFor(combiner).reads, source), combiner).narrowTo(t), num{}
		}
		x := in[0]
		if identity, skipsNaN := map[ir.OpName]int{arith.MinNumF: 1, arith.MaxNumF: -1}[combiner]; skipsNaN && e.Env.precise {
			// The instructions should pass over NaN, but NVIDIA's do not.
			result = across(x.isNaN().pick(x.float(math.Inf(identity)), x), combiner)
			return across(x.isNaN().fromBool(unsigned, x.like(ir.I32)), arith.MinUI).is(1).pick(x.nan(), result), num{}
		}
		result = across(x, combiner).roundTo(source)
		if combiner == arith.MinimumF || combiner == arith.MaximumF { // the instructions pass over NaN
			sawNaN := across(in[0].isNaN().fromBool(unsigned, result.like(ir.I32)), arith.MaxUI).is(1)
			result = sawNaN.pick(result.nan(), result)
		}
		return result, num{}
	})(e, op)
}

// convertPrintf keeps the format in specialisation constants, the only way to give an array its contents.
func convertPrintf(e emitter, op *ir.Op) error {
	if !e.Env.openCL {
		return errors.New("only OpenCL has a printf; the pipeline 'vulkan' passes its text through a buffer")
	}
	text := op.Attr("format").Text() + "\x00"
	array := spirv.ArrayType(ir.I8, int64(len(text)), 0)
	pointer := spirv.PointerType(array, spec.StorageClassUniformConstant)
	format := e.addressOf(pointer, func(table *globalTable) *ir.Op {
		global := table.add(table.freshName("printfMsg"), pointer, ir.Named("Constant", ir.Unit))
		b := ir.Before(global)
		declare := func(name ir.OpName, suffix string, attrs ...ir.NamedAttr) *ir.Attr {
			attrs = append(attrs, ir.Named(ir.SymName, ir.StringAttr(global.SymbolName()+suffix)))
			return ir.SymbolRef(table.symbols.Add(b.Create(name, ir.State{Attrs: attrs})))
		}
		letters := make([]*ir.Attr, len(text))
		for i := range letters {
			letters[i] = declare(spirv.SpecConstant, "_sc"+strconv.Itoa(i), ir.Named("default_value", ir.IntAttr(ir.I8, int64(text[i]))))
		}
		global.SetAttr("initializer", declare(spirv.SpecConstantComposite, "_scc",
			ir.Named("type", ir.TypeAttr(array)), ir.Named("constituents", ir.ArrayAttr(letters...))))
		return global
	}).to(spirv.Bitcast, spirv.PointerType(ir.I8, spec.StorageClassUniformConstant))
	e.Value(spirv.CLPrintf, ir.I32, append([]*ir.Value{format.v}, e.Operands()...)...)
	return e.finish(op)
}

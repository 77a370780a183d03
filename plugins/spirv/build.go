package spirv

import (
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// NewModule makes an empty spirv.module. The name may be empty.
func NewModule(b *ir.Builder, name string, addressing spec.AddressingModel, memory spec.MemoryModel) *ir.Op {
	attrs := []ir.NamedAttr{ir.Named("addressing_model", EnumAttr(addressing)), ir.Named("memory_model", EnumAttr(memory))}
	if name != "" {
		attrs = append(attrs, ir.Named(ir.SymName, ir.StringAttr(name)))
	}
	module := b.Create(Module, ir.State{Attrs: attrs})
	module.Region(0).AddBlock(b.Loc)
	return module
}

// NewFunc makes a spirv.func with an empty region. Its function control is None unless the attributes give one.
func NewFunc(b *ir.Builder, name string, signature *ir.Type, attrs ...ir.NamedAttr) *ir.Op {
	return b.Create(Func, ir.State{Attrs: append([]ir.NamedAttr{
		ir.Named(ir.SymName, ir.StringAttr(name)),
		ir.Named(dialect.FunctionType, ir.TypeAttr(signature)),
		ir.Named("function_control", EnumAttr(spec.FunctionControlNone)),
	}, attrs...)})
}

// NewGlobal makes a spirv.GlobalVariable of a pointer type.
func NewGlobal(b *ir.Builder, name string, pointer *ir.Type, attrs ...ir.NamedAttr) *ir.Op {
	return b.Create(GlobalVariable, ir.State{Attrs: append([]ir.NamedAttr{
		ir.Named(ir.SymName, ir.StringAttr(name)), ir.Named("type", ir.TypeAttr(pointer)),
	}, attrs...)})
}

// Binding returns the attributes that bind a global variable to a descriptor.
func Binding(set, binding int64) []ir.NamedAttr {
	return []ir.NamedAttr{ir.Named("descriptor_set", ir.I32Attr(set)), ir.Named("binding", ir.I32Attr(binding))}
}

// BuiltIn returns the attribute that makes a global variable a built-in.
func BuiltIn(which spec.BuiltIn) ir.NamedAttr {
	return ir.Named("built_in", ir.StringAttr(which.String()))
}

// NewAddressOf returns a pointer to a global variable.
func NewAddressOf(b *ir.Builder, global *ir.Op) *ir.Value {
	return b.ValueWith(AddressOf, SymbolType(global), ir.Named("variable", ir.SymbolRef(global.SymbolName())))
}

// NewConstant returns a constant of type t.
func NewConstant(b *ir.Builder, t *ir.Type, value *ir.Attr) *ir.Value {
	return b.ValueWith(Constant, t, ir.Named("value", value))
}

// NewInt returns a constant integer or boolean, or a vector or cooperative matrix whose every element is that.
func NewInt(b *ir.Builder, t *ir.Type, value int64) *ir.Value {
	return NewConstant(b, t, splat(t, ir.IntAttr(matrixLane(t), value)))
}

// NewFloat returns a constant float, or a vector or cooperative matrix whose every element is that.
func NewFloat(b *ir.Builder, t *ir.Type, value float64) *ir.Value {
	return NewConstant(b, t, splat(t, ir.FloatAttr(matrixLane(t), value)))
}

func splat(t *ir.Type, scalar *ir.Attr) *ir.Attr {
	if t.IsScalar() {
		return scalar
	}
	return ir.Dense(t, scalar)
}

func materialize(b *ir.Builder, value *ir.Attr, t *ir.Type) *ir.Value {
	if !IsType(t) || !IsConstantOf(value, t) {
		return ub.Materialize(b, value, t)
	}
	return NewConstant(b, t, value)
}

// NewVariable returns a pointer to a new variable of the function.
func NewVariable(b *ir.Builder, pointee *ir.Type) *ir.Value {
	return b.ValueWith(Variable, PointerType(pointee, spec.StorageClassFunction),
		ir.Named("storage_class", EnumAttr(spec.StorageClassFunction)))
}

// NewLoad returns what a pointer points to.
func NewLoad(b *ir.Builder, pointer *ir.Value) *ir.Value {
	return b.Value(Load, Pointee(pointer.Type()), pointer)
}

// NewAccessChain returns a pointer to a member. The indices must suit the type; those into a struct are constants.
func NewAccessChain(b *ir.Builder, base *ir.Value, indices ...*ir.Value) *ir.Value {
	operands := append(append(make([]*ir.Value, 0, 8), base), indices...)
	return b.Value(AccessChain, AccessChainType(base.Type(), indices), operands...)
}

// AccessChainType returns the type of the pointer that indices lead to from a base pointer.
func AccessChainType(base *ir.Type, indices []*ir.Value) *ir.Type {
	t := Pointee(base)
	for _, index := range indices {
		t = memberAt(t, index)
	}
	return PointerType(t, StorageClassOf(base))
}

// NewExtract returns a member of a composite value.
func NewExtract(b *ir.Builder, composite *ir.Value, indices ...int64) *ir.Value {
	path := ir.IntsAttr(ir.I32, indices...)
	return b.ValueWith(CompositeExtract, typeAtPath(composite.Type(), path), ir.Named("indices", path), composite)
}

// NewInsert returns a composite value with one member replaced.
func NewInsert(b *ir.Builder, member, composite *ir.Value, indices ...int64) *ir.Value {
	return b.ValueWith(CompositeInsert, composite.Type(), ir.Named("indices", ir.IntsAttr(ir.I32, indices...)), member, composite)
}

// LaneType returns the type and the number of the members of a vector or an array. Any other type is its own one lane.
func LaneType(t *ir.Type) (*ir.Type, int) {
	switch {
	case t.IsVector():
		return t.Elem(), int(t.NumElements())
	case t.Is(ArrayName):
		return ElemType(t), int(NumMembers(t))
	}
	return t, 1
}

// NewLane returns a lane of a value. It extracts none from a constant, or from what was put together lane by lane.
func NewLane(b *ir.Builder, v *ir.Value, i int) *ir.Value {
	elem, n := LaneType(v.Type())
	if elem == v.Type() {
		return v
	}
	if made := v.DefinedBy(CompositeConstruct); made != nil && made.NumOperands() == n {
		return made.Operand(i)
	}
	if constant := v.Constant(); constant.Kind() == ir.DenseKind {
		return NewConstant(b, elem, ir.Splat(elem, constant.At(i)))
	}
	return NewExtract(b, v, int64(i))
}

// NewFromLanes makes a value from a function that gives each lane.
func NewFromLanes(b *ir.Builder, t *ir.Type, lane func(i int) *ir.Value) *ir.Value {
	elem, n := LaneType(t)
	if elem == t {
		return lane(0)
	}
	lanes := make([]*ir.Value, n)
	for i := range lanes {
		lanes[i] = lane(i)
	}
	return b.Value(CompositeConstruct, t, lanes...)
}

// NewCompare returns the result of a comparison or a test, which is a boolean for each element.
func NewCompare(b *ir.Builder, name ir.OpName, operands ...*ir.Value) *ir.Value {
	return b.Value(name, dialect.BoolLike(operands[0].Type()), operands...)
}

// NewBranch makes a jump to a block.
func NewBranch(b *ir.Builder, target *ir.Block, args ...*ir.Value) *ir.Op {
	return b.Create(Branch, ir.State{Operands: args, Successors: []*ir.Block{target}})
}

// NewBranchConditional makes a jump to one of two blocks.
func NewBranchConditional(b *ir.Builder, condition *ir.Value, then *ir.Block, thenArgs []*ir.Value, otherwise *ir.Block, otherwiseArgs []*ir.Value) *ir.Op {
	return b.Create(BranchConditional, ir.State{
		Groups: [][]*ir.Value{{condition}, thenArgs, otherwiseArgs}, Successors: []*ir.Block{then, otherwise}})
}

// NewSelection makes a spirv.mlir.selection of two blocks: an empty header, and a merge block that yields
// its arguments as the results. The caller ends the header, and puts the branches' blocks before the merge block.
func NewSelection(b *ir.Builder, results ...*ir.Type) (op *ir.Op, header, merge *ir.Block) {
	return newConstruct(b, Selection, ir.Named("selection_control", EnumAttr(spec.SelectionControlNone)), results)
}

// NewLoop makes a spirv.mlir.loop of two blocks: an empty entry, and a merge block that yields its arguments as
// the results. Between them the caller puts the header first and the continue block last, and it ends the entry
// with a branch to the header.
func NewLoop(b *ir.Builder, results ...*ir.Type) (op *ir.Op, entry, merge *ir.Block) {
	return newConstruct(b, Loop, ir.Named("loop_control", EnumAttr(spec.LoopControlNone)), results)
}

func newConstruct(b *ir.Builder, name ir.OpName, control ir.NamedAttr, results []*ir.Type) (op *ir.Op, first, merge *ir.Block) {
	op = b.Create(name, ir.State{Results: results, Attrs: []ir.NamedAttr{control}})
	first, merge = op.Region(0).AddBlock(b.Loc), op.Region(0).AddBlock(b.Loc, results...)
	b.AtEnd(merge).Op(Merge, merge.Args()...)
	return op, first, merge
}

// SwitchAttrs returns the attributes of a spirv.Switch, given each case's literal and how many arguments it passes.
func SwitchAttrs(selector *ir.Type, literals, argCounts []int64) []ir.NamedAttr {
	attrs := []ir.NamedAttr{ir.Named("case_operand_segments", ir.DenseArray(ir.I32, argCounts...))}
	if len(literals) > 0 {
		attrs = append(attrs, ir.Named("literals", ir.DenseInts(ir.Vector(selector, int64(len(literals))), literals...)))
	}
	return attrs
}

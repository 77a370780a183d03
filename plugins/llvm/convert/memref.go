package convert

import (
	"errors"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func memrefPatterns() patterns {
	return patterns{
		memref.Alloc:                 declaring(alloc),
		memref.Alloca:                alloca,
		memref.AllocaScope:           allocaScope,
		memref.Dealloc:               declaring(dealloc),
		memref.Global:                global,
		memref.GetGlobal:             getGlobal,
		memref.Load:                  yields(load),
		memref.Store:                 store,
		memref.Prefetch:              prefetch,
		memref.AtomicRMW:             atomicRMW,
		memref.GenericAtomicRMW:      genericAtomicRMW,
		memref.AssumeAlignment:       yields(assumeAlignment),
		memref.DistinctObjects:       distinctObjects,
		memref.Copy:                  declaring(copyMemRef),
		memref.Dim:                   dim,
		memref.Rank:                  yields(rank),
		memref.ExtractAlignedPointer: yields(alignedPointer),
		memref.ExtractMetadata:       extractMetadata,
		memref.Cast:                  yields(castMemRef),
		memref.MemorySpaceCast:       yields(castMemorySpace),
		memref.ReinterpretCast:       yields(reinterpret),
		memref.Reshape:               reshape,
		memref.Transpose:             yields(transposeMemRef),
		memref.View:                  yields(view),
	}
}

var errLayout = errors.New("it makes a memref with a layout; allocate one without, and take a view of that")

// allocator returns the name of one of the C library's functions for the heap, or of its stand-in.
func (e emitter) allocator(name string) string {
	if !e.Env.genericFunctions {
		return name
	}
	if name == "malloc" {
		name = "alloc"
	}
	return "_mlir_memref_to_llvm_" + name
}

// roundUp returns the least multiple of an alignment that is not below a number.
func (e emitter) roundUp(n, alignment *ir.Value) *ir.Value {
	bumped := e.binary(llvm.Add, n, e.binary(llvm.Sub, alignment, e.index(1)))
	return e.binary(llvm.Sub, bumped, e.binary(llvm.URem, bumped, alignment))
}

func alloc(e emitter, op *ir.Op) error {
	t := op.Type()
	l, err := e.allocated(t, e.Operands())
	if err != nil {
		return err
	}
	allocate := e.malloc
	if e.Env.alignedAlloc {
		allocate = e.alignedAlloc
	}
	allocated, aligned := allocate(t, e.sizeOfMany(e.elemType(t), l.count), op.Attr(memref.Alignment))
	return e.replace(op, e.describe(t, allocated, aligned, l))
}

// malloc asks for more than is needed where it must align what it gets.
func (e emitter) malloc(t *ir.Type, size *ir.Value, stated *ir.Attr) (allocated, aligned *ir.Value) {
	var alignment *ir.Value
	if stated.Bool() {
		alignment = e.index(stated.Int())
	} else if elem := t.Elem(); !elem.IsScalar() || elem.IsInteger() && !elem.IsSignless() {
		alignment = e.sizeOf(e.elemType(t))
	}
	if alignment != nil {
		size = e.binary(llvm.Add, size, alignment)
	}
	allocated = e.cast(llvm.AddrSpaceCast, e.callLibrary(e.allocator("malloc"), llvm.Ptr, size), e.Env.pointerTo(t))
	if alignment == nil {
		return allocated, allocated
	}
	return allocated, e.Value(llvm.IntToPtr, allocated.Type(), e.roundUp(e.Value(llvm.PtrToInt, e.Env.index, allocated), alignment))
}

// alignedAlloc rounds the size up, as C's aligned_alloc takes only multiples of the alignment.
func (e emitter) alignedAlloc(t *ir.Type, size *ir.Value, stated *ir.Attr) (allocated, aligned *ir.Value) {
	const leastAlignment = 16
	factor := e.Env.byteSize(t.Elem())
	bytes := max(leastAlignment, memref.CeilPowerOfTwo(factor))
	if stated.Bool() {
		bytes = stated.Int()
	}
	for _, n := range t.Shape() {
		if n != ir.Dynamic && t.Layout() == nil {
			factor *= n
		}
	}
	alignment := e.index(bytes)
	if factor%bytes != 0 {
		size = e.roundUp(size, alignment)
	}
	allocated = e.cast(llvm.AddrSpaceCast, e.callLibrary(e.allocator("aligned_alloc"), llvm.Ptr, alignment, size), e.Env.pointerTo(t))
	return allocated, allocated
}

func alloca(e emitter, op *ir.Op) error {
	t := op.Type()
	l, err := e.allocated(t, e.Operands())
	if err != nil {
		return err
	}
	attrs := []ir.NamedAttr{ir.Named("elem_type", ir.TypeAttr(e.elemType(t))), ir.Named("alignment", op.Attr(memref.Alignment))}
	memory := e.make(llvm.Alloca, e.Env.pointerTo(t), attrs, l.count)
	return e.replace(op, e.describe(t, memory, memory, l))
}

func allocaScope(e emitter, op *ir.Op) error {
	if err := e.canSplit(op); err != nil {
		return err
	}
	types, err := e.ResultTypes(op)
	if err != nil {
		return err
	}
	entry, last := op.Body(), op.Region(0).Last()
	exit := e.split(op)
	mark := e.Value(llvm.StackSave, llvm.Ptr)
	e.branch(entry)
	if rest := exit; len(types) > 0 {
		exit = e.blockBefore(rest, types...)
		e.MoveTo(exit, nil)
		e.branch(rest)
	}
	exit.Region().TakeBlocks(op.Region(0), exit)

	end := last.Last()
	results := end.Operands()
	for i, v := range results {
		results[i] = e.Lookup(v)
	}
	e.MoveTo(last, nil)
	e.Op(llvm.StackRestore, mark)
	e.branch(exit, results...)
	e.Erase(end)
	return e.replace(op, exit.Args()...)
}

func dealloc(e emitter, op *ir.Op) error {
	allocated := e.head(op.Operand(0).Type(), e.Operand(0), allocatedField)[0]
	e.callLibrary(e.allocator("free"), llvm.Void, e.cast(llvm.AddrSpaceCast, allocated, llvm.Ptr))
	return e.replace(op)
}

func global(e emitter, op *ir.Op) error {
	t, value, linkage := op.Attr(memref.GlobalType).TypeValue(), op.Attr(memref.InitialValue), llvm.Private
	if e.Types.Convert(t) == nil {
		return e.NoType(t)
	}
	if t.Layout() != nil {
		return errLayout
	}
	if op.IsPublic() {
		linkage = llvm.External
	}
	uninitialized := value == ir.Unit
	if uninitialized {
		value = nil
	} else if t.Rank() == 0 && value.Scalar() != nil {
		value = value.Scalar()
	}
	array := nest(e.elemType(t), t.Shape()...)
	made := newGlobal(e.Builder, op.SymbolName(), array, linkage, ir.Named("value", value), ir.Named("constant", op.Attr(memref.IsConstant)),
		ir.Named("alignment", op.Attr(memref.Alignment)), ir.Named("addr_space", ir.I32Attr(llvm.AddressSpace(e.Env.pointerTo(t)))))
	if uninitialized {
		e.MoveTo(made.Region(0).AddBlock(e.Loc), nil)
		e.Op(llvm.Return, e.Value(llvm.Undef, array))
	}
	return e.replace(op)
}

func getGlobal(e emitter, op *ir.Op) error {
	const neverFreed = 0xdeadbeef // makes freeing a global fail at once
	t := op.Type()
	if t.Layout() != nil {
		return errLayout
	}
	l, pointer := e.rowMajor(t, nil), e.Env.pointerTo(t)
	e.sizeOfMany(e.elemType(t), l.count) // unused, as in MLIR
	first := e.field(e.addressOf(op.Attr(memref.GlobalName).Text(), pointer), nest(e.elemType(t), t.Shape()...), make([]int64, t.Rank()+1)...)
	return e.replace(op, e.describe(t, e.Value(llvm.IntToPtr, pointer, e.constant(ir.I64, ir.IndexAttr(neverFreed))), first, l))
}

// accessed returns the address that an op names with a memref, as operand i, and the indices after it.
func (e emitter) accessed(op *ir.Op, i int, inBounds bool) *ir.Value {
	return e.element(op.Operand(i).Type(), e.Operand(i), e.Operands()[i+1:], inBounds)
}

func accessAttrs(op *ir.Op) []ir.NamedAttr {
	return []ir.NamedAttr{ir.Named("alignment", op.Attr(memref.Alignment)), ir.Named("nontemporal", llvm.UnitIf(op.Attr(memref.Nontemporal).Bool()))}
}

func load(e emitter, op *ir.Op) *ir.Value {
	return e.make(llvm.Load, e.resultType(op), accessAttrs(op), e.accessed(op, 0, true))
}

func store(e emitter, op *ir.Op) error {
	e.Create(llvm.Store, ir.State{Operands: []*ir.Value{e.Operand(0), e.accessed(op, 1, true)}, Attrs: accessAttrs(op)})
	return e.replace(op)
}

func prefetch(e emitter, op *ir.Op) error {
	number := func(name, from string) ir.NamedAttr { return ir.Named(name, ir.I32Attr(int64(op.Attr(from).Bits()))) }
	e.Create(llvm.Prefetch, ir.State{Operands: []*ir.Value{e.accessed(op, 0, false)},
		Attrs: []ir.NamedAttr{number("rw", "isWrite"), number("hint", "localityHint"), number("cache", "isDataCache")}})
	return e.replace(op)
}

var atomicNames = [...]string{
	arith.AtomicAddF: "fadd", arith.AtomicAddI: "add", arith.AtomicAndI: "_and", arith.AtomicAssign: "xchg",
	arith.AtomicMaximumF: "fmaximum", arith.AtomicMaxNumF: "fmax", arith.AtomicMaxS: "max", arith.AtomicMaxU: "umax",
	arith.AtomicMinimumF: "fminimum", arith.AtomicMinNumF: "fmin", arith.AtomicMinS: "min", arith.AtomicMinU: "umin",
	arith.AtomicOrI: "_or", arith.AtomicXOrI: "_xor",
}

var errOddAtomic = errors.New("LLVM's atomics take only numbers of 8, 16, 32, 64 or more bits")

func atomicRMW(e emitter, op *ir.Op) error {
	if isStoredOnly(op.Type()) {
		return errStoredOnly
	}
	kind := memref.AtomicKindOf(op)
	if name := atomicNames[kind]; name != "" {
		if t := e.resultType(op); t.IsInteger() && !llvm.IsAtomicType(t) {
			return errOddAtomic
		}
		attrs := []ir.NamedAttr{ir.Named("bin_op", llvm.EnumCase(e.Context().OpDef(llvm.AtomicRMW), "bin_op", name)),
			ir.Named("ordering", llvm.AcquireRelease.Attr())}
		return e.replace(op, e.make(llvm.AtomicRMW, e.resultType(op), attrs, e.accessed(op, 1, false), e.Operand(0)))
	}
	product := llvm.Mul
	if kind == arith.AtomicMulF {
		product = llvm.FMul
	}
	return e.exchangeLoop(op, 1, func(old *ir.Value) *ir.Value { return e.binary(product, old, e.Operand(0)) })
}

func genericAtomicRMW(e emitter, op *ir.Op) error {
	return e.exchangeLoop(op, 0, func(old *ir.Value) *ir.Value {
		body := op.Body()
		e.Map(body.Arg(0), old)
		for inner := range body.Ops() {
			if inner != body.Last() {
				e.Insert(inner)
			}
		}
		return e.Lookup(body.Last().Operand(0))
	})
}

// exchangeLoop replaces the element that operand i and those after it name, trying until no other thread comes between.
func (e emitter) exchangeLoop(op *ir.Op, i int, update func(old *ir.Value) *ir.Value) error {
	if err := e.canSplit(op); err != nil {
		return err
	}
	if t := e.resultType(op); !t.IsScalar() || !llvm.IsAtomicType(t) {
		return errOddAtomic
	}
	t, rest := e.resultType(op), e.split(op)
	bits, loop, address := ir.Integer(t.Width()), e.blockBefore(rest, t), e.accessed(op, i, false)
	e.branch(loop, e.load(t, address))
	e.MoveTo(loop, nil)
	updated := update(loop.Arg(0))
	orderings := []ir.NamedAttr{ir.Named("success_ordering", llvm.AcquireRelease.Attr()), ir.Named("failure_ordering", llvm.Monotonic.Attr())}
	pair := e.make(llvm.CmpXchg, llvm.Struct(bits, ir.I1), orderings, address, e.cast(llvm.Bitcast, loop.Arg(0), bits), e.cast(llvm.Bitcast, updated, bits))
	found := e.cast(llvm.Bitcast, e.extract(pair, 0), t)
	e.branchIf(e.extract(pair, 1), rest, loop, found)
	return e.replace(op, found)
}

func (e emitter) assume(always *ir.Value, tag string, values ...*ir.Value) {
	e.Create(llvm.Assume, ir.State{Groups: [][]*ir.Value{{always}, values}, Attrs: []ir.NamedAttr{
		ir.Named("op_bundle_sizes", ir.DenseArray(ir.I32, int64(len(values)))), ir.Named("op_bundle_tags", ir.ArrayAttr(ir.StringAttr(tag)))}})
}

func assumeAlignment(e emitter, op *ir.Op) *ir.Value {
	if op.Type().IsRanked() {
		first := e.firstElement(op.Type(), e.Operand(0))
		e.assume(e.integer(ir.I1, 1), "align", first, e.index(op.Attr(memref.Alignment).Int()))
	}
	return e.Operand(0)
}

func distinctObjects(e emitter, op *ir.Op) error {
	if op.NumOperands() > 1 {
		var firsts []*ir.Value
		for i, v := range e.Operands() {
			firsts = append(firsts, e.firstElement(op.Operand(i).Type(), v))
		}
		always := e.integer(ir.I1, 1)
		for i, first := range firsts {
			for _, other := range firsts[i+1:] {
				e.assume(always, "separate_storage", first, other)
			}
		}
	}
	return e.replace(op, e.Operands()...)
}

func isOneRun(t *ir.Type) bool {
	return t.IsRanked() && (t.Layout() == nil || memref.IsContiguous(t) && t.NumElements() > 0)
}

func copyMemRef(e emitter, op *ir.Op) error {
	t := op.Operand(0).Type()
	elem := e.elemType(t)
	if isOneRun(t) && isOneRun(op.Operand(1).Type()) {
		count := e.index(1)
		for i := range int64(t.Rank()) {
			count = e.binary(llvm.Mul, count, e.extract(e.Operand(0), sizesField, i))
		}
		size := e.binary(llvm.Mul, count, e.sizeOf(elem))
		first := func(v *ir.Value) *ir.Value {
			return e.advance(e.extract(v, alignedField), elem, e.extract(v, offsetField))
		}
		from := first(e.Operand(0))
		e.memcpy(first(e.Operand(1)), from, size)
		return e.replace(op)
	}
	mark := e.Value(llvm.StackSave, llvm.Ptr)
	unranked := func(i int) *ir.Value {
		if t := op.Operand(i).Type(); t.IsRanked() {
			return e.aggregate(e.unrankedType(), e.integer(e.Env.index, int64(t.Rank())), e.onStack(e.Operand(i)))
		}
		return e.Operand(i)
	}
	from, to, one := unranked(0), unranked(1), e.index(1)
	from, to = e.spill(from, one), e.spill(to, one)
	e.callLibrary("memrefCopy", llvm.Void, e.sizeOf(elem), from, to)
	e.Op(llvm.StackRestore, mark)
	return e.replace(op)
}

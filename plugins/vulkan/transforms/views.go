package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/spirv/convert"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// root is memory of a kernel's: a buffer argument, or an array in workgroup or private memory.
type root struct {
	id    int64
	class spec.StorageClass
	// argument is the position of a buffer among the operands of a launch, and bytes is the size of an array.
	argument int
	bytes    int64
	// recast tells that the kernel makes up its own offset into the buffer.
	recast   bool
	accesses []*access
	// variables holds the flat memrefs that stand for it, by element type. An array has one.
	variables map[*ir.Type]*ir.Value
	binding   int
}

// rootKey is the value or the global that a root comes from. It is zero for dynamic shared memory.
type rootKey struct {
	value  *ir.Value
	global *ir.Attr
}

// view is a memref of a kernel's, taken apart.
type view struct {
	// roots are those that it may lie in. If there are several, which is the id of the one that it does.
	roots []*root
	which *ir.Value
	// shift is the bytes from the start of the root to the memref's base.
	shift *ir.Value
	layout
}

// aliased returns the memref whose memory a view shares, or nil.
func aliased(v *ir.Value) *ir.Value {
	op := v.Op()
	switch {
	case op.Is(memref.DistinctObjects):
		return op.Operand(v.Index())
	case op.Is(memref.ReinterpretCast), op.Is(memref.ExtractMetadata):
		return op.Operand(0)
	}
	return wider(v)
}

// incoming returns the operands that a block argument, or the result of a loop or a branch, takes its value from.
func incoming(v *ir.Value) (uses []*ir.Use) {
	yields := func(op *ir.Op, i int) {
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				if block.Last().Is(scf.Yield) {
					uses = append(uses, block.Last().OperandUse(i))
				}
			}
		}
	}
	op, i := v.Op(), v.Index()
	if op == nil && !v.Block().IsEntry() {
		for _, branch := range v.Block().Branches() {
			for n, successor := range branch.Successors() {
				if start, _, ok := branch.SuccessorSpan(n); ok && successor == v.Block() {
					uses = append(uses, branch.OperandUse(start+i))
				}
			}
		}
		return uses
	}
	if op == nil {
		if op = v.Block().Parent(); op.Is(scf.For) {
			i--
		}
	}
	switch op.Name() {
	case arith.Select:
		return []*ir.Use{op.OperandUse(1), op.OperandUse(2)}
	case scf.While:
		if v.Op() != nil || v.Block() != op.Body() {
			return []*ir.Use{op.Body().Last().OperandUse(1 + i)}
		}
		uses = append(uses, op.OperandUse(i))
	case scf.For:
		uses = append(uses, op.OperandUse(3+i))
	case scf.If, scf.IndexSwitch, scf.ExecuteRegion:
	default:
		return nil
	}
	yields(op, i)
	return uses
}

// viewOf takes a memref apart, with the arithmetic for that at its definition.
func (k *kernel) viewOf(v *ir.Value) *view {
	if known := k.views[v]; known != nil {
		return known
	}
	w := &view{}
	k.views[v] = w
	if source := aliased(v); source != nil {
		*w = *k.viewOf(source)
		k.derive(w, v)
	} else if uses := incoming(v); uses != nil {
		k.merge(w, v, uses)
	} else {
		k.originate(w, v)
	}
	return w
}

func (e emitter) values(list []dialect.Mixed) (values []*ir.Value) {
	for _, m := range list {
		values = append(values, arith.IndexValue(e.Builder, m))
	}
	return values
}

// derive turns the view of an op's source into that of its result.
func (k *kernel) derive(w *view, v *ir.Value) {
	op := v.Op()
	e := before(op)
	switch op.Name() {
	case memref.Cast, memref.MemorySpaceCast, memref.AssumeAlignment, memref.DistinctObjects:
	case memref.ExtractMetadata:
		w.layout = layout{offset: e.index(0)}
	case memref.ReinterpretCast:
		s := memref.SliceOf(op)
		w.layout = layout{e.values(s.Offsets)[0], e.values(s.Sizes), e.values(s.Strides)}
		for _, r := range w.roots {
			r.recast = r.recast || op.Operand(0).DefinedBy(memref.ExtractMetadata) == nil
		}
	case memref.Transpose:
		source := w.layout
		w.sizes, w.strides = nil, nil
		for _, dim := range op.Attr(memref.Permutation).Exprs() {
			w.sizes, w.strides = append(w.sizes, source.sizes[dim.Position()]), append(w.strides, source.strides[dim.Position()])
		}
	case memref.View:
		sizes := op.Operands()[2:]
		w.shift = e.add(w.shift, op.Operand(1))
		w.layout = e.layoutOf(v.Type(), func(int) (size *ir.Value) {
			size, sizes = sizes[0], sizes[1:]
			return size
		})
	default:
		k.fail(op.Errorf("cannot be used in a Vulkan kernel"))
		w.layout = k.blankLayout(v)
	}
}

// blankLayout lets the lowering go on to its end after an error.
func (k *kernel) blankLayout(v *ir.Value) layout {
	zero := k.entry().index(0)
	zeros := slices.Repeat([]*ir.Value{zero}, v.Type().Rank())
	return layout{zero, zeros, zeros}
}

// origins returns the roots that a memref may lie in, and whether it may have a shift.
func (k *kernel) origins(v *ir.Value) (roots []*root, shifted bool) {
	seen := map[*ir.Value]bool{}
	var visit func(v *ir.Value, carried bool)
	visit = func(v *ir.Value, carried bool) {
		if seen[v] {
			return
		}
		seen[v], shifted = true, shifted || v.DefinedBy(memref.View) != nil
		if source := aliased(v); source != nil {
			visit(source, carried)
		} else if uses := incoming(v); uses != nil {
			for _, use := range uses {
				visit(use.Value(), carried || v.Op() == nil)
			}
		} else if r := k.viewOf(v).roots[0]; !slices.Contains(roots, r) {
			// An allocation gets one array, so it cannot outlive an iteration.
			if made := v.Op(); carried && (made.Is(memref.Alloc) || made.Is(memref.Alloca)) && made.Block() != k.function.Body() {
				k.fail(made.Errorf("allocates memory that is carried around a loop, which a Vulkan kernel cannot do; allocate it at the start of the kernel"))
			}
			roots = append(roots, r)
		}
	}
	visit(v, false)
	return roots, shifted
}

// merge gives the view of a memref that is one of several. What its type leaves open goes
// through a private array, which the driver keeps in registers.
func (k *kernel) merge(w *view, v *ir.Value, uses []*ir.Use) {
	const whichField, shiftField = -2, -1
	field := func(of *view, i int) *ir.Value {
		return append([]*ir.Value{of.which, of.shift}, of.fields()...)[i-whichField]
	}
	e := afterValue(v)
	var fields []int
	slots := k.array(spec.StorageClassFunction, ir.I32, int64(3+2*v.Type().Rank()))
	take := func(i int) *ir.Value {
		if op := v.DefinedBy(arith.Select); op != nil {
			return e.choose(op.Operand(0), field(k.viewOf(op.Operand(1)), i), field(k.viewOf(op.Operand(2)), i))
		}
		fields = append(fields, i)
		return e.resize(memref.NewLoad(e.Builder, slots, e.index(int64(i-whichField))), ir.Index)
	}
	roots, shifted := k.origins(v)
	w.roots, w.which, w.shift = roots, e.index(roots[0].id), e.index(0)
	if len(roots) > 1 {
		w.which = take(whichField)
	}
	if shifted {
		w.shift = take(shiftField)
	}
	w.layout = e.layoutOf(v.Type(), take)
	// The views that come in may be made from this one, so they are stored once all are known.
	k.pending = append(k.pending, func() {
		for _, use := range uses {
			for _, i := range fields {
				value, e := field(k.viewOf(use.Value()), i), before(use.User())
				memref.NewStore(e.Builder, e.resize(value, ir.I32), slots, e.index(int64(i-whichField)))
			}
		}
	})
}

// originate gives the view of a memref that is no view of another.
func (k *kernel) originate(w *view, v *ir.Value) {
	e, t, op := k.entry(), v.Type(), v.Op()
	key := rootKey{value: v}
	r := &root{class: spec.StorageClassFunction, variables: map[*ir.Type]*ir.Value{}}
	if shared, _ := gpu.Attributions(k.function); convert.InWorkgroup(t) || slices.Contains(shared, v) {
		r.class = spec.StorageClassWorkgroup
	}
	dynamic := func(int) *ir.Value {
		k.fail(k.function.Context().Errorf(v.Loc(), "a kernel's workgroup and private memory needs a size that is known at compile time, unlike %v", t))
		return e.index(1)
	}
	switch {
	case op == nil && v.Block() == k.function.Body() && v.Index() < k.inputs:
		r.class, r.argument = spec.StorageClassStorageBuffer, v.Index()
		dynamic = func(field int) *ir.Value { return k.layoutParameter(v.Index(), field, field >= 1 && field <= t.Rank()) }
	case op.Is(gpu.DynamicSharedMemory):
		key, r.class = rootKey{}, spec.StorageClassWorkgroup
		t = ir.MemRef(ir.I8, []int64{k.dynamicSharedBytes()}, nil, nil)
	case op.Is(memref.GetGlobal):
		key = rootKey{global: op.Attr(memref.GlobalName)}
	case op != nil && !op.Is(memref.Alloc) && !op.Is(memref.Alloca):
		k.fail(op.Errorf("cannot be used in a Vulkan kernel"))
	}
	w.layout = e.layoutOf(t, dynamic)
	elements := staticReach(t)
	if elements > 1<<31-1 {
		k.fail(k.function.Context().Errorf(v.Loc(), "%v reaches %d elements, and a kernel can index at most %d", t, elements, 1<<31-1))
	}
	if k.roots[key] == nil {
		r.id, r.bytes = int64(len(k.ordered)), elements*elementBytes(t.Elem())
		k.roots[key], k.ordered = r, append(k.ordered, r)
	}
	w.roots, w.which, w.shift = []*root{k.roots[key]}, e.index(k.roots[key].id), e.index(0)
}

// staticReach counts the elements from a memref's base to its last one, as far as its type tells.
func staticReach(t *ir.Type) int64 {
	strides, offset, _ := memref.StridesAndOffset(t)
	reach := float64(max(offset, 0)) + 1
	for i, size := range t.Shape() {
		reach += float64(max(size, 1)-1) * float64(max(strides[i], 0))
	}
	return int64(min(reach, 1<<53))
}

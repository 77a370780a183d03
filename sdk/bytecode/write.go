package bytecode

import (
	"io"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A table numbers things in the order in which they are first met.
type table[K comparable] struct {
	index map[K]int
	keys  []K
}

func (t *table[K]) add(key K) (index int, isNew bool) {
	index, ok := t.index[key]
	if !ok {
		if t.index == nil {
			t.index = map[K]int{}
		}
		index = len(t.keys)
		t.index[key], t.keys = index, append(t.keys, key)
	}
	return index, !ok
}

func (t *table[K]) number(key K) int {
	index, _ := t.add(key)
	return index
}

type writer struct {
	context           *ir.Context
	strings, dialects table[string]
	opNames           table[*ir.OpDef]
	attrs, types      termTable
	props             buffer
	propsIndex        map[propsUse]int
	blobKeys          table[string]
	blobs             []asm.Resource

	code      buffer
	values    ir.ValueMap[int] // one more than each number
	nextValue int
	inScope   bool // some region around has values, so they cannot be forgotten
	blocks    map[*ir.Block]int
}

// Write encodes a valid op that has no results, with its locations and resources.
func Write(out io.Writer, root *ir.Op) error {
	w := writer{context: root.Context(), propsIndex: map[propsUse]int{}, blocks: map[*ir.Block]int{}}
	var file buffer
	err := abort.Catch(func() {
		if root.NumResults()+root.NumOperands() > 0 {
			fail("bytecode cannot hold an outermost op with operands or results")
		}
		external, discardable := asm.ExternalResources(root)
		w.code.flagged(1, false)
		w.op(root, discardable)
		file = w.file(external)
	})
	if err == nil {
		_, err = out.Write(file)
	}
	return err
}

func (w *writer) file(external []asm.ResourceGroup) buffer {
	b := append(make(buffer, 0, len(w.code)+len(w.attrs.data)+len(w.types.data)+4*len(w.attrs.entries)+4096), magic...)
	b.int(latestVersion)
	b = append(b, "Outpass\x00"...)
	b.section(irSection, func() { b = append(b, w.code...) })
	b.section(propertySection, func() {
		b.int(len(w.propsIndex))
		b = append(b, w.props...)
	})
	b.section(termSection, func() { b = append(append(b, w.attrs.data...), w.types.data...) })
	b.section(termOffsetSection, func() {
		b.int(len(w.attrs.entries))
		b.int(len(w.types.entries))
		w.writeOffsets(&b, w.attrs.entries)
		w.writeOffsets(&b, w.types.entries)
	})
	w.writeResources(&b, external)
	b.section(dialectSection, func() { w.writeDialects(&b) }) // these two come last, as the others add to them
	b.section(stringSection, func() {
		b.int(len(w.strings.keys))
		for _, text := range slices.Backward(w.strings.keys) {
			b.int(len(text) + 1)
		}
		for _, text := range w.strings.keys {
			b = append(append(b, text...), 0)
		}
	})
	return b
}

func (w *writer) writeOffsets(b *buffer, entries []writtenEntry) {
	for len(entries) > 0 {
		run := 1
		for run < len(entries) && entries[run].dialect == entries[0].dialect {
			run++
		}
		b.int(w.dialects.number(entries[0].dialect))
		b.int(run)
		for _, e := range entries[:run] {
			b.flagged(e.size, e.isBinary)
		}
		entries = entries[run:]
	}
}

func (w *writer) writeDialects(b *buffer) {
	var names buffer
	for _, def := range w.opNames.keys {
		dialect, name, _ := strings.Cut(string(def.Name), ".")
		names.int(w.dialects.number(dialect))
		names.int(1)
		names.flagged(w.strings.number(name), def.Registered())
	}
	b.int(len(w.dialects.keys))
	for _, name := range w.dialects.keys {
		b.flagged(w.strings.number(name), false)
	}
	b.int(len(w.opNames.keys))
	*b = append(*b, names...)
}

func (w *writer) writeResources(b *buffer, external []asm.ResourceGroup) {
	if len(external)+len(w.blobs) == 0 {
		return
	}
	var offsets, data buffer
	alignment := 1
	group := func(name int, resources []asm.Resource) {
		offsets.int(name)
		offsets.int(len(resources))
		for _, r := range resources {
			start, kind := len(data), byte(blobResource)
			switch {
			case r.Value == nil:
			case r.Alignment > maxAlignment:
				fail("the resource '%s' asks for an alignment past %d", r.Key, maxAlignment)
			case r.Alignment > 0:
				alignment = max(alignment, r.Alignment)
				data.int(r.Alignment)
				data.int(len(r.Value.Text()))
				data.align(r.Alignment)
				data = append(data, r.Value.Text()...)
			case r.Value.Kind() == ir.StringAttrKind:
				kind = stringResource
				data.int(w.strings.number(r.Value.Text()))
			default:
				kind = boolResource
				data.bool(r.Value.Bool())
			}
			offsets.int(w.strings.number(r.Key))
			offsets.int(len(data) - start)
			offsets.byte(kind)
		}
	}
	offsets.int(len(external))
	for _, g := range external {
		group(w.strings.number(g.Name), g.Entries)
	}
	if len(w.blobs) > 0 {
		group(w.dialects.number("builtin"), w.blobs)
	}
	b.section(resourceOffsetSection, func() { *b = append(*b, offsets...) })
	b.byte(resourceSection | alignedSection)
	b.int(len(data))
	b.int(alignment)
	b.align(alignment)
	*b = append(*b, data...)
}

// maxAlignment bounds the padding that one resource can cause.
const maxAlignment = 1 << 16

func (w *writer) op(op *ir.Op, dict *ir.Attr) {
	b, def, props := &w.code, op.Def(), op.Properties()
	if !def.Registered() && props.Kind() == ir.DictAttrKind && isUpstream(op.Name().Dialect()) {
		// MLIR knows this op and would look for a layout of its own, but finds inherent attributes here too.
		dict, props = ir.Dict(op.Attrs()...), nil
	}
	b.int(w.opNames.number(def))
	parts := len(*b)
	b.byte(0)
	has := func(part byte, present bool) bool {
		if present {
			(*b)[parts] |= part
		}
		return present
	}
	b.int(w.loc(op.Loc()))
	if has(hasAttrs, dict.NumEntries() > 0) {
		b.int(w.attr(dict))
	}
	if index, present := w.properties(def, props); has(hasProperties, present) {
		b.int(index)
	}
	if has(hasResults, op.NumResults() > 0) {
		b.int(op.NumResults())
		for i := range op.NumResults() {
			b.int(w.typ(op.Result(i).Type()))
		}
	}
	if has(hasOperands, op.NumOperands() > 0) {
		b.int(op.NumOperands())
		for i := range op.NumOperands() {
			number := w.values.Get(op.Operand(i))
			if number == 0 {
				fail("'%s' uses a value from outside what is being written", op.Name())
			}
			b.int(number - 1)
		}
	}
	if successors := op.Successors(); has(hasSuccessors, len(successors) > 0) {
		b.int(len(successors))
		for _, block := range successors {
			b.int(w.blocks[block])
		}
	}
	if has(hasRegions, op.NumRegions() > 0) {
		w.regions(op)
	}
}

func (w *writer) regions(op *ir.Op) {
	isolated := op.Has(ir.Isolated) || op.Parent() == nil
	w.code.flagged(op.NumRegions(), isolated)
	all := func() {
		for _, r := range op.Regions() {
			w.region(r)
		}
	}
	if !isolated {
		all()
		return
	}
	outer := w.nextValue
	w.nextValue = 0
	w.code.section(irSection, all)
	if w.nextValue = outer; !w.inScope {
		w.values.Clear()
	}
}

func (w *writer) region(r *ir.Region) {
	b, first, blocks := &w.code, w.nextValue, 0
	number := func(v *ir.Value) {
		w.nextValue++
		w.values.Set(v, w.nextValue)
	}
	var opCounts []int
	for block := range r.Blocks() {
		if blocks > 0 {
			w.blocks[block] = blocks
		}
		for _, arg := range block.Args() {
			number(arg)
		}
		opCounts = append(opCounts, 0)
		for op := range block.Ops() {
			opCounts[blocks]++
			for i := range op.NumResults() {
				number(op.Result(i))
			}
		}
		blocks++
	}
	if b.int(blocks); blocks == 0 {
		return
	}
	b.int(w.nextValue - first)
	wasInScope := w.inScope
	w.inScope = wasInScope || w.nextValue > first
	for block, i := r.Entry(), 0; block != nil; block, i = block.Next(), i+1 {
		if b.flagged(opCounts[i], block.NumArgs() > 0); block.NumArgs() > 0 {
			w.arguments(block)
		}
		for op := range block.Ops() {
			w.op(op, op.Discardable())
		}
	}
	w.nextValue, w.inScope = first, wasInScope
}

func (w *writer) arguments(block *ir.Block) {
	b := &w.code
	b.int(block.NumArgs())
	for _, arg := range block.Args() {
		hasLoc := arg.Loc() != ir.Loc{}
		if b.flagged(w.typ(arg.Type()), hasLoc); hasLoc {
			b.int(w.loc(arg.Loc()))
		}
	}
	b.bool(false) // no order of uses
}

// isUpstream reports whether MLIR's own tools have a dialect.
func isUpstream(dialect string) bool {
	const names = " acc affine amdgpu amx arith arm_neon arm_sme arm_sve async bufferization builtin cf complex dlti emitc func " +
		"gpu index irdl linalg llvm math memref ml_program mpi nvgpu nvvm omp pdl pdl_interp ptr quant rocdl scf shape " +
		"shard smt sparse_tensor spirv tensor test test_dyn test_irdl_to_cpp tosa transform ub vector wasmssa x86vector " +
		"xegpu xevm "
	return strings.Contains(names, " "+dialect+" ")
}

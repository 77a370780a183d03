package binary

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// function is the state of the function being written.
type function struct {
	variables, body section
	label           id // of the block being written
	targets         map[*ir.Block]*target
	withPhis        []*target
	scratch         []uint32
}

// A target is a block that is branched to.
type target struct {
	block   *ir.Block
	label   id
	written bool
	phisAt  int // where in the body its phis belong
	// edges holds for each predecessor its label, and then the arguments that it passes.
	edges []id
}

func (w *writer) writeFunction(fn *ir.Op) {
	w.values.Clear()
	signature, out := dialect.Signature(fn), &w.functions
	if fn.Body() == nil {
		out = &w.declarations
	}
	w.emit(out, spec.OpFunction, w.resultTypeID(signature.Results()), w.symbolID(fn.Attr(ir.SymName)), enumWord(fn, "function_control"), w.typeID(signature))
	for i, t := range signature.Inputs() {
		parameter := w.newID()
		w.emit(out, spec.OpFunctionParameter, w.typeID(t), parameter)
		if a := dialect.ArgDict(fn, i).Get(spirv.DecorationKey); a != nil {
			d := spirv.EnumOf[spec.Decoration](a)
			w.decorate(spec.OpDecorate, []uint32{parameter, uint32(d)}, d, nil)
		}
		if fn.Body() != nil {
			w.values.Set(fn.Body().Arg(i), parameter)
		}
	}
	if fn.Body() != nil {
		w.variables, w.body, w.withPhis = w.variables[:0], w.body[:0], nil
		w.label, w.targets = w.newID(), map[*ir.Block]*target{}
		w.emit(out, spec.OpLabel, w.label)
		w.blockOps(fn.Body(), nil)
		w.innerBlocks(fn.Region(0))
		w.finishBody()
	}
	w.emit(out, spec.OpFunctionEnd)
}

// finishBody puts the variables first, and the phis in their places now that every edge is known.
func (w *writer) finishBody() {
	w.functions = append(slices.Grow(w.functions, len(w.variables)+len(w.body)), w.variables...)
	done := 0
	for _, t := range w.withPhis {
		w.functions, done = append(w.functions, w.body[done:t.phisAt]...), t.phisAt
		for i, arg := range t.block.Args() {
			words := append(w.scratch[:0], w.typeID(arg.Type()), w.values.Get(arg))
			for edge := range slices.Chunk(t.edges, 1+t.block.NumArgs()) {
				words = append(words, edge[1+i], edge[0])
			}
			w.emit(&w.functions, spec.OpPhi, words...)
		}
	}
	w.functions = append(w.functions, w.body[done:]...)
}

func (w *writer) targetOf(block *ir.Block) *target {
	t := w.targets[block]
	if t == nil {
		t = &target{block: block, label: w.newID()}
		w.targets[block] = t
	}
	return t
}

func (w *writer) startLabel(label id) {
	w.label = label
	w.emit(&w.body, spec.OpLabel, label)
}

// continueInNewBlock ends the block being written with a branch to a new one.
func (w *writer) continueInNewBlock() {
	next := w.newID()
	w.emit(&w.body, spec.OpBranch, next)
	w.startLabel(next)
}

func (w *writer) startBlock(block *ir.Block) {
	t := w.targetOf(block)
	w.startLabel(t.label)
	t.written, t.phisAt = true, len(w.body)
	if len(t.edges) > 0 {
		w.withPhis = append(w.withPhis, t)
		for _, arg := range block.Args() {
			w.values.Set(arg, w.newID())
		}
	}
}

// innerBlocks writes the reachable blocks of a region, each after its dominators, but for the entry and some others.
func (w *writer) innerBlocks(region *ir.Region, except ...*ir.Block) {
	for _, block := range region.ReversePostorder()[1:] {
		if !slices.Contains(except, block) {
			w.startBlock(block)
			w.blockOps(block, nil)
		}
	}
}

// blockOps writes the ops of a block. A header's merge instruction goes right before the terminator.
func (w *writer) blockOps(block *ir.Block, merge section) {
	for op := block.First(); op != nil; op = op.Next() {
		w.begin(op)
		if op.Is(spirv.Bitcast) && onlyDropsLayout(op) {
			w.values.Set(op.Result(0), w.valueID(op.Operand(0)))
			continue
		}
		w.checker.op(op)
		switch e := spirv.EncodingOf(op.Def()); {
		case len(op.Successors()) > 0:
			w.body = append(w.body, merge...)
			w.branch(op, e.Instruction.Opcode, merge != nil)
		case op.NumOperands() == 0 && isGlobalValue(op):
		case op.NumRegions() > 0:
			w.construct(op)
		case e.Instruction == nil || op.Has(ir.Symbol) || op.Is(spirv.EntryPoint) || op.Is(spirv.ExecutionMode):
			w.failf("cannot stand inside a function in a binary")
		default:
			w.instruction(op, e)
		}
	}
}

func (w *writer) construct(op *ir.Op) {
	switch {
	case !op.Is(spirv.Selection) && !op.Is(spirv.Loop):
		w.failf("cannot stand inside a function in a binary")
	case op.Body() == nil:
		return
	case op.Is(spirv.Selection):
		w.selection(op)
	default:
		w.loop(op)
	}
	merge := op.Region(0).Last()
	w.startBlock(merge)
	for i := range op.NumResults() {
		w.values.Set(op.Result(i), w.valueID(merge.First().Operand(i)))
	}
}

func (w *writer) selection(op *ir.Op) {
	header, merge := op.Body(), op.Region(0).Last()
	var declaration section
	if end := header.Last(); end.Is(spirv.BranchConditional) || end.Is(spirv.Switch) {
		w.emit(&declaration, spec.OpSelectionMerge, w.targetOf(merge).label, enumWord(op, "selection_control"))
	}
	w.continueInNewBlock()
	w.blockOps(header, declaration)
	w.innerBlocks(op.Region(0), merge)
}

func (w *writer) loop(op *ir.Op) {
	header, merge := op.Body().Next(), op.Region(0).Last()
	control := spirv.EnumOf[spec.LoopControl](op.Attr("loop_control"))
	if control&^plainLoopControl != 0 {
		w.failf("has the control %v, which needs a parameter that the dialect cannot hold", control&^plainLoopControl)
	}
	var declaration section
	w.emit(&declaration, spec.OpLoopMerge, w.targetOf(merge).label, w.targetOf(merge.Prev()).label, uint32(control))
	w.blockOps(op.Body(), nil)
	w.startBlock(header)
	if !staysOneBlock(header) {
		w.body, declaration = append(w.body, declaration...), nil
		w.continueInNewBlock()
	}
	w.blockOps(header, declaration)
	w.innerBlocks(op.Region(0), header, merge.Prev(), merge)
	w.startBlock(merge.Prev())
	w.blockOps(merge.Prev(), nil)
}

// staysOneBlock reports whether a loop's header is one block in the binary, and ends as a header may.
func staysOneBlock(header *ir.Block) bool {
	for op := range header.Ops() {
		if op.NumRegions() > 0 {
			return false
		}
	}
	return header.Last().Is(spirv.Branch) || header.Last().Is(spirv.BranchConditional)
}

func (w *writer) branch(op *ir.Op, opcode spec.Opcode, hasMerge bool) {
	// A phi cannot tell two edges from one block apart, so the later goes through a block of its own.
	type detour struct {
		label     id
		successor int
	}
	var detours []detour
	labels := make([]id, 0, 2)
	for i, block := range op.Successors() {
		t := w.targetOf(block)
		w.checker.edge(op, block, t.written, hasMerge)
		repeated := len(t.edges) > 0 && t.edges[len(t.edges)-1-block.NumArgs()] == w.label
		if repeated || opcode == spec.OpBranchConditional && i == 1 && block == op.Successor(0) {
			detours = append(detours, detour{w.newID(), i})
			labels = append(labels, detours[len(detours)-1].label)
		} else {
			w.addEdge(op, i)
			labels = append(labels, t.label)
		}
	}
	words := w.scratch[:0]
	switch opcode {
	case spec.OpBranch:
		words = append(words, labels[0])
	case spec.OpBranchConditional:
		words = appendLiterals(append(words, w.valueID(op.Operand(0)), labels[0], labels[1]), op.Attr("branch_weights"))
	default:
		words = append(words, w.valueID(op.Operand(0)), labels[0])
		literals := op.Attr("literals")
		for i, label := range labels[1:] {
			words = append(appendNumber(words, literals.At(i)), label)
		}
	}
	w.emit(&w.body, opcode, words...)
	for _, d := range detours {
		w.startLabel(d.label)
		w.emit(&w.body, spec.OpBranch, w.addEdge(op, d.successor).label)
	}
}

// addEdge records what the block being written passes to a successor.
func (w *writer) addEdge(branch *ir.Op, successor int) *target {
	t := w.targetOf(branch.Successor(successor))
	if t.block.NumArgs() > 0 {
		t.edges = append(t.edges, w.label)
		start, end, _ := branch.SuccessorSpan(successor)
		for i := start; i < end; i++ {
			t.edges = append(t.edges, w.valueID(branch.Operand(i)))
		}
	}
	return t
}

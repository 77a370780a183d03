package binary

import (
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A rawBlock is a block as the binary has it.
type rawBlock struct {
	label  id
	body   []place // without the label, the phis and the merge instruction
	phis   []instruction
	merge  instruction // or zero
	block  *ir.Block   // nil until something reaches it
	passed map[id][]id // what each predecessor gives the phis
}

// readFunction reads the OpFunction at hand, given what follows it up to its end.
func (r *reader) readFunction(rest []place) {
	_, result, control, signature := r.typ(), r.word(), readEnum[spec.FunctionControl](r), r.typ()
	if signature.Kind() != ir.FunctionKind {
		r.failf("has the type '%v', which is not that of a function", signature)
	}
	fn := spirv.NewFunc(r.b, r.entities.get(result).text, signature, ir.Named("function_control", spirv.EnumAttr(control)))
	r.decorate(fn, result)
	header := r.in
	parameters, blocks := r.splitFunction(rest)
	if r.in = header; len(parameters) != len(signature.Inputs()) {
		r.failf("has %d parameters, but its type has %d", len(parameters), len(signature.Inputs()))
	}
	r.decorateParameters(fn, parameters)
	if len(blocks) == 0 {
		return
	}
	f := &flow{reader: r, region: fn.Region(0), byLabel: map[id]*rawBlock{}}
	for _, raw := range blocks {
		r.define(raw.label, &entity{})
		f.byLabel[raw.label] = raw
	}
	blocks[0].block = f.region.AddBlock(r.b.Loc, signature.Inputs()...)
	for i, parameter := range parameters {
		r.define(parameter, &entity{value: blocks[0].block.Arg(i)})
	}
	// A block comes after its dominators, so one that nothing has reached by its turn never runs.
	for _, raw := range blocks {
		if raw.block != nil {
			f.readBlock(raw)
		}
	}
	r.in = header
	f.structure()
	r.b.Loc = ir.Loc{}
}

func (r *reader) splitFunction(all []place) (parameters []id, blocks []*rawBlock) {
	var raw *rawBlock
	for _, p := range all {
		r.in = r.at(p)
		switch opcode := r.in.opcode; {
		case opcode == spec.OpLabel:
			raw = &rawBlock{label: r.word()}
			blocks = append(blocks, raw)
		case raw == nil && opcode == spec.OpFunctionParameter:
			r.word()
			parameters = append(parameters, r.word())
		case raw == nil:
			if !r.skipDebug() {
				r.failf("stands before the first block of its function")
			}
		case opcode == spec.OpPhi:
			raw.phis = append(raw.phis, r.in)
		case opcode == spec.OpSelectionMerge || opcode == spec.OpLoopMerge:
			raw.merge = r.in
		default:
			raw.body = append(raw.body, p)
		}
	}
	return parameters, blocks
}

func (r *reader) decorateParameters(fn *ir.Op, parameters []id) {
	dicts := make([]*ir.Attr, len(parameters))
	for i, parameter := range parameters {
		// An argument holds one decoration. The others are hints, but one about aliasing is required.
		for _, d := range r.decorations[parameter] {
			if d.Value == nil && (dicts[i] == nil || d.Kind != spec.DecorationRelaxedPrecision) {
				dicts[i] = ir.Dict(ir.Named(spirv.DecorationKey, spirv.EnumAttr(d.Kind)))
			}
		}
	}
	fn.SetAttr(dialect.ArgAttrs, dialect.DictList(dicts))
}

// flow is the control flow of the function being read.
type flow struct {
	*reader
	region     *ir.Region
	byLabel    map[id]*rawBlock
	constructs []construct // in the order of their headers
}

// reach returns the block with a label. When first asked, it makes it, with an argument for each phi.
func (f *flow) reach(label id) *rawBlock {
	raw := f.byLabel[label]
	if raw == nil {
		f.failf("names %%%d, which is not a block of its function", label)
	}
	if raw.block != nil {
		return raw
	}
	user := f.in
	raw.block, raw.passed = f.region.AddBlock(f.b.Loc), map[id][]id{}
	for _, f.in = range raw.phis {
		arg := raw.block.AddArg(f.typ(), f.b.Loc)
		f.define(f.word(), &entity{value: arg})
		for f.more() {
			value, from := f.word(), f.word()
			raw.passed[from] = append(raw.passed[from], value)
		}
	}
	f.in = user
	return raw
}

func (f *flow) readBlock(raw *rawBlock) {
	f.b.MoveTo(raw.block, nil)
	for _, p := range raw.body {
		switch f.in = f.at(p); f.in.opcode {
		case spec.OpBranch, spec.OpBranchConditional, spec.OpSwitch:
			f.readBranch(raw.label)
		default:
			if !f.skipDebug() {
				f.readOp()
			}
		}
	}
	if f.in = raw.merge; f.in.opcode == spec.OpNop {
		return
	}
	c := construct{header: raw.block, merge: f.reach(f.word()).block}
	if f.in.opcode == spec.OpLoopMerge {
		c.next = f.reach(f.word()).block
		c.control = ir.Named("loop_control", spirv.EnumAttr(readEnum[spec.LoopControl](f.reader)&plainLoopControl))
	} else {
		c.control = ir.Named("selection_control", spirv.EnumAttr(readEnum[spec.SelectionControl](f.reader)))
	}
	f.constructs = append(f.constructs, c)
}

// edge reads the label of a successor, and returns it with the values that its phis take from a block.
func (f *flow) edge(from id) (*ir.Block, []*ir.Value) {
	to := f.reach(f.word())
	if len(to.passed[from]) != to.block.NumArgs() {
		f.failf("goes to %%%d, whose phis do not each have one value for it", to.label)
	}
	var args []*ir.Value
	for _, name := range to.passed[from] {
		args = append(args, f.valueOf(name))
	}
	return to.block, args
}

func (f *flow) readBranch(from id) {
	if f.in.opcode == spec.OpBranch {
		to, args := f.edge(from)
		spirv.NewBranch(f.b, to, args...)
		return
	}
	selector := f.value()
	first, firstArgs := f.edge(from)
	if f.in.opcode == spec.OpBranchConditional {
		second, secondArgs := f.edge(from)
		if op := spirv.NewBranchConditional(f.b, selector, first, firstArgs, second, secondArgs); f.more() {
			op.SetAttr("branch_weights", f.literals())
		}
		return
	}
	if !selector.Type().IsInteger() {
		f.failf("selects on '%v', which is not an integer", selector.Type())
	}
	targets := []*ir.Block{first}
	var literals, counts []int64
	var caseArgs []*ir.Value
	for f.more() {
		literals = append(literals, f.number(selector.Type()).Int())
		to, args := f.edge(from)
		targets, caseArgs, counts = append(targets, to), append(caseArgs, args...), append(counts, int64(len(args)))
	}
	f.b.Create(spirv.Switch, ir.State{Groups: [][]*ir.Value{{selector}, firstArgs, caseArgs},
		Successors: targets, Attrs: spirv.SwitchAttrs(selector.Type(), literals, counts)})
}

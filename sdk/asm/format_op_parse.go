package asm

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// resetSlots makes so many empty slots, keeping the memory of their operands and types.
func (f *frame) resetSlots(count int) {
	if count > len(f.slots) {
		f.slots = append(f.slots, make([]Slot, count-len(f.slots))...)
	}
	for i := range count {
		slot := &f.slots[i]
		slot.Operands, slot.Types = slot.Operands[:0], slot.Types[:0]
		slot.Regions, slot.Blocks = slot.Regions[:0], slot.Blocks[:0]
		if slot.Attr != nil {
			slot.Attr = nil
		}
	}
}

type opReader struct {
	*Parser
	format *opFormat
	op     *frame
}

func (f *opFormat) parse(p *Parser, op *frame) {
	op.resetSlots(f.firstWhole + wholeCount)
	r := opReader{p, f, op}
	r.elements(f.elements, false)
	r.gatherAttrs()
	r.inferTypes()
	r.gatherOperands()
	r.gatherResults()
	for i := f.firstRegion; i < f.firstSuccessor; i++ {
		op.Regions = append(op.Regions, op.slots[i].Regions...)
		if len(op.slots[i].Regions) == 0 && !f.def.Regions[i-f.firstRegion].Variadic && !f.has[f.firstWhole+wholeRegions] {
			op.AddRegion(nil)
		}
	}
	for i := f.firstSuccessor; i < f.firstWhole; i++ {
		op.Successors = append(op.Successors, op.slots[i].Blocks...)
	}
	op.Regions = append(op.Regions, r.whole(wholeRegions).Regions...)
	op.Successors = append(op.Successors, r.whole(wholeSuccessors).Blocks...)
}

func (r opReader) whole(which int) *Slot { return &r.op.slots[r.format.firstWhole+which] }

func (r opReader) elements(elements []*element, inGroup bool) {
	for _, e := range elements {
		r.element(e, e.kind == attrElement && e.attr.Optional && !inGroup)
	}
}

func (r opReader) element(e *element, mayBeAbsent bool) {
	slot := &r.op.slots[e.slot]
	switch e.kind {
	case literalElement:
		if !r.Accept(e.text) && !mayBeAbsent {
			r.Expect(e.text)
		}
	case operandElement:
		if e.arity == ir.Variadic {
			slot.Operands = r.appendOperands(slot.Operands)
		} else if r.peek() == '%' || e.arity == ir.One && !mayBeAbsent {
			slot.Operands = append(slot.Operands, r.Operand())
		}
	case typeElement:
		r.types(e, slot, mayBeAbsent)
	case attrElement:
		switch {
		case e.silent:
			slot.Attr = ir.Unit
		case mayBeAbsent:
			slot.Attr = r.optionalAttrAs(e.attr.Is)
		case e.qualified && e.attr.Is != nil && e.attr.Is.Name == "":
			slot.Attr = r.Attr()
		default:
			slot.Attr = r.AttrAs(e.attr.Is)
		}
	case attrDictElement:
		if e.text == "" {
			r.AttrDict(&r.op.OpState)
		} else {
			r.AttrDictWithKeyword(&r.op.OpState)
		}
	case regionElement:
		for more := r.atBrace() || e.arity == ir.One && !mayBeAbsent; more; more = e.arity == ir.Variadic && r.accept(',') {
			slot.Regions = append(slot.Regions, r.region())
		}
	case successorElement:
		for more := r.peek() == '^' || e.arity == ir.One && !mayBeAbsent; more; more = e.arity == ir.Variadic && r.accept(',') {
			slot.Blocks = append(slot.Blocks, r.Successor())
		}
	case functionalTypeElement:
		if !mayBeAbsent || r.peek() == '(' {
			t := r.FunctionType()
			inputs, results := &r.op.slots[e.children[0].slot], &r.op.slots[e.children[1].slot]
			inputs.Types, results.Types = append(inputs.Types, t.Inputs()...), append(results.Types, t.Results()...)
		}
	case customElement:
		r.custom(e)
	case groupElement:
		start, first := r.pos, slices.Index(e.children, firstToken(e.children))
		if r.element(e.children[first], true); r.pos != start {
			r.elements(e.children[first+1:], true)
		} else {
			r.elements(e.otherwise, true)
		}
	case oilistElement:
		r.clauses(e.children)
	}
}

func (r opReader) types(e *element, slot *Slot, mayBeAbsent bool) {
	var t *ir.Type
	if (mayBeAbsent || e.arity == ir.Optional) && r.peek() != '<' {
		t = r.OptionalType()
	} else {
		t = r.strippedType(e.rule)
	}
	if t != nil {
		if slot.Types = append(slot.Types, t); e.arity == ir.Variadic && r.accept(',') {
			slot.Types = r.appendTypes(slot.Types)
		}
	}
}

func (r opReader) region() *ir.Region {
	if def := r.format.def; def.ImplicitTerminator != "" || def.Traits&ir.SingleBlock != 0 {
		return r.Body()
	}
	return r.Region()
}

func (r opReader) custom(e *element) {
	args := r.op.args[:0]
	for _, arg := range e.children {
		args = append(args, &r.op.slots[arg.slot])
	}
	r.op.args = args
	e.directive.Parse(r.Parser, args)
	for _, slot := range args { // the slots' memory is reused, so it must not be the hook's
		slot.Types, slot.Operands = slices.Clone(slot.Types), slices.Clone(slot.Operands)
	}
}

func (r opReader) clauses(clauses []*element) {
	var seen uint64
	for {
		i := slices.IndexFunc(clauses, func(clause *element) bool { return r.At(clause.children[0].text) })
		if i < 0 {
			return
		}
		if seen>>i&1 != 0 {
			r.FailAt(r.op.Pos, "the clause '%s' is given twice", clauses[i].children[0].text)
		}
		seen |= 1 << i
		r.elements(clauses[i].children, true)
	}
}

// gatherAttrs adds those of the slots to those of the dictionary, which prevail.
func (r opReader) gatherAttrs() {
	f, op := r.format, r.op
	op.Attrs = r.whole(wholeDict).Attr.AppendEntries(op.Attrs)
	written := len(op.Attrs) > 0
	for i := range f.def.Attrs {
		if a := op.slots[f.firstAttr+i].Attr; a != nil && (!written || op.Attr(f.def.Attrs[i].Name) == nil) {
			op.SetAttr(f.def.Attrs[i].Name, a)
		}
	}
	for i := range f.def.Operands {
		if name := f.def.Operands[i].Segments; name != "" {
			op.SetAttr(name, op.slots[i].Attr)
		}
	}
}

// spread divides a whole list among groups, of which at most one varies in size, and reports whether it could.
func spread[T any](list []T, groups []ir.ValueDef, set func(group int, part []T)) bool {
	extra := len(list) - len(groups)
	for i := range groups {
		size := 1
		if groups[i].Arity != ir.One {
			size, extra = 1+extra, 0
		}
		if size < 0 || size > len(list) {
			return false
		}
		set(i, list[:size])
		list = list[size:]
	}
	return len(list) == 0
}

func (r opReader) inferTypes() {
	f, slots := r.format, r.op.slots
	if len(f.inferences) > 0 || f.has[f.firstWhole+wholeOperands] && !f.typed[f.firstWhole+wholeOperands] {
		r.spreadWholes()
	}
	for i := range f.inferences {
		step := &f.inferences[i]
		to, count := &slots[step.to], 1
		if step.pairwise {
			count = len(slots[step.from].Types)
		} else if step.to < f.firstResult {
			count = len(to.Operands)
		}
		for j := range count {
			t := step.exactly
			if t == nil {
				t = r.inferredType(step, j)
			}
			to.Types = append(to.Types, t)
		}
	}
}

// spreadWholes gives each group its part of "operands", type(operands) and type(results).
func (r opReader) spreadWholes() {
	f, slots := r.format, r.op.slots
	setTypes := func(first int) func(int, []*ir.Type) {
		return func(i int, part []*ir.Type) { slots[first+i].Types = append(slots[first+i].Types, part...) }
	}
	fits := true
	if f.has[f.firstWhole+wholeOperands] {
		fits = spread(r.whole(wholeOperands).Operands, f.def.Operands, func(i int, part []Operand) {
			slots[i].Operands = append(slots[i].Operands, part...)
		})
	}
	if f.typed[f.firstWhole+wholeOperands] {
		fits = fits && spread(r.whole(wholeOperands).Types, f.def.Operands, setTypes(0))
	}
	if f.typed[f.firstWhole+wholeResults] {
		fits = fits && spread(r.whole(wholeResults).Types, f.def.Results, setTypes(f.firstResult))
	}
	if !fits {
		r.FailAt(r.op.Pos, "'%s' has the wrong number of operands or types", f.def.Name)
	}
}

func (r opReader) inferredType(step *inference, i int) *ir.Type {
	f := r.format
	var source *ir.Type
	if types := r.op.slots[step.from].Types; step.from >= f.firstAttr {
		source = r.op.Attr(f.def.Attrs[step.from-f.firstAttr].Name).Type()
	} else if step.pairwise {
		source = types[i]
	} else if len(types) > 0 {
		source = types[0]
	}
	t := source
	if t != nil && step.derive != nil {
		if step.from < f.firstAttr && !f.group(step.from).Type.Allows(t) {
			r.FailAt(r.op.Pos, "'%s' of '%s' must be %s, not '%v'", f.group(step.from).Name, f.def.Name, f.group(step.from).Type.Summary, t)
		}
		t = step.derive(t)
	}
	if t == nil {
		r.FailAt(r.op.Pos, "the type of '%s' in '%s' cannot be worked out from %v", f.group(step.to).Name, f.def.Name, source)
	}
	return t
}

func (r opReader) gatherOperands() {
	f, op, whole := r.format, r.op, r.whole(wholeOperands)
	wholeValues, wholeTypes := f.has[f.firstWhole+wholeOperands], f.typed[f.firstWhole+wholeOperands]
	for i := range f.firstResult {
		slot := &op.slots[i]
		if !wholeValues {
			op.groupSizes = append(op.groupSizes, int64(len(slot.Operands)))
		}
		if !wholeTypes {
			op.Operands = r.appendResolved(op.Operands, slot.Operands, slot.Types)
		} else if !wholeValues {
			whole.Operands = append(whole.Operands, slot.Operands...)
		}
	}
	if wholeTypes {
		op.Operands = r.appendResolved(op.Operands, whole.Operands, whole.Types)
	}
}

func (r opReader) gatherResults() {
	f, op := r.format, r.op
	switch {
	case f.typed[f.firstWhole+wholeResults]:
		op.AddResults(r.whole(wholeResults).Types...)
	case f.infers:
		r.inferResults()
	default:
		sizes := make([]int64, 0, 8)
		for i := f.firstResult; i < f.firstAttr; i++ {
			op.AddResults(op.slots[i].Types...)
			sizes = append(sizes, int64(len(op.slots[i].Types)))
		}
		if f.def.HasResultSegments() {
			op.SetAttr(ir.ResultSegmentSizes, ir.DenseArray(ir.I32, sizes...))
		}
	}
}

// inferResults asks the definition's hook, with an op that is made only for it.
func (r opReader) inferResults() {
	r.op.addSegmentSizes()
	props, _ := r.op.Def.SplitAttrs(r.op.Attrs)
	draft := ir.NewOp(r.op.Def, r.op.Loc, props, r.op.Operands, nil)
	types, err := r.op.Def.InferTypes(draft)
	if err != nil {
		abort.With(ir.Diagnostics(draft.Locate(err))[0])
	}
	draft.Erase()
	r.op.AddResults(types...)
}

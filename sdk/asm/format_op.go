package asm

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// opSyntax is the hooks of an op, and its compiled format if it has one.
type opSyntax struct {
	OpSyntax
	format *opFormat
	err    error
}

// An opFormat reads into one slot for each group of operands, and after those for each group of
// results, attribute, region and successor; and last into those for "operands" and its like.
type opFormat struct {
	def      *ir.OpDef
	elements []*element

	firstResult, firstAttr, firstRegion, firstSuccessor, firstWhole int

	has        []bool // for each slot, whether the format has its values
	typed      []bool // whether it has its types
	inferences []inference
	infers     bool     // the definition's hook gives the result types
	elided     []string // the attributes that attr-dict never shows
}

// The slots for whole lists, after firstWhole.
const (
	wholeOperands = iota
	wholeResults
	wholeRegions
	wholeSuccessors
	wholeDict
	wholeCount
)

// An inference gives a slot one type for all its values, or one for each.
type inference struct {
	to, from int
	exactly  *ir.Type // in place of from
	derive   func(*ir.Type) *ir.Type
	pairwise bool
}

func syntaxOf(def *ir.OpDef) *opSyntax { return ir.Memo(def, compileOp) }

func compileOp(def *ir.OpDef) *opSyntax {
	s := new(opSyntax)
	if hooks, ok := def.Syntax.(*OpSyntax); ok && hooks != nil {
		s.OpSyntax = *hooks
	}
	if def.Format == "" {
		return s
	}
	s.err = compileFormat(string(def.Name), func() {
		f := &opFormat{def: def, firstResult: len(def.Operands)}
		f.firstAttr = f.firstResult + len(def.Results)
		f.firstRegion = f.firstAttr + len(def.Attrs)
		f.firstSuccessor = f.firstRegion + len(def.Regions)
		f.firstWhole = f.firstSuccessor + len(def.Successors)
		c := compiler{rest: def.Format, variable: f.variable,
			directives: []Directives{dialectSyntax(def.Dialect()).Directives, s.Directives}}
		f.elements = c.compile()
		f.survey()
		f.planInferences()
		s.format = f
	})
	return s
}

func (f *opFormat) variable(word string) *element {
	if i := slices.Index([]string{"operands", "results", "regions", "successors"}, word); i >= 0 {
		kind := [...]elementKind{operandElement, resultElement, regionElement, successorElement}[i]
		return &element{kind: kind, index: every, slot: f.firstWhole + i, arity: ir.Variadic}
	}
	if len(word) < 2 || word[0] != '$' {
		return nil
	}
	return f.declared(word[1:])
}

func (f *opFormat) declared(name string) *element {
	arity := func(variadic bool) ir.Arity {
		if variadic {
			return ir.Variadic
		}
		return ir.One
	}
	for i, d := range f.def.Operands {
		if d.Name == name {
			return &element{kind: operandElement, index: i, slot: i, arity: d.Arity, rule: d.Type}
		}
	}
	for i, d := range f.def.Results {
		if d.Name == name {
			return &element{kind: resultElement, index: i, slot: f.firstResult + i, arity: d.Arity, rule: d.Type}
		}
	}
	for i, d := range f.def.Attrs {
		if d.Name == name {
			return &element{kind: attrElement, index: i, slot: f.firstAttr + i, attr: &f.def.Attrs[i]}
		}
	}
	for i, d := range f.def.Regions {
		if d.Name == name {
			return &element{kind: regionElement, index: i, slot: f.firstRegion + i, arity: arity(d.Variadic)}
		}
	}
	for i, d := range f.def.Successors {
		if d.Name == name {
			return &element{kind: successorElement, index: i, slot: f.firstSuccessor + i, arity: arity(d.Variadic)}
		}
	}
	return nil
}

// survey notes what the format spells, and checks that it leaves out nothing that is needed.
func (f *opFormat) survey() {
	f.has, f.typed = make([]bool, f.firstWhole+wholeCount), make([]bool, f.firstWhole+wholeCount)
	f.elided = []string{ir.OperandSegmentSizes, ir.ResultSegmentSizes}
	walk(f.elements, func(e *element) {
		switch e.kind {
		case typeElement:
			f.typed[e.slot] = true
		case attrDictElement:
			e.slot = f.firstWhole + wholeDict
			f.has[e.slot] = true
		case attrElement:
			f.elided = append(f.elided, e.attr.Name)
		case operandElement, regionElement, successorElement:
			f.has[e.slot] = true
		case resultElement, paramsElement, structElement:
			failFormat("a result may only stand in type(...), and struct(...) only in a type or an attribute")
		}
	})
	if !f.has[f.firstWhole+wholeDict] {
		failFormat("it has no attr-dict")
	}
	for i, d := range f.def.Operands {
		if !f.has[i] && !f.has[f.firstWhole+wholeOperands] {
			failFormat("it lacks the operand '%s'", d.Name)
		}
		if d.Segments != "" {
			f.elided = append(f.elided, d.Segments)
		}
	}
	if f.has[f.firstWhole+wholeOperands] {
		f.elided = f.elided[1:] // only the attribute tells the groups apart
	}
}

func (f *opFormat) group(slot int) *ir.ValueDef {
	if slot < f.firstResult {
		return &f.def.Operands[slot]
	}
	return &f.def.Results[slot-f.firstResult]
}

// planInferences finds a source for each type that the format leaves out.
func (f *opFormat) planInferences() {
	known := slices.Clone(f.typed[:f.firstAttr])
	for slot := range known {
		whole := wholeOperands
		if slot >= f.firstResult {
			whole = wholeResults
		}
		known[slot] = known[slot] || f.typed[f.firstWhole+whole]
	}
	for progress := true; progress; {
		progress = false
		for slot := range known {
			if known[slot] {
				continue
			}
			if step, ok := f.source(slot, known); ok {
				f.inferences, known[slot], progress = append(f.inferences, step), true, true
			}
		}
	}
	for slot, ok := range known {
		switch isResult := slot >= f.firstResult; {
		case ok:
		case isResult && f.def.InferTypes != nil:
			f.infers = true
		case !isResult || f.group(slot).Arity == ir.One:
			failFormat("nothing gives the type of '%s'", f.group(slot).Name)
		}
	}
}

func (f *opFormat) source(slot int, known []bool) (inference, bool) {
	group := f.group(slot)
	countable := slot < f.firstResult || group.Arity == ir.One
	if group.Type != nil && group.Type.Exactly != nil && countable {
		return inference{to: slot, exactly: group.Type.Exactly}, true
	}
	if group.TypeFrom != "" {
		from := f.declared(group.TypeFrom)
		pairwise := group.Arity == ir.Variadic && from.arity == ir.Variadic
		if (from.kind == attrElement || known[from.slot]) && (countable || pairwise) {
			return inference{to: slot, from: from.slot, derive: group.Derive, pairwise: pairwise}, true
		}
	}
	best := -1
	for other, ok := range known {
		source := f.group(other)
		if linked := source.TypeFrom == group.Name && source.Derive == nil; !ok {
			continue
		} else if linked && group.Arity == ir.Variadic && source.Arity == ir.Variadic {
			return inference{to: slot, from: other, pairwise: true}, true
		} else if linked || f.def.Traits&ir.SameType != 0 || f.def.Traits&ir.SameOperandTypes != 0 && max(slot, other) < f.firstResult {
			if best < 0 || f.group(best).Arity != ir.One {
				best = other
			}
		}
	}
	return inference{to: slot, from: best}, best >= 0 && countable
}

// span returns where an element's operands or results lie, or its regions or successors.
func (e *element) span(op *ir.Op) (start, end int) {
	switch {
	case e.kind == regionElement || e.kind == successorElement:
		if e.arity == ir.One {
			return e.index, e.index + 1
		} else if e.kind == regionElement {
			return max(e.index, 0), op.NumRegions()
		}
		return max(e.index, 0), len(op.Successors())
	case e.index == every && e.isResult:
		return 0, op.NumResults()
	case e.index == every:
		return 0, op.NumOperands()
	case e.isResult:
		return op.ResultSpan(e.index)
	}
	return op.OperandSpan(e.index)
}

func (e *element) typeAt(op *ir.Op, i int) *ir.Type {
	if e.isResult {
		return op.Result(i).Type()
	}
	return op.Operand(i).Type()
}

func (e *element) appendTypes(list []*ir.Type, op *ir.Op) []*ir.Type {
	for i, end := e.span(op); i < end; i++ {
		list = append(list, e.typeAt(op, i))
	}
	return list
}

func (e *element) isPresent(op *ir.Op) bool {
	switch e.kind {
	case attrElement:
		a := op.Properties().Get(e.attr.Name)
		return a != nil && a != e.attr.Default
	case operandElement, typeElement, successorElement, regionElement:
		start, end := e.span(op)
		return start < end && (e.kind != regionElement || e.arity != ir.One || !op.Region(start).IsEmpty())
	}
	return slices.ContainsFunc(e.children, func(child *element) bool { return !child.isRef && child.isPresent(op) })
}

func (e *element) attrOf(op *ir.Op) *ir.Attr {
	if a := op.Properties().Get(e.attr.Name); a != nil {
		return a
	}
	return e.attr.Default
}

func (f *opFormat) print(p *Printer, op *ir.Op, elements []*element) {
	for _, e := range elements {
		if e.kind == attrElement && e.attrOf(op) == nil || p.layout(e) {
			continue
		}
		switch e.kind {
		case operandElement, typeElement, regionElement, successorElement:
			start, end := e.span(op)
			for i := start; i < end; i++ {
				e.printMember(p.Comma(i-start), op, i)
			}
		case attrElement:
			if e.qualified {
				p.Attr(e.attrOf(op))
			} else {
				p.AttrAs(e.attr.Is, e.attrOf(op))
			}
		case attrDictElement:
			f.printAttrDict(p, op, e)
		case functionalTypeElement:
			p.FunctionType(e.children[0].appendTypes(make([]*ir.Type, 0, 8), op), e.children[1].appendTypes(make([]*ir.Type, 0, 4), op))
		case customElement:
			f.printCustom(p, op, e)
		case groupElement:
			if e.anchor.isPresent(op) != e.inverted {
				f.print(p, op, e.children)
			} else {
				f.print(p, op, e.otherwise)
			}
		case oilistElement:
			for _, clause := range e.children {
				if clause.isPresent(op) {
					f.print(p, op, clause.children)
				}
			}
		}
	}
}

func (e *element) printMember(p *Printer, op *ir.Op, i int) {
	switch {
	case e.kind == operandElement:
		p.Value(op.Operand(i))
	case e.kind == regionElement:
		p.Region(op.Region(i), HideImplicit)
	case e.kind == successorElement:
		p.Successor(op.Successor(i))
	case e.rule != nil && e.rule.Name != "" && !e.qualified && e.arity != ir.Variadic:
		p.strippedAttr((*ir.Attr)(e.typeAt(op, i)))
	default:
		p.Type(e.typeAt(op, i))
	}
}

func (f *opFormat) shownAttrs(list []ir.NamedAttr, op *ir.Op) []ir.NamedAttr {
	return slices.DeleteFunc(shownAttrs(list, op, f.elided), func(a ir.NamedAttr) bool {
		def := f.def.AttrDef(a.Name)
		return def != nil && def.Default == a.Value
	})
}

func (f *opFormat) printAttrDict(p *Printer, op *ir.Op, e *element) {
	if op.Properties() == nil && op.Discardable() == nil {
		return
	}
	opening := " {"
	if e.text != "" {
		opening = " attributes {"
	}
	p.entries(opening, f.shownAttrs(make([]ir.NamedAttr, 0, 8), op))
}

func (f *opFormat) printCustom(p *Printer, op *ir.Op, e *element) {
	slots, args := make([]Slot, len(e.children)), make([]*Slot, len(e.children))
	for i, arg := range e.children {
		slot := &slots[i]
		args[i] = slot
		switch arg.kind {
		case attrElement:
			slot.Attr = op.Properties().Get(arg.attr.Name)
		case attrDictElement:
			slot.Attr = ir.Dict(shownAttrs(nil, op, nil)...)
		case typeElement:
			slot.Types = arg.appendTypes(nil, op)
		case regionElement:
			start, end := arg.span(op)
			slot.Regions = op.Regions()[start:end]
		case successorElement:
			start, end := arg.span(op)
			slot.Blocks = op.Successors()[start:end]
		case operandElement:
			for j, end := arg.span(op); j < end; j++ {
				slot.Values = append(slot.Values, op.Operand(j))
			}
			if arg.index != every {
				slot.Attr = op.Properties().Get(f.def.Operands[arg.index].Segments)
			}
		}
	}
	e.directive.Print(p, op, args)
}

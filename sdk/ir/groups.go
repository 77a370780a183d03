package ir

import (
	"fmt"
	"iter"
	"slices"
)

// groupShape says how an op's flat list of operands or results divides into its declared groups.
type groupShape struct {
	groups    []ValueDef
	varying   int    // how many groups are optional or variadic
	sizesAttr string // set if an attribute must give the sizes
}

func shapeOf(d *OpDef, groups []ValueDef, sizesAttr string) groupShape {
	shape := groupShape{groups: groups}
	for i := range groups {
		if groups[i].Arity != One {
			shape.varying++
		}
	}
	if shape.varying > 1 && d.Traits&SameVariadicSize == 0 {
		shape.sizesAttr = sizesAttr
	}
	return shape
}

// span returns where group i lies among the op's count values.
func (s *groupShape) span(op *Op, count, i int) (start, end int) {
	if s.varying == 0 {
		return i, i + 1
	}
	if s.sizesAttr != "" {
		return segment(op.props.Get(s.sizesAttr), i)
	}
	each := (count - len(s.groups) + s.varying) / s.varying
	for g := range i + 1 {
		start = end
		if s.groups[g].Arity == One {
			end++
		} else {
			end += each
		}
	}
	return start, end
}

// segment returns where list i lies, given an array<i32> of sizes.
func segment(sizes *Attr, i int) (start, end int) {
	for g := range i + 1 {
		start, end = end, end+int(int32(littleEndian(sizes.text[4*g:4*g+4])))
	}
	return start, end
}

// OperandSpan returns where operand group i lies among the operands.
func (o *Op) OperandSpan(i int) (start, end int) {
	return o.def.operandShape.span(o, o.NumOperands(), i)
}

// ResultSpan returns where result group i lies among the results.
func (o *Op) ResultSpan(i int) (start, end int) { return o.def.resultShape.span(o, o.NumResults(), i) }

// A place is an operand group, a result group or an attribute of a definition.
type place struct {
	kind  placeKind
	index int
	name  string
}

type placeKind uint8

const (
	operandPlace placeKind = iota
	resultPlace
	attrPlace
)

// mustLocate panics on an unknown name, which is a fault in a dialect or a pass and never in its input.
func (d *OpDef) mustLocate(name string) place {
	for kind, groups := range [...][]ValueDef{operandPlace: d.Operands, resultPlace: d.Results} {
		for i := range groups {
			if groups[i].Name == name {
				return place{placeKind(kind), i, name}
			}
		}
	}
	if d.AttrDef(name) == nil {
		panic(fmt.Sprintf("%s declares nothing named %q", d.Name, name))
	}
	return place{attrPlace, 0, name}
}

func (o *Op) span(p place) (start, end int) {
	switch p.kind {
	case operandPlace:
		return o.OperandSpan(p.index)
	case resultPlace:
		return o.ResultSpan(p.index)
	}
	if o.props.Get(p.name).Type() == nil {
		return 0, 0
	}
	return 0, 1
}

func (o *Op) valueAt(p place, i int) *Value {
	if p.kind == operandPlace {
		return o.Operand(i)
	}
	return o.Result(i)
}

// GroupSpan returns where the named group lies among the operands or results.
func (o *Op) GroupSpan(name string) (start, end int) { return o.span(o.def.mustLocate(name)) }

// Named returns the operand or result with a declared name, or nil if it is optional and absent.
func (o *Op) Named(name string) *Value {
	p := o.def.mustLocate(name)
	if start, end := o.span(p); start < end {
		return o.valueAt(p, start)
	}
	return nil
}

// Group returns a new slice of the operands or results with a declared name.
func (o *Op) Group(name string) []*Value {
	p := o.def.mustLocate(name)
	start, end := o.span(p)
	values := make([]*Value, end-start)
	for i := range values {
		values[i] = o.valueAt(p, start+i)
	}
	return values
}

// SetGroup replaces the operands with a declared name.
func (o *Op) SetGroup(name string, values ...*Value) {
	p := o.def.mustLocate(name)
	start, end := o.span(p)
	o.spliceGroup(p.index, start, end, values)
}

func (o *Op) spliceGroup(group, start, end int, values []*Value) {
	o.SetOperands(slices.Replace(o.Operands(), start, end, values...)...)
	if o.def.HasOperandSegments() {
		o.growSegment(OperandSegmentSizes, group, len(values)-(end-start))
	}
}

func (o *Op) growSegment(sizesAttr string, i, by int) {
	sizes := o.Attr(sizesAttr).Ints()
	sizes[i] += int64(by)
	o.SetAttr(sizesAttr, DenseArray(I32, sizes...))
}

// successorGroup returns the operand group that feeds successor i, and which of its lists does.
func (o *Op) successorGroup(i int) (group, list int, ok bool) {
	defs := o.def.Successors
	if len(defs) == 0 {
		return 0, 0, false
	}
	at := min(i, len(defs)-1)
	if defs[at].Operands == "" {
		return 0, 0, false
	}
	return o.def.mustLocate(defs[at].Operands).index, i - at, true
}

// SuccessorSpan returns where the operands passed to successor i lie, if the op declares that.
func (o *Op) SuccessorSpan(i int) (start, end int, ok bool) {
	group, list, ok := o.successorGroup(i)
	if !ok {
		return 0, 0, false
	}
	start, end = o.OperandSpan(group)
	if sizes := o.def.Operands[group].Segments; sizes != "" {
		from, to := segment(o.Attr(sizes), list)
		start, end = start+from, start+to
	}
	return start, end, true
}

// SuccessorSpans yields, for each successor for which the op declares it, its number and where its operands lie.
// Unlike [Op.SuccessorSpan] it takes no longer for a later case of a switch.
func (o *Op) SuccessorSpans() iter.Seq2[int, [2]int] {
	return func(yield func(int, [2]int) bool) {
		var start, end int
		for i := range o.Successors() {
			group, list, ok := o.successorGroup(i)
			if !ok {
				continue
			}
			if sizes := o.def.Operands[group].Segments; list > 0 && sizes != "" {
				start, end = end, end+int(o.Attr(sizes).IntAt(list))
			} else {
				start, end, _ = o.SuccessorSpan(i)
			}
			if !yield(i, [2]int{start, end}) {
				return
			}
		}
	}
}

// DropSuccessorOperands stops passing values to the block arguments for which drop is true.
func (o *Op) DropSuccessorOperands(drop func(arg *Value) bool) {
	kept, sizes := map[int][]*Value{}, map[int][]int64{}
	for i, span := range o.SuccessorSpans() {
		group, _, _ := o.successorGroup(i)
		values := kept[group]
		for j, arg := range o.Successor(i).args {
			if !drop(arg) {
				values = append(values, o.Operand(span[0]+j))
			}
		}
		kept[group], sizes[group] = values, append(sizes[group], int64(len(values)-len(kept[group])))
	}
	for group, def := range o.def.Operands {
		if values, ok := kept[group]; ok {
			if o.SetGroup(def.Name, values...); def.Segments != "" {
				o.SetAttr(def.Segments, DenseArray(I32, sizes[group]...))
			}
		}
	}
}

// SuccessorOperands returns a new slice of the operands passed to successor i.
func (o *Op) SuccessorOperands(i int) []*Value {
	start, end, _ := o.SuccessorSpan(i)
	values := make([]*Value, end-start)
	for j := range values {
		values[j] = o.Operand(start + j)
	}
	return values
}

// SetSuccessorOperands replaces the operands passed to successor i, which the op must declare.
func (o *Op) SetSuccessorOperands(i int, values ...*Value) {
	group, list, _ := o.successorGroup(i)
	start, end, _ := o.SuccessorSpan(i)
	o.spliceGroup(group, start, end, values)
	if sizes := o.def.Operands[group].Segments; sizes != "" {
		o.growSegment(sizes, list, len(values)-(end-start))
	}
}

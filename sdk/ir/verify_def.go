package ir

import (
	"slices"
	"strings"
)

// VerifyDeclared checks an op against the data of its definition, running no Verify hook.
// After it passes, the op's groups and attributes can be read safely.
func (o *Op) VerifyDeclared() error {
	def := o.def
	if !def.Registered() {
		return o.verifyUnregistered()
	}
	if o.props != def.defaults || o.props.NumEntries() != len(def.Attrs) {
		if err := o.verifyAttrs(); err != nil {
			return err
		}
	}
	if err := o.verifyGroups(&def.operandShape, operandPlace, o.NumOperands()); err != nil {
		return err
	}
	if err := o.verifyGroups(&def.resultShape, resultPlace, o.NumResults()); err != nil {
		return err
	}
	for i := range def.typeLinks {
		if err := o.verifyTypeLink(&def.typeLinks[i]); err != nil {
			return err
		}
	}
	if o.extra != nil || len(def.Regions)+len(def.Successors) > 0 {
		if err := firstError(o.verifyRegionShapes(), o.verifySuccessors()); err != nil {
			return err
		}
	}
	return o.verifyTraits()
}

// verifyByHooks runs the op's own check, and those of its discardable attributes' dialects.
func (o *Op) verifyByHooks() error {
	if o.def.Verify != nil {
		if err := o.def.Verify(o); err != nil {
			return o.Locate(err)
		}
	}
	for name, value := range o.Discardable().Entries() {
		if prefix, _, ok := strings.Cut(name, "."); ok {
			if d := o.Context().Dialect(prefix); d != nil && d.VerifyAttr != nil {
				if err := d.VerifyAttr(o, NamedAttr{name, value}); err != nil {
					return o.Locate(err)
				}
			}
		}
	}
	return nil
}

func (o *Op) verifyUnregistered() error {
	name := o.Name().Dialect()
	switch d := o.Context().Dialect(name); {
	case d != nil && !d.Partial:
		return o.Errorf("is not an op of the dialect '%s'", name)
	case !o.Context().AllowUnregistered:
		return o.Errorf("is unknown; load its plugin with --plugin, or pass --allow-unregistered-dialect")
	}
	return nil
}

func (o *Op) verifyAttrs() error {
	if o.props != nil && o.props.kind != DictAttrKind {
		return o.Errorf("needs a dictionary as its properties, not %v", o.props)
	}
	for i := range o.def.Attrs {
		switch def, a := &o.def.Attrs[i], o.props.Get(o.def.Attrs[i].Name); {
		case a == nil && !def.Optional:
			return o.Errorf("needs the attribute '%s'", def.Name)
		case a != nil && !def.Is.Allows(a):
			return o.Errorf("attribute '%s' must be %s, not %v", def.Name, def.Is.Summary, a)
		}
	}
	return nil
}

func (o *Op) verifyGroups(shape *groupShape, kind placeKind, count int) error {
	what := [...]string{operandPlace: "operand", resultPlace: "result"}[kind]
	if err := o.verifyCount(shape, what, count); err != nil {
		return err
	}
	for g := range shape.groups {
		group := &shape.groups[g]
		start, end := shape.span(o, count, g)
		if n := end - start; n != 1 && (group.Arity == One || group.Arity == Optional && n != 0) {
			return o.Errorf("has %d values for its %s '%s'", n, what, group.Name)
		}
		if group.Segments != "" {
			if err := o.verifySizes(group.Segments, -1, end-start); err != nil {
				return err
			}
		}
		for i := start; i < end && group.Type != nil; i++ {
			if t := o.valueAt(place{kind: kind}, i).typ; !group.Type.Allows(t) {
				return o.Errorf("%s #%d must be %s, not '%v'", what, i, group.Type.Summary, t)
			}
		}
	}
	return nil
}

func (o *Op) verifyCount(shape *groupShape, what string, count int) error {
	switch fixed := len(shape.groups) - shape.varying; {
	case shape.sizesAttr != "":
		return o.verifySizes(shape.sizesAttr, len(shape.groups), count)
	case shape.varying == 0 && count != fixed:
		return o.Errorf("needs %d %s(s), but has %d", fixed, what, count)
	case count < fixed:
		return o.Errorf("needs at least %d %s(s), but has %d", fixed, what, count)
	case shape.varying > 1 && (count-fixed)%shape.varying != 0:
		return o.Errorf("needs its lists of %ss to be equally long", what)
	}
	return nil
}

// verifySizes checks an attribute that splits total values into lists, of any number if that is negative.
func (o *Op) verifySizes(name string, lists, total int) error {
	sizes := o.props.Get(name)
	if sizes.Kind() != DenseArrayKind || sizes.typ != I32 {
		return o.Errorf("needs the attribute '%s', an array<i32>", name)
	}
	if lists >= 0 && sizes.Len() != lists {
		return o.Errorf("needs %d numbers in '%s', but has %d", lists, name, sizes.Len())
	}
	sum := int64(0)
	for i := range sizes.Len() {
		size := sizes.IntAt(i)
		if size < 0 {
			return o.Errorf("has a negative number in '%s'", name)
		}
		sum += size
	}
	if sum != int64(total) {
		return o.Errorf("has %d values, but '%s' adds up to %d", total, name, sum)
	}
	return nil
}

// A typeLink says that the types at one place follow from those at another.
type typeLink struct {
	from, to place
	derive   func(*Type) *Type
}

func (o *Op) typeAt(p place, i int) *Type {
	if p.kind == attrPlace {
		return o.props.Get(p.name).Type()
	}
	return o.valueAt(p, i).typ
}

func (o *Op) isVariadic(p place) bool {
	return p.kind == operandPlace && o.def.Operands[p.index].Arity == Variadic ||
		p.kind == resultPlace && o.def.Results[p.index].Arity == Variadic
}

func (o *Op) verifyTypeLink(link *typeLink) error {
	from, fromEnd := o.span(link.from)
	start, end := o.span(link.to)
	pairwise := o.isVariadic(link.from) && o.isVariadic(link.to)
	if pairwise && end-start != fromEnd-from {
		return o.Errorf("needs as many values in '%s' as in '%s'", link.to.name, link.from.name)
	}
	for i := start; i < end && from < fromEnd; i++ {
		want := o.typeAt(link.from, from)
		if link.derive != nil {
			want = link.derive(want)
		}
		if got := o.typeAt(link.to, i); got != want {
			return o.Errorf("'%s' must have type '%v' to go with '%s', not '%v'", link.to.name, want, link.from.name, got)
		}
		if pairwise {
			from++
		}
	}
	return nil
}

func countFits(have, declared int, variadic bool) bool {
	return have == declared || variadic && have >= declared-1
}

func (o *Op) verifyRegionShapes() error {
	defs := o.def.Regions
	if !countFits(o.NumRegions(), len(defs), len(defs) > 0 && defs[len(defs)-1].Variadic) {
		return o.Errorf("needs %d region(s), but has %d", len(defs), o.NumRegions())
	}
	for i, r := range o.Regions() {
		def, terminator := &defs[min(i, len(defs)-1)], o.def.ImplicitTerminator
		switch {
		case r.IsEmpty() && (def.NonEmpty || o.Has(SymbolTable)):
			return o.Errorf("needs a block in its region '%s'", def.Name)
		case r.IsEmpty():
		case !r.HasOneBlock() && (o.def.Traits&(SingleBlock|SymbolTable|GraphRegions) != 0 || terminator != ""):
			return o.Errorf("may have only one block in its region '%s'", def.Name)
		case o.Has(NoRegionArguments) && len(r.first.args) > 0:
			return o.Errorf("may have no arguments in its region '%s'", def.Name)
		case terminator != "" && !r.first.last.Is(terminator):
			// Another dialect's terminator, such as a return in a loop, is itself what is out of place.
			if last := r.first.last; last != nil && last.Name().Dialect() != terminator.Dialect() && last.verifyParent() != nil {
				return last.verifyParent()
			}
			return o.Errorf("needs its region '%s' to end with '%s'", def.Name, terminator)
		}
	}
	return nil
}

func (o *Op) verifySuccessors() error {
	defs, successors := o.def.Successors, o.Successors()
	if !countFits(len(successors), len(defs), len(defs) > 0 && defs[len(defs)-1].Variadic) {
		return o.Errorf("needs %d successor(s), but has %d", len(defs), len(successors))
	}
	if group, list, ok := o.successorGroup(max(len(successors)-1, 0)); ok && len(successors) >= len(defs) {
		if sizes := o.def.Operands[group].Segments; sizes != "" && list >= o.Attr(sizes).Len() {
			return o.Errorf("has more successors than '%s' has numbers", sizes)
		}
	}
	for i, span := range o.SuccessorSpans() {
		if !slices.EqualFunc(o.uses()[span[0]:span[1]], successors[i].args, func(a Use, b *Value) bool { return a.value.typ == b.typ }) {
			return o.Errorf("passes %v to successor #%d, which takes %v", TypesOf(o.SuccessorOperands(i)), i, successors[i].ArgTypes())
		}
	}
	return nil
}

func (o *Op) verifyParent() error {
	if parents := o.def.Parents; len(parents) > 0 && !slices.ContainsFunc(parents, o.Parent().Is) {
		return o.Errorf("must stand directly inside one of %v", parents)
	}
	return nil
}

func (o *Op) verifyTraits() error {
	if len(o.def.Parents) > 0 {
		if err := o.verifyParent(); err != nil {
			return err
		}
	}
	if o.Has(Symbol) {
		if err := o.verifySymbol(); err != nil {
			return err
		}
	}
	if o.def.Traits&(SameType|SameOperandTypes|SameShape|Elementwise) == 0 || o.hasOneType() {
		return nil
	}
	return o.verifyMixedTypes()
}

func (o *Op) hasOneType() bool {
	var first *Type
	if o.numResults > 0 {
		first = o.results.typ
	} else if o.numOperands > 0 {
		first = o.operands.value.typ
	}
	for i := range o.NumOperands() {
		if o.Operand(i).typ != first {
			return false
		}
	}
	for i := 1; i < o.NumResults(); i++ {
		if o.Result(i).typ != first {
			return false
		}
	}
	return o.numOperands > 0 || !o.Has(Elementwise) || !first.IsShaped()
}

func (o *Op) verifyMixedTypes() error {
	values := o.AppendResults(o.AppendOperands(make([]*Value, 0, 8)))
	first := values[0].typ
	var container *Type // the first vector or tensor among the operands
	for i, v := range values {
		t, isOperand := v.typ, i < o.NumOperands()
		switch {
		case o.Has(SameType) && !sameUpToDynamicSizes(t, first):
			return o.Errorf("needs one type for all operands and results, but has '%v' and '%v'", first, t)
		case o.Has(SameOperandTypes) && isOperand && t != first:
			return o.Errorf("needs one type for all operands, but has '%v' and '%v'", first, t)
		case o.Has(SameShape) && !CompatibleShapes(t, first):
			return o.Errorf("needs one shape for all operands and results, but has '%v' and '%v'", first, t)
		case !o.Has(Elementwise):
		case !t.IsVector() && !t.IsTensor():
			if !isOperand && container != nil {
				return o.Errorf("works on the elements of '%v', so it cannot give the scalar '%v'", container, t)
			}
		case container == nil && isOperand:
			container = t
		case container == nil:
			return o.Errorf("has only scalar operands, so it cannot give '%v'", t)
		case t.kind != container.kind || !CompatibleShapes(t, container):
			return o.Errorf("works element by element, so '%v' and '%v' must be alike in kind and shape", container, t)
		}
	}
	return nil
}

func sameUpToDynamicSizes(a, b *Type) bool {
	return a == b || a.IsTensor() && b.IsTensor() && a.typ == b.typ && CompatibleShapes(a, b) &&
		(a.kind != b.kind || slices.Equal(a.attrs, b.attrs))
}

func (o *Op) verifySymbol() error {
	name := o.Attr(SymName)
	if def := o.def.AttrDef(SymName); name == nil && def != nil && def.Optional {
		return nil
	}
	if name.Kind() != StringAttrKind {
		return o.Errorf("needs the string attribute '%s'", SymName)
	}
	if a := o.Attr(SymVisibility); a != nil &&
		(a.kind != StringAttrKind || a.text != "public" && a.text != "private" && a.text != "nested") {
		return o.Errorf(`has the visibility %v; it must be "public", "private" or "nested"`, a)
	}
	if parent := o.Parent(); parent != nil && parent.def.Registered() && !parent.Has(SymbolTable) {
		return o.Errorf("is a symbol, but '%s' around it is not a symbol table", parent.Name())
	}
	return nil
}

package ir

// A Replacer rewrites types and attributes wherever they occur, also inside others.
// It remembers its answers, so it is not safe for concurrent use.
type Replacer struct {
	// Type and Attr return a replacement, which is not searched further, or nil
	// to look inside instead. Either may be nil.
	Type func(*Type) *Type
	Attr func(*Attr) *Attr

	done map[*term]*term
}

// ReplaceType returns t with the replacements made.
func (r *Replacer) ReplaceType(t *Type) *Type { return (*Type)(r.replace((*term)(t))) }

// ReplaceAttr returns a with the replacements made.
func (r *Replacer) ReplaceAttr(a *Attr) *Attr { return (*Attr)(r.replace((*term)(a))) }

// ReplaceIn makes the replacements in the attributes and value types of an op and all inside it.
func (r *Replacer) ReplaceIn(root *Op) {
	for op := range root.Walk() {
		r.ReplaceOn(op)
	}
}

// ReplaceOn is [Replacer.ReplaceIn] for one op and the arguments of its blocks.
func (r *Replacer) ReplaceOn(op *Op) {
	op.SetProperties(r.ReplaceAttr(op.props))
	op.SetDiscardable(r.ReplaceAttr(op.Discardable()))
	for i := range op.NumResults() {
		op.Result(i).SetType(r.ReplaceType(op.Result(i).typ))
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for _, arg := range block.args {
				arg.SetType(r.ReplaceType(arg.typ))
			}
		}
	}
}

func (r *Replacer) replace(t *term) *term {
	if t == nil {
		return nil
	}
	out := r.done[t]
	if out != nil {
		return out
	}
	if t.kind.IsType() && r.Type != nil {
		out = (*term)(r.Type((*Type)(t)))
	} else if t.kind.IsAttr() && r.Attr != nil {
		out = (*term)(r.Attr((*Attr)(t)))
	}
	if out == nil {
		out = r.replaceInside(t)
	}
	if r.done == nil {
		r.done = map[*term]*term{}
	}
	r.done[t] = out
	return out
}

func (r *Replacer) replaceInside(t *term) *term {
	typ, types, attrs := r.ReplaceType(t.typ), copyOf(t.types), copyOf(t.attrs)
	changed := typ != t.typ
	for i, child := range types {
		types[i] = r.ReplaceType(child)
		changed = changed || types[i] != child
	}
	for i, child := range attrs {
		if isName := t.kind == SymbolRefKind || t.kind == DictAttrKind && i%2 == 0; !isName {
			attrs[i] = r.ReplaceAttr(child)
			changed = changed || attrs[i] != child
		}
	}
	// Numbers keep their type, as their bits would mean nothing in another.
	if !changed || t.kind == IntAttrKind || t.kind == FloatAttrKind || t.kind == DenseKind || t.kind == DenseArrayKind {
		return t
	}
	if t.kind == MemRefKind || t.kind == UnrankedMemRefKind {
		attrs[1] = nonDefaultSpace(attrs[1])
	}
	return intern(t.kind, t.num, t.text, typ, t.ints, types, attrs)
}

// Walk calls visit on a and on each attribute inside it, but not on those inside types.
// Where visit returns false, it does not look inside.
func (a *Attr) Walk(visit func(*Attr) bool) {
	if a.Kind().IsAttr() && visit(a) {
		for _, child := range a.attrs {
			child.Walk(visit)
		}
	}
}

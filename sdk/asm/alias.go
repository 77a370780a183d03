package asm

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Aliases are defined above the text that uses them, and are numbered in the order in which it
// does. So where there are any, the text is first written to no purpose but to meet its terms.

// A collector gathers the terms that a printer meets.
type collector struct {
	metTerms
	p       *Printer
	finder  finder
	order   []*metTerm
	current *metTerm
	late    bool // only the location of an op leads here
}

// metTerms keeps positions in files apart, as each op may have its own, and to make it an attribute is slow.
type metTerms struct {
	terms     map[*ir.Attr]*metTerm
	positions map[ir.Loc]*metTerm
}

type metTerm struct {
	aliased
	alias    string
	children []*metTerm
	number   int32 // follows the alias, unless it is 0
	depth    int32 // how many aliases nest in it, counting its own
	late     bool  // it may be defined below the text
}

func isPosition(loc ir.Loc) bool {
	base, _, _ := loc.Parts()
	return base.Kind() == ir.StringAttrKind
}

func (t *metTerms) ofLoc(loc ir.Loc) *metTerm {
	if t.terms == nil || isPosition(loc) {
		return t.positions[loc]
	}
	return t.terms[loc.Attr()]
}

// collect chooses aliases if they are wanted, and returns them in the order of their definitions.
func (p *Printer) collect(root *ir.Op, wanted bool) []*metTerm {
	if !p.options.DebugInfo && !holdsNotable(root) {
		return nil
	}
	c := &collector{finder: finder{context: p.context}, metTerms: metTerms{map[*ir.Attr]*metTerm{}, map[ir.Loc]*metTerm{}}}
	c.p = &Printer{output: p.output, collector: c}
	c.operation(root)
	if !wanted {
		return nil
	}
	p.aliases = c.metTerms
	return numberAliases(c.order)
}

// numberAliases sorts the terms that have an alias by its depth and its name, and makes those names distinct.
func numberAliases(met []*metTerm) (sorted []*metTerm) {
	type group struct {
		depth int32
		alias string
	}
	groups, canClash := map[group][]*metTerm{}, false
	for _, m := range met {
		if m.alias != "" {
			groups[group{m.depth, m.alias}] = append(groups[group{m.depth, m.alias}], m)
			canClash = canClash || is(m.alias[len(m.alias)-1], digit)
		}
	}
	counts, taken := map[string]int32{}, map[string]bool{}
	for _, g := range slices.SortedFunc(maps.Keys(groups), func(a, b group) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.alias, b.alias))
	}) {
		next := counts[g.alias]
		for _, m := range groups[g] {
			for m.number = next; canClash && taken[string(m.appendName(nil))]; {
				m.number++
			}
			if next = m.number + 1; canClash {
				taken[string(m.appendName(nil))] = true
			}
		}
		counts[g.alias], sorted = next, append(sorted, groups[g]...)
	}
	return sorted
}

func (m *metTerm) appendName(text []byte) []byte {
	if text = append(text, m.alias...); m.number == 0 {
		return text
	}
	if is(text[len(text)-1], digit) {
		text = append(text, '_')
	}
	return strconv.AppendInt(text, int64(m.number), 10)
}

func (p *Printer) defineAliases(list []*metTerm, late bool) {
	list = slices.DeleteFunc(slices.Clone(list), func(m *metTerm) bool { return m.late != late })
	define := func(p *Printer, start, end int) {
		for _, m := range list[start:end] {
			if p.aliasOf(m).Text(" = "); m.term == nil {
				p.Text("loc(").location(m.loc).Text(")")
			} else {
				p.spell(m.term, showType)
			}
			p.Text("\n").flushIfFull()
		}
	}
	const fewest = 1024
	if len(list) >= fewest && p.canShareWork() {
		p.inParallel(len(list), define)
	} else {
		define(p, 0, len(list))
	}
}

func (p *Printer) aliasOf(m *metTerm) *Printer {
	p.buf = m.appendName(p.buf)
	return p
}

// alias writes the alias of a term, and reports whether it has one.
func (p *Printer) alias(term *ir.Attr) bool {
	m := p.aliases.terms[term]
	if m == nil && term.Kind() == ir.FileLocKind {
		m = p.aliases.positions[term.Loc()]
	}
	if m == nil || m.alias == "" {
		return false
	}
	p.aliasOf(m)
	return true
}

// aliasName returns the name, without a number, under which a term is defined at the top of a file, or "".
func aliasName(c *ir.Context, term *ir.Attr) string {
	const longestInlineTuple = 16
	switch kind := term.Kind(); {
	case kind == ir.AffineMapKind:
		return "#map"
	case kind == ir.IntegerSetKind:
		return "#set"
	case kind.IsLoc():
		return "#loc"
	case kind == ir.DistinctKind && term.Referenced() != ir.Unit:
		return "#distinct"
	case kind == ir.TupleKind && len((*ir.Type)(term).Members()) > longestInlineTuple:
		return "!tuple"
	case kind != ir.DialectTypeKind && kind != ir.DialectAttrKind:
		return ""
	}
	def := termDef(c, term)
	if def == nil {
		return ""
	}
	name := def.Alias
	if syntax, ok := def.Syntax.(*TermSyntax); ok && syntax != nil && syntax.Alias != nil {
		name = syntax.Alias(term.Params())
	}
	if name == "" {
		return ""
	}
	return sigil(term) + sanitize(name)
}

func (c *collector) operation(op *ir.Op) {
	if c.p.options.DebugInfo {
		c.late = true
		c.visitLoc(op.Loc())
		c.late = false
	}
	if op.NumRegions() > 0 || c.finder.inOp(op) {
		c.p.unnamedOperation(op)
	}
}

// genericOp meets the parts of an op in MLIR's order, which is not that of the text.
func (c *collector) genericOp(op *ir.Op) {
	for _, r := range op.Regions() {
		c.p.Region(r, 0)
	}
	c.p.Types(operandTypes(nil, op)).Types(resultTypes(nil, op))
	if op.Def().Registered() {
		c.p.AttrDict(op)
		return
	}
	c.p.OptionalDict(op.Discardable())
	// MLIR makes no aliases for the properties of an unknown op, but they may hold what is numbered in order.
	c.p.inOrder = c.p.inOrder || c.finder.inTerm(op.Properties())
}

func (c *collector) visitLoc(loc ir.Loc) {
	if !isPosition(loc) {
		c.visit(loc.Attr(), showType)
		return
	}
	m := c.positions[loc]
	if m == nil {
		m = c.add(aliased{loc: loc}, "#loc")
		c.positions[loc] = m
	}
	c.use(m)
}

func (c *collector) visit(term *ir.Attr, style typeStyle) {
	if term.Kind() == ir.FileLocKind && isPosition(term.Loc()) {
		c.visitLoc(term.Loc())
		return
	}
	if !c.finder.inTerm(term) {
		return
	}
	m := c.terms[term]
	if m == nil {
		m = c.add(aliased{term: term}, aliasName(c.p.context, term))
		if c.terms[term] = m; !isAffine(term) { // which holds no other term
			parent := c.current
			c.current = m
			c.p.spell(term, style)
			c.current = parent
		}
	}
	c.use(m)
}

func isAffine(term *ir.Attr) bool {
	return term.Kind() == ir.AffineMapKind || term.Kind() == ir.IntegerSetKind
}

func (c *collector) add(what aliased, alias string) *metTerm {
	m := &metTerm{aliased: what, alias: alias, late: c.late}
	if c.order = append(c.order, m); alias != "" {
		m.depth = 1
	}
	return m
}

func (c *collector) use(m *metTerm) {
	if !c.late {
		m.defineEarly()
	}
	if parent := c.current; parent != nil {
		if parent.children = append(parent.children, m); m.depth > 0 {
			parent.depth = max(parent.depth, m.depth+1)
		}
	}
}

func (m *metTerm) defineEarly() {
	if m.late {
		m.late = false
		for _, child := range m.children {
			child.defineEarly()
		}
	}
}

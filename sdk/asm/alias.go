package asm

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Aliases are defined above the text that uses them, and are numbered in the order in which it
// does. So where there are any, the text is first written to no purpose but to meet its terms.

// A collector gathers the terms that a printer meets.
type collector struct {
	p       *Printer
	finder  finder
	terms   map[*ir.Attr]*metTerm
	order   []*metTerm
	current *metTerm
	late    bool // only the location of an op leads here
}

type metTerm struct {
	term     *ir.Attr
	alias    string
	depth    int  // how many aliases nest in it, counting its own
	late     bool // it may be defined below the text
	children []*metTerm
}

// collect chooses aliases if they are wanted, and returns them in the order of their definitions.
func (p *Printer) collect(root *ir.Op, wanted bool) []*metTerm {
	if !p.options.DebugInfo && !holdsNotable(root) {
		return nil
	}
	c := &collector{finder: finder{context: p.context}, terms: map[*ir.Attr]*metTerm{}}
	c.p = &Printer{output: p.output, collector: c}
	c.operation(root)
	if !wanted {
		return nil
	}
	aliased := slices.DeleteFunc(c.order, func(m *metTerm) bool { return m.alias == "" })
	slices.SortStableFunc(aliased, func(a, b *metTerm) int {
		return cmp.Or(a.depth-b.depth, cmp.Compare(a.alias[0], b.alias[0]), cmp.Compare(a.alias, b.alias))
	})
	p.aliases = make(map[*ir.Attr]string, len(aliased))
	counts, taken := map[string]int{}, make(map[string]bool, len(aliased))
	for _, m := range aliased {
		name := m.alias
		for counts[m.alias] > 0 || taken[name] {
			counts[m.alias] = max(counts[m.alias], 1)
			if name = withSuffix(m.alias, counts[m.alias]); !taken[name] {
				break
			}
			counts[m.alias]++
		}
		counts[m.alias]++
		p.aliases[m.term], taken[name] = name, true
	}
	return aliased
}

func withSuffix(name string, n int) string {
	if is(name[len(name)-1], digit) {
		name += "_"
	}
	return name + strconv.Itoa(n)
}

func (p *Printer) defineAliases(list []*metTerm, late bool) {
	for _, m := range list {
		if m.late == late {
			p.Text(p.aliases[m.term]).Text(" = ").spell(m.term, showType)
			p.Text("\n")
		}
	}
}

// alias writes the alias of a term, and reports whether it has one.
func (p *Printer) alias(term *ir.Attr) bool {
	name, ok := p.aliases[term]
	p.Text(name)
	return ok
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
		c.visit(op.Loc().Attr(), showType)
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

func (c *collector) visit(term *ir.Attr, style typeStyle) {
	if !c.finder.inTerm(term) {
		return
	}
	m, parent := c.terms[term], c.current
	if m == nil {
		m = &metTerm{term: term, alias: aliasName(c.p.context, term), late: c.late}
		c.terms[term], c.order = m, append(c.order, m)
		if m.alias != "" {
			m.depth = 1
		}
		c.current = m
		c.p.spell(term, style)
		c.current = parent
	} else if !c.late {
		m.defineEarly()
	}
	if parent != nil {
		parent.children = append(parent.children, m)
		if m.depth > 0 {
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

// A finder tells which terms are notable: they hold something that has an alias, or that is
// numbered or listed in the order of the text.
type finder struct {
	context *ir.Context
	plain   [1024]*ir.Attr // recent answers of no
	known   map[*ir.Attr]bool
	looks   int // counts the terms looked into
}

func (f *finder) inTerm(term *ir.Attr) bool {
	recent := &f.plain[hashTerm(term)%uint64(len(f.plain))]
	if *recent == term || term == nil {
		return false
	}
	if kind := term.Kind(); kind == ir.IntAttrKind || kind == ir.FloatAttrKind || kind == ir.StringAttrKind && term.Type() == nil {
		return false
	}
	notable, ok := f.known[term]
	if !ok {
		f.looks++
		before := f.looks
		parts := term.Parts()
		notable = parts.Kind == ir.DistinctKind || parts.Kind == ir.DenseResourceKind || aliasName(f.context, term) != "" ||
			f.inType(parts.Type) || slices.ContainsFunc(parts.Types, f.inType) || slices.ContainsFunc(parts.Attrs, f.inTerm)
		if notable || f.looks > before+2 { // a small term is quicker to look through again
			if f.known == nil {
				f.known = map[*ir.Attr]bool{}
			}
			f.known[term] = notable
		}
	}
	if !notable {
		*recent = term
	}
	return notable
}

func (f *finder) inType(t *ir.Type) bool { return f.inTerm((*ir.Attr)(t)) }

// inOp looks at all that an op's own text may show.
func (f *finder) inOp(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if v := op.Operand(i); v != nil && f.inType(v.Type()) {
			return true
		}
	}
	for i := range op.NumResults() {
		if f.inType(op.Result(i).Type()) {
			return true
		}
	}
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			if slices.ContainsFunc(b.Args(), func(arg *ir.Value) bool { return f.inType(arg.Type()) }) {
				return true
			}
		}
	}
	return f.inTerm(op.Properties()) || f.inTerm(op.Discardable())
}

var errNotable = errors.New("found a notable term")

func holdsNotable(root *ir.Op) bool {
	if (&finder{context: root.Context()}).inOp(root) {
		return true
	}
	children := slices.Collect(root.Children())
	runs := slices.Collect(slices.Chunk(children, 16+len(children)/8))
	return len(runs) > 0 && ir.Parallel(len(runs), func(i int) error {
		f := &finder{context: root.Context()}
		for _, child := range runs[i] {
			for op := range child.Walk() {
				if f.inOp(op) {
					return errNotable
				}
			}
		}
		return nil
	}) != nil
}

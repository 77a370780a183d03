package asm

import (
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/ir"
)

func (p *Printer) root(op *ir.Op) {
	if op.NumResults() > 0 || p.options.Generic {
		p.openNames()
		p.names.nameResults(op)
		p.names.nameInside(op)
	}
	p.operation(op)
}

func (p *Printer) openNames() {
	if p.spareNames == nil {
		p.spareNames = new(names)
	}
	p.names = p.spareNames
	p.names.reset(p.options.Generic)
}

// namesNothing reports whether no value and no label is directly inside an op.
// The ops there then each start their names afresh.
func namesNothing(op *ir.Op) bool {
	for _, r := range op.Regions() {
		if !r.IsEmpty() && (!r.HasOneBlock() || r.Entry().NumArgs() > 0) {
			return false
		}
	}
	for child := range op.Children() {
		if child.NumResults() > 0 {
			return false
		}
	}
	return true
}

func (p *Printer) operation(op *ir.Op) {
	if p.collector != nil {
		p.collector.operation(op)
		return
	}
	outerNames := p.names
	if outerNames == nil && op.NumRegions() > 0 && !namesNothing(op) {
		p.openNames()
		p.names.nameInside(op)
	}
	for i := 0; i < op.NumResults(); {
		name := p.Comma(i).groupName(op.Result(i))
		if name.size > 1 {
			p.Text(":").Int(int64(name.size))
		}
		if i += max(int(name.size), 1); i == op.NumResults() {
			p.Text(" = ")
		}
	}
	p.unnamedOperation(op)
	p.trailingLoc(op.Loc())
	p.names = outerNames
}

func (p *Printer) unnamedOperation(op *ir.Op) {
	def := op.Def()
	if p.options.Generic || !def.Registered() {
		p.GenericOp(op)
		return
	}
	syntax := syntaxOf(def)
	if syntax.Print == nil && syntax.format == nil {
		p.GenericOp(op)
		return
	}
	name := string(def.Name)
	if n := len(p.defaultDialect); n > 0 && def.Dialect().Name == p.defaultDialect && !strings.Contains(name[n+1:], ".") {
		name = name[n+1:]
	}
	if p.Text(name); syntax.Print != nil {
		syntax.Print(p, op)
	} else {
		syntax.format.print(p, op, syntax.format.elements)
	}
}

// GenericOp writes an op in generic form, without the names of its results.
func (p *Printer) GenericOp(op *ir.Op) *Printer {
	if p.collector != nil {
		p.collector.genericOp(op)
		return p
	}
	p.Quoted(string(op.Name())).Text("(")
	for i := range op.NumOperands() {
		p.Comma(i).Value(op.Operand(i))
	}
	p.Text(")")
	if successors := op.Successors(); len(successors) > 0 {
		p.Text("[")
		for i, b := range successors {
			p.Comma(i).Successor(b)
		}
		p.Text("]")
	}
	if props := op.Properties(); props != nil {
		p.Text(" <").Attr(props).Text(">")
	}
	if op.NumRegions() > 0 {
		p.Text(" (")
		for i, r := range op.Regions() {
			p.Comma(i).Region(r, ShowEmptyBlock)
		}
		p.Text(")")
	}
	p.OptionalDict(op.Discardable(), externalResources).Text(" : ")
	return p.FunctionType(operandTypes(make([]*ir.Type, 0, 8), op), resultTypes(make([]*ir.Type, 0, 4), op))
}

func operandTypes(list []*ir.Type, op *ir.Op) []*ir.Type {
	for i := range op.NumOperands() {
		var t *ir.Type
		if v := op.Operand(i); v != nil {
			t = v.Type()
		}
		list = append(list, t)
	}
	return list
}

func resultTypes(list []*ir.Type, op *ir.Op) []*ir.Type {
	for i := range op.NumResults() {
		list = append(list, op.Result(i).Type())
	}
	return list
}

// AttrDict writes " {...}" with an op's attributes but those named, unless none is left.
func (p *Printer) AttrDict(op *ir.Op, elided ...string) *Printer {
	return p.entries(" {", shownAttrs(make([]ir.NamedAttr, 0, 8), op, elided))
}

// AttrDictWithKeyword is [Printer.AttrDict] after the word "attributes".
func (p *Printer) AttrDictWithKeyword(op *ir.Op, elided ...string) *Printer {
	return p.entries(" attributes {", shownAttrs(make([]ir.NamedAttr, 0, 8), op, elided))
}

// shownAttrs appends the attributes of an op, sorted by name, to an empty list.
func shownAttrs(list []ir.NamedAttr, op *ir.Op, elided []string) []ir.NamedAttr {
	list = appendUnless(list, op.Properties(), elided)
	if inherent := len(list); op.Discardable() != nil {
		list = appendUnless(list, op.Discardable(), elided)
		list = slices.DeleteFunc(list, func(a ir.NamedAttr) bool { return a.Name == externalResources })
		if inherent > 0 {
			slices.SortFunc(list, func(a, b ir.NamedAttr) int { return strings.Compare(a.Name, b.Name) })
		}
	}
	return list
}

func appendUnless(list []ir.NamedAttr, dict *ir.Attr, elided []string) []ir.NamedAttr {
	for name, value := range dict.Entries() {
		if !slices.Contains(elided, name) {
			list = append(list, ir.Named(name, value))
		}
	}
	return list
}

// Argument writes the name of a block's argument, and its location if those are shown.
func (p *Printer) Argument(arg *ir.Value) *Printer { return p.Value(arg).argumentLoc(arg) }

// TypedArgument is [Printer.Argument] with the type and a dictionary, which may be nil.
func (p *Printer) TypedArgument(arg *ir.Value, attrs *ir.Attr) *Printer {
	return p.Value(arg).Text(": ").Type(arg.Type()).OptionalDict(attrs).argumentLoc(arg)
}

// Assignments writes (%argument = %value, ...).
func (p *Printer) Assignments(args, values []*ir.Value) *Printer {
	p.Text("(")
	for i, v := range values {
		p.Comma(i).Value(args[i]).Text(" = ").Value(v)
	}
	return p.Text(")")
}

// RegionStyle is a set of choices about a region's entry block.
type RegionStyle uint8

// The choices.
const (
	HideEntryArgs  RegionStyle = 1 << iota // they are written elsewhere
	HideTerminator                         // whatever it holds
	HideImplicit                           // the op's ImplicitTerminator, if it has no operands or attributes
	ShowEmptyBlock                         // by its label, so that it is read back
)

// YieldingStyle is the style of a region that yields an op's results, and whose arguments are
// written elsewhere. It hides the terminator if the op has no results.
func YieldingStyle(op *ir.Op) RegionStyle {
	if op.NumResults() == 0 {
		return HideEntryArgs | HideTerminator
	}
	return HideEntryArgs
}

// Region writes a region, with no space in front.
func (p *Printer) Region(r *ir.Region, style RegionStyle) *Printer {
	if p.holes != nil {
		return p.leave(Hole{Kind: RegionHole, Region: r, Style: uint8(style)})
	}
	outer := p.defaultDialect
	p.defaultDialect = r.Parent().Def().DefaultDialect
	p.Text("{")
	for b := r.Entry(); b != nil; b = b.Next() {
		var hidden *ir.Op
		if b.IsEntry() {
			hidden = hiddenTerminator(b, style)
		}
		if !b.IsEntry() || style&ShowEmptyBlock != 0 && b.First() == nil || style&HideEntryArgs == 0 && b.NumArgs() > 0 {
			p.blockHeader(b)
		}
		p.indent++
		if !p.opsInParallel(b, hidden) {
			p.ops(b.First(), hidden)
		}
		p.indent--
	}
	p.defaultDialect = outer
	return p.Newline().Text("}")
}

func hiddenTerminator(b *ir.Block, style RegionStyle) *ir.Op {
	last := b.Last()
	if style&HideTerminator != 0 && last.Has(ir.Terminator) {
		return last
	}
	if style&HideImplicit != 0 && last.Is(b.Parent().Def().ImplicitTerminator) &&
		last.NumOperands()+last.NumResults() == 0 && last.Properties() == nil && last.Discardable() == nil {
		return last
	}
	return nil
}

func (p *Printer) blockHeader(b *ir.Block) {
	p.Newline().Successor(b)
	if b.NumArgs() > 0 {
		p.Text("(")
		for i, arg := range b.Args() {
			p.Comma(i).TypedArgument(arg, nil)
		}
		p.Text(")")
	}
	p.Text(":")
	ids := make([]int, 0, 8)
	for _, branch := range b.Branches() {
		ids = append(ids, p.blockID(branch.Block()))
	}
	slices.Sort(ids)
	switch {
	case len(ids) > 1:
		p.Text("  // ").Int(int64(len(ids))).Text(" preds: ")
	case len(ids) == 1:
		p.Text("  // pred: ")
	case !b.IsEntry():
		p.Text("  // no predecessors")
	}
	for i, id := range ids {
		p.Comma(i).Text("^bb").Int(int64(id))
	}
}

// ops writes the ops from one up to another, each on a new line.
func (p *Printer) ops(first, end *ir.Op) {
	for op := first; op != end; op = op.Next() {
		p.Newline().operation(op)
		p.flushIfFull()
	}
}

// opsInParallel writes a long list of symbols, and reports whether it did.
func (p *Printer) opsInParallel(b *ir.Block, end *ir.Op) bool {
	const fewest = 32
	if !b.Parent().Has(ir.SymbolTable) || !p.canShareWork() {
		return false
	}
	var ops []*ir.Op
	for op := b.First(); op != end; op = op.Next() {
		ops = append(ops, op)
	}
	if len(ops) >= fewest {
		p.inParallel(len(ops), func(p *Printer, start, end int) { p.ops(ops[start], ops[end-1].Next()) })
	}
	return len(ops) >= fewest
}

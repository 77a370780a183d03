package bytecode

import "github.com/outpass-dev/outpass/sdk/ir"

// A regionState is what is known of the region being read.
// Its values have the places in reader.values from next up to end.
type regionState struct {
	blocks    []*ir.Block
	next, end int
}

func (r *reader) topBlock(c *cursor) *ir.Block {
	top := new(ir.Block)
	r.block(c, top, &regionState{})
	if top.NumArgs() > 0 {
		corrupt("its outermost block has arguments")
	}
	return top
}

func (r *reader) claim(n uint64) int {
	if n > r.unclaimed {
		corrupt("it counts more values and blocks than it can hold")
	}
	r.unclaimed -= n
	return int(n)
}

func (r *reader) region(c *cursor, region *ir.Region) {
	state := regionState{blocks: make([]*ir.Block, r.claim(c.varint())), next: len(r.values)}
	if len(state.blocks) == 0 {
		return
	}
	outer := len(r.values)
	r.values = append(r.values, make([]*ir.Value, r.claim(c.varint()))...)
	state.end = len(r.values)
	for i := range state.blocks {
		state.blocks[i] = region.AddBlock(ir.Loc{})
	}
	for _, block := range state.blocks {
		r.block(c, block, &state)
	}
	if state.next != state.end {
		corrupt("a region defines fewer values than it counts")
	}
	r.values = r.values[:outer]
}

func (r *reader) define(v *ir.Value, state *regionState) {
	if state.next == state.end {
		corrupt("a region defines more values than it counts")
	}
	if placeholder := r.values[state.next]; placeholder != nil {
		placeholder.ReplaceUses(v)
	}
	r.values[state.next] = v
	state.next++
}

func (r *reader) block(c *cursor, block *ir.Block, state *regionState) {
	ops, hasArgs := c.flagged()
	if hasArgs {
		for range c.count() {
			t, hasLoc := c.varint(), true
			if r.version >= withOptionalArgLocs {
				t, hasLoc = t>>1, t&1 != 0
			}
			var loc ir.Loc
			if hasLoc {
				loc = r.loc(c)
			}
			r.define(block.AddArg(r.typeAt(t), loc), state)
		}
		if r.version >= withUseListOrders && c.byte() != 0 {
			skipUseListOrders(c, block.NumArgs())
		}
	}
	for range c.bounded(ops) {
		block.Append(r.op(c, state))
	}
}

func skipUseListOrders(c *cursor, values int) {
	lists := 1
	if values > 1 {
		lists = c.count()
	}
	for range lists {
		if values > 1 {
			c.varint()
		}
		uses, _ := c.flagged()
		for range c.bounded(uses) {
			c.varint()
		}
	}
}

func (r *reader) op(c *cursor, state *regionState) *ir.Op {
	name := at(r.opNames, c.varint(), "op name")
	if name.def == nil {
		name.def = r.context.OpDef(name.name)
	}
	parts, loc := c.byte(), r.loc(c)
	var dict *ir.Attr
	if parts&hasAttrs != 0 {
		dict = r.attrOfKind(c, ir.DictAttrKind)
	}
	var props *ir.Attr
	if parts&hasProperties != 0 {
		props = r.properties(name, c.varint())
	}
	if name.def.Registered() && (dict != nil || props == nil) { // before properties, all were in the dictionary
		props, dict = name.def.SplitAttrs(currentNames(name.def, dict.AppendEntries(props.AppendEntries(nil))))
	}
	list := func(part byte) int {
		if parts&part == 0 {
			return 0
		}
		return c.count()
	}
	r.results, r.operands = r.results[:0], r.operands[:0]
	for range list(hasResults) {
		r.results = append(r.results, r.typ(c))
	}
	for range list(hasOperands) {
		slot := at(r.values[r.scopeStart:], c.varint(), "value")
		if *slot == nil {
			*slot = ir.Placeholder(ir.None)
		}
		r.operands = append(r.operands, *slot)
	}
	op := ir.NewOp(name.def, loc, props, r.operands, r.results)
	op.SetDiscardable(dict)
	for range list(hasSuccessors) {
		op.AddSuccessor(*at(state.blocks, c.varint(), "block"))
	}
	if parts&hasUseListOrders != 0 && r.version >= withUseListOrders {
		skipUseListOrders(c, op.NumResults())
	}
	for i := range op.NumResults() {
		r.define(op.Result(i), state)
	}
	if parts&hasRegions != 0 {
		r.regions(c, op)
	}
	return op
}

func currentNames(def *ir.OpDef, attrs []ir.NamedAttr) []ir.NamedAttr {
	for i := range attrs {
		attrs[i].Name = def.CurrentAttrName(attrs[i].Name)
	}
	return attrs
}

func (r *reader) regions(c *cursor, op *ir.Op) {
	count, isolated := c.flagged()
	outerScope := r.scopeStart
	if isolated {
		r.scopeStart = len(r.values)
	}
	if isolated && count > 0 && r.version >= withRegionSections {
		id, body := c.section()
		if id != irSection {
			corrupt("an op's regions are not where they belong")
		}
		c = &body
	}
	r.enter()
	for range c.bounded(count) {
		r.region(c, op.AddRegion(nil))
	}
	r.depth--
	r.scopeStart = outerScope
}

package binary

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A construct is a selection or a loop whose blocks are still among its function's.
type construct struct {
	header, merge *ir.Block
	next          *ir.Block // the continue target of a loop, or nil
	control       ir.NamedAttr
}

// structure turns each construct into an op with a region, the inner ones first.
func (f *flow) structure() {
	for block := range f.region.Blocks() {
		if !block.Last().Has(ir.Terminator) {
			f.failf("has a block that lacks a terminator, or that comes before its dominator")
		}
	}
	// ends counts the constructs still to be done that a branch to each block would leave or continue.
	ends := map[*ir.Block]int{}
	for _, c := range f.constructs {
		ends[c.merge]++
		ends[c.next]++
	}
	depths := map[*ir.Op]int{}
	for _, c := range slices.Backward(f.constructs) {
		ends[c.merge]--
		ends[c.next]--
		if c.header.Region() != f.region || c.merge.Region() != f.region || c.next != nil && c.next.Region() != f.region ||
			c.merge == c.header || c.merge == c.next || c.merge.IsEntry() || ends[c.merge] > 0 {
			f.failf("has selections or loops that overlap")
		}
		n := nesting{flow: f, construct: c, ends: ends}
		op := n.nest()
		for inner := range op.Children() {
			depths[op] = max(depths[op], depths[inner]+1)
		}
		if depths[op] > spec.MaxNesting {
			f.failf("nests selections and loops more than %d deep", spec.MaxNesting)
		}
	}
	entry := f.region.Entry()
	for _, block := range slices.Backward(breadthFirst(func(*ir.Block) bool { return false }, entry)[1:]) {
		if block != entry.Next() {
			f.region.Insert(block, entry.Next())
		}
	}
}

// breadthFirst lists the blocks that can be reached from some roots without entering a block where it must stop.
func breadthFirst(stop func(*ir.Block) bool, roots ...*ir.Block) (order []*ir.Block) {
	seen := map[*ir.Block]bool{nil: true}
	visit := func(block *ir.Block) {
		if !seen[block] && !stop(block) {
			seen[block], order = true, append(order, block)
		}
	}
	done := 0
	for _, root := range roots {
		for visit(root); done < len(order); done++ {
			for _, next := range order[done].Successors() {
				visit(next)
			}
		}
	}
	return order
}

// nesting moves one construct into a region.
//
// SPIR-V lets a selection break out of the construct around it, but no branch can leave a region. Such an exit goes
// to the merge block, with a flag that makes the branch again once outside.
type nesting struct {
	*flow
	construct
	ends map[*ir.Block]int

	body  *ir.Region
	inner *ir.Block // the merge block inside the region
	exits []exit    // the merge block of the binary comes first
}

// An exit is a block outside that is branched to from inside.
type exit struct {
	target *ir.Block
	flag   int // which result says that it was taken, for all but the first
	args   int // where its arguments start among the results
}

func (n *nesting) nest() *ir.Op {
	n.body = new(ir.Region)
	loc := n.header.Last().Loc()
	n.b.Loc = loc
	name, first := spirv.Selection, (*ir.Block)(nil)
	if n.next == nil {
		first = n.selectionHeader()
	} else {
		name, first = spirv.Loop, n.loopHeader()
	}
	n.gather(first)
	if n.next != nil {
		n.placeContinueBlock(first)
	}
	n.routeExits()
	yielded, outsideUses := n.escapingValues()
	n.b.AtEnd(n.inner).Op(spirv.Merge, yielded...)

	op := n.b.AtEnd(n.header).Create(name, ir.State{Results: ir.TypesOf(yielded), Attrs: []ir.NamedAttr{n.control}})
	op.Region(0).TakeBlocks(n.body, nil)
	for i, uses := range outsideUses {
		for _, use := range uses {
			use.Set(op.Result(i))
		}
	}
	n.resume(op.Results())
	return op
}

// selectionHeader moves the header's terminator to a block of its own, and returns that.
// As in MLIR, the selection begins a block, unless the header holds nothing else and is no merge block.
func (n *nesting) selectionHeader() *ir.Block {
	if n.header.First() != n.header.Last() || n.ends[n.header] > 0 {
		outer := n.header
		n.header = outer.Split(outer.Last())
		spirv.NewBranch(n.b.AtEnd(outer), n.header)
	}
	return n.header.Split(n.header.Last())
}

// loopHeader moves the header's ops to a new block that the region's entry goes to, and returns that.
func (n *nesting) loopHeader() *ir.Block {
	first := n.header.Split(n.header.First())
	for _, arg := range n.header.Args() {
		arg.ReplaceUses(first.AddArg(arg.Type(), n.b.Loc))
	}
	spirv.NewBranch(n.b.AtEnd(n.body.AddBlock(n.b.Loc)), first, n.header.Args()...)
	if n.next == n.header {
		n.next = first
	}
	return first
}

func (n *nesting) gather(first *ir.Block) {
	isOutside := func(block *ir.Block) bool {
		return block == n.merge || block == n.header || n.ends[block] > 0 || block.IsEntry()
	}
	for _, block := range breadthFirst(isOutside, first, n.next) {
		n.body.Insert(block, nil)
	}
	for block := range n.body.Blocks() {
		for _, branch := range block.Branches() {
			if branch.Block().Region() != n.body {
				n.failf("branches into the middle of a selection or a loop")
			}
		}
	}
}

// placeContinueBlock makes one last block that branches back to the header.
func (n *nesting) placeContinueBlock(first *ir.Block) {
	var back []*ir.Op
	for _, branch := range slices.Clone(n.header.Branches()) {
		if branch.Block().Region() == n.body && !slices.Contains(back, branch) {
			back = append(back, branch)
		}
	}
	if len(back) != 1 || n.next.Region() != n.body {
		n.failf("has a loop without exactly one block that branches back")
	}
	last, to := back[0].Block(), first
	if last == first {
		last = n.body.AddBlock(n.b.Loc, first.ArgTypes()...)
		spirv.NewBranch(n.b.AtEnd(last), first, last.Args()...)
		to = last
	}
	for i, successor := range back[0].Successors() {
		if successor == n.header {
			back[0].SetSuccessor(i, to)
		}
	}
	// What a fork in the body continues to must stay the continue target, so the blocks that follow it join it.
	forks := func(branch *ir.Op) bool { return !branch.Is(spirv.Branch) && branch.Block() != first }
	if n.next != first && (len(n.next.Branches()) > 1 || slices.ContainsFunc(n.next.Branches(), forks)) {
		for end := n.next.Last(); n.next != last && end.Is(spirv.Branch); end = n.next.Last() {
			following, args := end.Successor(0), end.Operands()
			if following.Region() != n.body || following == n.next || len(following.Branches()) > 1 {
				break
			}
			if end.Erase(); following == last {
				last = n.next
			}
			n.b.AtEnd(n.next).InlineBlock(following, args...)
		}
	}
	n.body.Insert(last, nil)
}

// An edge is one successor of a branch.
type edge struct {
	branch    *ir.Op
	successor int
}

// routeExits makes the inner merge block, and sends every edge that leaves the region there.
func (n *nesting) routeExits() {
	var leaving []edge
	n.exits = []exit{{target: n.merge}}
	types := n.merge.ArgTypes()
	for block := range n.body.Blocks() {
		for i, to := range block.Successors() {
			if to.Region() == n.body {
				continue
			}
			leaving = append(leaving, edge{block.Last(), i})
			if !slices.ContainsFunc(n.exits, func(e exit) bool { return e.target == to }) {
				n.exits = append(n.exits, exit{to, len(types), len(types) + 1})
				types = append(append(types, ir.I1), to.ArgTypes()...)
			}
		}
	}
	n.inner = n.body.AddBlock(n.b.Loc, types...)
	for _, e := range leaving {
		if len(n.exits) > 1 {
			e.branch.SetSuccessorOperands(e.successor, n.exitArgs(e, types)...)
		}
		e.branch.SetSuccessor(e.successor, n.inner)
	}
	if len(n.merge.Branches()) > 0 {
		n.failf("branches to the merge block of a selection or a loop from outside it")
	}
}

func (n *nesting) exitArgs(e edge, types []*ir.Type) []*ir.Value {
	b, args := n.b.Before(e.branch), make([]*ir.Value, len(types))
	for i, x := range n.exits {
		taken := x.target == e.branch.Successor(e.successor)
		if taken {
			copy(args[x.args:], e.branch.SuccessorOperands(e.successor))
		}
		if i > 0 {
			args[x.flag] = spirv.NewConstant(b, ir.I1, ir.BoolAttr(taken))
		}
	}
	for i, arg := range args {
		if arg == nil {
			args[i] = b.Value(spirv.Undef, types[i])
		}
	}
	return args
}

// escapingValues returns what the region yields: the arguments of its merge block, and then each value that is
// defined inside and used outside, with those uses.
func (n *nesting) escapingValues() (yielded []*ir.Value, outsideUses [][]*ir.Use) {
	yielded, outsideUses = slices.Clone(n.inner.Args()), make([][]*ir.Use, n.inner.NumArgs())
	consider := func(values []*ir.Value) {
		for _, v := range values {
			var outside []*ir.Use
			for use := range v.Uses() {
				if !n.holds(use.User()) {
					outside = append(outside, use)
				}
			}
			if outside != nil {
				yielded, outsideUses = append(yielded, v), append(outsideUses, outside)
			}
		}
	}
	for block := range n.body.Blocks() {
		consider(block.Args())
		for op := range block.Ops() {
			consider(op.Results())
		}
	}
	if first := n.inner.NumArgs(); len(yielded) > first {
		dominance := n.body.Dominance()
		for i, v := range yielded[first:] {
			yielded[first+i] = n.carryToMerge(v, dominance)
		}
	}
	return yielded, outsideUses
}

func (n *nesting) holds(op *ir.Op) bool {
	for ; op != nil; op = op.Parent() {
		if op.Block() != nil && op.Block().Region() == n.body {
			return true
		}
	}
	return false
}

// carryToMerge returns a value as the merge block sees it. On the paths that miss its definition, nothing uses it.
func (n *nesting) carryToMerge(v *ir.Value, dominance *ir.Dominance) *ir.Value {
	if dominance.Dominates(v.Block(), n.inner) {
		return v
	}
	for block := range n.body.Blocks() {
		for i, to := range block.Successors() {
			if to != n.inner {
				continue
			}
			arg := v
			if !dominance.Dominates(v.Block(), block) {
				arg = n.b.Before(block.Last()).Value(spirv.Undef, v.Type())
			}
			block.Last().SetSuccessorOperands(i, append(block.Last().SuccessorOperands(i), arg)...)
		}
	}
	return n.inner.AddArg(v.Type(), n.b.Loc)
}

// resume takes the exit that a flag names, or else goes on with the merge block's ops.
func (n *nesting) resume(results []*ir.Value) {
	at := n.header
	for _, x := range n.exits[1:] {
		rest := n.region.AddBlock(n.b.Loc)
		spirv.NewBranchConditional(n.b.AtEnd(at), results[x.flag], x.target, results[x.args:][:x.target.NumArgs()], rest, nil)
		at = rest
	}
	n.b.AtEnd(at).InlineBlock(n.merge, results[:n.merge.NumArgs()]...)
}

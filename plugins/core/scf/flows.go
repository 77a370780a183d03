package scf

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// A flow is how a list of values travels through an op: from the operands of senders to a block's arguments,
// to the op's results, or to both. Position i of all of them is a lane.
type flow struct {
	lanes     int
	senders   []*ir.Op  // each passes on its last operands
	block     *ir.Block // its last arguments receive the values; may be nil
	toResults bool
}

func flowsOf(op *ir.Op) []flow {
	switch w := (WhileOp{op}); op.Name() {
	case For:
		return []flow{{op.NumResults(), []*ir.Op{op, op.Body().Last()}, op.Body(), true}}
	case While:
		return []flow{{op.NumOperands(), []*ir.Op{op, w.Yield()}, w.Before(), false},
			{op.NumResults(), []*ir.Op{w.Condition()}, w.After(), true}}
	}
	f := flow{lanes: op.NumResults(), toResults: true}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if block.Last().Is(Yield) {
				f.senders = append(f.senders, block.Last())
			}
		}
	}
	return []flow{f}
}

func (f *flow) sent(s *ir.Op, lane int) *ir.Value { return s.Operand(s.NumOperands() - f.lanes + lane) }

// receivers returns a lane's block argument and result, either of which may be nil.
func (f *flow) receivers(op *ir.Op, lane int) (values [2]*ir.Value) {
	if f.block != nil {
		values[0] = f.block.Arg(f.block.NumArgs() - f.lanes + lane)
	}
	if f.toResults {
		values[1] = op.Result(lane)
	}
	return values
}

func (f *flow) isUsed(op *ir.Op, lane int) bool {
	values := f.receivers(op, lane)
	return values[0] != nil && values[0].IsUsed() || values[1] != nil && values[1].IsUsed()
}

// redirect makes the users of what a lane receives use other values.
func (f *flow) redirect(b *ir.Builder, op *ir.Op, lane int, to [2]*ir.Value) {
	for i, v := range f.receivers(op, lane) {
		if v != nil {
			b.ReplaceUses(v, to[i])
		}
	}
}

// simplifyFlows removes the lanes that always hold one outer value, that repeat another, or that nothing reads.
func simplifyFlows(b *ir.Builder, op *ir.Op) bool {
	if op.NumResults() == 0 && (!op.Is(While) || op.NumOperands() == 0) {
		return false
	}
	flows, changed := flowsOf(op), false
	for i := range flows {
		f := &flows[i]
		for lane := range f.lanes {
			if !f.isUsed(op, lane) {
				continue
			}
			if v := soleOrigin(op, flows, f, lane); v != nil {
				f.redirect(b, op, lane, [2]*ir.Value{v, v})
				changed = true
			}
		}
		changed = f.mergeEqualLanes(b, op) || changed
	}
	return dropUnusedLanes(b, op, flows) || changed
}

// soleOrigin returns the value from outside the op that is all that can reach a lane, or nil.
func soleOrigin(op *ir.Op, flows []flow, start *flow, startLane int) (origin *ir.Value) {
	type place struct {
		*flow
		lane int
	}
	// A longer chain of lanes that feed each other is left alone, which keeps the search linear.
	const maxChain = 32
	places := append(make([]place, 0, maxChain), place{start, startLane})
	for i := 0; i < len(places); i++ {
		for _, s := range places[i].senders {
			v := places[i].sent(s, places[i].lane)
			from := slices.IndexFunc(flows, func(f flow) bool {
				return v.Op() == nil && v.Block() == f.block && v.Index() >= f.block.NumArgs()-f.lanes
			})
			if from < 0 {
				if origin != nil && origin != v || v.Block().Parent() == op || v.Op() == op {
					return nil
				}
				origin = v
			} else if p := (place{&flows[from], v.Index() - v.Block().NumArgs() + flows[from].lanes}); !slices.Contains(places, p) {
				if len(places) == maxChain {
					return nil
				}
				places = append(places, p)
			}
		}
	}
	return origin
}

func (f *flow) mergeEqualLanes(b *ir.Builder, op *ir.Op) (changed bool) {
	if f.lanes < 2 || len(f.senders) == 0 {
		return false
	}
	first := map[[2]*ir.Value]int{}
	for lane := range f.lanes {
		key := [2]*ir.Value{f.sent(f.senders[0], lane), f.sent(f.senders[len(f.senders)-1], lane)}
		earlier, seen := first[key]
		if !seen {
			first[key] = lane
		} else if f.isUsed(op, lane) && !slices.ContainsFunc(f.senders, func(s *ir.Op) bool { return f.sent(s, lane) != f.sent(s, earlier) }) {
			f.redirect(b, op, lane, f.receivers(op, earlier))
			changed = true
		}
	}
	return changed
}

func dropUnusedLanes(b *ir.Builder, op *ir.Op, flows []flow) bool {
	for i := range flows {
		f := &flows[i]
		kept := make([]int, 0, 8)
		for lane := range f.lanes {
			if f.isUsed(op, lane) {
				kept = append(kept, lane)
			}
		}
		if len(kept) < f.lanes {
			f.keepLanes(b, op, kept)
			return true
		}
	}
	return false
}

// keepLanes leaves only some lanes, in the order given. If the results are among them, it replaces the op.
func (f *flow) keepLanes(b *ir.Builder, op *ir.Op, kept []int) {
	for _, s := range f.senders {
		old := s.Operands()
		operands := slices.Clone(old[:len(old)-f.lanes])
		for _, lane := range kept {
			operands = append(operands, f.sent(s, lane))
		}
		s.SetOperands(operands...)
		b.Changed(s)
		for _, v := range old {
			if v.Op() != nil && !v.IsUsed() {
				b.Changed(v.Op()) // it may be dead now
			}
		}
	}
	if f.block != nil {
		first := f.block.NumArgs() - f.lanes
		for _, lane := range kept {
			arg := f.block.Arg(first + lane)
			arg.ReplaceUses(f.block.AddArg(arg.Type(), arg.Loc()))
		}
		f.block.EraseArgs(first, first+f.lanes)
	}
	if f.toResults {
		types := make([]*ir.Type, len(kept))
		for i, lane := range kept {
			types[i] = op.Result(lane).Type()
		}
		rebuilt := rebuild(b, op, types)
		for i, lane := range kept {
			b.ReplaceUses(op.Result(lane), rebuilt.Result(i))
		}
		b.Erase(op)
	}
}

// rebuild makes an op like another, but with new result types, and moves the other's blocks into it.
func rebuild(b *ir.Builder, op *ir.Op, results []*ir.Type) *ir.Op {
	rebuilt := b.CreateLike(op, op.Operands(), results)
	for i, region := range op.Regions() {
		rebuilt.Region(i).TakeBlocks(region, nil)
	}
	return rebuilt
}

func replace(b *ir.Builder, op *ir.Op, values ...*ir.Value) bool {
	b.Replace(op, values...)
	return true
}

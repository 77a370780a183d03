package convert

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// structurer turns a region of many blocks into one, as Vulkan demands structured control flow.
// A variable holds the number of the block to run next, and each block runs under a test of it.
// Each cycle of blocks is a loop of its own, so that invocations meet again behind it, as barriers need.
type structurer struct {
	types     *rewrite.TypeConverter
	entry     *ir.Block
	next      *ir.Value
	numbers   map[*ir.Block]int64
	variables map[*ir.Value]*ir.Value // for block arguments, and values used outside their block
	exit      *ir.Op                  // one of the terminators that leave the region
	results   []*ir.Value             // the variables for its operands
	err       error
}

// A nest is one block, or a cycle of nests.
type nest struct {
	block       *ir.Block
	cycle       []nest
	first, last int64
}

const noBlock = -1

func (t *target) structurize(region *ir.Region) error {
	rewrite.EraseUnreachable(region)
	if region.HasOneBlock() {
		return nil
	}
	s := &structurer{types: t.types, entry: region.Entry(), numbers: map[*ir.Block]int64{}, variables: map[*ir.Value]*ir.Value{}}
	order := region.ReversePostorder()
	nests := s.arrange(order[1:], nil)
	s.next = s.variable(ir.I32)
	for _, block := range order[1:] {
		s.demote(block)
	}
	for _, block := range order {
		s.replaceTerminator(block.Last())
	}
	if s.err != nil {
		return s.err
	}
	b := ir.AtEnd(s.entry)
	s.emit(b, nests)
	if s.exit == nil {
		return region.Parent().Errorf("never returns")
	}
	returned := make([]*ir.Value, len(s.results))
	for i, variable := range s.results {
		returned[i] = load(b, variable, s.exit.Operand(i).Type())
	}
	b.Insert(s.exit).SetOperands(returned...)
	return s.err
}

// arrange groups blocks, given in reverse postorder, into their cycles, disregarding edges to the header.
func (s *structurer) arrange(order []*ir.Block, header *ir.Block) []nest {
	group := make(map[*ir.Block]*ir.Block, len(order))
	for _, block := range order {
		group[block] = nil
	}
	cyclic := map[*ir.Block]bool{}
	var gather func(block, leader *ir.Block)
	gather = func(block, leader *ir.Block) {
		group[block] = leader
		for _, branch := range block.Branches() {
			if owner, among := group[branch.Block()]; among && block != header && (owner == nil || owner == leader) {
				if cyclic[leader] = true; owner == nil {
					gather(branch.Block(), leader)
				}
			}
		}
	}
	members := map[*ir.Block][]*ir.Block{}
	for _, block := range order {
		if group[block] == nil {
			gather(block, block)
		}
		members[group[block]] = append(members[group[block]], block)
	}
	var nests []nest
	for _, block := range order {
		first := int64(len(s.numbers))
		if cyclic[block] {
			cycle := s.arrange(members[block], block)
			nests = append(nests, nest{cycle: cycle, first: first, last: int64(len(s.numbers)) - 1})
		} else if group[block] == block {
			s.numbers[block] = first
			nests = append(nests, nest{block: block, first: first, last: first})
		}
	}
	return nests
}

func (s *structurer) variable(t *ir.Type) *ir.Value {
	converted := s.types.Convert(t)
	if converted == nil || t.IsMemRef() {
		s.err, converted = s.entry.Parent().Errorf("passes '%v' from block to block, which SPIR-V cannot", t), ir.I32
	}
	return spirv.NewVariable(ir.AtStart(s.entry), converted)
}

func load(b *ir.Builder, variable *ir.Value, t *ir.Type) *ir.Value {
	return b.Value(builtin.UnrealizedConversionCast, t, spirv.NewLoad(b, variable))
}

func store(b *ir.Builder, variable, v *ir.Value) {
	b.Op(spirv.Store, variable, b.Value(builtin.UnrealizedConversionCast, spirv.Pointee(variable.Type()), v))
}

// demote puts a block's arguments, and those of its values that other blocks use, into variables.
func (s *structurer) demote(block *ir.Block) {
	for _, arg := range block.Args() {
		s.variables[arg] = s.variable(arg.Type())
		copied := load(ir.AtStart(block), s.variables[arg], arg.Type())
		arg.ReplaceUses(copied)
	}
	for op := range block.Ops() {
		for _, v := range op.Results() {
			for use := range v.Uses() {
				user := use.User()
				for user.Block().Region() != block.Region() {
					user = user.Parent()
				}
				if user.Block() == block {
					continue
				}
				if s.variables[v] == nil {
					s.variables[v] = s.variable(v.Type())
					store(ir.After(op), s.variables[v], v)
				}
				use.Set(load(ir.Before(user), s.variables[v], v.Type()))
			}
		}
	}
}

func (s *structurer) replaceTerminator(op *ir.Op) {
	b := ir.Before(op)
	jump := func(b *ir.Builder, number int64) { store(b, s.next, arith.ConstantInt(b, ir.I32, number)) }
	follow := func(b *ir.Builder, edge int) {
		for i, v := range op.SuccessorOperands(edge) {
			store(b, s.variables[op.Successor(edge).Arg(i)], v)
		}
		jump(b, s.numbers[op.Successor(edge)])
	}
	either := func(condition *ir.Value, edge int) *ir.Builder {
		choice := newIf(b, condition, true)
		follow(b.AtStart(choice.Then()), edge)
		return b.AtStart(choice.Else())
	}
	switch op.Name() {
	case cf.Br:
		follow(b, 0)
	case cf.CondBr:
		follow(either(op.Operand(0), 0), 1)
	case cf.Switch:
		for i, c := range cf.Cases(op) {
			b = either(arith.NewCmpI(b, arith.EQ, op.Operand(0), arith.NewConstant(b, c.Value)), i+1)
		}
		follow(b, 0)
	case ub.Unreachable:
		jump(b, noBlock)
	default:
		if len(op.Successors()) > 0 || s.exit != nil && s.exit.Name() != op.Name() {
			s.err = op.Errorf("cannot be made structured; branch with the cf dialect, and leave the region by one kind of op")
			break
		}
		for i, v := range op.Operands() {
			if s.exit == nil {
				s.results = append(s.results, s.variable(v.Type()))
			}
			store(b, s.results[i], v)
		}
		if jump(b, noBlock); s.exit == nil {
			s.exit = op
			op.Remove()
			return
		}
	}
	op.Erase()
}

func newIf(b *ir.Builder, condition *ir.Value, withElse bool) scf.IfOp {
	choice := scf.NewIf(b, condition, withElse)
	b.AtEnd(choice.Then()).Op(scf.Yield)
	if withElse {
		b.AtEnd(choice.Else()).Op(scf.Yield)
	}
	return choice
}

func (s *structurer) emit(b *ir.Builder, nests []nest) {
	for _, n := range nests {
		isNext := func(b *ir.Builder) *ir.Value {
			offset := arith.Binary(b, arith.SubI, spirv.NewLoad(b, s.next), arith.ConstantInt(b, ir.I32, n.first))
			return arith.NewCmpI(b, arith.ULE, offset, arith.ConstantInt(b, ir.I32, n.last-n.first))
		}
		if n.block != nil {
			then := newIf(b, isNext(b), false).Then()
			then.TakeOps(n.block, then.Last())
			n.block.Erase()
			continue
		}
		loop := scf.NewWhile(b, nil)
		before, after := b.AtEnd(loop.Before()), b.AtEnd(loop.After())
		before.Op(scf.Condition, isNext(before))
		s.emit(after, n.cycle)
		after.Op(scf.Yield)
	}
}

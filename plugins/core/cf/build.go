package cf

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// The names of the ops' attributes.
const (
	MessageName       = "msg"
	BranchWeightsName = "branch_weights"
	CaseValuesName    = "case_values"
	caseSegmentsName  = "case_operand_segments"
)

// Edge is where a branch may go, with the values for that block's arguments.
type Edge struct {
	Block *ir.Block
	Args  []*ir.Value
}

// To returns an edge.
func To(block *ir.Block, args ...*ir.Value) Edge { return Edge{block, args} }

// EdgeOf returns edge i of a branch. A cf.switch has its default first.
func EdgeOf(op *ir.Op, i int) Edge { return Edge{op.Successor(i), op.SuccessorOperands(i)} }

// NewBr makes a cf.br.
func NewBr(b *ir.Builder, to *ir.Block, args ...*ir.Value) *ir.Op {
	return b.Create(Br, ir.State{Operands: args, Successors: []*ir.Block{to}})
}

// NewCondBr makes a cf.cond_br.
func NewCondBr(b *ir.Builder, condition *ir.Value, ifTrue, ifFalse Edge) *ir.Op {
	return b.Create(CondBr, ir.State{Groups: [][]*ir.Value{{condition}, ifTrue.Args, ifFalse.Args},
		Successors: []*ir.Block{ifTrue.Block, ifFalse.Block}})
}

// Case is one case of a cf.switch. Its value is an integer of the flag's type.
type Case struct {
	Value *ir.Attr
	Edge
}

// Cases returns the cases of a cf.switch, without the default.
func Cases(op *ir.Op) []Case {
	values, sizes := op.Attr(CaseValuesName), op.Attr(caseSegmentsName)
	args, cases := op.Group("caseOperands"), make([]Case, values.Len())
	for i := range cases {
		n := sizes.IntAt(i)
		cases[i], args = Case{values.At(i), Edge{op.Successor(i + 1), slices.Clip(args[:n])}}, args[n:]
	}
	return cases
}

// NewSwitch makes a cf.switch.
func NewSwitch(b *ir.Builder, flag *ir.Value, otherwise Edge, cases []Case) *ir.Op {
	blocks := []*ir.Block{otherwise.Block}
	var values []*ir.Attr
	var args []*ir.Value
	var sizes []int64
	for _, c := range cases {
		values, blocks = append(values, c.Value), append(blocks, c.Block)
		args, sizes = append(args, c.Args...), append(sizes, int64(len(c.Args)))
	}
	return b.Create(Switch, ir.State{Groups: [][]*ir.Value{{flag}, otherwise.Args, args}, Successors: blocks,
		Attrs: []ir.NamedAttr{ir.Named(CaseValuesName, caseValues(flag.Type(), values)),
			ir.Named(caseSegmentsName, ir.DenseArray(ir.I32, sizes...))}})
}

func caseValues(t *ir.Type, values []*ir.Attr) *ir.Attr {
	if len(values) == 0 {
		return nil
	}
	return ir.Dense(ir.Vector(t, int64(len(values))), values...)
}

// SplitAfter moves what follows an op to a new block, whose arguments take the place of the op's results.
// The caller then replaces the op by branches that lead there.
func SplitAfter(b *ir.Builder, op *ir.Op) *ir.Block {
	rest := op.Block().Split(op.Next())
	for i := range op.NumResults() {
		b.ReplaceUses(op.Result(i), rest.AddArg(op.Result(i).Type(), op.Loc()))
	}
	return rest
}

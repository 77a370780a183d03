package transforms

import (
	"cmp"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// SCFToCF is the pass convert-scf-to-cf.
var SCFToCF = &pass.Pass{
	Name:    "convert-scf-to-cf",
	Summary: "Turn structured loops and conditionals into branches between blocks.",
	Options: []pass.Option{{Name: "allow-pattern-rollback", Kind: pass.Bool, Default: "true",
		Summary: "Accepted for mlir-opt's sake; nothing is ever rolled back."}},
	Local: true,
	Run:   func(_ *pass.Context, op *ir.Op) error { return LowerSCF(op) },
}

// LowerSCF replaces every op of the scf dialect inside an op by branches.
func LowerSCF(root *ir.Op) error {
	l := scfLowering{b: ir.NewBuilder(root.Context())}
	l.enqueue(root)
	for len(l.blocks) > 0 {
		block := l.blocks[len(l.blocks)-1]
		l.blocks = l.blocks[:len(l.blocks)-1]
		if err := l.lowerBlock(block); err != nil {
			return err
		}
	}
	slices.Reverse(l.isolated)
	return inParallel(l.isolated, LowerSCF)
}

// scfLowering takes outer ops before inner ones and each block from its end, so that every op and block moves once.
type scfLowering struct {
	b        *ir.Builder
	blocks   []*ir.Block
	isolated []*ir.Op
}

func (l *scfLowering) enqueue(op *ir.Op) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			l.blocks = append(l.blocks, block)
		}
	}
}

func (l *scfLowering) lowerBlock(block *ir.Block) error {
	for op := block.Last(); op != nil; {
		next := op.Prev()
		switch {
		case op.NumRegions() == 0:
		case op.Has(ir.Isolated):
			l.isolated = append(l.isolated, op)
		case op.Def().Dialect() != scf.Dialect:
			l.enqueue(op)
		default:
			if err := l.lower(op); err != nil {
				return err
			}
		}
		op = next
	}
	return nil
}

func (l *scfLowering) standBefore(op *ir.Op) {
	l.b.MoveTo(op.Block(), op)
	l.b.Loc = op.Loc()
}

func (l *scfLowering) lower(op *ir.Op) error {
	if parent := op.Parent(); !holdsManyBlocks(parent) {
		return op.Errorf("cannot become branches inside '%s', which may hold only one block; lower that first", parent.Name())
	}
	l.standBefore(op)
	switch op.Name() {
	case scf.Forall:
		if op.NumResults() > 0 || (scf.ForallOp{Op: op}).Rank() == 0 {
			return op.Errorf("can become branches only if it has dimensions and no shared outputs; canonicalize or bufferize it first")
		}
		return l.lower(scf.ForallOp{Op: op}.ToParallel(l.b).Op)
	case scf.Parallel:
		nest := scf.ParallelOp{Op: op}.ToFor(l.b)
		copyLoopAttrs(op, nest[len(nest)-1].Op)
		return l.lower(nest[0].Op)
	case scf.For:
		l.lowerFor(scf.ForOp{Op: op})
	case scf.If:
		l.lowerIf(scf.IfOp{Op: op})
	case scf.While:
		l.lowerWhile(scf.WhileOp{Op: op})
	case scf.IndexSwitch:
		l.lowerSwitch(scf.IndexSwitchOp{Op: op})
	default:
		l.enqueue(op)
		scf.Dissolve(l.b, op)
	}
	return nil
}

// copyLoopAttrs passes on LLVM's hints, such as how far to unroll, which belong on a loop's back edge.
func copyLoopAttrs(from, to *ir.Op) {
	for name, value := range from.Discardable().Entries() {
		if name == "llvm.loop_annotation" || strings.HasPrefix(value.Name(), "llvm") &&
			(value.Kind() == ir.DialectAttrKind || value.Kind() == ir.OpaqueAttrKind) {
			to.SetAttr(name, value)
		}
	}
}

// inline moves a block in front of another, and makes it end with a branch in place of its scf.yield.
func (l *scfLowering) inline(block, before, to *ir.Block, args ...*ir.Value) *ir.Op {
	yield := block.Last()
	before.Region().Insert(block, before)
	l.blocks = append(l.blocks, block)
	branch := cf.NewBr(l.b.AtEnd(block), to, yield.AppendOperands(args)...)
	yield.Erase()
	return branch
}

// takeArgs makes an empty block in front of another, and hands it the arguments of a third.
func takeArgs(from, before *ir.Block) *ir.Block {
	block := new(ir.Block)
	before.Region().Insert(block, before)
	for _, arg := range from.Args() {
		arg.ReplaceUses(block.AddArg(arg.Type(), arg.Loc()))
	}
	from.EraseArgs(0, from.NumArgs())
	return block
}

func (l *scfLowering) lowerFor(loop scf.ForOp) {
	b, body := l.b, loop.Body()
	rest := loop.Block().Split(loop.Next())
	head := takeArgs(body, rest)

	below, induction := arith.SLT, head.Arg(0)
	if loop.IsUnsigned() {
		below = arith.ULT
	}
	inHead := b.AtEnd(head)
	cf.NewCondBr(inHead, arith.NewCmpI(inHead, below, induction, loop.Upper()), cf.To(body), cf.To(rest))
	copyLoopAttrs(loop.Op, l.inline(body, rest, head, advance(b.Before(body.Last()), loop, induction)))
	cf.NewBr(b, head, slices.Insert(loop.Inits(), 0, loop.Lower())...)
	b.Replace(loop.Op, head.Args()[1:]...)
}

// advance returns the next value of the induction variable, which stops at a constant bound rather than wrap past it.
func advance(b *ir.Builder, loop scf.ForOp, induction *ir.Value) *ir.Value {
	next := arith.Binary(b, arith.AddI, induction, loop.Step())
	upper, isUpper := scalar.Constant(loop.Upper())
	step, isStep := scalar.Constant(loop.Step())
	if !isUpper || !isStep || upper.IsZero() {
		return next
	}
	if signed, unsigned := upper.Sub(upper.Like(1)).AddWraps(step); loop.IsUnsigned() && !unsigned || !loop.IsUnsigned() && !signed {
		return next
	}
	left := arith.Binary(b, arith.SubI, loop.Upper(), induction)
	return arith.NewSelect(b, arith.NewCmpI(b, arith.UGT, left, loop.Step()), next, loop.Upper())
}

func (l *scfLowering) lowerIf(choice scf.IfOp) {
	join := cf.SplitAfter(l.b, choice.Op)
	if choice.NumResults() > 0 {
		rest := join
		join = takeArgs(rest, rest)
		cf.NewBr(l.b.AtEnd(join), rest)
	}
	then, otherwise := choice.Then(), cmp.Or(choice.Else(), join)
	l.inline(then, join, join)
	if otherwise != join {
		l.inline(otherwise, join, join)
	}
	cf.NewCondBr(l.b, choice.Condition(), cf.To(then), cf.To(otherwise))
	l.b.Erase(choice.Op)
}

func (l *scfLowering) lowerWhile(loop scf.WhileOp) {
	before, after, condition := loop.Before(), loop.After(), loop.Condition()
	rest := loop.Block().Split(loop.Next())
	rest.Region().Insert(before, rest)
	l.blocks = append(l.blocks, before)

	passed := condition.Operands()[1:]
	inBefore := l.b.AtEnd(before)
	inBefore.Loc = condition.Loc()
	if after.First() == after.Last() && slices.Equal(after.Last().Operands(), after.Args()) {
		copyLoopAttrs(loop.Op, cf.NewCondBr(inBefore, condition.Operand(0), cf.To(before, passed...), cf.To(rest)))
	} else {
		cf.NewCondBr(inBefore, condition.Operand(0), cf.To(after, passed...), cf.To(rest))
		copyLoopAttrs(loop.Op, l.inline(after, rest, before))
	}
	condition.Erase()
	cf.NewBr(l.b, before, loop.Operands()...)
	l.b.Replace(loop.Op, passed...)
}

func (l *scfLowering) lowerSwitch(choice scf.IndexSwitchOp) {
	b, values, otherwise := l.b, choice.Cases(), choice.Default()
	t := ir.I32
	if slices.ContainsFunc(values, func(n int64) bool { return n != int64(int32(n)) }) {
		t = ir.I64
	}
	join := cf.SplitAfter(b, choice.Op)
	cases := make([]cf.Case, len(values))
	for i, value := range values {
		cases[i] = cf.Case{Value: ir.IntAttr(t, value), Edge: cf.To(choice.Case(i))}
		l.inline(cases[i].Block, join, join)
	}
	l.inline(otherwise, join, join)

	index := choice.Operand(0)
	flag := b.Value(arith.IndexCast, t, index)
	if t == ir.I32 { // an index that differs from a case only in its high bits goes to the default
		narrow := choice.Block().Split(nil)
		fits := arith.NewCmpI(b, arith.EQ, b.Value(arith.IndexCast, ir.Index, flag), index)
		cf.NewCondBr(b, fits, cf.To(narrow), cf.To(otherwise))
		b = b.AtEnd(narrow)
	}
	cf.NewSwitch(b, flag, cf.To(otherwise), cases)
	l.b.Erase(choice.Op)
}

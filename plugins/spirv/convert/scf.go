package convert

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func scfPatterns() patterns {
	return patterns{
		scf.For:           convertFor,
		scf.If:            convertIf,
		scf.While:         convertWhile,
		scf.IndexSwitch:   convertIndexSwitch,
		scf.ExecuteRegion: convertExecuteRegion,
	}
}

// inline moves a block's ops to the insertion point, with converted values for its arguments.
// It drops the terminator, and returns that op's operands, converted.
func (e emitter) inline(block *ir.Block, args ...*ir.Value) []*ir.Value {
	for i, arg := range block.Args() {
		e.Map(arg, args[i])
	}
	yielded := block.Last().Operands()
	block.Last().Erase()
	into, before := e.Position()
	into.TakeOps(block, before)
	return e.lookup(yielded)
}

// startBlock adds a block in front of a construct's merge block, and moves the insertion point there.
func (e emitter) startBlock(merge *ir.Block, args ...*ir.Type) *ir.Block {
	block := ir.NewBlock(e.Loc, args...)
	merge.Region().Insert(block, merge)
	e.MoveTo(block, nil)
	return block
}

func (e emitter) branch(from, to *ir.Block, args ...*ir.Value) {
	spirv.NewBranch(e.AtEnd(from), to, args...)
}

func (e emitter) branchIf(from *ir.Block, condition *ir.Value, then, otherwise *ir.Block, thenArgs ...*ir.Value) {
	spirv.NewBranchConditional(e.AtEnd(from), condition, then, thenArgs, otherwise, nil)
}

// variables carry values out of a construct.
type variables []*ir.Value

func (e emitter) variables(types []*ir.Type) variables {
	made := make(variables, len(types))
	for i, t := range types {
		made[i] = spirv.NewVariable(e.Builder, t)
	}
	return made
}

func (v variables) store(e emitter, values []*ir.Value) {
	for i, value := range values {
		e.Op(spirv.Store, v[i], value)
	}
}

// loadAfter reads the variables just behind their construct.
func (v variables) loadAfter(e emitter, construct *ir.Op) []*ir.Value {
	e.MoveTo(construct.Block(), construct.Next())
	values := make([]*ir.Value, len(v))
	for i := range v {
		values[i] = spirv.NewLoad(e.Builder, v[i])
	}
	return values
}

func convertFor(e emitter, op *ir.Op) error {
	types, err := e.ResultTypes(op)
	if err != nil {
		return err
	}
	counter, how, less := op.Operand(0).Type(), signed, spirv.SLessThan
	if (scf.ForOp{Op: op}).IsUnsigned() {
		how, less = unsigned, spirv.ULessThan
	}
	lower, upper, step := e.operand(0).extend(how, counter), e.operand(1).extend(how, counter), e.operand(2).extend(how, counter)
	inits := e.Operands()[3:]
	results := e.variables(types)
	results.store(e, inits) // for a loop that runs no time

	loop, entry, merge := spirv.NewLoop(e.Builder)
	if op.Attr(spirv.UnrollHint) != nil {
		loop.SetAttr("loop_control", spirv.EnumAttr(spec.LoopControlUnroll))
	}
	header := e.startBlock(merge, append([]*ir.Type{lower.typ()}, types...)...)
	e.branch(entry, header, append([]*ir.Value{lower.v}, inits...)...)
	induction := e.num(header.Arg(0))
	more := induction.test(less, upper)

	body := e.startBlock(merge)
	e.branchIf(header, more.v, body, merge)
	yielded := e.inline(op.Body(), append([]*ir.Value{induction.narrowTo(e.Operand(0).Type()).v}, header.Args()[1:]...)...)
	results.store(e, yielded)

	latch := e.startBlock(merge)
	e.branch(body, latch)
	e.branch(latch, header, append([]*ir.Value{induction.iadd(step).v}, yielded...)...)
	return e.finish(op, results.loadAfter(e, loop)...)
}

func convertIf(e emitter, op *ir.Op) error {
	types, err := e.ResultTypes(op)
	if err != nil {
		return err
	}
	results := e.variables(types)
	e.MoveTo(e.either(e.Operand(0), e.armOf(op.Body(), results), e.armOf(op.Region(1).Entry(), results)))
	return e.finish(op, results.loadAfter(e, op.Prev())...)
}

func (e emitter) armOf(block *ir.Block, results variables) func() {
	if block == nil {
		return nil
	}
	return func() { results.store(e, e.inline(block)) }
}

// either makes a selection whose arms the two functions fill. The second may be nil.
// It returns the insertion point that it found.
func (e emitter) either(condition *ir.Value, then, otherwise func()) (*ir.Block, *ir.Op) {
	block, before := e.Position()
	_, header, merge := spirv.NewSelection(e.Builder)
	arm := func(fill func()) *ir.Block {
		if fill == nil {
			return merge
		}
		start := e.startBlock(merge)
		fill()
		e.branch(start, merge)
		return start
	}
	e.branchIf(header, condition, arm(then), arm(otherwise))
	return block, before
}

// convertIndexSwitch tests the cases one after another, so that many of them do not nest deeply.
func convertIndexSwitch(e emitter, op *ir.Op) error {
	types, err := e.ResultTypes(op)
	if err != nil {
		return err
	}
	results, choice, selector := e.variables(types), scf.IndexSwitchOp{Op: op}, e.operand(0)
	unmatched := e.constant(ir.I1, ir.True)
	for i, value := range choice.Cases() {
		if ir.IntAttr(selector.typ(), value).Int() == value {
			matches := selector.compare(arith.EQ, selector.int(value), ir.Index)
			unmatched = unmatched.and(matches.not())
			e.MoveTo(e.either(matches.v, e.armOf(choice.Case(i), results), nil))
		}
	}
	e.MoveTo(e.either(unmatched.v, e.armOf(choice.Default(), results), nil))
	return e.finish(op, results.loadAfter(e, op.Prev())...)
}

func convertExecuteRegion(e emitter, op *ir.Op) error {
	if _, err := e.ResultTypes(op); err != nil {
		return err
	}
	if !op.Region(0).HasOneBlock() {
		return errors.New("its region has several blocks")
	}
	return e.finish(op, e.inline(op.Body())...)
}

func convertWhile(e emitter, op *ir.Op) error {
	types, err := e.ResultTypes(op)
	if err != nil {
		return err
	}
	source, results := scf.WhileOp{Op: op}, e.variables(types)
	loop, entry, merge := spirv.NewLoop(e.Builder)
	// A header cannot hold other constructs, which patterns may add too.
	header, test, carry := e.startLoop(entry, merge, e.Operands(), e.Env.whole || holdsRegions(source.Before()))
	passed := e.inline(source.Before(), header.Args()[:op.NumOperands()]...)
	results.store(e, passed[1:])

	body := e.startBlock(merge, types...)
	e.branchIf(test, passed[0], body, merge, passed[1:]...)
	yielded, latch := e.inline(source.After(), body.Args()...), body
	if test != header {
		latch = e.startBlock(merge)
		e.branch(body, latch)
	}
	e.branch(latch, header, append(yielded, carry...)...)
	return e.finish(op, results.loadAfter(e, loop)...)
}

// startLoop makes the header of a loop that is left further on, and moves the insertion point to the block
// that runs first: the header, or one behind it. The way back must pass carry after the loop's own values.
func (e emitter) startLoop(entry, merge *ir.Block, inits []*ir.Value, leaveHeader bool) (header, first *ir.Block, carry []*ir.Value) {
	header = e.startBlock(merge, ir.TypesOf(inits)...)
	if !leaveHeader {
		e.branch(entry, header, inits...)
		return header, header, nil
	}
	if e.Env.DeviceType != spec.DeviceTypeCPU {
		e.branch(entry, header, inits...)
		first = e.startBlock(merge)
		e.branch(header, first)
		return header, first, nil
	}
	// Older lavapipes go on overwriting what an invocation loaded in a loop after it has left, unless the
	// loop has two exits. So the header gets one that is never taken: it waits for an even number to be 1.
	even := e.num(header.AddArg(ir.I32, e.Loc))
	goesOn, next := even.test(spirv.INotEqual, even.int(1)), even.iadd(even.int(2))
	e.MoveTo(entry.Parent().Block(), entry.Parent())
	e.branch(entry, header, append(slices.Clone(inits), e.integer(ir.I32, 0).v)...)
	first = e.startBlock(merge)
	e.branchIf(header, goesOn.v, first, merge)
	return header, first, []*ir.Value{next.v}
}

func holdsRegions(block *ir.Block) bool {
	for op := range block.Ops() {
		if op.NumRegions() > 0 {
			return true
		}
	}
	return false
}

// repeat makes a loop that applies step to a value until it says not to again, and returns the last value.
func (e emitter) repeat(first num, step func(num) (next, again num)) num {
	result := e.variables([]*ir.Type{first.typ()})
	loop, entry, merge := spirv.NewLoop(e.Builder)
	header, body, carry := e.startLoop(entry, merge, []*ir.Value{first.v}, true)
	next, again := step(e.num(header.Arg(0)))
	result.store(e, []*ir.Value{next.v})
	latch := e.startBlock(merge)
	e.branchIf(body, again.v, latch, merge)
	e.branch(latch, header, append([]*ir.Value{next.v}, carry...)...)
	return e.num(result.loadAfter(e, loop)[0])
}

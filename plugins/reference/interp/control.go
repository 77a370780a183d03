package interp

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func controlRules() map[ir.OpName]rule {
	return map[ir.OpName]rule{
		fn.Call: (*compiler).call, fn.CallIndirect: (*compiler).call, fn.Constant: (*compiler).functionValue,
		cf.Assert: (*compiler).assert,
		scf.For:   (*compiler).forLoop, scf.While: (*compiler).whileLoop, scf.If: (*compiler).ifElse,
		scf.Parallel: (*compiler).parallel, scf.Forall: (*compiler).forall, scf.IndexSwitch: (*compiler).indexSwitch,
		scf.ExecuteRegion: func(c *compiler, op *ir.Op) step { return c.region(op.Region(0), c.yieldTo(op.Results())) },
	}
}

// An exit compiles a terminator that leaves its region.
type exit func(terminator *ir.Op) step

func (c *compiler) yieldTo(targets []*ir.Value) exit {
	return func(terminator *ir.Op) step { return c.move(targets, terminator.Operands()) }
}

// basicBlock is a compiled block. It has no next if it leaves its region.
type basicBlock struct {
	body step
	next func(*frame) *basicBlock
}

func (c *compiler) region(r *ir.Region, leave exit) step {
	owner := c.op
	defer func() { c.op = owner }()
	if r.IsEmpty() {
		return sequence()
	}
	blocks := map[*ir.Block]*basicBlock{}
	for b := range r.Blocks() {
		blocks[b] = new(basicBlock)
	}
	for b := range r.Blocks() {
		var steps []step
		for op := b.First(); op != b.Last(); op = op.Next() {
			steps = append(steps, c.step(op))
		}
		last := b.Last()
		switch c.op = last; {
		case len(last.Successors()) > 0:
			blocks[b].next = c.branch(last, blocks)
		case last.Is(ub.Unreachable):
			steps = append(steps, func(f *frame) { f.fail(last, "is reached") })
		case last.Has(ir.ReturnLike) || slices.Contains([]string{"scf", "gpu"}, last.Name().Dialect()):
			steps = append(steps, leave(last))
		default:
			refuse(last, "its meaning is not known")
		}
		blocks[b].body = sequence(steps...)
	}
	entry := blocks[r.Entry()]
	if entry.next == nil {
		return entry.body
	}
	return func(f *frame) {
		b := entry
		for b.body(f); b.next != nil; b.body(f) {
			b = b.next(f)
		}
	}
}

func (c *compiler) branch(op *ir.Op, blocks map[*ir.Block]*basicBlock) func(*frame) *basicBlock {
	if !op.Is(cf.Br) && !op.Is(cf.CondBr) && !op.Is(cf.Switch) {
		refuse(op, "its meaning is not known")
	}
	var edges []func(*frame) *basicBlock
	for i, to := range op.Successors() {
		pass, target := sequence(c.move(to.Args(), op.SuccessorOperands(i))), blocks[to]
		edges = append(edges, func(f *frame) *basicBlock { pass(f); return target })
	}
	if op.Is(cf.Br) {
		return edges[0]
	}
	flag := c.signed(op.Operand(0))
	if op.Is(cf.CondBr) {
		return func(f *frame) *basicBlock { return edges[1+flag(f)](f) } // true is -1
	}
	cases, unused := map[int64]int{}, 64-op.Operand(0).Type().Width()
	for i, choice := range slices.Backward(cf.Cases(op)) {
		cases[int64(choice.Value.Bits())<<unused>>unused] = 1 + i
	}
	return func(f *frame) *basicBlock { return edges[cases[flag(f)]](f) }
}

// maxCallDepth stops a recursion that has no end before Go's stack does.
const maxCallDepth = 100_000

func (c *compiler) call(op *ir.Op) step {
	operands := op.Operands()
	var callee func(*frame) *function
	if op.Is(fn.Call) {
		known := c.function(c.symbols.Lookup(op, fn.Callee(op)))
		callee = func(*frame) *function { return known }
	} else {
		at := c.at(operands[0])
		callee, operands = func(f *frame) *function { return f.machine.indirect[f.number(op, at)] }, operands[1:]
	}
	args, results, order := c.cells(operands...), c.cells(op.Results()...), c.order
	return func(f *frame) {
		if len(f.calls) == maxCallDepth {
			f.fail(op, "nests calls more than %d deep", maxCallDepth)
		}
		code := callee(f)
		inner := code.newFrame(f.thread)
		transfer(inner, code.paramCells, f, args)
		f.calls = append(f.calls, op)
		f.enter(order)
		code.run(inner)
		f.leave()
		f.calls = f.calls[:len(f.calls)-1]
		transfer(f, results, inner, code.resultCells)
	}
}

func (c *compiler) functionValue(op *ir.Op) step {
	at, index := c.at(op.Result(0)), int64(len(c.indirect))
	c.indirect = append(c.indirect, c.function(c.symbols.Lookup(op, op.Attr("value"))))
	return func(f *frame) { f.setNumber(at, index) }
}

func (c *compiler) assert(op *ir.Op) step {
	holds := c.signed(op.Operand(0))
	return func(f *frame) {
		if holds(f) == 0 {
			f.fail(op, "failed: %s", op.Attr(cf.MessageName).Text())
		}
	}
}

func (c *compiler) ifElse(op *ir.Op) step {
	condition := c.signed(op.Operand(0))
	return c.choose(op, func(f *frame) bool { return condition(f) != 0 })
}

func (c *compiler) choose(op *ir.Op, holds func(*frame) bool) step {
	yield := c.yieldTo(op.Results())
	then, otherwise := c.region(op.Region(0), yield), c.region(op.Region(1), yield)
	return func(f *frame) {
		if holds(f) {
			then(f)
		} else {
			otherwise(f)
		}
	}
}

func (c *compiler) indexSwitch(op *ir.Op) step {
	flag, cases := c.signed(op.Operand(0)), scf.IndexSwitchOp{Op: op}.Cases()
	var bodies []step
	for _, r := range op.Regions() {
		bodies = append(bodies, c.region(r, c.yieldTo(op.Results())))
	}
	return func(f *frame) { bodies[1+slices.Index(cases, flag(f))](f) }
}

// counter is the induction variable of a loop.
type counter struct {
	variable             *ir.Value
	lower, upper, stride quantity
	unsigned             bool
}

// count returns a loop. It ends where the next value would pass the bound, so it never wraps.
func (c *compiler) count(op *ir.Op, order int64, k counter, body step) step {
	at, mask := c.at(k.variable), lowBits(k.variable.Type().Width())
	return func(f *frame) {
		lower, upper, stride := k.lower(f), k.upper(f), k.stride(f)
		enters := lower < upper
		if k.unsigned {
			enters = uint64(lower) < uint64(upper)
		}
		if !enters {
			return
		}
		if stride == 0 || stride < 0 && !k.unsigned {
			f.fail(op, "has the step %d, which is not positive", stride)
		}
		f.enter(order)
		for i, by := uint64(lower), uint64(stride)&mask; ; i += by {
			f.cells[at] = cell{bits: i & mask}
			body(f)
			if (uint64(upper)-i)&mask <= by {
				break
			}
			f.iterate()
		}
		f.leave()
	}
}

// carrying compiles a loop whose body takes the counter, and then the values that it carries.
func (c *compiler) carrying(op *ir.Op, k counter, inits []*ir.Value) step {
	order, carried := c.order, op.Body().Args()[1:]
	return sequence(c.move(carried, inits), c.count(op, order, k, c.region(op.Region(0), c.yieldTo(carried))), c.move(op.Results(), carried))
}

func (c *compiler) forLoop(op *ir.Op) step {
	loop := scf.ForOp{Op: op}
	return c.carrying(op, counter{loop.Induction(), c.signed(loop.Lower()), c.signed(loop.Upper()), c.signed(loop.Step()), loop.IsUnsigned()}, loop.Inits())
}

func (c *compiler) whileLoop(op *ir.Op) step {
	loop, order := scf.WhileOp{Op: op}, c.order
	var continues quantity
	before := c.region(op.Region(0), func(condition *ir.Op) step {
		continues = c.signed(condition.Operand(0))
		return c.move(loop.After().Args(), condition.Operands()[1:])
	})
	after := c.region(op.Region(1), c.yieldTo(loop.Before().Args()))
	return sequence(c.move(loop.Before().Args(), op.Operands()), func(f *frame) {
		f.enter(order)
		for before(f); continues(f) != 0; before(f) {
			after(f)
			f.iterate()
		}
		f.leave()
	}, c.move(op.Results(), loop.After().Args()))
}

// nest runs the iterations of a parallel loop in row-major order.
func (c *compiler) nest(op *ir.Op, lowers, uppers, strides []quantity, leave exit) step {
	order := c.order
	body := c.region(op.Region(0), leave)
	for i := range slices.Backward(lowers) {
		body = c.count(op, order, counter{variable: op.Body().Arg(i), lower: lowers[i], upper: uppers[i], stride: strides[i]}, body)
	}
	return body
}

func (c *compiler) parallel(op *ir.Op) step {
	loop := scf.ParallelOp{Op: op}
	reduce := func(terminator *ir.Op) step {
		var steps []step
		for i, r := range terminator.Regions() {
			total := op.Results()[i : i+1]
			steps = append(steps, c.move(r.Entry().Args(), []*ir.Value{total[0], terminator.Operand(i)}), c.region(r, c.yieldTo(total)))
		}
		return sequence(steps...)
	}
	return sequence(c.move(op.Results(), loop.Inits()), c.nest(op, c.numbers(loop.Lowers()), c.numbers(loop.Uppers()), c.numbers(loop.Steps()), reduce))
}

func (c *compiler) forall(op *ir.Op) step {
	if op.NumResults() > 0 {
		refuse(op, "it works on tensors")
	}
	bounds := scf.ForallOp{Op: op}.Bounds()
	return c.nest(op, c.quantities(bounds[0]), c.quantities(bounds[1]), c.quantities(bounds[2]), c.yieldTo(nil))
}

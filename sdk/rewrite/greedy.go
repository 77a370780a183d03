package rewrite

import (
	"cmp"
	"slices"
	"sync"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Patterns lists the patterns to try on each op, in order.
type Patterns map[ir.OpName][]ir.Pattern

// Config says what [Greedy] does besides folding, erasing dead ops, and gathering
// equal constants at the start of the nearest op that is isolated from above.
type Config struct {
	Patterns Patterns
	// AnyOp are tried on every op, after Patterns.
	AnyOp []ir.Pattern
	// Canonical also applies each op's own canonicalisation patterns.
	Canonical bool
	// BottomUp starts from the last op rather than the first.
	BottomUp bool
	// KeepRegions leaves unreachable blocks and unused block arguments alone.
	KeepRegions bool
	// Only, if set, leaves the root, and each op isolated from above, as it is unless it holds an op for which this is true.
	Only func(op *ir.Op) bool
	// MergeBlocks also merges blocks that differ at most in the outer values that they use,
	// and drops the block arguments to which every branch passes the same value.
	MergeBlocks bool
	// MaxRounds limits the sweeps over all ops. Zero means 10.
	MaxRounds int
	// MaxRewrites limits the rewrites in one sweep. Zero means no limit.
	MaxRewrites int
	// MustConverge makes it an error if the last sweep allowed still changes something.
	MustConverge bool
}

// Greedy rewrites all inside an op until nothing changes. It treats nested ops that are isolated from above
// in parallel, so a pattern may change nothing outside the nearest of those. Patterns that undo each other are an error.
func Greedy(root *ir.Op, config Config) error {
	d := drivers.Get().(*driver)
	*d = driver{Config: config, root: root, builder: ir.NewBuilder(root.Context()), work: d.work, constants: d.constants}
	d.builder.Listener = d
	nested, err := d.run()
	if err != nil {
		return err
	}
	const smallMap = 1 << 10 // clearing a larger one would cost each later user more than making its own
	if len(d.constants) < smallMap {
		clear(d.constants)
		*d = driver{work: d.work, constants: d.constants}
		drivers.Put(d)
	}
	if len(nested) == 0 {
		return nil
	}
	return ir.Parallel(len(nested), func(i int) error { return Greedy(nested[i], config) })
}

// drivers keeps the memory of worklists and tables from one function to the next.
var drivers = sync.Pool{New: func() any { return new(driver) }}

// run rewrites the root's own ops, and returns those that are isolated from above.
func (d *driver) run() (nested []*ir.Op, err error) {
	defer d.work.Clear()
	if d.Only == nil || d.holdsWanted(d.root) {
		err = d.sweep()
	}
	return slices.DeleteFunc(d.isolated, (*ir.Op).IsErased), err
}

func (d *driver) sweep() error {
	for range cmp.Or(d.MaxRounds, 10) {
		d.fill()
		changed, err := d.drain()
		if err != nil {
			return err
		}
		if !d.KeepRegions && d.sawBranches {
			changed = simplifyRegions(d.root) || changed
			changed = d.MergeBlocks && mergeBlocks(d.root) || changed
		}
		if !changed {
			return nil
		}
	}
	if d.MustConverge {
		return d.root.Errorf("still changes after %d sweeps", cmp.Or(d.MaxRounds, 10))
	}
	return nil
}

type driver struct {
	Config
	root        *ir.Op
	builder     *ir.Builder
	work        ir.Worklist
	constants   map[constantKey]*ir.Op
	isolated    []*ir.Op
	around      []*ir.Op // ops inside which something changed
	sawBranches bool
}

type constantKey struct {
	def   *ir.OpDef
	props *ir.Attr
	typ   *ir.Type
	home  *ir.Block
}

// ConstantBarrier, among an op's interfaces, keeps the constants inside it from being moved out.
type ConstantBarrier struct{}

// InterfaceName implements [ir.Interface].
func (ConstantBarrier) InterfaceName() string { return "ConstantBarrier" }

// holdsWanted looks for an op that Only accepts, and notes the isolated ops that it passes.
func (d *driver) holdsWanted(parent *ir.Op) bool {
	for op := range parent.Children() {
		if op.Has(ir.Isolated) {
			d.isolated = append(d.isolated, op)
		} else if d.Only(op) || op.NumRegions() > 0 && d.holdsWanted(op) {
			return true
		}
	}
	return false
}

func (d *driver) fill() {
	clear(d.constants)
	d.isolated = d.isolated[:0]
	d.fillFrom(d.root, nil)
	if !d.BottomUp {
		d.work.Reverse()
	}
}

// fillFrom queues what is inside an op. Constants go to home, or to each region's entry if that is nil.
func (d *driver) fillFrom(parent *ir.Op, home *ir.Block) {
	if _, barrier := ir.InterfaceOf[ConstantBarrier](parent); barrier || !parent.Def().Registered() {
		home = nil
	}
	for _, region := range parent.Regions() {
		d.sawBranches = d.sawBranches || region.Entry() != region.Last()
		home := cmp.Or(home, region.Entry())
		for block := range region.Blocks() {
			for op := range block.Ops() {
				d.enqueue(op, home)
			}
		}
	}
}

func (d *driver) enqueue(op *ir.Op, home *ir.Block) {
	if op.Has(ir.ConstantLike) && !d.gather(op, home) {
		return
	}
	if !d.BottomUp {
		d.work.Push(op)
	}
	if op.Has(ir.Isolated) {
		d.isolated = append(d.isolated, op)
	} else if op.NumRegions() > 0 {
		d.fillFrom(op, home)
	}
	d.work.Push(op)
}

// gather moves a constant to the start of its home, or replaces it by an equal one and returns false.
func (d *driver) gather(op *ir.Op, home *ir.Block) bool {
	key := constantKey{op.Def(), op.Properties(), op.Type(), home}
	if known := d.constants[key]; known != nil {
		op.Result(0).ReplaceUses(known.Result(0))
		op.Erase()
		known.SetLoc(ir.Loc{})
		return false
	}
	if d.constants == nil {
		d.constants = map[constantKey]*ir.Op{}
	}
	d.constants[key] = op
	if prev := op.Prev(); op.Block() != home || prev != nil && !d.leads(prev, home) {
		home.Insert(op, home.First())
		op.SetLoc(ir.Loc{})
	}
	return true
}

// leads reports whether an op is among the constants gathered at the start of a block.
func (d *driver) leads(op *ir.Op, home *ir.Block) bool {
	return op.Has(ir.ConstantLike) && d.constants[constantKey{op.Def(), op.Properties(), op.Type(), home}] == op
}

// Each op may cause this many rewrites, on average, before the patterns are taken to loop.
const (
	rewritesPerOp = 1000
	spareRewrites = 1 << 20
)

func (d *driver) drain() (changed bool, err error) {
	budget := spareRewrites + rewritesPerOp*d.work.Len()
	rewrites := 0
	for op := d.next(); op != nil; op = d.next() {
		if op.Block() == nil || !d.rewrite(op) {
			continue
		}
		if rewrites++; rewrites == d.MaxRewrites {
			d.work.Clear()
			break
		} else if rewrites > budget {
			return true, op.Errorf("is rewritten without end: some patterns undo each other")
		}
	}
	return rewrites > 0, nil
}

// next leaves the ops around changes until last, so that a large one is not looked at again after each.
func (d *driver) next() *ir.Op {
	if op := d.work.Pop(); op != nil {
		return op
	}
	for _, op := range d.around {
		d.work.Push(op)
	}
	d.around = d.around[:0]
	return d.work.Pop()
}

func (d *driver) rewrite(op *ir.Op) bool {
	b := d.builder
	if op.IsDead() {
		b.Erase(op)
		return true
	}
	values, changed := Fold(b, op)
	if values != nil {
		b.Replace(op, values...)
		return true
	}
	if changed {
		d.Changed(op)
	}
	return d.try(d.Patterns[op.Name()], op) || d.try(d.AnyOp, op) || d.Canonical && d.try(op.Def().Canonicalize, op) || changed
}

func (d *driver) try(patterns []ir.Pattern, op *ir.Op) bool {
	for _, pattern := range patterns {
		d.builder.MoveTo(op.Block(), op)
		d.builder.Loc = op.Loc()
		if pattern(d.builder, op) {
			return true
		}
	}
	return false
}

func (d *driver) Inserted(op *ir.Op) { d.Changed(op) }

// Changed also queues the op around, whose patterns may look inside it.
func (d *driver) Changed(op *ir.Op) {
	if op == d.root {
		return
	}
	d.work.Push(op)
	d.changedAround(op)
}

func (d *driver) changedAround(op *ir.Op) {
	if parent, n := op.Parent(), len(d.around); parent != nil && parent != d.root && (n == 0 || d.around[n-1] != parent) {
		d.around = append(d.around, parent)
	}
}

// Erasing queues the ops that may lose their last use.
func (d *driver) Erasing(erased *ir.Op) {
	d.changedAround(erased)
	for op := range erased.Walk() {
		for i := range op.NumOperands() {
			if v := op.Operand(i); v != nil && v.Op() != nil && v.Op() != d.root {
				d.work.Push(v.Op())
			}
		}
	}
}

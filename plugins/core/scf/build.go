package scf

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// The names of the ops' attributes.
const (
	UnsignedName = "unsignedCmp"
	NoInlineName = "no_inline"
	CasesName    = "cases"
	MappingName  = "mapping"
)

// ForOp is a view of an scf.for.
type ForOp struct{ *ir.Op }

// NewFor makes an scf.for. Its body is empty: the caller ends it with a [Yield].
func NewFor(b *ir.Builder, lower, upper, step *ir.Value, inits ...*ir.Value) ForOp {
	types := ir.TypesOf(inits)
	op := b.Create(For, ir.State{Operands: append([]*ir.Value{lower, upper, step}, inits...), Results: types})
	op.Region(0).AddBlock(b.Loc, append([]*ir.Type{lower.Type()}, types...)...)
	return ForOp{op}
}

// Lower returns the first value of the induction variable.
func (f ForOp) Lower() *ir.Value { return f.Operand(0) }

// Upper returns the bound that the induction variable stays below.
func (f ForOp) Upper() *ir.Value { return f.Operand(1) }

// Step returns what each iteration adds to the induction variable.
func (f ForOp) Step() *ir.Value { return f.Operand(2) }

// Inits returns the first values of what the loop carries.
func (f ForOp) Inits() []*ir.Value { return f.Operands()[3:] }

// Induction returns the induction variable.
func (f ForOp) Induction() *ir.Value { return f.Body().Arg(0) }

// IterArgs returns the body's arguments for what the loop carries.
func (f ForOp) IterArgs() []*ir.Value { return f.Body().Args()[1:] }

// Yield returns the body's terminator.
func (f ForOp) Yield() *ir.Op { return f.Body().Last() }

// IsUnsigned reports whether the bounds are compared as unsigned numbers.
func (f ForOp) IsUnsigned() bool { return f.Attr(UnsignedName) != nil }

// IfOp is a view of an scf.if.
type IfOp struct{ *ir.Op }

// NewIf makes an scf.if, which has an else block if asked or if it has results.
// Its blocks are empty: the caller ends each with a [Yield].
func NewIf(b *ir.Builder, condition *ir.Value, withElse bool, results ...*ir.Type) IfOp {
	op := b.Create(If, ir.State{Operands: []*ir.Value{condition}, Results: results})
	op.Region(0).AddBlock(b.Loc)
	if withElse || len(results) > 0 {
		op.Region(1).AddBlock(b.Loc)
	}
	return IfOp{op}
}

// Condition returns the i1 that picks a block.
func (i IfOp) Condition() *ir.Value { return i.Operand(0) }

// Then returns the block that runs if the condition holds.
func (i IfOp) Then() *ir.Block { return i.Body() }

// Else returns the block that runs otherwise, or nil.
func (i IfOp) Else() *ir.Block { return i.Region(1).Entry() }

// WhileOp is a view of an scf.while. Its operands are the first values of what it carries.
type WhileOp struct{ *ir.Op }

// NewWhile makes an scf.while. Its blocks are empty: the caller ends the first with a [Condition],
// whose operands are an i1 and then the values to pass on, and the second with a [Yield].
func NewWhile(b *ir.Builder, results []*ir.Type, inits ...*ir.Value) WhileOp {
	op := b.Create(While, ir.State{Operands: inits, Results: results})
	op.Region(0).AddBlock(b.Loc, ir.TypesOf(inits)...)
	op.Region(1).AddBlock(b.Loc, results...)
	return WhileOp{op}
}

// Before returns the block that decides whether to go on.
func (w WhileOp) Before() *ir.Block { return w.Body() }

// After returns the block that runs when the loop goes on.
func (w WhileOp) After() *ir.Block { return w.Region(1).Entry() }

// Condition returns the terminator of the first block.
func (w WhileOp) Condition() *ir.Op { return w.Before().Last() }

// Yield returns the terminator of the second block.
func (w WhileOp) Yield() *ir.Op { return w.After().Last() }

// ParallelOp is a view of an scf.parallel.
type ParallelOp struct{ *ir.Op }

// NewParallel makes an scf.parallel. Its body is empty: the caller ends it with [NewReduce].
func NewParallel(b *ir.Builder, lowers, uppers, steps []*ir.Value, inits ...*ir.Value) ParallelOp {
	op := b.Create(Parallel, ir.State{Groups: [][]*ir.Value{lowers, uppers, steps, inits}, Results: ir.TypesOf(inits)})
	op.Region(0).AddBlock(b.Loc, slices.Repeat([]*ir.Type{ir.Index}, len(steps))...)
	return ParallelOp{op}
}

// NewReduce makes an scf.reduce with one region for each value. Each has an empty block
// with two arguments, which the caller ends with a [ReduceReturn].
func NewReduce(b *ir.Builder, values ...*ir.Value) *ir.Op {
	op := b.Op(Reduce, values...)
	for _, v := range values {
		op.AddRegion(nil).AddBlock(b.Loc, v.Type(), v.Type())
	}
	return op
}

// Lowers returns the first value of each induction variable.
func (p ParallelOp) Lowers() []*ir.Value { return p.Group("lowerBound") }

// Uppers returns the bound that each induction variable stays below.
func (p ParallelOp) Uppers() []*ir.Value { return p.Group("upperBound") }

// Steps returns the step of each induction variable.
func (p ParallelOp) Steps() []*ir.Value { return p.Group("step") }

// Inits returns the first value of each reduction.
func (p ParallelOp) Inits() []*ir.Value { return p.Group("initVals") }

// Inductions returns the induction variables.
func (p ParallelOp) Inductions() []*ir.Value { return p.Body().Args() }

// Reduce returns the body's terminator.
func (p ParallelOp) Reduce() *ir.Op { return p.Body().Last() }

// IndexSwitchOp is a view of an scf.index_switch.
type IndexSwitchOp struct{ *ir.Op }

// Cases returns the value that picks each case.
func (s IndexSwitchOp) Cases() []int64 { return s.Attr(CasesName).Ints() }

// Case returns the block of case i.
func (s IndexSwitchOp) Case(i int) *ir.Block { return s.Region(i + 1).Entry() }

// Default returns the block that runs if no case does.
func (s IndexSwitchOp) Default() *ir.Block { return s.Body() }

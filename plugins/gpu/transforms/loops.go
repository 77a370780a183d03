package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// ParallelLoopsToGPU is the pass convert-parallel-loops-to-gpu.
var ParallelLoopsToGPU = &pass.Pass{
	Name:    "convert-parallel-loops-to-gpu",
	Summary: "Turn each nest of mapped scf.parallel loops into a gpu.launch, and leave those that would then compute something else.",
	Run: func(_ *pass.Context, root *ir.Op) error {
		for _, loop := range outermostParallels(root, nil) {
			launchNest(loop)
		}
		return nil
	},
}

// A nest copies loops into a launch. Its methods report whether they could.
type nest struct {
	root   scf.ParallelOp
	launch gpu.LaunchOp
	// host stands in front of the launch.
	host   *ir.Builder
	copies ir.Mapping
	// sizes has the size of each processor in use.
	sizes [gpu.Sequential]*ir.Value
	// doubtful holds the sizes that may be zero or negative, as no launch's may.
	doubtful []*ir.Value
	// reducedOver counts the dimensions of the loop that has a result.
	reducedOver int
}

func launchNest(loop scf.ParallelOp) {
	if loop.Attr(scf.MappingName) == nil || loop.NumResults() > 0 {
		return
	}
	b := ir.Before(loop.Op)
	one := arith.ConstantIndex(b, 1)
	ones := gpu.Dim3{one, one, one}
	n := nest{root: loop, launch: gpu.NewLaunch(b, gpu.Config{Grid: ones, Block: ones})}
	n.host = b.Before(n.launch.Op)
	end := b.AtEnd(n.launch.Body()).Op(gpu.Terminator)

	if !n.copyLoop(b.Before(end), loop) || n.reducedOver > 0 && n.reducedOver != countUsed(n.sizes[gpu.ThreadX:]) {
		for !one.Op().IsErased() {
			loop.Prev().Erase()
		}
		return
	}
	for i, size := range n.sizes {
		if size != nil {
			n.launch.SetOperand(i, size)
		}
	}
	n.skipIfEmpty()
	loop.Erase()
}

// skipIfEmpty puts the launch under the condition that each loop has an iteration.
func (n *nest) skipIfEmpty() {
	if len(n.doubtful) == 0 {
		return
	}
	least := n.doubtful[0]
	for _, size := range n.doubtful[1:] {
		least = arith.Binary(n.host, arith.MinSI, least, size)
	}
	when(n.host, arith.NewCmpI(n.host, arith.SGT, least, arith.ConstantIndex(n.host, 0))).Insert(n.launch.Op)
}

func countUsed(sizes []*ir.Value) int {
	return len(slices.DeleteFunc(slices.Clone(sizes), func(v *ir.Value) bool { return v == nil }))
}

func (n *nest) copyLoop(b *ir.Builder, loop scf.ParallelOp) bool {
	mappings := loop.Attr(scf.MappingName)
	if mappings.Kind() != ir.ArrayAttrKind || mappings.Len() != len(loop.Inductions()) {
		return false
	}
	outer, lowers, uppers, steps := b, loop.Lowers(), loop.Uppers(), loop.Steps()
	for i, induction := range loop.Inductions() {
		m, ok := gpu.LoopMappingOf(mappings.At(i))
		s := span{lowers[i], uppers[i], steps[i]}
		if !ok || loop.NumResults() > 0 && (m.Processor < gpu.ThreadX || m.Processor == gpu.Sequential || !s.isSureToRun()) {
			return false
		}
		if m.Processor == gpu.Sequential {
			inner := scf.NewFor(b, n.copies.Value(s.lower), n.copies.Value(s.upper), n.copies.Value(s.step))
			n.copies.Map(induction, inner.Induction())
			b = b.Before(b.AtEnd(inner.Body()).Op(scf.Yield))
		} else if b = n.spread(b, induction, s, m); b == nil {
			return false
		}
	}
	for name, value := range loop.Discardable().Entries() {
		if name != scf.MappingName {
			n.launch.SetAttr(name, value)
		}
	}
	return n.copyBody(b, loop) && (loop.NumResults() == 0 || n.reduce(outer, loop))
}

// span is one dimension of a loop.
type span struct{ lower, upper, step *ir.Value }

func (s span) isSureToRun() bool {
	lower, hasLower := s.lower.ConstantInt()
	upper, hasUpper := s.upper.ConstantInt()
	return hasLower && hasUpper && lower < upper
}

// spread gives each iteration of a dimension to one processor. It returns where the body goes, or nil.
func (n *nest) spread(b *ir.Builder, induction *ir.Value, s span, m gpu.LoopMapping) *ir.Builder {
	if n.sizes[m.Processor] != nil || !isUnary(m.Map) || !isUnary(m.Bound) {
		return nil
	}
	upper := n.onHost(s.upper)
	exact := upper != nil
	if !exact {
		limit, source := upperLimit(s.upper)
		if limit == ir.Dynamic {
			return nil
		}
		if upper = source; upper == nil || n.root.Region(0).Defines(upper) {
			upper = arith.ConstantIndex(n.host, limit)
		}
	}
	lower, step := n.onHost(s.lower), n.onHost(s.step)
	if lower == nil || step == nil {
		return nil
	}
	d, s0, s1 := ir.AffineDim(0), ir.AffineSymbol(0), ir.AffineSymbol(1)
	n.sizes[m.Processor] = apply(n.host, m.Bound, d.Sub(s0).CeilDiv(s1), upper, lower, step)
	if !(span{lower, upper, step}).isSureToRun() {
		n.doubtful = append(n.doubtful, n.sizes[m.Processor])
	}
	index := apply(b, m.Map, d.Mul(s0).Add(s1), n.launch.Body().Arg(int(m.Processor)), n.copies.Value(s.step), n.copies.Value(s.lower))
	n.copies.Map(induction, index)
	if exact {
		return b
	}
	return when(b, arith.NewCmpI(b, arith.SLT, index, n.copies.Value(s.upper)))
}

// when makes an scf.if, and returns a builder for the ops that it guards.
func when(b *ir.Builder, condition *ir.Value) *ir.Builder {
	return b.Before(b.AtEnd(scf.NewIf(b, condition, false).Then()).Op(scf.Yield))
}

func isUnary(m *ir.Attr) bool { return m.NumDims() == 1 && m.NumSymbols() == 0 && m.NumExprs() == 1 }

// apply computes outer(inner), where inner is an expression of one dimension and two symbols.
func apply(b *ir.Builder, outer *ir.Attr, inner *ir.AffineExpr, operands ...*ir.Value) *ir.Value {
	composed := ir.AffineMap(1, 2, outer.Expr(0).Replace([]*ir.AffineExpr{inner}, nil))
	return b.ValueWith(affine.Apply, ir.Index, ir.Named(affine.Map, composed), operands...)
}

// onHost returns a value in a form that can be used in front of the launch, or nil.
func (n *nest) onHost(v *ir.Value) *ir.Value {
	if !n.root.Region(0).Defines(v) {
		return v
	}
	if number, ok := v.ConstantInt(); ok {
		return arith.ConstantIndex(n.host, number)
	}
	return nil
}

// upperLimit returns a number that the size of a tile does not exceed, or [ir.Dynamic], and the constant that holds it, if any.
func upperLimit(size *ir.Value) (limit int64, source *ir.Value) {
	if number, ok := size.ConstantInt(); ok {
		return number, size
	}
	switch op := size.Op(); {
	case op.Is(affine.Min):
		for _, e := range op.Attr(affine.Map).Exprs() {
			if number, ok := e.Constant(); ok {
				return number, nil
			}
		}
	case op.Is(arith.MinSI):
		if limit, source = upperLimit(op.Operand(0)); limit != ir.Dynamic {
			return limit, source
		}
		return upperLimit(op.Operand(1))
	case op.Is(arith.MulI):
		lhs, _ := upperLimit(op.Operand(0))
		rhs, _ := upperLimit(op.Operand(1))
		if min(lhs, rhs) >= 0 && max(lhs, rhs) < 1<<31 {
			return lhs * rhs, nil
		}
	}
	return ir.Dynamic, nil
}

// copyBody copies the ops of a loop. Those beside an inner loop run once for each of its processors, unordered,
// so they may have no effects. The exception is to write after a reduction, for which all threads have met.
func (n *nest) copyBody(b *ir.Builder, loop scf.ParallelOp) bool {
	var inner *ir.Op
	var effects ir.Effect
	for op := range loop.Children() {
		switch {
		case op.Is(scf.Reduce):
		case op.Is(scf.Parallel):
			if inner != nil || effects != 0 || !n.copyLoop(b, scf.ParallelOp{Op: op}) {
				return false
			}
			inner = op
		default:
			if inner != nil && op.Effects() != 0 && (inner.NumResults() == 0 || op.Effects() != ir.Writes || effects != 0) {
				return false
			}
			effects |= op.Effects()
			b.Clone(op, &n.copies)
		}
	}
	return true
}

// reduce gives a loop over the threads of a block its result.
func (n *nest) reduce(b *ir.Builder, loop scf.ParallelOp) bool {
	t, combine := loop.Type(), loop.Reduce().Region(0)
	if loop.NumResults() > 1 || n.reducedOver > 0 || !t.IsSignless() && !t.IsFloat() || len(combine.Captures()) > 0 {
		return false
	}
	n.reducedOver = len(loop.Inductions())
	total := b.Value(gpu.AllReduce, t, n.copies.Value(loop.Reduce().Operand(0)))
	all := total.Op()
	new(ir.Mapping).CloneRegion(combine, all.Region(0))
	all.Body().Last().Morph(gpu.Yield)
	if init := loop.Inits()[0]; !isZeroOfSum(init, combine.Entry()) {
		total = combineWith(b, all, n.copies.Value(init), total)
	}
	n.copies.Map(loop.Result(0), total)
	return true
}

func isZeroOfSum(init *ir.Value, combine *ir.Block) bool {
	sum := combine.Last().Operand(0).Op()
	return init.Constant() == arith.Zero(init.Type()) && (sum.Is(arith.AddF) || sum.Is(arith.AddI)) &&
		sum.Operand(0).Op() == nil && sum.Operand(1).Op() == nil
}

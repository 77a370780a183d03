package transforms

import (
	"math"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// interval bounds an integer, read as signed. The bounds are floats, so that no product
// overflows; they are exact below 2^53, and an interval that goes beyond is given up.
type interval struct{ low, high float64 }

func wholeRange(t *ir.Type) interval {
	half := math.Ldexp(1, t.Width()-1)
	return interval{-half, half - 1}
}

func (r interval) within(outer interval) bool { return outer.low <= r.low && r.high <= outer.high }
func (r interval) fits32() bool               { return r.within(wholeRange(ir.I32)) }

func hull(points ...float64) interval { return interval{slices.Min(points), slices.Max(points)} }

// narrower moves i64 arithmetic to i32, which a GPU does several times faster.
type narrower struct {
	function *ir.Op
	ranges   ir.ValueMap[interval]
	lows     ir.ValueMap[*ir.Value]
}

func narrow(function *ir.Op) {
	n := &narrower{function: function}
	ops := slices.Collect(function.Walk())
	for _, op := range ops {
		n.bound(op)
	}
	// Old ops stay until all are rewritten, so that low sees what each value was made from.
	replacements := map[*ir.Op]*ir.Value{}
	for _, op := range ops {
		if with := n.rewrite(op); with != nil {
			replacements[op] = with
		}
	}
	for _, op := range ops {
		if with := replacements[op]; with != nil {
			for next := replacements[with.Op()]; next != nil; next = replacements[with.Op()] {
				with = next
			}
			op.Result(0).ReplaceUses(with)
		}
	}
}

func (n *narrower) rangeOf(v *ir.Value) interval {
	if r, ok := n.ranges.Lookup(v); ok {
		return r
	}
	return wholeRange(v.Type())
}

func (n *narrower) set(v *ir.Value, r interval) {
	if r.within(wholeRange(v.Type())) && r.within(interval{-1 << 52, 1 << 52}) {
		n.ranges.Set(v, r)
	}
}

// bound works out the range of an op's result, or of a loop's induction variable.
func (n *narrower) bound(op *ir.Op) {
	if op.Is(scf.For) {
		loop := scf.ForOp{Op: op}
		if lower, upper := n.rangeOf(loop.Lower()), n.rangeOf(loop.Upper()); !loop.IsUnsigned() || min(lower.low, upper.low) >= 0 {
			n.set(loop.Induction(), hull(lower.low, max(upper.high-1, lower.low)))
		}
		return
	}
	if op.NumResults() != 1 || !op.Type().IsIntOrIndex() {
		return
	}
	v := op.Result(0)
	if c, ok := v.ConstantInt(); ok && op.Type() != ir.I1 {
		n.set(v, hull(float64(c)))
	} else if count := n.idCount(op); count > 0 {
		n.set(v, interval{0, count - 1})
	} else if op.Name().Dialect() == "arith" && op.NumOperands() > 0 && op.Operand(0).Type().IsIntOrIndex() {
		if r, ok := n.boundArith(op); ok {
			n.set(v, r)
		} else if op.Type() == ir.I64 && n.agreesIn32(op) {
			n.set(v, wholeRange(ir.I32))
		}
	}
}

// idCount returns a number that an ID or a size of the launch is below, or 0 for another op.
func (n *narrower) idCount(op *ir.Op) float64 {
	// The runtime refuses larger launches.
	const threads, blocks = device.MaxThreads + 1, 1 << 31
	known := func(name string, otherwise float64) float64 {
		if size := knownSize(n.function, name); size != nil {
			return float64(size[gpu.DimensionOf(op)])
		}
		return otherwise
	}
	switch op.Name() {
	case gpu.ThreadID:
		return known(gpu.KnownBlockSizeName, threads)
	case gpu.BlockID:
		return known(gpu.KnownGridSizeName, blocks)
	case gpu.GridDim:
		return blocks
	case gpu.LaneID, gpu.SubgroupSize:
		return 256
	case gpu.SubgroupID, gpu.NumSubgroups:
		if size := knownSize(n.function, gpu.KnownBlockSizeName); size != nil {
			return float64(size[0]*size[1]*size[2] + 1)
		}
		return threads
	}
	return 0
}

func (n *narrower) boundArith(op *ir.Op) (interval, bool) {
	x, y := n.rangeOf(op.Operand(0)), n.rangeOf(op.Operand(op.NumOperands()-1))
	natural := x.low >= 0 && y.low >= 0
	switch op.Name() {
	case arith.ExtSI, arith.TruncI, arith.IndexCast:
		return x, true
	case arith.ExtUI, arith.IndexCastUI:
		if !natural {
			x = interval{0, math.Ldexp(1, op.Operand(0).Type().Width()) - 1}
		}
		return x, true
	case arith.Select:
		x = n.rangeOf(op.Operand(1))
		return hull(x.low, x.high, y.low, y.high), true
	case arith.AddI:
		return interval{x.low + y.low, x.high + y.high}, n.exact(op)
	case arith.SubI:
		return interval{x.low - y.high, x.high - y.low}, n.exact(op)
	case arith.MulI:
		return hull(x.low*y.low, x.low*y.high, x.high*y.low, x.high*y.high), true
	case arith.ShLI:
		return interval{x.low, x.high * math.Exp2(y.high)}, natural && y.high < 32
	case arith.DivSI, arith.DivUI, arith.FloorDivSI, arith.CeilDivSI, arith.CeilDivUI:
		return interval{0, math.Ceil(x.high / max(y.low, 1))}, natural && n.exact(op)
	case arith.ShRUI, arith.ShRSI:
		return interval{0, math.Ceil(x.high / math.Exp2(y.low))}, natural && n.exact(op)
	case arith.RemUI:
		return interval{0, y.high - 1}, y.low > 0
	case arith.RemSI:
		return interval{max(min(x.low, 0), 1-y.high), min(max(x.high, 0), y.high-1)}, y.low > 0
	case arith.AndI, arith.MinUI:
		if natural {
			y.high = min(x.high, y.high)
		} else if y.low < 0 {
			y = x
		}
		return interval{0, y.high}, y.low >= 0
	case arith.OrI, arith.XOrI, arith.MaxUI:
		return interval{0, x.high + y.high}, natural
	case arith.MinSI:
		return interval{min(x.low, y.low), min(x.high, y.high)}, true
	case arith.MaxSI:
		return interval{max(x.low, y.low), max(x.high, y.high)}, true
	}
	return x, false
}

// exact reports whether the bounds of an op's operands are free of rounding.
func (n *narrower) exact(op *ir.Op) bool {
	return !slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return !n.rangeOf(v).within(interval{-1 << 52, 1 << 52}) })
}

// low returns the low 32 bits of an i64. Sums and products need only those of their operands.
func (n *narrower) low(v *ir.Value) *ir.Value {
	low := n.lows.Get(v)
	if low == nil {
		low = n.computeLow(v)
		n.lows.Set(v, low)
	}
	return low
}

func (n *narrower) computeLow(v *ir.Value) *ir.Value {
	op, e := v.Op(), afterValue(v)
	if c, ok := v.ConstantInt(); ok {
		return e.i32(int64(int32(c)))
	}
	if op == nil {
		return e.resize(v, ir.I32)
	}
	switch name := op.Name(); name {
	case arith.ExtSI:
		return e.resize(op.Operand(0), ir.I32)
	case arith.ExtUI:
		return e.resizeUnsigned(op.Operand(0), ir.I32)
	case arith.Select:
		return arith.NewSelect(e.Builder, op.Operand(0), n.low(op.Operand(1)), n.low(op.Operand(2)))
	case arith.AddI, arith.SubI, arith.MulI, arith.AndI, arith.OrI, arith.XOrI:
	case arith.ShLI:
		if !n.rangeOf(op.Operand(1)).within(interval{0, 31}) {
			return e.resize(v, ir.I32)
		}
	default:
		if !n.agreesIn32(op) {
			return e.resize(v, ir.I32)
		}
	}
	return arith.Binary(e.Builder, op.Name(), n.low(op.Operand(0)), n.low(op.Operand(1)))
}

// agreesIn32 reports whether an op that looks at all bits of its i64 operands gives the same in i32.
func (n *narrower) agreesIn32(op *ir.Op) bool {
	if op.NumOperands() != 2 || op.Operand(0).Type() != ir.I64 || op.Operand(1).Type() != ir.I64 {
		return false
	}
	x, y := n.rangeOf(op.Operand(0)), n.rangeOf(op.Operand(1))
	if !x.fits32() || !y.fits32() {
		return false
	}
	switch op.Name() {
	case arith.CmpI, arith.MinSI, arith.MaxSI, arith.MinUI, arith.MaxUI:
		// Extending the sign keeps the unsigned order too.
		return true
	case arith.DivSI, arith.RemSI, arith.FloorDivSI, arith.CeilDivSI:
		return x.low > math.MinInt32 || y.low >= 0
	case arith.DivUI, arith.RemUI, arith.CeilDivUI:
		return x.low >= 0 && y.low >= 0
	case arith.ShRUI, arith.ShRSI:
		return (x.low >= 0 || op.Is(arith.ShRSI)) && y.within(interval{0, 31})
	}
	return false
}

// rewrite returns what can stand for an op's result, or nil.
func (n *narrower) rewrite(op *ir.Op) *ir.Value {
	switch e := (emitter{ir.After(op)}); {
	case op.NumOperands() == 0 || op.Operand(0).Type() != ir.I64:
	case op.Is(scf.For):
		n.narrowLoop(scf.ForOp{Op: op})
	case op.Is(arith.TruncI) && op.Type().Width() <= 32:
		return e.resize(n.low(op.Operand(0)), op.Type())
	case op.Is(arith.SIToFP) && n.rangeOf(op.Operand(0)).fits32():
		return e.Value(arith.SIToFP, op.Type(), n.low(op.Operand(0)))
	case !n.agreesIn32(op):
	case op.Is(arith.CmpI):
		return arith.NewCmpI(e.Builder, arith.IntPredicateOf(op), n.low(op.Operand(0)), n.low(op.Operand(1)))
	default:
		low := n.low(op.Result(0))
		return afterValue(low).resize(low, ir.I64)
	}
	return nil
}

func (n *narrower) narrowLoop(loop scf.ForOp) {
	lower, upper, step := n.rangeOf(loop.Lower()), n.rangeOf(loop.Upper()), n.rangeOf(loop.Step())
	natural := min(lower.low, upper.low, step.low) >= 0
	// The last step may pass 2^31, which only an unsigned comparison takes in its stride.
	overshoots := upper.high+step.high > math.MaxInt32
	if !lower.fits32() || !upper.fits32() || !step.fits32() || (overshoots || loop.IsUnsigned()) && !natural {
		return
	}
	for i := range 3 {
		loop.SetOperand(i, n.low(loop.Operand(i)))
	}
	if overshoots {
		loop.SetAttr(scf.UnsignedName, ir.Unit)
	}
	i := loop.Induction()
	bounds := n.rangeOf(i)
	wide := afterValue(i).Value(arith.ExtSI, ir.I64, i)
	i.ReplaceUses(wide)
	i.SetType(ir.I32)
	wide.Op().SetOperand(0, i)
	n.ranges.Set(wide, bounds)
}

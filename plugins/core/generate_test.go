package core_test

import (
	gomath "math"
	"math/rand/v2"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A generator makes random functions out of the shapes that the patterns look for.
type generator struct {
	*rand.Rand
	b      *ir.Builder
	values []*ir.Value
	depth  int
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) intType() *ir.Type { return oneOf(g, ir.I1, ir.I8, ir.I8, ir.I32, ir.Index) }

func (g *generator) floatType() *ir.Type { return oneOf(g, ir.F16, ir.F32, ir.F64) }

func (g *generator) constant(t *ir.Type) *ir.Value {
	if t.IsFloat() {
		return arith.ConstantFloat(g.b, t, oneOf(g, 0, gomath.Copysign(0, -1), 1, -1, 1.5, -2.5, 127, 200.5, 2050, 1e9, gomath.Inf(1), gomath.NaN()))
	}
	return arith.ConstantInt(g.b, t, oneOf[int64](g, 0, 0, 1, 1, -1, 2, 3, 7, 24, 100, 127, -128, 2049))
}

// value returns a recent value of a type, or a new constant.
func (g *generator) value(t *ir.Type) *ir.Value {
	for _, v := range slices.Backward(g.values) {
		if v.Type() == t && g.IntN(2) == 0 {
			if g.IntN(4) == 0 {
				break
			}
			return v
		}
	}
	return g.constant(t)
}

func (g *generator) valuesOf(types []*ir.Type) (values []*ir.Value) {
	for _, t := range types {
		values = append(values, g.value(t))
	}
	return values
}

func (g *generator) types() (types []*ir.Type) {
	for range g.IntN(4) {
		types = append(types, oneOf(g, ir.I1, ir.I8, ir.I8))
	}
	return types
}

func (g *generator) arithmetic() *ir.Value {
	b, t, f := g.b, g.intType(), g.floatType()
	switch g.IntN(12) {
	case 0, 1, 2:
		return b.ValueWith(oneOf(g, arith.AddI, arith.SubI, arith.AddI, arith.SubI, arith.MulI), t,
			ir.Named(arith.OverflowName, oneOf[arith.Overflow](g, 0, 0, 0, 0, 0, 1, 2).Attr()), g.value(t), g.value(t))
	case 3:
		return arith.Binary(b, oneOf(g, arith.AndI, arith.OrI, arith.XOrI, arith.XOrI), g.value(t), g.value(t))
	case 4:
		return arith.Binary(b, oneOf(g, arith.MaxSI, arith.MinSI, arith.MaxUI, arith.MinUI, arith.ShRSI, arith.ShLI, arith.DivSI,
			arith.RemUI, arith.CeilDivSI, arith.CeilDivUI, arith.FloorDivSI), g.value(t), g.value(t))
	case 5:
		return arith.NewCmpI(b, arith.IntPredicate(g.IntN(10)), g.value(t), g.value(t))
	case 6:
		return arith.NewSelect(b, g.value(ir.I1), g.value(t), g.value(t))
	case 7:
		return arith.NewCmpF(b, arith.FloatPredicate(g.IntN(16)), g.cast(g.value(ir.I32), f), g.value(f))
	case 8:
		return arith.Binary(b, oneOf(g, arith.AddF, arith.SubF, arith.MulF, arith.DivF, arith.MaximumF, arith.MinimumF), g.value(f), g.value(f))
	case 9:
		return g.cast(g.value(oneOf(g, g.floatType(), ir.I8, ir.I32)), f)
	case 10:
		return b.Create(oneOf(g, arith.MulSIExtended, arith.MulUIExtended),
			ir.State{Operands: []*ir.Value{g.value(t), g.value(t)}, Results: []*ir.Type{t, t}}).Result(g.IntN(2))
	}
	return g.cast(g.value(g.intType()), t)
}

func (g *generator) cast(v *ir.Value, to *ir.Type) *ir.Value {
	from, name := v.Type(), arith.TruncI
	switch {
	case from == to:
		return v
	case from.IsFloat() && from.Width() < to.Width():
		name = arith.ExtF
	case from.IsFloat():
		name = arith.TruncF
	case to.IsFloat():
		name = oneOf(g, arith.SIToFP, arith.UIToFP)
	case from == ir.Index || to == ir.Index:
		name = oneOf(g, arith.IndexCast, arith.IndexCastUI)
	case from.Width() < to.Width():
		name = oneOf(g, arith.ExtSI, arith.ExtUI)
	}
	return g.b.Value(name, to, v)
}

// fill writes statements into a block, and then lets end terminate it.
func (g *generator) fill(block *ir.Block, statements int, end func()) {
	outer := *g
	g.b, g.values, g.depth = g.b.AtEnd(block), append(slices.Clip(g.values), block.Args()...), g.depth+1
	for range statements {
		g.statement()
	}
	end()
	*g = outer
}

func (g *generator) fillAndYield(block *ir.Block, types []*ir.Type) {
	g.fill(block, g.IntN(3), func() { g.b.Op(scf.Yield, g.valuesOf(types)...) })
}

func (g *generator) statement() {
	types, choice := g.types(), g.IntN(8*g.depth)
	var op *ir.Op
	switch choice {
	case 0:
		op = g.conditional(g.value(ir.I1), types)
	case 1:
		bound := func(n ...int64) *ir.Value { return arith.ConstantInt(g.b, ir.I8, oneOf(g, n...)) }
		op = scf.NewFor(g.b, bound(0, -1, 120), bound(0, 1, 3, 127), bound(1, 2, 50), g.valuesOf(types)...).Op
		op.SetAttr(scf.UnsignedName, oneOf(g, nil, ir.Unit))
		g.fillAndYield(op.Body(), types)
	case 2:
		op = g.while(types)
	case 3:
		op = g.b.Create(scf.IndexSwitch, ir.State{Operands: []*ir.Value{g.value(ir.Index)}, Results: types,
			Attrs: []ir.NamedAttr{ir.Named(scf.CasesName, ir.DenseArray(ir.I64, 0))}})
		g.fillAndYield(op.Region(0).AddBlock(ir.Loc{}), types)
		g.fillAndYield(op.AddRegion(nil).AddBlock(ir.Loc{}), types)
	case 4:
		op = g.observe(g.value(g.intType()))
	default:
		g.values = append(g.values, g.arithmetic())
		return
	}
	g.values = append(g.values, op.Results()...)
}

const observe ir.OpName = "test.observe"

func (g *generator) observe(values ...*ir.Value) *ir.Op { return g.b.Op(observe, values...) }

func (g *generator) conditional(condition *ir.Value, types []*ir.Type) *ir.Op {
	choice := scf.NewIf(g.b, condition, g.IntN(2) == 0, types...)
	if g.fillAndYield(choice.Then(), types); choice.Else() != nil {
		g.fillAndYield(choice.Else(), types)
	}
	return choice.Op
}

func (g *generator) while(results []*ir.Type) *ir.Op {
	carried := oneOf(g, results, g.types())
	loop := scf.NewWhile(g.b, results, g.valuesOf(carried)...)
	g.fill(loop.Before(), g.IntN(2), func() {
		condition := arith.NewCmpI(g.b, arith.IntPredicate(g.IntN(10)), g.value(ir.I8), g.value(ir.I8))
		if g.values = append(g.values, condition); g.IntN(2) == 0 {
			g.values = append(g.values, g.conditional(condition, g.types()).Results()...)
		}
		g.b.Op(scf.Condition, append([]*ir.Value{condition}, g.valuesOf(results)...)...)
	})
	g.fillAndYield(loop.After(), carried)
	return loop.Op
}

func randomFunction(c *ir.Context, seed uint64) *ir.Op {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), b: ir.NewBuilder(c)}
	f := fn.NewFunc(g.b, "f", ir.Function([]*ir.Type{ir.I1, ir.I1, ir.I8, ir.I8, ir.I32, ir.Index, ir.F32}, nil))
	g.fill(f.Body(), 2+g.IntN(8), func() {
		g.observe(g.values[len(g.values)-3:]...)
		g.b.Op(fn.Return)
	})
	return f
}

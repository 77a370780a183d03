package interp

import (
	"cmp"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

func affineRules() map[ir.OpName]rule {
	apply := func(pick func([]int64) int64) rule {
		return func(c *compiler, op *ir.Op) step {
			return c.arithmetic(op, c.extreme(op.Attr(affine.Map), op.Operands(), pick))
		}
	}
	subscripts := func(c *compiler, op *ir.Op) []quantity { return c.affineMap(op.Attr(affine.Map), op.Group("indices")) }
	return map[ir.OpName]rule{
		affine.Apply: apply(slices.Min), affine.Min: apply(slices.Min), affine.Max: apply(slices.Max),
		affine.Load:  func(c *compiler, op *ir.Op) step { return c.loadAt(op, subscripts(c, op)) },
		affine.Store: func(c *compiler, op *ir.Op) step { return c.storeAt(op, subscripts(c, op)) },
		affine.For:   (*compiler).affineFor, affine.If: (*compiler).affineIf,
		affine.Linearize: (*compiler).linearize, affine.Delinearize: (*compiler).delinearize,
	}
}

// arithmetic computes an op's results, which are poison if an operand is.
func (c *compiler) arithmetic(op *ir.Op, values ...quantity) step {
	operands, results := c.each(op.Operands()), c.each(op.Results())
	return func(f *frame) {
		var tainted *poison
		for _, at := range operands {
			tainted = cmp.Or(tainted, f.cells[at].poison)
		}
		for i, at := range results {
			if f.cells[at] = (cell{poison: tainted}); tainted == nil {
				f.setNumber(at, values[i](f))
			}
		}
	}
}

// affineMap compiles each expression of a map or a set.
func (c *compiler) affineMap(m *ir.Attr, inputs []*ir.Value) (list []quantity) {
	numbers := c.numbers(inputs)
	for _, e := range m.Exprs() {
		list = append(list, affineExpr(c.op, e, numbers[:m.NumDims()], numbers[m.NumDims():]))
	}
	return list
}

func affineExpr(op *ir.Op, e *ir.AffineExpr, dims, symbols []quantity) quantity {
	switch e.Kind() {
	case ir.AffineConstantKind:
		n, _ := e.Constant()
		return func(*frame) int64 { return n }
	case ir.AffineDimKind:
		return dims[e.Position()]
	case ir.AffineSymbolKind:
		return symbols[e.Position()]
	}
	return combineAffine(op, e.Kind(), affineExpr(op, e.LHS(), dims, symbols), affineExpr(op, e.RHS(), dims, symbols))
}

func combineAffine(op *ir.Op, kind ir.Kind, x, y quantity) quantity {
	divide := scalar.Int.FloorDivS
	switch kind {
	case ir.AffineAddKind:
		return func(f *frame) int64 { return x(f) + y(f) }
	case ir.AffineMulKind:
		return func(f *frame) int64 { return x(f) * y(f) }
	case ir.AffineCeilDivKind:
		divide = scalar.Int.CeilDivS
	}
	return func(f *frame) int64 {
		a, b := x(f), y(f)
		quotient, status := divide(scalar.FromInt64(64, a), scalar.FromInt64(64, b))
		if f.outcome(op, status); kind == ir.AffineModKind {
			return a - quotient.Int64()*b
		}
		return quotient.Int64()
	}
}

func (c *compiler) extreme(m *ir.Attr, inputs []*ir.Value, pick func([]int64) int64) quantity {
	all := c.affineMap(m, inputs)
	if len(all) == 1 {
		return all[0]
	}
	return func(f *frame) int64 { return pick(f.evaluate(all)) }
}

func (c *compiler) affineFor(op *ir.Op) step {
	return c.carrying(op, counter{
		variable: op.Body().Arg(0),
		lower:    c.extreme(op.Attr(affine.LowerBoundMap), op.Group("lowerBoundOperands"), slices.Max),
		upper:    c.extreme(op.Attr(affine.UpperBoundMap), op.Group("upperBoundOperands"), slices.Min),
		stride:   c.quantities(dialect.Statics(op.Attr(affine.Step).Int()))[0],
	}, op.Group("inits"))
}

func (c *compiler) affineIf(op *ir.Op) step {
	set := op.Attr(affine.Condition)
	constraints := c.affineMap(set, op.Operands())
	return c.choose(op, func(f *frame) bool {
		for i, constraint := range constraints {
			if n := constraint(f); n < 0 || n > 0 && set.IsEquality(i) {
				return false
			}
		}
		return true
	})
}

// innerSizes returns the sizes of all but the outermost of n dimensions.
func (c *compiler) innerSizes(op *ir.Op, n int) []quantity {
	basis := affine.Basis(op)
	return c.quantities(basis[len(basis)-max(n-1, 0):])
}

func (c *compiler) linearize(op *ir.Op) step {
	indices := c.numbers(op.Group("multi_index"))
	if len(indices) == 0 {
		return c.arithmetic(op, c.quantities(dialect.Statics(0))...)
	}
	total := indices[0]
	for i, size := range c.innerSizes(op, len(indices)) {
		total = combineAffine(op, ir.AffineAddKind, combineAffine(op, ir.AffineMulKind, total, size), indices[i+1])
	}
	return c.arithmetic(op, total)
}

func (c *compiler) delinearize(op *ir.Op) step {
	if op.NumResults() == 0 {
		return nil
	}
	rest, indices := c.signed(op.Operand(0)), make([]quantity, op.NumResults())
	for i, size := range slices.Backward(c.innerSizes(op, len(indices))) {
		indices[i+1], rest = combineAffine(op, ir.AffineModKind, rest, size), combineAffine(op, ir.AffineFloorDivKind, rest, size)
	}
	indices[0] = rest
	return c.arithmetic(op, indices...)
}

// Package lower replaces the affine dialect with arith, scf and memref.
package lower

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/affine"
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// Pass runs [Affine].
var Pass = &pass.Pass{
	Name:    "lower-affine",
	Summary: "Replaces affine ops with arith, scf and memref ops.",
	Local:   true,
	Run:     func(_ *pass.Context, op *ir.Op) error { return Affine(op) },
}

// Affine replaces every affine op inside an op. Where there is none, it costs one look at each op.
func Affine(root *ir.Op) error {
	var l lowering
	if err := l.lowerInside(root); err != nil {
		return err
	}
	// Old ops stay until now so that the folders of later ones can see through them.
	// One may stand for the result of another, earlier or later, so none is erased until all uses have moved.
	l.replaceAll()
	if len(l.isolated) == 0 {
		return nil
	}
	return ir.Parallel(len(l.isolated), func(i int) error { return Affine(l.isolated[i]) })
}

type lowering struct {
	replaced []replacement
	isolated []*ir.Op
}

type replacement struct {
	op     *ir.Op
	values []*ir.Value
}

func (l *lowering) replaceAll() {
	var became ir.ValueMap[*ir.Value]
	replaced := l.replaced[:0]
	for _, r := range l.replaced {
		for i := range r.values {
			for became.Get(r.values[i]) != nil {
				r.values[i] = became.Get(r.values[i])
			}
		}
		// In a graph region, an op may fold to itself by way of others.
		if slices.ContainsFunc(r.values, func(v *ir.Value) bool { return v.Op() == r.op }) {
			continue
		}
		for i, v := range r.values {
			r.op.Result(i).ReplaceUses(v)
			became.Set(r.op.Result(i), v)
		}
		replaced = append(replaced, r)
	}
	for _, r := range slices.Backward(replaced) {
		r.op.Erase()
	}
}

func (l *lowering) lowerInside(parent *ir.Op) (err error) {
	for op := range parent.Children() {
		switch {
		case op.Def().Dialect() == affine.Dialect:
			err = l.lower(op)
		case op.Has(ir.Isolated):
			l.isolated = append(l.isolated, op)
		case op.NumRegions() > 0:
			err = l.lowerInside(op)
		case op.Def().Fold != nil && !slices.Contains([]string{"arith", "memref", "scf", "vector"}, op.Name().Dialect()):
			l.fold(ir.Before(op), op) // as MLIR's pass does with all that it does not lower to, which later passes rely on
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *lowering) fold(b *ir.Builder, op *ir.Op) bool {
	values, changed := rewrite.Fold(b, op)
	if changed && values == nil {
		values, _ = rewrite.Fold(b, op)
	}
	if values != nil {
		l.replaced = append(l.replaced, replacement{op, values})
	}
	return values != nil
}

func (l *lowering) lower(op *ir.Op) error {
	b := ir.Before(op)
	if l.fold(b, op) {
		return nil
	}
	if err := verifyDivisors(op); err != nil {
		return err
	}
	var made *ir.Op
	var values []*ir.Value
	switch m, operands := op.Attr(affine.Map), op.Operands(); op.Name() {
	case affine.Apply:
		values = Map(b, m, operands)
	case affine.Min:
		values = append(values, reduce(b, arith.MinSI, m, operands))
	case affine.Max:
		values = append(values, reduce(b, arith.MaxSI, m, operands))
	case affine.Load:
		values = append(values, memref.NewLoad(b, operands[0], Map(b, m, operands[1:])...))
	case affine.Store:
		memref.NewStore(b, operands[0], operands[1], Map(b, m, operands[2:])...)
	case affine.Linearize:
		values = append(values, linearize(b, op))
	case affine.Delinearize:
		values = delinearize(b, op)
	case affine.Yield:
		if !op.Parent().Def().Registered() {
			return nil
		}
		b.Op(scf.Yield, operands...)
	case affine.For:
		lower := reduce(b, arith.MaxSI, op.Attr(affine.LowerBoundMap), op.Group("lowerBoundOperands"))
		upper := reduce(b, arith.MinSI, op.Attr(affine.UpperBoundMap), op.Group("upperBoundOperands"))
		bounds := []*ir.Value{lower, upper, arith.NewConstant(b, op.Attr(affine.Step))}
		made = b.Create(scf.For, ir.State{Operands: append(bounds, op.Group("inits")...), Results: op.ResultTypes()})
	case affine.If:
		made = b.Create(scf.If, ir.State{Operands: []*ir.Value{holds(b, op.Attr(affine.Condition), operands)}, Results: op.ResultTypes()})
	}
	if made == nil {
		l.replaced = append(l.replaced, replacement{op, values})
		return nil
	}
	for i, region := range op.Regions() {
		made.Region(i).TakeBlocks(region, nil)
	}
	l.replaced = append(l.replaced, replacement{op, made.Results()})
	return l.lowerInside(made)
}

func verifyDivisors(op *ir.Op) (err error) {
	for _, m := range op.Properties().Entries() {
		if m.Kind() != ir.AffineMapKind && m.Kind() != ir.IntegerSetKind {
			continue
		}
		for _, result := range m.Exprs() {
			result.Walk(func(e *ir.AffineExpr) {
				if affine.IsDivision(e) {
					if n, constant := e.RHS().Constant(); constant && n < 1 {
						err = op.Errorf("divides by %d, but an affine divisor must be positive", n)
					}
				}
			})
		}
	}
	return err
}

// reduce combines the results of a map.
func reduce(b *ir.Builder, with ir.OpName, m *ir.Attr, inputs []*ir.Value) *ir.Value {
	values := Map(b, m, inputs)
	for _, v := range values[1:] {
		values[0] = arith.Binary(b, with, values[0], v)
	}
	return values[0]
}

// holds computes whether inputs lie in an integer set.
func holds(b *ir.Builder, set *ir.Attr, inputs []*ir.Value) (all *ir.Value) {
	zero := arith.ConstantIndex(b, 0)
	for i, e := range set.Exprs() {
		predicate := arith.SGE
		if set.IsEquality(i) {
			predicate = arith.EQ
		}
		one := arith.NewCmpI(b, predicate, Expr(b, e, inputs[:set.NumDims()], inputs[set.NumDims():]), zero)
		if i > 0 {
			one = arith.Binary(b, arith.AndI, all, one)
		}
		all = one
	}
	if all == nil {
		return arith.ConstantBool(b, true)
	}
	return all
}

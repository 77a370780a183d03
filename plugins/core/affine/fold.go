package affine

import (
	"cmp"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// evaluated replaces each result that the constant inputs decide with its value.
func (x bound) evaluated() bound {
	with := make([]*ir.AffineExpr, len(x.inputs))
	for i, v := range x.inputs {
		if n, ok := v.ConstantInt(); ok {
			with[i] = ir.AffineConstant(n)
		}
	}
	dims, exprs := x.attr.NumDims(), x.attr.Exprs()
	for i, e := range exprs {
		exprs[i] = cmp.Or(constantOrNil(e.Replace(with[:dims], with[dims:])), e)
	}
	return x.withExprs(exprs)
}

// extreme returns the least or the greatest result, if all are constants.
func (x bound) extreme(isMax bool) (int64, bool) {
	var values []int64
	for _, e := range x.attr.Exprs() {
		n, ok := e.Constant()
		if !ok {
			return 0, false
		}
		values = append(values, n)
	}
	if isMax {
		return slices.Max(values), true
	}
	return slices.Min(values), true
}

// foldMap folds an affine.apply, an affine.min or an affine.max.
func foldMap(op *ir.Op) []ir.Folded {
	x := boundOf(op)
	if v := x.input(x.attr.Expr(0)); v != nil && x.attr.NumExprs() == 1 {
		return ir.FoldTo(v)
	}
	folded := x.evaluated()
	if n, ok := folded.extreme(op.Is(Max)); ok {
		return ir.FoldToConstant(ir.IndexAttr(n))
	}
	if op.Is(Apply) && x.dividesByZero(x.attr.Expr(0)) {
		return ir.FoldToConstant(ub.PoisonAttr())
	}
	if folded.attr == x.attr {
		return nil
	}
	op.SetAttr(Map, folded.attr)
	return ir.InPlace()
}

func (x bound) dividesByZero(e *ir.AffineExpr) bool {
	if !e.IsBinary() {
		return false
	}
	v := x.input(e.RHS())
	byZero := e.RHS() == ir.AffineConstant(0) || v != nil && dialect.MixedOf(v).Is(0)
	return byZero && IsDivision(e) || x.dividesByZero(e.LHS()) || x.dividesByZero(e.RHS())
}

// changeMap gives an op another map, and reports whether that differs.
func changeMap(b *ir.Builder, op *ir.Op, x bound) bool {
	if x.equals(boundOf(op)) {
		return false
	}
	op.SetOperands(append(op.Operands()[:op.NumOperands()-numInputs(op.Attr(Map))], x.inputs...)...)
	op.SetAttr(Map, x.attr)
	b.Changed(op)
	return true
}

func composeMap(b *ir.Builder, op *ir.Op) bool {
	return changeMap(b, op, boundOf(op).composed().canonical().narrowed())
}

func singleResultToApply(b *ir.Builder, op *ir.Op) bool {
	if op.Attr(Map).NumExprs() != 1 {
		return false
	}
	b.Replace(op, newMapOp(b, Apply, boundOf(op)))
	return true
}

func dropRepeatedResults(b *ir.Builder, op *ir.Op) bool {
	x := boundOf(op)
	var distinct []*ir.AffineExpr
	for _, e := range x.attr.Exprs() {
		if !slices.Contains(distinct, e) {
			distinct = append(distinct, e)
		}
	}
	return changeMap(b, op, x.withExprs(distinct))
}

// mergeNested takes the results of a minimum that is itself a result into the outer one, and so for a maximum.
func mergeNested(b *ir.Builder, op *ir.Op) bool {
	x := boundOf(op)
	list := inputList{x.dims(), x.symbols()}
	var own, taken []*ir.AffineExpr
	for _, e := range x.attr.Exprs() {
		if v := x.input(e); v != nil && v.Op().Is(op.Name()) {
			inner := boundOf(v.Op())
			taken = append(taken, list.bind(inner.attr, list.add(inner)).attr.Exprs()...)
		} else {
			own = append(own, e)
		}
	}
	merged := ir.AffineMap(len(list.dims), len(list.symbols), append(own, taken...)...)
	return changeMap(b, op, bound{merged, slices.Concat(list.dims, list.symbols)})
}

// sortResults orders linear results by their factors.
func sortResults(b *ir.Builder, op *ir.Op) bool {
	x := boundOf(op)
	exprs, keys := x.attr.Exprs(), map[*ir.AffineExpr][]int64{}
	for _, e := range exprs {
		f := flattener{dims: x.attr.NumDims(), symbols: x.attr.NumSymbols()}
		s, ok := f.flatten(e)
		if !ok || len(f.opaque) > 0 {
			return false
		}
		s.add(len(x.inputs), s.constant)
		keys[e] = s.factors
	}
	slices.SortStableFunc(exprs, func(p, q *ir.AffineExpr) int { return slices.Compare(keys[p], keys[q]) })
	return changeMap(b, op, x.withExprs(exprs))
}

func foldFor(op *ir.Op) []ir.Folded {
	lowerChanged := foldLoopBound(op, LowerBoundMap, "lowerBoundOperands")
	upperChanged := foldLoopBound(op, UpperBoundMap, "upperBoundOperands")
	if results := knownLoopResults(op); results != nil {
		return results
	}
	if lowerChanged || upperChanged {
		return ir.InPlace()
	}
	return nil
}

func foldLoopBound(op *ir.Op, attr, group string) bool {
	old := bound{op.Attr(attr), op.Group(group)}
	x := old.composed().canonical().withoutLosers(attr == LowerBoundMap)
	if x.attr == old.attr {
		return false
	}
	op.SetGroup(group, x.inputs...)
	op.SetAttr(attr, x.attr)
	return true
}

// knownLoopResults returns the results of a loop that never runs, or whose body only yields.
func knownLoopResults(op *ir.Op) []ir.Folded {
	inits, body := op.Group("inits"), op.Body()
	trips, counted := tripCount(op)
	var results []ir.Folded
	for i, init := range inits {
		switch v := body.Last().Operand(i); {
		case counted && trips == 0 || v == body.Arg(i+1) && body.First() == body.Last():
			v = init
			fallthrough
		case counted && body.First() == body.Last() && v.Block() != body:
			results = append(results, ir.Folded{Value: v})
		case counted && body.First() == body.Last() && trips == 1 && v.Index() > 0:
			results = append(results, ir.Folded{Value: inits[v.Index()-1]})
		default:
			return nil
		}
	}
	return results
}

func foldIf(op *ir.Op) []ir.Folded {
	old := bound{op.Attr(Condition), op.Operands()}
	x := old.canonical()
	if slices.ContainsFunc(old.inputs, func(v *ir.Value) bool { return v.Op().Is(Apply) }) {
		x = old.composed().canonical()
	}
	if x.equals(old) {
		return nil
	}
	op.SetOperands(x.inputs...)
	op.SetAttr(Condition, x.attr)
	return ir.InPlace()
}

func dropEmptyElse(b *ir.Builder, op *ir.Op) bool {
	other := op.Region(1).Entry()
	if other == nil || other.First() != other.Last() || op.NumResults() > 0 {
		return false
	}
	b.Erase(other.First())
	other.Erase()
	b.Changed(op)
	return true
}

// inlineDecidedIf replaces an affine.if whose constraints are all constants with the branch that is taken.
func inlineDecidedIf(b *ir.Builder, op *ir.Op) bool {
	set, taken := op.Attr(Condition), op.Body()
	for i, e := range set.Exprs() {
		n, ok := e.Constant()
		if !ok {
			return false
		}
		if n < 0 || n > 0 && set.IsEquality(i) {
			taken = op.Region(1).Entry()
		}
	}
	if taken == nil {
		b.Erase(op)
		return true
	}
	b.Replace(op, b.InlineBody(taken)...)
	return true
}

// foldBasis moves the positive constants among the sizes into the attribute.
func foldBasis(op *ir.Op) []ir.Folded {
	basis := Basis(op)
	if !dialect.FoldMixed(basis, 1) {
		return nil
	}
	numbers, values := dialect.SplitMixed(basis)
	op.SetGroup("dynamic_basis", values...)
	op.SetAttr(staticBasis, ir.DenseArray(ir.I64, numbers...))
	return ir.InPlace()
}

// innerSizes returns the sizes of all but the outermost of n dimensions, if they are numbers.
func innerSizes(op *ir.Op, n int) ([]int64, bool) {
	sizes := op.Attr(staticBasis).Ints()
	sizes = sizes[len(sizes)-(n-1):]
	return sizes, !slices.Contains(sizes, ir.Dynamic)
}

func foldLinearize(op *ir.Op) []ir.Folded {
	indices := op.Group("multi_index")
	switch len(indices) {
	case 0:
		return ir.FoldToConstant(ir.IndexAttr(0))
	case 1:
		return ir.FoldTo(indices[0])
	}
	sizes, known := innerSizes(op, len(indices))
	var linear int64
	for i, index := range indices {
		n, constant := index.ConstantInt()
		if !known || !constant {
			return foldBasis(op)
		}
		if i > 0 {
			linear *= sizes[i-1]
		}
		linear += n
	}
	return ir.FoldToConstant(ir.IndexAttr(linear))
}

func foldDelinearize(op *ir.Op) []ir.Folded {
	if op.NumResults() == 1 {
		return ir.FoldTo(op.Operand(0))
	}
	results := make([]ir.Folded, op.NumResults())
	n, constant := op.Operand(0).ConstantInt()
	if !constant || len(results) == 0 {
		return foldBasis(op)
	}
	sizes, known := innerSizes(op, len(results))
	if !known {
		return foldBasis(op)
	}
	rest := ir.AffineConstant(n)
	for i, size := range slices.Backward(sizes) {
		results[i+1].Attr = ir.IndexAttr(number(rest.Mod(ir.AffineConstant(size))))
		rest = rest.FloorDiv(ir.AffineConstant(size))
	}
	results[0].Attr = ir.IndexAttr(number(rest))
	return results
}

// cancelDelinearize replaces the linearization of all the parts of an index with that index.
func cancelDelinearize(b *ir.Builder, op *ir.Op) bool {
	indices := op.Group("multi_index")
	if len(indices) == 0 || !indices[0].Op().Is(Delinearize) {
		return false
	}
	split, n := indices[0].Op(), len(indices)-1
	outer, inner := Basis(op), Basis(split)
	if !slices.Equal(split.Results(), indices) || !slices.EqualFunc(outer[len(outer)-n:], inner[len(inner)-n:], dialect.Mixed.Equals) {
		return false
	}
	b.Replace(op, split.Operand(0))
	return true
}

// cancelLinearize replaces the parts of an index with those that it was made from.
func cancelLinearize(b *ir.Builder, op *ir.Op) bool {
	join := op.Operand(0).DefinedBy(Linearize)
	if join == nil || !IsDisjoint(join) || len(join.Group("multi_index")) != op.NumResults() ||
		!slices.EqualFunc(Basis(op), Basis(join), dialect.Mixed.Equals) {
		return false
	}
	b.Replace(op, join.Group("multi_index")...)
	return true
}

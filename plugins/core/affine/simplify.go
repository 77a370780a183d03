package affine

import (
	"cmp"
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// simplify collects like terms in each expression of a map or a set, and orders them as MLIR does.
func simplify(m *ir.Attr) *ir.Attr {
	return mapExprs(m, m.NumDims(), m.NumSymbols(), func(e *ir.AffineExpr) *ir.AffineExpr {
		if !e.IsBinary() {
			return e
		}
		if !isLinear(e) {
			e = cancelSymbols(e)
		}
		f := flattener{dims: m.NumDims(), symbols: m.NumSymbols()}
		s, ok := f.flatten(e)
		if !ok {
			return e
		}
		if plain := f.rebuild(s); isLinear(e) || plain == e {
			return plain
		}
		return f.rebuildByInput(s)
	})
}

// mapExprs returns a map or a set with new counts of inputs, and each expression changed.
func mapExprs(m *ir.Attr, dims, symbols int, change func(*ir.AffineExpr) *ir.AffineExpr) *ir.Attr {
	exprs := m.Exprs()
	for i, e := range exprs {
		exprs[i] = change(e)
	}
	if m.Kind() == ir.AffineMapKind {
		return ir.AffineMap(dims, symbols, exprs...)
	}
	equal := make([]bool, len(exprs))
	for i := range equal {
		equal[i] = m.IsEquality(i)
	}
	return ir.IntegerSet(dims, symbols, exprs, equal)
}

// IsDivision reports whether e is a quotient or a remainder.
func IsDivision(e *ir.AffineExpr) bool {
	return e.IsBinary() && e.Kind() != ir.AffineAddKind && e.Kind() != ir.AffineMulKind
}

// isLinear reports whether e multiplies and divides by constants only.
func isLinear(e *ir.AffineExpr) bool {
	if !e.IsBinary() {
		return true
	}
	if e.Kind() == ir.AffineAddKind {
		return isLinear(e.LHS()) && isLinear(e.RHS())
	}
	return e.RHS().Kind() == ir.AffineConstantKind && isLinear(e.LHS())
}

// cancelSymbols carries out each division, or remainder, of a multiple of a symbol by that symbol.
func cancelSymbols(e *ir.AffineExpr) *ir.AffineExpr {
	if !e.IsBinary() {
		return e
	}
	lhs, rhs := cancelSymbols(e.LHS()), cancelSymbols(e.RHS())
	if kind := e.Kind(); IsDivision(e) && rhs.Kind() == ir.AffineSymbolKind {
		if kind != ir.AffineModKind {
			return cmp.Or(roundedQuotient(kind, lhs, rhs), ir.AffineBinary(kind, lhs, rhs))
		}
		if exactQuotient(lhs, rhs) != nil || lhs.IsBinary() && lhs == lhs.LHS().Sub(lhs.LHS().Mod(rhs)) {
			return ir.AffineConstant(0)
		}
	}
	return ir.AffineBinary(e.Kind(), lhs, rhs)
}

// roundedQuotient is exactQuotient, knowing also that divisions that round alike commute.
func roundedQuotient(kind ir.Kind, e, symbol *ir.AffineExpr) *ir.AffineExpr {
	if e.Kind() != kind {
		return exactQuotient(e, symbol)
	}
	inner := roundedQuotient(kind, e.LHS(), symbol)
	if inner == nil || inner == ir.AffineConstant(0) {
		return inner
	}
	return ir.AffineBinary(kind, inner, e.RHS())
}

// exactQuotient returns e divided by a symbol, or nil if e is not plainly a multiple of it.
func exactQuotient(e, symbol *ir.AffineExpr) *ir.AffineExpr {
	if e == symbol {
		return ir.AffineConstant(1)
	}
	if n, ok := e.Constant(); ok && n == 0 {
		return e
	}
	switch e.Kind() {
	case ir.AffineAddKind, ir.AffineModKind:
		if lhs, rhs := exactQuotient(e.LHS(), symbol), exactQuotient(e.RHS(), symbol); lhs != nil && rhs != nil {
			return ir.AffineBinary(e.Kind(), lhs, rhs)
		}
	case ir.AffineMulKind:
		if lhs := exactQuotient(e.LHS(), symbol); lhs != nil {
			return lhs.Mul(e.RHS())
		}
		if rhs := exactQuotient(e.RHS(), symbol); rhs != nil {
			return e.LHS().Mul(rhs)
		}
	}
	return nil
}

// A flattener turns expressions into sums. Its variables are the dimensions, the symbols,
// and then each product or quotient that it cannot take apart.
type flattener struct {
	dims, symbols int
	opaque        []*ir.AffineExpr
}

// A flatSum is a constant plus a multiple of each variable. Factors past the end are 0.
type flatSum struct {
	factors  []int64
	constant int64
}

func (s *flatSum) add(variable int, factor int64) {
	if missing := variable + 1 - len(s.factors); missing > 0 {
		s.factors = append(s.factors, make([]int64, missing)...)
	}
	s.factors[variable] += factor
}

func (s flatSum) mapNumbers(change func(int64) int64) flatSum {
	result := flatSum{make([]int64, len(s.factors)), change(s.constant)}
	for i, factor := range s.factors {
		result.factors[i] = change(factor)
	}
	return result
}

func (f *flattener) variable(i int) *ir.AffineExpr {
	switch {
	case i < f.dims:
		return ir.AffineDim(i)
	case i < f.dims+f.symbols:
		return ir.AffineSymbol(i - f.dims)
	}
	return f.opaque[i-f.dims-f.symbols]
}

func (f *flattener) opaqueVariable(e *ir.AffineExpr) int {
	i := slices.Index(f.opaque, e)
	if i < 0 {
		i, f.opaque = len(f.opaque), append(f.opaque, e)
	}
	return f.dims + f.symbols + i
}

// flatten fails on a division by a constant that is not positive.
func (f *flattener) flatten(e *ir.AffineExpr) (s flatSum, ok bool) {
	switch e.Kind() {
	case ir.AffineConstantKind:
		s.constant, _ = e.Constant()
		return s, true
	case ir.AffineDimKind:
		s.add(e.Position(), 1)
		return s, true
	case ir.AffineSymbolKind:
		s.add(f.dims+e.Position(), 1)
		return s, true
	}
	lhs, lhsOK := f.flatten(e.LHS())
	rhs, rhsOK := f.flatten(e.RHS())
	switch n, constant := e.RHS().Constant(); {
	case !lhsOK || !rhsOK:
		return s, false
	case e.Kind() == ir.AffineAddKind:
		for i, factor := range rhs.factors {
			lhs.add(i, factor)
		}
		lhs.constant += rhs.constant
		return lhs, true
	case !constant:
		s.add(f.opaqueVariable(ir.AffineBinary(e.Kind(), f.rebuild(lhs), f.rebuild(rhs))), 1)
		return s, true
	case e.Kind() == ir.AffineMulKind:
		return lhs.mapNumbers(func(x int64) int64 { return x * n }), true
	case n > 0:
		return f.divide(e.Kind(), lhs, n), true
	}
	return s, false
}

func (f *flattener) divide(kind ir.Kind, dividend flatSum, n int64) (s flatSum) {
	common := gcd(n, dividend.constant)
	for _, factor := range dividend.factors {
		common = gcd(common, factor)
	}
	reduced, divisor := dividend.mapNumbers(func(x int64) int64 { return x / common }), ir.AffineConstant(n/common)
	switch {
	case common == n && kind == ir.AffineModKind:
	case common == n:
		s = reduced
	case kind == ir.AffineModKind:
		s = dividend
		s.add(f.opaqueVariable(f.rebuild(reduced).FloorDiv(divisor)), -n)
	default:
		s.add(f.opaqueVariable(ir.AffineBinary(kind, f.rebuild(reduced), divisor)), 1)
	}
	return s
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// variables lists those that a sum uses.
func (s flatSum) variables() (used []int) {
	for i, factor := range s.factors {
		if factor != 0 {
			used = append(used, i)
		}
	}
	return used
}

func (f *flattener) rebuild(s flatSum) *ir.AffineExpr { return f.addUp(s, s.variables()) }

func (f *flattener) addUp(s flatSum, order []int) *ir.AffineExpr {
	e := ir.AffineConstant(0)
	for _, i := range order {
		e = e.Add(f.variable(i).Mul(ir.AffineConstant(s.factors[i])))
	}
	return e.Add(ir.AffineConstant(s.constant))
}

// rebuildByInput writes a sum that is not linear with its terms ordered by the position of their first input.
// At one position come the dimension, its quotients by constants, its products with symbols, and then
// the symbol and what is made of it. Terms with no such simple form come last.
func (f *flattener) rebuildByInput(s flatSum) *ir.AffineExpr {
	inputs := f.dims + f.symbols
	key := func(i int) (position, class, tie int) {
		e := f.variable(i)
		switch {
		case i < f.dims:
			return i, 0, 0
		case i < inputs:
			return i - f.dims, 3, i
		case !e.IsBinary() || e.LHS().IsBinary() || e.RHS().IsBinary() || e.LHS().Kind() == ir.AffineConstantKind:
			return inputs, 0, i
		case e.LHS().Kind() == ir.AffineSymbolKind:
			return e.LHS().Position(), 3, i
		case e.RHS().Kind() == ir.AffineConstantKind:
			return e.LHS().Position(), 1, -i
		}
		return e.LHS().Position(), 2, e.RHS().Position()
	}
	order := s.variables()
	slices.SortStableFunc(order, func(i, j int) int {
		a1, a2, a3 := key(i)
		b1, b2, b3 := key(j)
		return cmp.Or(a1-b1, a2-b2, a3-b3)
	})
	return f.addUp(s, order)
}

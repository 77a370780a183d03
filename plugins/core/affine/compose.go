package affine

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// A bound is a map or a set together with the values of its dimensions and then its symbols.
type bound struct {
	attr   *ir.Attr
	inputs []*ir.Value
}

// boundOf returns the map of an op that has one, whose inputs are its last operands.
func boundOf(op *ir.Op) bound {
	m := op.Attr(Map)
	return bound{m, op.Operands()[op.NumOperands()-numInputs(m):]}
}

func numInputs(m *ir.Attr) int { return m.NumDims() + m.NumSymbols() }

func (x bound) dims() []*ir.Value    { return slices.Clip(x.inputs[:x.attr.NumDims()]) }
func (x bound) symbols() []*ir.Value { return slices.Clip(x.inputs[x.attr.NumDims():]) }

func (x bound) equals(y bound) bool { return x.attr == y.attr && slices.Equal(x.inputs, y.inputs) }

// input returns the value of a dimension or a symbol, and nil for any other expression.
func (x bound) input(e *ir.AffineExpr) *ir.Value {
	switch e.Kind() {
	case ir.AffineDimKind:
		return x.inputs[e.Position()]
	case ir.AffineSymbolKind:
		return x.symbols()[e.Position()]
	}
	return nil
}

// inputList collects the inputs of a new map.
type inputList struct{ dims, symbols []*ir.Value }

func (l *inputList) dim(v *ir.Value) *ir.AffineExpr {
	l.dims = append(l.dims, v)
	return ir.AffineDim(len(l.dims) - 1)
}

func (l *inputList) symbol(v *ir.Value) *ir.AffineExpr {
	l.symbols = append(l.symbols, v)
	return ir.AffineSymbol(len(l.symbols) - 1)
}

// add appends all the inputs of x, and returns what each is now called.
func (l *inputList) add(x bound) (renamed []*ir.AffineExpr) {
	for _, v := range x.dims() {
		renamed = append(renamed, l.dim(v))
	}
	for _, v := range x.symbols() {
		renamed = append(renamed, l.symbol(v))
	}
	return renamed
}

// bind returns a map or a set over the list, with an expression in place of each of its old inputs.
func (l *inputList) bind(m *ir.Attr, with []*ir.AffineExpr) bound {
	return bound{mapExprs(m, len(l.dims), len(l.symbols), func(e *ir.AffineExpr) *ir.AffineExpr {
		return e.Replace(with[:m.NumDims()], with[m.NumDims():])
	}), slices.Concat(l.dims, l.symbols)}
}

// canonical makes each input a symbol if it can be and a dimension if it must be,
// and leaves out those that are constant, repeated or unused.
func (x bound) canonical() bound {
	if len(x.inputs) == 0 {
		return x
	}
	used := make([]bool, len(x.inputs))
	for _, e := range x.attr.Exprs() {
		e.Walk(func(part *ir.AffineExpr) {
			if part.Kind() == ir.AffineDimKind {
				used[part.Position()] = true
			} else if part.Kind() == ir.AffineSymbolKind {
				used[x.attr.NumDims()+part.Position()] = true
			}
		})
	}
	var list inputList
	renamed := make([]*ir.AffineExpr, len(x.inputs))
	for _, moving := range [...]bool{false, true} { // inputs that change sides go behind those that stay
		for i, v := range x.inputs {
			if !used[i] || renamed[i] != nil {
				continue
			}
			wasSymbol := i >= x.attr.NumDims()
			if asSymbol := isSymbol(v) || wasSymbol && !isDim(v); moving || asSymbol == wasSymbol {
				renamed[i] = list.distinct(v, asSymbol)
			}
		}
	}
	return list.bind(x.attr, renamed)
}

// distinct returns the expression for a value, adding it only if it is new and not constant.
func (l *inputList) distinct(v *ir.Value, asSymbol bool) *ir.AffineExpr {
	if n, ok := v.ConstantInt(); ok {
		return ir.AffineConstant(n)
	}
	if asSymbol {
		if i := slices.Index(l.symbols, v); i >= 0 {
			return ir.AffineSymbol(i)
		}
		return l.symbol(v)
	}
	if i := slices.Index(l.dims, v); i >= 0 {
		return ir.AffineDim(i)
	}
	return l.dim(v)
}

// These stop composition short of expressions that double in size with each link of a chain,
// and of nests of divisions, which are slow to simplify and gain nothing by it.
const (
	maxComposedTerms     = 256
	maxComposedDivisions = 12
)

// composed takes in the maps of the affine.apply ops that compute the inputs.
func (x bound) composed() bound {
	list := inputList{x.dims(), x.symbols()}
	for i := 0; i < len(x.inputs) && len(x.inputs) < maxComposedTerms; i++ {
		if x.inputs[i] == nil || !x.inputs[i].Op().Is(Apply) {
			continue
		}
		inner := boundOf(x.inputs[i].Op()).canonical()
		list.dims, list.symbols = slices.Clone(list.dims), slices.Clone(list.symbols)
		if i < len(list.dims) {
			list.dims[i] = nil
		} else {
			list.symbols[i-len(list.dims)] = nil
		}
		with := make([]*ir.AffineExpr, len(x.inputs))
		with[i] = list.bind(inner.attr, list.add(inner)).attr.Expr(0)
		next := list.bind(x.attr, with)
		if isTooLarge(next.attr) {
			break
		}
		x, i = next, -1
	}
	x = x.canonical()
	return bound{simplify(x.attr), x.inputs}
}

func isTooLarge(m *ir.Attr) bool {
	var terms, divisions int
	var exceeds func(e *ir.AffineExpr) bool
	exceeds = func(e *ir.AffineExpr) bool {
		if !e.IsBinary() {
			terms++
			return terms > maxComposedTerms
		}
		if IsDivision(e) {
			divisions++
		}
		return divisions > maxComposedDivisions || exceeds(e.LHS()) || exceeds(e.RHS())
	}
	return slices.ContainsFunc(m.Exprs(), func(e *ir.AffineExpr) bool {
		divisions = 0
		return exceeds(e)
	})
}

// Compute returns an expression of symbols, given one index for each. That is a number or one of the indices
// where it can be, and otherwise a new affine.apply, composed with those that give its inputs.
func Compute(b *ir.Builder, e *ir.AffineExpr, symbols ...dialect.Mixed) dialect.Mixed {
	var list inputList
	with := make([]*ir.AffineExpr, len(symbols))
	for i, index := range symbols {
		if with[i] = ir.AffineConstant(index.Number); index.Value != nil {
			with[i] = list.symbol(index.Value)
		}
	}
	x := list.bind(ir.AffineMap(0, len(symbols), e), with).composed()
	if n, ok := x.attr.Expr(0).Constant(); ok && n != ir.Dynamic {
		return dialect.Static(n)
	}
	if v := x.input(x.attr.Expr(0)); v != nil {
		return dialect.Mixed{Value: v}
	}
	return dialect.Mixed{Value: newMapOp(b, Apply, x)}
}

func newMapOp(b *ir.Builder, name ir.OpName, x bound) *ir.Value {
	return b.ValueWith(name, ir.Index, ir.Named(Map, x.attr), x.inputs...)
}

// NewLinearize combines indices, the outermost first, into one. The basis has the size of each
// dimension; inBounds promises that every index is less than its size.
func NewLinearize(b *ir.Builder, indices []*ir.Value, basis []dialect.Mixed, inBounds bool) *ir.Value {
	numbers, values := dialect.SplitMixed(basis)
	attrs := []ir.NamedAttr{ir.Named(staticBasis, ir.DenseArray(ir.I64, numbers...))}
	if inBounds {
		attrs = append(attrs, ir.Named(disjoint, ir.Unit))
	}
	return b.Create(Linearize, ir.State{Groups: [][]*ir.Value{indices, values}, Results: []*ir.Type{ir.Index}, Attrs: attrs}).Result(0)
}

// NewDelinearize splits an index into one for each size in the basis.
func NewDelinearize(b *ir.Builder, index *ir.Value, basis []dialect.Mixed) []*ir.Value {
	numbers, values := dialect.SplitMixed(basis)
	return b.Create(Delinearize, ir.State{
		Operands: slices.Insert(values, 0, index),
		Results:  slices.Repeat([]*ir.Type{ir.Index}, len(basis)),
		Attrs:    []ir.NamedAttr{ir.Named(staticBasis, ir.DenseArray(ir.I64, numbers...))},
	}).Results()
}

// Basis returns the sizes of the dimensions of a [Linearize] or a [Delinearize]. The first may be left out.
func Basis(op *ir.Op) []dialect.Mixed {
	return dialect.JoinMixed(op.Attr(staticBasis).Ints(), op.Group("dynamic_basis"))
}

// IsDisjoint reports whether a [Linearize] promises that every index is less than its size.
func IsDisjoint(op *ir.Op) bool { return op.Attr(disjoint).Bool() }

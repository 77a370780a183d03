package ir

// AffineMap returns affine_map<(dims)[symbols] -> (results)>.
func AffineMap(dims, symbols int, results ...*AffineExpr) *Attr {
	return affineAttr(AffineMapKind, []int64{int64(dims), int64(symbols)}, results)
}

// IdentityMap returns the map that gives back its dimensions.
func IdentityMap(dims int) *Attr {
	results := make([]*AffineExpr, dims)
	for i := range results {
		results[i] = AffineDim(i)
	}
	return AffineMap(dims, 0, results...)
}

// IntegerSet returns affine_set<...>. Constraint i is == 0 if equal[i], and otherwise >= 0.
func IntegerSet(dims, symbols int, constraints []*AffineExpr, equal []bool) *Attr {
	ints := make([]int64, 2+len(constraints))
	ints[0], ints[1] = int64(dims), int64(symbols)
	for i, is := range equal {
		if is {
			ints[2+i] = 1
		}
	}
	return affineAttr(IntegerSetKind, ints, constraints)
}

func affineAttr(kind Kind, ints []int64, exprs []*AffineExpr) *Attr {
	children := make([]*Attr, 0, 8)
	for _, e := range exprs {
		children = append(children, (*Attr)(e))
	}
	return (*Attr)(intern(kind, 0, "", nil, ints, nil, children))
}

// NumDims counts the dimensions of an affine map or an integer set.
func (a *Attr) NumDims() int { return int(a.ints[0]) }

// NumSymbols counts the symbols of an affine map or an integer set.
func (a *Attr) NumSymbols() int { return int(a.ints[1]) }

// NumExprs counts the results of an affine map or the constraints of an integer set.
func (a *Attr) NumExprs() int { return len(a.attrs) }

// Expr returns result i of an affine map or constraint i of an integer set.
func (a *Attr) Expr(i int) *AffineExpr { return (*AffineExpr)(a.attrs[i]) }

// Exprs returns a new slice of the results of an affine map or the constraints of an integer set.
func (a *Attr) Exprs() []*AffineExpr {
	exprs := make([]*AffineExpr, len(a.attrs))
	for i := range exprs {
		exprs[i] = a.Expr(i)
	}
	return exprs
}

// IsEquality reports whether constraint i of an integer set is == 0 rather than >= 0.
func (a *Attr) IsEquality(i int) bool { return a.ints[2+i] != 0 }

// IsIdentityMap reports whether an affine map gives back its dimensions, in order.
func (a *Attr) IsIdentityMap() bool {
	for i, e := range a.attrs {
		if e.kind != AffineDimKind || e.num != int64(i) {
			return false
		}
	}
	return len(a.attrs) == a.NumDims()
}

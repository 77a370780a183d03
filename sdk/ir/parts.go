package ir

import (
	"fmt"
	"slices"
)

// Limits on any input, so that whatever walks the IR may recurse.
const (
	// MaxNesting is how deeply regions, types, attributes and affine expressions may nest.
	MaxNesting = 10000
	// MaxTermSize is how many parts one type or attribute may have when written out.
	MaxTermSize = 1 << 25
)

// Parts is any type, attribute or affine expression taken apart, for encoders.
// What each field means depends on the kind.
type Parts struct {
	Kind  Kind
	Num   int64
	Text  string
	Type  *Type
	Ints  []int64
	Types []*Type
	Attrs []*Attr
}

// Parts takes a type apart.
func (t *Type) Parts() Parts { return Parts{t.kind, t.num, t.text, t.typ, t.ints, t.types, t.attrs} }

// Parts takes an attribute apart.
func (a *Attr) Parts() Parts { return (*Type)(a).Parts() }

// Build puts parts from an untrusted source together again, if they are well formed.
// The result is an attribute, or is converted to the *Type that its kind calls for.
func (p Parts) Build() (*Attr, error) {
	if !p.wellFormed() {
		return nil, fmt.Errorf("malformed type or attribute of kind %d", p.Kind)
	}
	a := (*Attr)(intern(p.Kind, p.Num, p.Text, p.Type, p.Ints, p.Types, p.Attrs))
	return a, a.CheckSize()
}

// CheckSize returns an error if the attribute is past [MaxNesting] or [MaxTermSize].
func (a *Attr) CheckSize() error {
	switch {
	case a.depth > MaxNesting:
		return fmt.Errorf("a type or attribute nests more than %d deep", MaxNesting)
	case a.weight > MaxTermSize:
		return fmt.Errorf("a type or attribute expands to more than %d parts", MaxTermSize)
	}
	return nil
}

// CheckSize returns an error if the type is past [MaxNesting] or [MaxTermSize].
func (t *Type) CheckSize() error { return (*Attr)(t).CheckSize() }

// The fields of Parts, as a set.
const (
	hasNum = 1 << iota
	hasText
	hasType
	hasInts
	hasTypes
	hasAttrs
)

// uses reports whether every field outside the set is zero.
func (p *Parts) uses(fields int) bool {
	for i, set := range [...]bool{p.Num != 0, p.Text != "", p.Type != nil, len(p.Ints) > 0, len(p.Types) > 0, len(p.Attrs) > 0} {
		if set && fields&(1<<i) == 0 {
			return false
		}
	}
	return true
}

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !holds(x) })
}

func isType(t *Type) bool         { return t.Kind().IsType() }
func isAttr(a *Attr) bool         { return a.Kind().IsAttr() }
func isOptionalAttr(a *Attr) bool { return a == nil || isAttr(a) }
func isLoc(a *Attr) bool          { return a.Kind().IsLoc() }
func isExpr(a *Attr) bool         { return a.Kind().isAffineExpr() }
func isString(a *Attr) bool       { return a.Kind() == StringAttrKind }
func isSize(n int64) bool         { return n >= 0 || n == Dynamic }

func (p *Parts) holds(n int, is func(*Attr) bool) bool { return len(p.Attrs) == n && all(p.Attrs, is) }

func (p *Parts) wellFormed() bool {
	if p.Type != nil && !isType(p.Type) || !all(p.Types, isType) {
		return false
	}
	switch {
	case p.Kind.IsType():
		return p.wellFormedType()
	case p.Kind.IsLoc():
		return p.wellFormedLoc()
	case p.Kind.isAffineExpr() && p.Kind <= AffineCeilDivKind:
		return p.uses(hasAttrs) && p.holds(2, isExpr)
	case p.Kind.isAffineExpr():
		return p.uses(hasNum) && (p.Kind == AffineConstantKind || p.Num >= 0)
	}
	return p.wellFormedAttr()
}

func (p *Parts) wellFormedType() bool {
	switch p.Kind {
	case IntegerKind:
		return p.uses(hasNum) && p.Num >= 0 && p.Num>>2 <= MaxIntegerWidth && Signedness(p.Num&3) <= Unsigned
	case FloatKind:
		return p.uses(hasNum) && uint64(p.Num) < uint64(len(floatFormats))
	case ComplexKind:
		return p.uses(hasType) && p.Type.IsScalar()
	case UnrankedTensorKind:
		return p.uses(hasType) && p.Type != nil
	case VectorKind:
		return p.uses(hasNum|hasType|hasInts) && p.Type != nil && uint64(p.Num)>>len(p.Ints) == 0 &&
			all(p.Ints, func(n int64) bool { return n > 0 })
	case TensorKind:
		return p.uses(hasType|hasInts|hasAttrs) && p.Type != nil && all(p.Ints, isSize) && p.holds(1, isOptionalAttr)
	case MemRefKind:
		return p.uses(hasType|hasInts|hasAttrs) && p.Type != nil && all(p.Ints, isSize) &&
			p.holds(2, isOptionalAttr) && layoutFits(p.Attrs[0], len(p.Ints))
	case UnrankedMemRefKind:
		return p.uses(hasType|hasAttrs) && p.Type != nil && p.holds(2, isOptionalAttr) && p.Attrs[0] == nil
	case TupleKind:
		return p.uses(hasTypes)
	case FunctionKind:
		return p.uses(hasNum|hasTypes) && uint64(p.Num) <= uint64(len(p.Types))
	case OpaqueTypeKind:
		return p.uses(hasText|hasAttrs) && p.holds(1, isString)
	case DialectTypeKind:
		return p.uses(hasText|hasAttrs) && all(p.Attrs, isOptionalAttr)
	}
	return p.uses(0)
}

func layoutFits(layout *Attr, rank int) bool {
	switch layout.Kind() {
	case StridedKind:
		return len(layout.ints) == rank
	case AffineMapKind:
		return layout.NumDims() == rank
	}
	return true
}

func (p *Parts) wellFormedLoc() bool {
	switch p.Kind {
	case FileLocKind:
		return p.uses(hasText|hasInts) && len(p.Ints) <= 4
	case NameLocKind:
		return p.uses(hasText|hasAttrs) && p.holds(1, isLoc)
	case CallSiteLocKind:
		return p.uses(hasAttrs) && p.holds(2, isLoc)
	case FusedLocKind:
		return p.uses(hasAttrs) && len(p.Attrs) > 0 && isOptionalAttr(p.Attrs[0]) && all(p.Attrs[1:], isLoc)
	}
	return p.uses(0)
}

func (p *Parts) wellFormedAttr() bool {
	switch p.Kind {
	case UnitAttrKind:
		return p.uses(0)
	case IntAttrKind, FloatAttrKind:
		return p.uses(hasNum|hasText|hasType) && p.wellFormedScalar()
	case StringAttrKind:
		return p.uses(hasText | hasType)
	case TypeAttrKind:
		return p.uses(hasType) && p.Type != nil
	case ArrayAttrKind:
		return p.uses(hasAttrs) && all(p.Attrs, isAttr)
	case DictAttrKind:
		return p.uses(hasAttrs) && all(p.Attrs, isAttr) && sortedPairs(p.Attrs)
	case SymbolRefKind:
		return p.uses(hasText|hasAttrs) && all(p.Attrs, isString)
	case DenseArrayKind:
		return p.uses(hasText|hasType) && p.Type.IsScalar() && p.Type.Width() > 0 && len(p.Text)%ElementBytes(p.Type) == 0
	case DenseKind:
		return p.uses(hasText|hasType) && p.wellFormedDense()
	case DenseStringsKind:
		return p.uses(hasType|hasAttrs) && p.Type.HasStaticShape() && all(p.Attrs, isString) &&
			(len(p.Attrs) == 1 || int64(len(p.Attrs)) == p.Type.NumElements())
	case DenseResourceKind:
		return p.uses(hasNum|hasText|hasType|hasAttrs) && p.Type.IsShaped() &&
			p.holds(1, func(a *Attr) bool { return a == nil || isString(a) })
	case SparseKind:
		return p.uses(hasType|hasAttrs) && p.Type.HasStaticShape() &&
			p.holds(2, func(a *Attr) bool { return a.Kind() == DenseKind || a.Kind() == DenseStringsKind })
	case AffineMapKind:
		return p.uses(hasInts|hasAttrs) && len(p.Ints) == 2 && p.wellFormedExprs()
	case IntegerSetKind:
		return p.uses(hasInts|hasAttrs) && len(p.Ints) == 2+len(p.Attrs) && p.wellFormedExprs()
	case StridedKind:
		return p.uses(hasNum | hasInts)
	case DistinctKind:
		return p.uses(hasNum|hasAttrs) && p.holds(1, isAttr)
	case OpaqueAttrKind:
		return p.uses(hasText|hasType|hasAttrs) && p.holds(1, isString)
	case DialectAttrKind:
		return p.uses(hasText|hasType|hasAttrs) && all(p.Attrs, isOptionalAttr)
	}
	return false
}

func (p *Parts) wellFormedScalar() bool {
	if !p.Type.IsScalar() || p.Type.IsFloat() != (p.Kind == FloatAttrKind) {
		return false
	}
	if p.Type.Width() > 64 {
		return len(p.Text) <= ElementBytes(p.Type)
	}
	return p.Text == "" && BitsAttr(p.Type, uint64(p.Num)).num == p.Num
}

func (p *Parts) wellFormedDense() bool {
	if p.Type.Kind() == DialectTypeKind {
		return p.Type.DenseElem().IsScalar() && len(p.Text) == ElementBytes(p.Type.DenseElem())
	}
	if !p.Type.HasStaticShape() || !p.Type.typ.IsScalar() && p.Type.typ.kind != ComplexKind {
		return false
	}
	size := ElementBytes(p.Type.typ)
	return len(p.Text) == size || size > 0 && len(p.Text)%size == 0 && int64(len(p.Text)/size) == p.Type.NumElements()
}

func (p *Parts) wellFormedExprs() bool {
	dims, symbols := p.Ints[0], p.Ints[1]
	ok := uint64(dims) <= MaxTermSize && uint64(symbols) <= MaxTermSize && all(p.Attrs, isExpr)
	for i := 0; ok && i < len(p.Attrs); i++ {
		(*AffineExpr)(p.Attrs[i]).Walk(func(e *AffineExpr) {
			ok = ok && (e.kind != AffineDimKind || e.num < dims) && (e.kind != AffineSymbolKind || e.num < symbols)
		})
	}
	return ok
}

func sortedPairs(pairs []*Attr) bool {
	for i := 0; i < len(pairs); i += 2 {
		if !isString(pairs[i]) || i > 0 && pairs[i-2].text >= pairs[i].text {
			return false
		}
	}
	return len(pairs)%2 == 0
}

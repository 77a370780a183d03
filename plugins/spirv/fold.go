package spirv

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/ub"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// computes gives an op its meaning on constants. It is folded by the first shortcut that applies, or else by that.
func (m member) computes(meaning scalar.Semantics, shortcuts ...dialect.Fold) member {
	m.meaning = meaning
	return m.folds(dialect.Folds(append(shortcuts, foldConstants)...))
}

func foldConstants(op *ir.Op) []ir.Folded {
	if ub.IsPoison(op.Operand(0).Constant()) || ub.IsPoison(op.Operand(op.NumOperands()-1).Constant()) {
		return ir.FoldToConstant(ub.PoisonAttr())
	}
	if op.Type().Is(CoopMatrixName) {
		return nil
	}
	return scalar.Fold(op)
}

func foldToAll(op *ir.Op, n int64) []ir.Folded {
	return ir.FoldToConstant(splat(op.Type(), ir.IntAttr(matrixLane(op.Type()), n)))
}

func foldByZero(op *ir.Op) []ir.Folded { return scalar.Identity(scalar.Int.IsZero)(op) }
func foldByOne(op *ir.Op) []ir.Folded  { return scalar.Identity(scalar.Int.IsOne)(op) }

// Booleans are integers of one bit, so the logical ops fold as the bitwise ones do.

func (m member) likeAnd() member {
	return m.commutative().computes(scalar.Binary(scalar.Int.And),
		dialect.Idempotent, scalar.Identity(scalar.Int.IsAllOnes), scalar.Absorbing(scalar.Int.IsZero), maskOfExtended)
}

func (m member) likeOr() member {
	return m.commutative().computes(scalar.Binary(scalar.Int.Or), dialect.Idempotent, foldByZero, scalar.Absorbing(scalar.Int.IsAllOnes))
}

func (m member) likeXor() member {
	return m.commutative().computes(scalar.Binary(scalar.Int.Xor), foldByZero, ofSelf(0))
}

// ofSelf folds x op x to a constant.
func ofSelf(n int64) dialect.Fold {
	return func(op *ir.Op) []ir.Folded {
		if op.Operand(0) != op.Operand(1) {
			return nil
		}
		return foldToAll(op, n)
	}
}

// undoes folds an op that is applied twice.
func undoes(op *ir.Op) []ir.Folded {
	if inner := op.Operand(0).DefinedBy(op.Name()); inner != nil {
		return ir.FoldTo(inner.Operand(0))
	}
	return nil
}

func remainderByOne(op *ir.Op) []ir.Folded {
	if !scalar.Matches(op.Operand(1), scalar.Int.IsOne) {
		return nil
	}
	return foldToAll(op, 0)
}

// maskOfExtended folds a mask that covers all of a zero-extended value.
func maskOfExtended(op *ir.Op) []ir.Folded {
	extend := op.Operand(0).DefinedBy(UConvert)
	if mask, ok := scalar.Constant(op.Operand(1)); ok && extend != nil && mask.Not().TrailingZeros() >= lane(extend.Operand(0).Type()).Width() {
		return ir.FoldTo(op.Operand(0))
	}
	return nil
}

// remainder has the sign of x. It is undefined wherever the quotient is.
func remainder(x, y scalar.Int) (scalar.Int, scalar.Status) {
	if _, status := x.DivS(y); status != scalar.OK {
		return x, status
	}
	return x.RemS(y)
}

// modulus has the sign of y.
func modulus(x, y scalar.Int) (scalar.Int, scalar.Status) {
	r, status := remainder(x, y)
	if status == scalar.OK && !r.IsZero() && r.IsNegative() != y.IsNegative() {
		r = r.Add(y)
	}
	return r, status
}

// shift lets the count have another width than the value.
func shift(f func(x, count scalar.Int) (scalar.Int, scalar.Status)) scalar.Semantics {
	return scalar.Partial(func(x, count scalar.Int) (scalar.Int, scalar.Status) {
		return f(x, x.Like(int64(min(count.Uint64(), uint64(x.Width())))))
	})
}

// An ordering is a set of the outcomes of a comparison.
type ordering uint8

const (
	less ordering = 1 << iota
	equal
	greater
)

func (m member) compares(compare func(x, y scalar.Int) int, holds ordering) member {
	truth := func(sign int) int64 { return int64(holds >> (sign + 1) & 1) }
	return m.computes(scalar.Binary(func(x, y scalar.Int) scalar.Int { return scalar.FromBool(truth(compare(x, y)) != 0) }), ofSelf(truth(0)))
}

func foldSelect(op *ir.Op) []ir.Folded {
	switch condition := op.Operand(0); {
	case op.Operand(1) == op.Operand(2) || scalar.Matches(condition, scalar.Int.IsOne):
		return ir.FoldTo(op.Operand(1))
	case scalar.Matches(condition, scalar.Int.IsZero):
		return ir.FoldTo(op.Operand(2))
	}
	return scalar.Fold(op)
}

func foldBitcast(op *ir.Op) []ir.Folded {
	inner := op.Operand(0).DefinedBy(Bitcast)
	switch {
	case inner == nil:
		return nil
	case inner.Operand(0).Type() == op.Type():
		return ir.FoldTo(inner.Operand(0))
	}
	op.SetOperand(0, inner.Operand(0))
	return ir.InPlace()
}

func foldExtract(op *ir.Op) []ir.Folded {
	whole, path := op.Operand(0), op.Attr("indices")
	if whole.Type().Is(CoopMatrixName) {
		return nil
	}
	for whole.Op().Is(CompositeInsert) {
		inserted := whole.Op().Attr("indices")
		if inserted == path {
			return ir.FoldTo(whole.Op().Operand(0))
		}
		if shared := min(inserted.Len(), path.Len()); slices.Equal(inserted.Elems()[:shared], path.Elems()[:shared]) {
			return nil // one member lies inside the other
		}
		whole = whole.Op().Operand(1)
	}
	if parts := whole.DefinedBy(CompositeConstruct); parts != nil && path.Len() == 1 && int64(parts.NumOperands()) == NumMembers(whole.Type()) {
		return ir.FoldTo(parts.Operand(int(path.IntAt(0))))
	}
	value := whole.Constant()
	for _, index := range path.Elems() {
		if value.Kind() != ir.ArrayAttrKind && (value.Kind() != ir.DenseKind || value.Type().Rank() != 1) {
			return nil
		}
		if value.Kind() == ir.DenseKind && (!op.Type().IsScalar() || path.Len() > 1 && value.Type().IsTensor()) {
			return nil // flat data that stands for nested arrays
		}
		value = value.At(int(index.Int()))
	}
	return ir.FoldToConstant(value)
}

package index

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

const predicateAttr = "index.cmp_predicate"

// NewConstant makes an index.constant.
func NewConstant(b *ir.Builder, n int64) *ir.Value {
	return b.ValueWith(Constant, ir.Index, ir.Named("value", ir.IndexAttr(n)))
}

// NewCmp makes an index.cmp.
func NewCmp(b *ir.Builder, p arith.IntPredicate, lhs, rhs *ir.Value) *ir.Value {
	return b.ValueWith(Cmp, ir.I1, ir.Named("pred", dialect.EnumAttr(predicateAttr, p)), lhs, rhs)
}

// PredicateOf returns the predicate of an index.cmp.
func PredicateOf(op *ir.Op) arith.IntPredicate {
	return arith.IntPredicate(dialect.EnumValue(op.Attr("pred")))
}

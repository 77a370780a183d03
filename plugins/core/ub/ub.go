// Package ub is the ub dialect: poison values and unreachable code.
package ub

import (
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The ops.
const (
	Poison      ir.OpName = "ub.poison"
	Unreachable ir.OpName = "ub.unreachable"
)

const poisonAttr = "ub.poison"

// Dialect is the ub dialect.
var Dialect = &ir.Dialect{Name: "ub", Summary: "Poison values and unreachable code.",
	Ops: ops, Attrs: attrs, Materialize: Materialize}

func attrs() []ir.TermDef {
	return []ir.TermDef{{Name: poisonAttr, Summary: "A value that is poison throughout."}}
}

func ops() []ir.OpDef {
	return []ir.OpDef{{
		Name: Poison, Summary: "A value whose use in a branch or an access is undefined.",
		Attrs:   dialect.Attrs(dialect.DefaultAttr("value", dialect.AttrWhere(nil, "#ub.poison", IsPoison), PoisonAttr())),
		Results: dialect.Values(dialect.One("result", nil)),
		Traits:  ir.ConstantLike | ir.Pure,
		Format:  "attr-dict ('<' $value^ '>')? ':' type($result)",
	}, {
		Name: Unreachable, Summary: "Marks a place that no run reaches.",
		Traits: ir.Terminator,
		Format: "attr-dict",
	}}
}

// PoisonAttr returns #ub.poison, to which an op may fold.
func PoisonAttr() *ir.Attr { return ir.DialectAttr(poisonAttr) }

// IsPoison reports whether an attribute, which may be nil, is #ub.poison.
func IsPoison(a *ir.Attr) bool { return a.Is(poisonAttr) }

// NewPoison makes a ub.poison.
func NewPoison(b *ir.Builder, t *ir.Type) *ir.Value { return b.Value(Poison, t) }

// Materialize makes a ub.poison for #ub.poison, and returns nil for any other value.
func Materialize(b *ir.Builder, value *ir.Attr, t *ir.Type) *ir.Value {
	if !IsPoison(value) {
		return nil
	}
	return NewPoison(b, t)
}

// Package dialect is the vocabulary for declaring ops: short constructors for the parts
// of an [ir.OpDef], the common rules for types and attributes, and shared checks.
//
//	{
//		Name:     "acme.clamp",
//		Operands: dialect.Values(dialect.One("value", dialect.FloatLike)),
//		Results:  dialect.Values(dialect.SameAs("result", "value")),
//		Attrs:    dialect.Attrs(dialect.Attr("limit", dialect.F32Attr)),
//		Traits:   ir.Pure,
//		Format:   "$value 'to' $limit attr-dict ':' type($value)",
//	}
package dialect

import "github.com/outpass-dev/outpass/sdk/ir"

// Values lists operands or results.
func Values(groups ...ir.ValueDef) []ir.ValueDef { return groups }

// One declares one operand or result. A nil rule allows any type.
func One(name string, rule *ir.TypeRule) ir.ValueDef { return ir.ValueDef{Name: name, Type: rule} }

// Optional declares an operand or result that may be absent.
func Optional(name string, rule *ir.TypeRule) ir.ValueDef {
	return ir.ValueDef{Name: name, Type: rule, Arity: ir.Optional}
}

// Variadic declares any number of operands or results.
func Variadic(name string, rule *ir.TypeRule) ir.ValueDef {
	return ir.ValueDef{Name: name, Type: rule, Arity: ir.Variadic}
}

// SameAs declares an operand or result with the type of another, or of an attribute.
func SameAs(name, other string) ir.ValueDef { return ir.ValueDef{Name: name, TypeFrom: other} }

// Derived declares an operand or result whose type follows from another's.
func Derived(name, other string, derive func(*ir.Type) *ir.Type) ir.ValueDef {
	return ir.ValueDef{Name: name, TypeFrom: other, Derive: derive}
}

// WithEffects adds what the op does to the memory that a group refers to.
func WithEffects(group ir.ValueDef, effects ir.Effect) ir.ValueDef {
	group.Effects = effects
	return group
}

// BoolLike derives i1, or a vector or tensor of i1 with the same shape.
func BoolLike(t *ir.Type) *ir.Type { return t.WithElem(ir.I1) }

// Attrs lists attributes or parameters.
func Attrs(attrs ...ir.AttrDef) []ir.AttrDef { return attrs }

// Attr declares a required attribute. A nil rule allows any.
func Attr(name string, rule *ir.AttrRule) ir.AttrDef { return ir.AttrDef{Name: name, Is: rule} }

// OptionalAttr declares an attribute that may be absent.
func OptionalAttr(name string, rule *ir.AttrRule) ir.AttrDef {
	return ir.AttrDef{Name: name, Is: rule, Optional: true}
}

// DefaultAttr declares an attribute that an op is given if it lacks it.
func DefaultAttr(name string, rule *ir.AttrRule, value *ir.Attr) ir.AttrDef {
	return ir.AttrDef{Name: name, Is: rule, Default: value}
}

// Flag declares a unit attribute, whose presence is its meaning.
func Flag(name string) ir.AttrDef { return OptionalAttr(name, UnitAttr) }

// Regions declares regions that may be empty.
func Regions(names ...string) []ir.RegionDef {
	regions := make([]ir.RegionDef, len(names))
	for i, name := range names {
		regions[i].Name = name
	}
	return regions
}

// Body declares one region that must have a block.
func Body(name string) []ir.RegionDef { return []ir.RegionDef{{Name: name, NonEmpty: true}} }

// Named returns a ResultName hook that gives every result one name.
func Named(name string) func(*ir.Op, int) string { return func(*ir.Op, int) string { return name } }

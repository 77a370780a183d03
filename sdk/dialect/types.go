package dialect

import (
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Rules for one type.
var (
	I1    = &ir.TypeRule{Summary: "i1", Exactly: ir.I1}
	I8    = &ir.TypeRule{Summary: "i8", Exactly: ir.I8}
	I32   = &ir.TypeRule{Summary: "i32", Exactly: ir.I32}
	I64   = &ir.TypeRule{Summary: "i64", Exactly: ir.I64}
	F32   = &ir.TypeRule{Summary: "f32", Exactly: ir.F32}
	Index = &ir.TypeRule{Summary: "index", Exactly: ir.Index}
)

// Rules for families of types. One named …Like also allows vectors and tensors of such elements.
var (
	Integer         = &ir.TypeRule{Summary: "an integer", Accepts: (*ir.Type).IsInteger}
	Signless        = &ir.TypeRule{Summary: "a signless integer", Accepts: (*ir.Type).IsSignless}
	SignlessOrIndex = &ir.TypeRule{Summary: "a signless integer or index", Accepts: isSignlessOrIndex}
	Float           = &ir.TypeRule{Summary: "a float", Accepts: (*ir.Type).IsFloat}
	Vector          = &ir.TypeRule{Summary: "a vector", Accepts: (*ir.Type).IsVector}
	Function        = &ir.TypeRule{Summary: "a function type", Accepts: isFunction}
	MemRef          = &ir.TypeRule{Summary: "a ranked memref", Accepts: isRankedMemRef}
	AnyMemRef       = &ir.TypeRule{Summary: "a memref", Accepts: (*ir.Type).IsMemRef}

	I1Like = &ir.TypeRule{Summary: "i1, or a vector or tensor of it",
		Accepts: func(t *ir.Type) bool { return valueElem(t) == ir.I1 }}
	SignlessLike = &ir.TypeRule{Summary: "a signless integer, or a vector or tensor of them",
		Accepts: func(t *ir.Type) bool { return valueElem(t).IsSignless() }}
	SignlessOrIndexLike = &ir.TypeRule{Summary: "a signless integer or index, or a vector or tensor of them",
		Accepts: func(t *ir.Type) bool { return isSignlessOrIndex(valueElem(t)) }}
	FloatLike = &ir.TypeRule{Summary: "a float, or a vector or tensor of them",
		Accepts: func(t *ir.Type) bool { return valueElem(t).IsFloat() }}
)

func isSignlessOrIndex(t *ir.Type) bool { return t == ir.Index || t.IsSignless() }
func isFunction(t *ir.Type) bool        { return t.Kind() == ir.FunctionKind }
func isRankedMemRef(t *ir.Type) bool    { return t.Kind() == ir.MemRefKind }

func valueElem(t *ir.Type) *ir.Type {
	if t.IsVector() || t.IsTensor() {
		return t.Elem()
	}
	return t
}

// TypeWhere returns the rule that a predicate states.
func TypeWhere(summary string, accepts func(*ir.Type) bool) *ir.TypeRule {
	return &ir.TypeRule{Summary: summary, Accepts: accepts}
}

// TypeNamed returns the rule for a dialect type with any parameters.
func TypeNamed(name string) *ir.TypeRule { return &ir.TypeRule{Summary: "a !" + name, Name: name} }

// Exactly returns the rule for one type.
func Exactly(summary string, t *ir.Type) *ir.TypeRule {
	return &ir.TypeRule{Summary: summary, Exactly: t}
}

// AnyOf returns the rule that allows what any of several allows.
func AnyOf(rules ...*ir.TypeRule) *ir.TypeRule {
	summaries := make([]string, len(rules))
	for i, rule := range rules {
		summaries[i] = rule.Summary
	}
	return TypeWhere(strings.Join(summaries, " or "), func(t *ir.Type) bool {
		return slices.ContainsFunc(rules, func(rule *ir.TypeRule) bool { return rule.Allows(t) })
	})
}

// Holding returns the rule for a shaped type whose elements obey another rule.
func Holding(container, elem *ir.TypeRule) *ir.TypeRule {
	return TypeWhere(container.Summary+" whose element is "+elem.Summary, func(t *ir.Type) bool {
		return container.Allows(t) && elem.Allows(t.Elem())
	})
}

package vector

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// CombiningKind is the operation that a [Reduction] applies.
type CombiningKind uint8

// The kinds of reduction.
const (
	Add CombiningKind = iota
	Mul
	MinUI
	MinSI
	MinNumF
	MaxUI
	MaxSI
	MaxNumF
	And
	Or
	Xor
	MinimumF
	MaximumF
)

// CombiningKinds returns an enum, under some name, that has a case for each [CombiningKind].
func CombiningKinds(name string) *ir.Enum {
	return dialect.Cases(name, "add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf",
		"and", "or", "xor", "minimumf", "maximumf")
}

// KindOf returns what a [Reduction] applies.
func KindOf(op *ir.Op) CombiningKind { return CombiningKind(dialect.EnumValue(op.Attr("kind"))) }

// Op returns the arith op that combines two elements of type t, or "" if the kind does not apply to them.
func (k CombiningKind) Op(t *ir.Type) ir.OpName {
	switch {
	case t.IsIntOrIndex():
		return [...]ir.OpName{Add: arith.AddI, Mul: arith.MulI, MinUI: arith.MinUI, MinSI: arith.MinSI, MaxUI: arith.MaxUI,
			MaxSI: arith.MaxSI, And: arith.AndI, Or: arith.OrI, Xor: arith.XOrI, MaximumF: ""}[k]
	case t.IsFloat():
		return [...]ir.OpName{Add: arith.AddF, Mul: arith.MulF, MinNumF: arith.MinNumF, MaxNumF: arith.MaxNumF,
			MinimumF: arith.MinimumF, MaximumF: arith.MaximumF}[k]
	}
	return ""
}

// combine applies the kind and the fast-math flags of a [Reduction] to two scalars.
func combine(b *ir.Builder, reduction *ir.Op, x, y *ir.Value) *ir.Value {
	name := KindOf(reduction).Op(x.Type())
	if x.Type().IsFloat() {
		return b.ValueWith(name, x.Type(), ir.Named(arith.FastMathName, reduction.Attr(arith.FastMathName)), x, y)
	}
	return arith.Binary(b, name, x, y)
}

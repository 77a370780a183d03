package dialect

import "github.com/outpass-dev/outpass/sdk/ir"

// Rules for the builtin attributes.
var (
	UnitAttr      = &ir.AttrRule{Summary: "a unit attribute", Kind: ir.UnitAttrKind}
	BoolAttr      = &ir.AttrRule{Summary: "true or false", Kind: ir.IntAttrKind, Type: ir.I1}
	IntAttr       = &ir.AttrRule{Summary: "an integer", Kind: ir.IntAttrKind}
	I32Attr       = &ir.AttrRule{Summary: "an i32", Kind: ir.IntAttrKind, Type: ir.I32}
	I64Attr       = &ir.AttrRule{Summary: "an i64", Kind: ir.IntAttrKind, Type: ir.I64}
	IndexAttr     = &ir.AttrRule{Summary: "an index", Kind: ir.IntAttrKind, Type: ir.Index}
	F32Attr       = &ir.AttrRule{Summary: "an f32", Kind: ir.FloatAttrKind, Type: ir.F32}
	F64Attr       = &ir.AttrRule{Summary: "an f64", Kind: ir.FloatAttrKind, Type: ir.F64}
	StringAttr    = &ir.AttrRule{Summary: "a string", Kind: ir.StringAttrKind}
	TypeAttr      = &ir.AttrRule{Summary: "a type", Kind: ir.TypeAttrKind}
	ArrayAttr     = &ir.AttrRule{Summary: "an array", Kind: ir.ArrayAttrKind}
	DictAttr      = &ir.AttrRule{Summary: "a dictionary", Kind: ir.DictAttrKind}
	AffineMapAttr = &ir.AttrRule{Summary: "an affine map", Kind: ir.AffineMapKind}
	DenseAttr     = &ir.AttrRule{Summary: "dense elements", Kind: ir.DenseKind}
	DenseI32Array = &ir.AttrRule{Summary: "an array<i32>", Kind: ir.DenseArrayKind, Type: ir.I32}
	DenseI64Array = &ir.AttrRule{Summary: "an array<i64>", Kind: ir.DenseArrayKind, Type: ir.I64}
	I32Array      = &ir.AttrRule{Summary: "an array of i32", Kind: ir.ArrayAttrKind, Elem: I32Attr}
	I64Array      = &ir.AttrRule{Summary: "an array of i64", Kind: ir.ArrayAttrKind, Elem: I64Attr}
	DictArray     = &ir.AttrRule{Summary: "an array of dictionaries", Kind: ir.ArrayAttrKind, Elem: DictAttr}
	SymbolName    = &ir.AttrRule{Summary: "a string", Kind: ir.StringAttrKind, SymbolName: true}
	SymbolRef     = &ir.AttrRule{Summary: "a symbol reference", Kind: ir.SymbolRefKind}
	FlatSymbolRef = &ir.AttrRule{Summary: "a symbol reference with no nested part", Kind: ir.SymbolRefKind,
		Accepts: (*ir.Attr).IsFlatSymbolRef}
	TypedAttr = &ir.AttrRule{Summary: "an attribute with a type",
		Accepts: func(a *ir.Attr) bool { return a.Type() != nil }}
)

// AttrWhere narrows a rule with a predicate. The rule may be nil.
func AttrWhere(base *ir.AttrRule, summary string, accepts func(*ir.Attr) bool) *ir.AttrRule {
	var rule ir.AttrRule
	if base != nil {
		rule = *base
	}
	rule.Summary = summary
	rule.Accepts = func(a *ir.Attr) bool { return base.Allows(a) && accepts(a) }
	return &rule
}

// AttrNamed returns the rule for a dialect attribute with any parameters.
func AttrNamed(name string) *ir.AttrRule {
	return &ir.AttrRule{Summary: "a #" + name, Kind: ir.DialectAttrKind, Name: name}
}

// ArrayOf returns the rule for an array whose members obey another rule.
func ArrayOf(elem *ir.AttrRule) *ir.AttrRule {
	return &ir.AttrRule{Summary: "an array, each member " + elem.Summary, Kind: ir.ArrayAttrKind, Elem: elem}
}

// TypeAttrOf returns the rule for a type attribute whose type obeys a rule.
func TypeAttrOf(rule *ir.TypeRule) *ir.AttrRule {
	return AttrWhere(TypeAttr, rule.Summary, func(a *ir.Attr) bool { return rule.Allows(a.TypeValue()) })
}

// Cases returns an enum whose cases are numbered from 0.
func Cases(name string, names ...string) *ir.Enum {
	e := &ir.Enum{Name: name, Cases: make([]ir.EnumCase, len(names))}
	for i, name := range names {
		e.Cases[i] = ir.EnumCase{Name: name, Value: uint64(i)}
	}
	return e
}

// IntEnum returns the rule for an integer attribute of type t that a format writes as the name of a case.
func IntEnum(e *ir.Enum, t *ir.Type) *ir.AttrRule {
	return &ir.AttrRule{Summary: "a case of " + e.Name, Kind: ir.IntAttrKind, Type: t, Enum: e}
}

// EnumDef declares a dialect attribute whose one parameter, "value", is a case of an enum.
// The format is mostly "'<' $value '>'", as in #arith.fastmath<fast>, or "$value", as in #gpu<dim x>.
func EnumDef(name string, e *ir.Enum, format string) ir.TermDef {
	return ir.TermDef{Name: name, Summary: "A case of " + e.Name + ".", Format: format,
		Params: Attrs(Attr("value", IntEnum(e, ir.I64)))}
}

// EnumAttr returns an attribute that [EnumDef] declares.
func EnumAttr[E ~uint8 | ~uint32 | ~uint64 | ~int](name string, value E) *ir.Attr {
	return ir.DialectAttr(name, ir.I64Attr(int64(value)))
}

// EnumValue returns the number in an attribute of [IntEnum] or [EnumDef], and 0 for nil.
func EnumValue(a *ir.Attr) uint64 {
	switch a.Kind() {
	case ir.IntAttrKind:
		return a.Bits()
	case ir.DialectAttrKind:
		return a.Param(0).Bits()
	}
	return 0
}

// PowerOfTwo narrows a rule for integers, such as [I32Attr], to the positive powers of two.
func PowerOfTwo(base *ir.AttrRule) *ir.AttrRule {
	return AttrWhere(base, base.Summary+" that is a power of two", func(a *ir.Attr) bool {
		return a.Int() > 0 && a.Int()&(a.Int()-1) == 0
	})
}

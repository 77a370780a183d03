package llvm

import (
	"slices"
	"strconv"
	"strings"

	d "github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Intrinsic is the interface of an op that calls the intrinsic of its name. The arguments are
// the op's operands and then its integer attributes, in the order of their declaration.
type Intrinsic struct {
	// Overloads lists the types that LLVM appends to the name: 'r' is the result and a digit an operand.
	Overloads string
}

// InterfaceName implements [ir.Interface].
func (*Intrinsic) InterfaceName() string { return "LLVMIntrinsic" }

// callFormat is the syntax of the intrinsics that have any.
const callFormat = "'(' operands ')' attr-dict ':' functional-type(operands, results)"

func operands(rules ...*ir.TypeRule) []ir.ValueDef {
	values := make([]ir.ValueDef, len(rules))
	for i, rule := range rules {
		values[i] = d.One("arg"+strconv.Itoa(i), rule)
	}
	return values
}

func intrinsicOps(is *typeRules) []ir.OpDef {
	var defs []ir.OpDef
	add := func(names, overloads string, def ir.OpDef) {
		def.Interfaces = []ir.Interface{&Intrinsic{overloads}}
		for name := range strings.FieldsSeq(names) {
			def.Name, def.Summary = ir.OpName(IntrinsicPrefix+name), "Calls the intrinsic llvm."+name+"."
			defs = append(defs, def)
		}
	}
	uniform := func(format string, attrs []ir.AttrDef, rules ...*ir.TypeRule) ir.OpDef {
		return ir.OpDef{Operands: operands(rules...), Results: result(nil), Attrs: attrs, Traits: ir.Pure | ir.SameType, Format: format}
	}
	pure := func(format string, attrs []ir.AttrDef, res ir.ValueDef, rules ...*ir.TypeRule) ir.OpDef {
		return ir.OpDef{Operands: operands(rules...), Results: d.Values(res), Attrs: attrs, Traits: ir.Pure, Format: format}
	}
	fast, f, i := d.Attrs(fastMath()), is.floats, is.ints
	flag := func(name string) []ir.AttrDef { return d.Attrs(d.Attr(name, d.BoolAttr)) }
	from := func(operand string, derive func(*ir.Type) *ir.Type) ir.ValueDef {
		return d.Derived("res", operand, derive)
	}
	element := from("arg0", (*ir.Type).Elem)

	add("fabs ceil floor round roundeven trunc rint nearbyint sqrt exp exp2 exp10 log log2 log10 sin cos tan asin acos atan sinh cosh tanh",
		"0", uniform(callFormat, fast, f))
	add("pow atan2 copysign maxnum minnum maximum minimum", "0", uniform(callFormat, fast, f, f))
	add("fma fmuladd", "0", uniform(callFormat, fast, f, f, f))
	add("powi", "01", pure(callFormat, fast, d.SameAs("res", "arg0"), f, d.Signless))
	add("sincos", "0", pure(callFormat, fast, from("arg0", func(t *ir.Type) *ir.Type { return Struct(t, t) }), f))
	add("lround llround lrint llrint", "r0", pure(callFormat, nil, d.One("res", i), f))
	add("is.fpclass", "0", pure("", d.Attrs(d.Attr("bit", d.I32Attr)), from("arg0", d.BoolLike), f))
	add("ctpop bitreverse bswap", "0", uniform(callFormat, nil, i))
	add("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat", "0", uniform(callFormat, nil, i, i))
	add("fshl fshr", "0", uniform(callFormat, nil, i, i, i))
	add("abs", "0", uniform("", flag("is_int_min_poison"), i))
	add("ctlz cttz", "0", uniform("", flag("is_zero_poison"), i))
	checked := pure("", nil, from("arg0", func(t *ir.Type) *ir.Type { return Struct(t, d.BoolLike(t)) }), i, i)
	checked.Traits |= ir.SameOperandTypes
	add("sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow smul.with.overflow umul.with.overflow", "0", checked)

	add("vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or vector.reduce.xor vector.reduce.smax vector.reduce.smin "+
		"vector.reduce.umax vector.reduce.umin", "0", pure("", nil, element, d.Holding(is.vector, i)))
	add("vector.reduce.fmax vector.reduce.fmin vector.reduce.fmaximum vector.reduce.fminimum", "0",
		pure(callFormat, fast, element, d.Holding(is.vector, f)))
	accumulating := pure("", fast, d.SameAs("res", "arg0"), nil, d.Holding(is.vector, f))
	accumulating.Operands[0] = d.Derived("arg0", "arg1", (*ir.Type).Elem)
	add("vector.reduce.fadd vector.reduce.fmul", "1", accumulating)
	add("vector.interleave2", "r", pure("", nil, d.One("res", is.vector), is.vector, is.vector))
	add("vector.deinterleave2", "0", pure("", nil, d.One("res", is.aggregate), is.vector))
	add("stepvector", "r", pure("attr-dict ':' type($res)", nil, d.One("res", d.Holding(is.vector, i))))
	add("vscale", "r", pure("", nil, d.One("res", d.Signless)))

	transfer := slices.Concat(flag("isVolatile"), aliasHints(), optional(d.DictArray, "arg_attrs res_attrs"))
	add("memcpy memmove", "012", ir.OpDef{Operands: operands(is.pointer, is.pointer, d.Signless), Attrs: transfer})
	add("memset", "02", ir.OpDef{Operands: operands(is.pointer, d.I8, d.Signless), Attrs: transfer})
	add("prefetch", "0", ir.OpDef{Operands: operands(is.pointer),
		Attrs: d.Attrs(d.Attr("rw", d.I32Attr), d.Attr("hint", d.I32Attr), d.Attr("cache", d.I32Attr))})
	// These two are overloaded since LLVM 18, which still reads their older names.
	add("stacksave", "", ir.OpDef{Results: result(is.pointer), Format: "attr-dict ':' type($res)"})
	add("stackrestore", "", ir.OpDef{Operands: operands(is.pointer), Format: "$arg0 attr-dict ':' type($arg0)"})
	add("trap", "", ir.OpDef{Format: "attr-dict"})
	add("debugtrap", "", ir.OpDef{Format: "attr-dict"})
	bundled, bundleAttrs := bundles()
	add("assume", "", ir.OpDef{Operands: d.Values(d.One("cond", d.I1), bundled), Attrs: bundleAttrs, Syntax: assumeSyntax(), Verify: verifyBundles})
	add("experimental.constrained.fptrunc", "r0", pure("$arg0 $roundingmode $fpExceptionBehavior attr-dict ':' type($arg0) 'to' type($res)",
		d.Attrs(d.Attr("roundingmode", i64Enum("rounding modes", "towardzero tonearest upward downward tonearestaway _ _ dynamic")),
			d.Attr("fpExceptionBehavior", i64Enum("exception behaviours", "ignore maytrap strict"))), d.One("res", f), f))
	return defs
}

// LibmName returns the name of a function of the C library, such as "tan", for a float type of 32 bits or more.
func LibmName(name string, t *ir.Type) string {
	switch t.Width() {
	case 32:
		return name + "f"
	case 80:
		return name + "l"
	case 128:
		return name + "f128"
	}
	return name
}

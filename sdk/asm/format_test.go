package asm_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	d "github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

var (
	orders = d.Cases("Order", "row", "column", "by tile")
	flags  = &ir.Enum{Name: "Flags", Separator: "|", Cases: []ir.EnumCase{{Name: "none"}, {Name: "a", Value: 1}, {Name: "b", Value: 2}}}
)

// demo uses every part of the language of formats.
var demo = &ir.Dialect{Name: "demo", Ops: demoOps,
	Types: func() []ir.TermDef {
		return []ir.TermDef{{Name: "demo.token"}, {Name: "demo.box", Variadic: true, Format: "'<' $elem (',' $sizes^)? '>'",
			Params: d.Attrs(d.Attr("elem", d.TypeAttr), d.Attr("sizes", d.I64Attr))}}
	},
	Attrs: func() []ir.TermDef {
		return []ir.TermDef{d.EnumDef("demo.order", orders, "$value"), d.EnumDef("demo.flags", flags, "'<' $value '>'"),
			{Name: "demo.layout", Alias: "layout", Format: "'<' struct(params) '>'", Params: d.Attrs(d.Attr("rows", d.I32Attr),
				d.DefaultAttr("step", d.I32Attr, ir.I32Attr(1)), d.OptionalAttr("order", d.IntEnum(orders, ir.I64)))}}
	},
}

func demoOps() []ir.OpDef {
	anyValues := d.Values(d.Variadic("values", nil))
	return []ir.OpDef{
		{Name: "demo.func", Traits: d.FunctionTraits, Regions: d.Regions("body"), Syntax: asm.FunctionSyntax(),
			Attrs: d.FunctionAttrs(d.Function, d.Attr(ir.SymName, d.StringAttr), d.OptionalAttr(ir.SymVisibility, d.StringAttr)),
			Verify: func(op *ir.Op) error {
				return d.VerifyFunction(op, d.Signature(op).Inputs(), d.Signature(op).Results())
			}},
		{Name: "demo.constant", Attrs: d.Attrs(d.Attr("value", d.TypedAttr)), Results: d.Values(d.SameAs("result", "value")),
			ResultName: d.Named("c"), Format: "attr-dict $value"},
		{Name: "demo.add", Operands: d.Values(d.One("a", nil), d.One("b", nil)), Results: d.Values(d.One("sum", nil)), Traits: ir.SameType,
			Attrs:  d.Attrs(d.Flag("exact"), d.DefaultAttr("flags", d.AttrNamed("demo.flags"), d.EnumAttr("demo.flags", 0))),
			Format: "('exact' $exact^)? $a ',' $b ('flags' '' $flags^)? attr-dict ':' type($sum)"},
		{Name: "demo.load", Operands: d.Values(d.One("from", d.MemRef), d.Variadic("dynamic", d.Index)),
			Results: d.Values(d.Derived("result", "from", (*ir.Type).Elem)), Attrs: d.Attrs(d.Attr("static", d.DenseI64Array)),
			Format: "$from '' custom<DynamicIndexList>($dynamic, $static) attr-dict ':' type($from)"},
		{Name: "demo.call", Operands: anyValues, Results: d.Values(d.Variadic("answers", nil)), Attrs: d.Attrs(d.Attr("callee", d.SymbolRef)),
			Format: "$callee '(' operands ')' attr-dict ':' functional-type(operands, results)"},
		{Name: "demo.clauses", Operands: d.Values(d.Optional("size", d.Index), d.Variadic("with", nil)),
			Attrs:  d.Attrs(d.Flag("eager"), d.OptionalAttr("order", d.IntEnum(orders, ir.I32))),
			Format: "oilist('eager' $eager | 'size' '(' $size ')' | 'with' '(' $with ':' type($with) ')' | 'order' $order) attr-dict"},
		{Name: "demo.open", Operands: d.Values(d.One("box", d.TypeNamed("demo.box"))), Results: d.Values(d.One("content", nil)),
			Attrs: d.Attrs(d.OptionalAttr("path", d.DenseI32Array)), Format: "$box attr-dict ':' type($box) ($path^):('none')?",
			InferTypes: func(op *ir.Op) ([]*ir.Type, error) {
				if box := op.Operand(0).Type(); box.Is("demo.box") {
					return []*ir.Type{box.Param(0).TypeValue()}, nil
				}
				return nil, op.Errorf("needs a box")
			}},
		{Name: "demo.scope", Regions: append(d.Body("first"), d.Regions("second")...), ImplicitTerminator: "demo.yield",
			Format: "$first ('else' $second^)? attr-dict"},
		{Name: "demo.yield", Operands: anyValues, Traits: ir.Terminator, Format: "attr-dict ($values^ ':' type($values))?"},
		{Name: "demo.br", Operands: anyValues, Traits: ir.Terminator, Successors: []ir.SuccessorDef{{Name: "to", Operands: "values"}},
			Format: "$to ('(' $values^ ':' type($values) ')')? attr-dict"},
		{Name: "demo.loop", Operands: d.Values(d.Variadic("starts", d.I32), d.Variadic("indices", nil)), Regions: d.Body("body"),
			Attrs: d.Attrs(d.Attr("map", d.AffineMapAttr)), ImplicitTerminator: "demo.yield",
			Syntax: &asm.OpSyntax{Parse: parseLoop, Print: printLoop}, Verify: verifyLoop},
	}
}

func parseLoop(p *asm.Parser, s *asm.OpState) {
	args, starts := p.Assignments()
	for i := range args {
		args[i].Type = ir.I32
	}
	p.Expect("at")
	m, indices := p.AffineMapOfOperands("[", "]")
	s.SetAttr("map", m)
	s.AddOperands(p.ResolveAll(starts, ir.I32)...)
	s.AddOperands(slices.Concat(p.ResolveAll(indices[:m.NumDims()], ir.Index), p.ResolveAll(indices[m.NumDims():], ir.I32))...)
	s.AddRegion(p.Body(args...))
}

func printLoop(p *asm.Printer, op *ir.Op) {
	p.Assignments(op.Body().Args(), op.Group("starts")).Text(" at [").AffineMapOfOperands(op.Attr("map"), op.Group("indices"))
	p.Text("] ").Region(op.Region(0), asm.HideEntryArgs|asm.HideImplicit)
}

func verifyLoop(op *ir.Op) error {
	if m := op.Attr("map"); m.NumDims()+m.NumSymbols() != len(op.Group("indices")) {
		return op.Errorf("needs an index for each input of its map")
	}
	return d.VerifyTypes(op, "starts", op.Group("starts"), op.Body().ArgTypes())
}

func TestFormatsReadWhatTheyWrite(t *testing.T) {
	text := readFile(t, "testdata/formats.mlir")
	testenv.SameText(t, mustReprint(t, text, asm.PrintOptions{}), text)
	generic := mustReprint(t, text, asm.PrintOptions{Generic: true})
	testenv.SameText(t, mustReprint(t, generic, asm.PrintOptions{}), text)
	for _, want := range []string{"<{flags = #demo.flags<none>}> : (i32, i32) -> i32", "<{exact, flags = #demo.flags<a|b>}> {note}",
		"<{eager, operandSegmentSizes = array<i32: 1, 2>, order = 2 : i32}>", "(!demo.box<f32>) -> f32", `"demo.yield"() : () -> ()`} {
		if !strings.Contains(generic, want) {
			t.Errorf("the generic form lacks %s", want)
		}
	}
}

func TestFormatsReadOtherSpellings(t *testing.T) {
	for written, usual := range map[string]string{
		`demo.clauses order "row" eager`:                                                "demo.clauses eager order row",
		`"t.a"() {a = #demo<layout<step = 1, order = row, rows = 4>>} : () -> ()`:       "#demo.layout<rows = 4, order = row>",
		"%a = demo.constant 1\n%b = demo.add %a, %a flags #demo.flags<b | a> {x} : i64": "flags<a|b> {x} : i64",
		`"demo.clauses"() {operand_segment_sizes = array<i32: 0, 0>, eager} : () -> ()`: "demo.clauses eager\n",
	} {
		if got := mustReprint(t, written, asm.PrintOptions{}); !strings.Contains(got, usual) {
			t.Errorf("%s gave\n%s", written, got)
		}
	}
}

func TestFormatsRefuse(t *testing.T) {
	for text, want := range map[string]string{
		"demo.clauses eager eager":                "given twice",
		"demo.clauses order diagonal":             "a case of Order (row, column, by tile), found diagonal",
		"demo.call @f(%a) : () -> ()":             "1 operand(s), but 0 type(s)",
		"demo.load %a[] : i32":                    "must be a ranked memref",
		"demo.open %a : i32 none":                 "needs a box",
		"#a = #demo.layout<step = 2>":             "needs its parameter 'rows'",
		"#a = #demo.layout<rows = 1, rows = 2>":   "given twice",
		"demo.func @f(%a: i1, i1)":                "every argument has a name",
		"demo.func @f() attributes {sym_name}":    "follows from the function's heading",
		"demo.func @f(%a: i1) { ^a: demo.yield }": "may not have a label",
		"demo.nothing":                            "has no such op",
	} {
		if _, err := reprint(newContext(), text, asm.PrintOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestCheckFormats(t *testing.T) {
	if err := asm.CheckFormats(newContext(), demo); err != nil {
		t.Error(err)
	}
	for format, want := range map[string]string{
		"$a ':' type($a)":                   "no attr-dict",
		"attr-dict":                         "lacks the operand 'a'",
		"$a attr-dict":                      "nothing gives the type of 'a'",
		"$b attr-dict":                      `"$b" means nothing`,
		"($a)? attr-dict":                   "needs an anchor",
		"custom<Missing>($a) attr-dict":     "no directive Missing",
		"$a attr-dict ': type($a)":          "not closed",
		"$a attr-dict oilist(type($a) ' ')": "must begin with a keyword",
	} {
		bad := &ir.Dialect{Name: "bad", Ops: func() []ir.OpDef {
			return []ir.OpDef{{Name: "bad.op", Operands: d.Values(d.One("a", nil)), Format: format}}
		}}
		if err := asm.CheckFormats(builtin.NewContext(bad), bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", format, err, want)
		}
	}
}

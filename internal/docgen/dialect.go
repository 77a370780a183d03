package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The names of the bits of an [ir.Trait] and of an [ir.Effect], from the lowest.
const (
	traitNames = `NoEffects Speculatable RecursiveEffects Commutative Idempotent Involution ConstantLike Terminator ReturnLike
		Isolated Symbol SymbolTable FunctionLike SingleBlock NoTerminator NoRegionArguments GraphRegions SameType
		SameOperandTypes SameShape Elementwise SameVariadicSize AffineScope AllocationScope`
	effectNames = "reads writes allocates frees"
)

func bitNames(bits uint64, names string) (set []string) {
	for i := 0; bits>>i != 0; i++ {
		if bits>>i&1 != 0 {
			set = append(set, strings.Fields(names)[i])
		}
	}
	return set
}

func listed[T any](table func() []T) []T {
	if table == nil {
		return nil
	}
	return table()
}

type dialectWriter struct {
	*page
	context *ir.Context
}

func dialectPage(c *ir.Context, d *ir.Dialect) string {
	w := dialectWriter{newPage("The " + d.Name + " dialect"), c}
	w.paragraph(prose(d.Summary))
	if d.Partial {
		w.paragraph("MLIR's dialect has more than is listed here. The rest is read in generic form, and kept as it is.")
	}
	w.terms("Type", "!", listed(d.Types))
	w.terms("Attribute", "#", listed(d.Attrs))
	for i, def := range sortedBy(listed(d.Ops), func(def ir.OpDef) ir.OpName { return def.Name }) {
		if i == 0 {
			w.paragraph("## Ops")
		}
		w.op(c.OpDef(def.Name))
	}
	return w.String()
}

func (w dialectWriter) terms(kind, sigil string, defs []ir.TermDef) {
	var rows [][]string
	for _, def := range sortedBy(defs, func(def ir.TermDef) string { return def.Name }) {
		var params []string
		for _, param := range def.Params {
			params = append(params, w.attr(param))
		}
		rows = append(rows, []string{code(sigil + def.Name), prose(def.Summary), strings.Join(params, "<br>")})
	}
	if rows != nil {
		w.paragraph("## " + kind + "s")
		w.table(rows, kind, "Summary", "Parameters")
	}
}

func (w dialectWriter) op(def *ir.OpDef) {
	w.paragraph("### " + code(def.Name))
	w.paragraph(prose(def.Summary))
	var facts []string
	add := func(label, text string) {
		if text != "" {
			facts = append(facts, "- "+label+" "+text)
		}
	}
	add("Format:", code(strings.Join(strings.Fields(def.Format), " ")))
	for _, v := range def.Operands {
		add("Operand", w.value(v))
	}
	for _, v := range def.Results {
		add("Result", w.value(v))
	}
	for _, a := range def.Attrs {
		add("Attribute", w.attr(a))
	}
	for _, r := range def.Regions {
		add("Region", described(r.Name, when(r.Variadic, "any number"), when(r.NonEmpty, "not empty")))
	}
	for _, s := range def.Successors {
		add("Successor", described(s.Name, when(s.Variadic, "any number"), when(s.Operands != "", "given "+code(s.Operands))))
	}
	add("Inside:", code(def.Parents...))
	add("Implicit terminator:", code(def.ImplicitTerminator))
	add("Effects:", strings.Join(bitNames(uint64(def.Effects), effectNames), ", "))
	add("Traits:", strings.Join(bitNames(uint64(def.Traits), traitNames), ", "))
	if def.Dialect().Name == spirv.Name {
		add("SPIR-V:", instruction(spirv.EncodingOf(def)))
	}
	w.paragraph(strings.Join(facts, "\n"))
}

func (w dialectWriter) value(v ir.ValueDef) string {
	rule := ""
	if v.Type != nil {
		rule = prose(v.Type.Summary)
	}
	return described(v.Name, rule, when(v.Arity == ir.Optional, "optional"), when(v.Arity == ir.Variadic, "any number"),
		when(v.TypeFrom != "", "its type follows from "+code(v.TypeFrom)),
		when(v.Effects != 0, "the op "+strings.Join(bitNames(uint64(v.Effects), effectNames), " and ")+" it"))
}

func (w dialectWriter) attr(a ir.AttrDef) string {
	rule, fallback := "", ""
	if a.Is != nil {
		rule = prose(a.Is.Summary)
	}
	if a.Default != nil && a.Is != nil && a.Is.Enum != nil {
		fallback = a.Is.Enum.Format(a.Default.Bits())
	} else if a.Default != nil {
		fallback = w.context.Sprintf("%v", a.Default)
	}
	return described(a.Name, rule, when(a.Optional && fallback == "", "optional"), when(fallback != "", "by default "+code(fallback)))
}

// instruction names the instruction that an op is, and what that needs of a target whatever its operands are.
func instruction(e *spirv.Encoding) string {
	switch {
	case e.Instruction == nil:
		return ""
	case e.Set != "":
		return fmt.Sprintf("number %d of %s", e.Number, code(e.Set))
	}
	facts := []string{code("Op" + e.Instruction.Name)}
	if needs := e.Instruction.Needs; needs != nil {
		facts = append(facts, when(needs.Min > 0, "from "+needs.Min.String()), oneOf("capability", needs.Capabilities), oneOf("extension", needs.Extensions))
	}
	return joined(facts)
}

func oneOf[E fmt.Stringer](kind string, values []E) string {
	var names []string
	for _, v := range values {
		names = append(names, v.String())
	}
	return when(names != nil, kind+" "+strings.Join(names, " or "))
}

func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

func joined(facts []string) string {
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), "; ")
}

func described(name string, facts ...string) string {
	return strings.TrimSuffix(code(name)+": "+joined(facts), ": ")
}

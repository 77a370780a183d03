// Package dlti is the dlti dialect: attributes that describe the data layout of a target.
package dlti

import (
	"errors"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Spec is the name of a data layout, and of the attribute in which a module holds one.
const Spec = "dlti.dl_spec"

const entry = "dlti.dl_entry"

// Dialect is the dlti dialect.
var Dialect = &ir.Dialect{Name: "dlti", Summary: "Data layouts and facts about targets.", Attrs: attrs, Partial: true}

func keyRule() *ir.AttrRule {
	return dialect.AttrWhere(nil, "a type or a string", func(a *ir.Attr) bool {
		return a.Kind() == ir.TypeAttrKind || a.Kind() == ir.StringAttrKind
	})
}

func attrs() []ir.TermDef {
	table := func(name, summary string) ir.TermDef {
		return ir.TermDef{Name: name, Summary: summary, Params: dialect.Attrs(dialect.Attr("entries", dialect.AttrNamed(entry))),
			Variadic: true, Syntax: &asm.TermSyntax{Parse: parseEntries, Print: printEntries}, Verify: verifyEntries}
	}
	return []ir.TermDef{
		{
			Name: entry, Summary: "One fact about a type or a named property.",
			Params: dialect.Attrs(dialect.Attr("key", keyRule()), dialect.Attr("value", nil)),
			Format: "'<' $key ',' $value '>'",
		},
		table(Spec, "The sizes and alignments of types."),
		table("dlti.map", "Facts of any kind."),
		table("dlti.target_device_spec", "Facts about one device."),
		table("dlti.target_system_spec", "The devices of a system, by name."),
	}
}

// parseEntries reads <key = value, ...>, in which a #dlti.dl_entry may stand for a pair.
func parseEntries(p *asm.Parser) (entries []*ir.Attr) {
	p.List("<", ">", func() {
		at, a := p.Pos(), p.Attr()
		if !a.Is(entry) {
			if rule := keyRule(); !rule.Allows(a) {
				p.FailAt(at, "a key must be %s", rule.Summary)
			}
			p.Expect("=")
			a = ir.DialectAttr(entry, a, p.Attr())
		}
		entries = append(entries, a)
	})
	return entries
}

func printEntries(p *asm.Printer, entries []*ir.Attr) {
	p.Text("<")
	for i, e := range entries {
		p.Comma(i).Attr(e.Param(0)).Text(" = ").Attr(e.Param(1))
	}
	p.Text(">")
}

func verifyEntries(entries []*ir.Attr) error {
	seen := make(map[*ir.Attr]bool, len(entries))
	for _, e := range entries {
		if seen[e.Param(0)] {
			return errors.New("two entries have the same key")
		}
		seen[e.Param(0)] = true
	}
	return nil
}

// IndexWidth returns the bits that an op's data layout gives to index, or 0 if it says nothing of that.
func IndexWidth(op *ir.Op) int {
	if spec := op.Attr(Spec); spec.Is(Spec) {
		for _, e := range spec.Params() {
			if e.Param(0).TypeValue() == ir.Index && e.Param(1).Kind() == ir.IntAttrKind {
				return int(e.Param(1).Int())
			}
		}
	}
	return 0
}

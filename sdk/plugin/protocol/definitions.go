package protocol

import (
	"fmt"
	"slices"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// Definitions are what a [Dialect] describes, in its order and with no hooks.
type Definitions struct {
	Ops          []ir.OpDef
	Types, Attrs []ir.TermDef

	described *Dialect
	terms     Terms
	typeRules []*ir.TypeRule
	attrRules []*ir.AttrRule
}

// Definitions is the reverse of [DescribeDialect] and of [Outline].
func (d *Dialect) Definitions() (*Definitions, error) {
	terms, err := DecodeTerms(ir.NewContext(), d.Terms)
	if err != nil {
		return nil, err
	}
	defs := &Definitions{described: d, terms: terms}
	for _, r := range d.TypeRules {
		defs.typeRules = append(defs.typeRules, &ir.TypeRule{Summary: r.Summary, Name: r.Name, Exactly: terms.Type(r.Exactly)})
	}
	for _, r := range d.AttrRules { // a rule can only refer to earlier ones, so there is no cycle
		defs.attrRules = append(defs.attrRules, &ir.AttrRule{Summary: r.Summary, Name: r.Name, Kind: r.Kind,
			Type: terms.Type(r.Type), Elem: At(defs.attrRules, r.Elem), Enum: r.Enum, SymbolName: r.SymbolName})
	}
	for i := range d.Ops {
		if name := d.Ops[i].Name; name.Dialect() != d.Name || len(name) <= len(d.Name)+1 {
			return nil, fmt.Errorf("the name of its op '%s' does not start with '%s.'", name, d.Name)
		}
		defs.Ops = append(defs.Ops, defs.op(&d.Ops[i]))
	}
	defs.Types, defs.Attrs = defs.termDefs(d.Types), defs.termDefs(d.Attrs)
	return defs, nil
}

// Dialect returns a dialect with the definitions as they now are.
func (d *Definitions) Dialect() *ir.Dialect {
	return &ir.Dialect{Name: d.described.Name, Summary: d.described.Summary, Partial: d.described.Partial,
		Ops:   func() []ir.OpDef { return slices.Clone(d.Ops) },
		Types: func() []ir.TermDef { return d.Types },
		Attrs: func() []ir.TermDef { return d.Attrs }}
}

func (d *Definitions) op(op *Op) ir.OpDef {
	def := ir.OpDef{Name: op.Name, Summary: op.Summary, Operands: d.values(op.Operands), Results: d.values(op.Results),
		Attrs: d.attrs(op.Attrs), Regions: op.Regions, Successors: op.Successors, Traits: op.Traits, Effects: op.Effects,
		Parents: op.Parents, ImplicitTerminator: op.ImplicitTerminator, Format: op.Format, DefaultDialect: op.DefaultDialect}
	if op.Traits&ir.FunctionLike != 0 {
		def.Verify = verifyArgAttrs
	}
	if op.Loop {
		def.Interfaces = append(def.Interfaces, dialect.Loop{})
	}
	if op.ConstantBarrier {
		def.Interfaces = append(def.Interfaces, rewrite.ConstantBarrier{})
	}
	return def
}

func (d *Definitions) values(list []Value) (defs []ir.ValueDef) {
	for _, v := range list {
		defs = append(defs, ir.ValueDef{Name: v.Name, Type: At(d.typeRules, v.Rule), Arity: v.Arity,
			TypeFrom: v.TypeFrom, Segments: v.Segments, Effects: v.Effects})
	}
	return defs
}

func (d *Definitions) attrs(list []Attr) (defs []ir.AttrDef) {
	for _, a := range list {
		defs = append(defs, ir.AttrDef{Name: a.Name, Is: At(d.attrRules, a.Rule), Optional: a.Optional, Default: d.terms.Attr(a.Default)})
	}
	return defs
}

func (d *Definitions) termDefs(list []Term) (defs []ir.TermDef) {
	for _, t := range list {
		defs = append(defs, ir.TermDef{Name: t.Name, Summary: t.Summary, Params: d.attrs(t.Params),
			Variadic: t.Variadic, Typed: t.Typed, Format: t.Format, Alias: t.Alias})
	}
	return defs
}

// verifyArgAttrs shows the attributes of a function's arguments to the dialects of this process.
// The function's own verifier cannot, as it runs in another.
func verifyArgAttrs(fn *ir.Op) error {
	signature := dialect.Signature(fn)
	if signature.Kind() != ir.FunctionKind {
		return nil
	}
	return dialect.VerifyFunction(fn, signature.Inputs(), signature.Results())
}

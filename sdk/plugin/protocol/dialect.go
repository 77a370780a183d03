package protocol

import (
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/rewrite"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// Dialect is the data of an [ir.Dialect]. Its functions stay with the plugin, and flags say which there are.
// Rules and terms are given by their place in a table, counted from 1, so that 0 is none.
type Dialect struct {
	Name         string
	Summary      string `json:",omitzero"`
	Partial      bool   `json:",omitzero"`
	Ops          []Op   `json:",omitzero"`
	Types, Attrs []Term `json:",omitzero"`
	// SharedSyntax says that it has hooks for types and attributes that no definition's name introduces.
	SharedSyntax bool `json:",omitzero"`

	TypeRules []TypeRule `json:",omitzero"`
	AttrRules []AttrRule `json:",omitzero"`
	Terms     []byte     `json:",omitzero"` // a list of attributes in package wire's form
}

// Op is the data of an [ir.OpDef].
type Op struct {
	Name               ir.OpName
	Summary            string            `json:",omitzero"`
	Operands, Results  []Value           `json:",omitzero"`
	Attrs              []Attr            `json:",omitzero"`
	Regions            []ir.RegionDef    `json:",omitzero"`
	Successors         []ir.SuccessorDef `json:",omitzero"`
	Traits             ir.Trait          `json:",omitzero"`
	Effects            ir.Effect         `json:",omitzero"`
	Parents            []ir.OpName       `json:",omitzero"`
	ImplicitTerminator ir.OpName         `json:",omitzero"`
	DefaultDialect     string            `json:",omitzero"`
	Loop               bool              `json:",omitzero"`
	ConstantBarrier    bool              `json:",omitzero"`

	// Format is given if the host can follow it alone. Otherwise Hooked says whether there is a custom form.
	Format string `json:",omitzero"`
	Hooked bool   `json:",omitzero"`
	// Names says that hooks suggest names for its results or its blocks' arguments.
	Names bool `json:",omitzero"`
	// Arithmetic says that it has [scalar.Semantics], which Evaluate calls.
	Arithmetic bool `json:",omitzero"`
}

// Value is the data of an [ir.ValueDef].
type Value struct {
	Name     string
	Rule     int       `json:",omitzero"`
	Arity    ir.Arity  `json:",omitzero"`
	TypeFrom string    `json:",omitzero"`
	Segments string    `json:",omitzero"`
	Effects  ir.Effect `json:",omitzero"`
}

// Attr is the data of an [ir.AttrDef].
type Attr struct {
	Name          string
	Rule, Default int  `json:",omitzero"`
	Optional      bool `json:",omitzero"`
}

// Term is the data of an [ir.TermDef].
type Term struct {
	Name            string
	Summary         string `json:",omitzero"`
	Params          []Attr `json:",omitzero"`
	Variadic, Typed bool   `json:",omitzero"`
	Format, Alias   string `json:",omitzero"`
	// Hooked says that the plugin reads and writes it, and Names that it chooses its alias.
	Hooked, Names bool `json:",omitzero"`
}

// TypeRule is the data of an [ir.TypeRule].
type TypeRule struct {
	Summary, Name string `json:",omitzero"`
	Exactly       int    `json:",omitzero"`
}

// AttrRule is the data of an [ir.AttrRule].
type AttrRule struct {
	Summary, Name string   `json:",omitzero"`
	Kind          ir.Kind  `json:",omitzero"`
	Type, Elem    int      `json:",omitzero"`
	Enum          *ir.Enum `json:",omitzero"`
	SymbolName    bool     `json:",omitzero"`
}

// OpNames lists, sorted, the names of an op and of all inside it.
func OpNames(root *ir.Op) []ir.OpName {
	const mostRuns = 16
	children := slices.Collect(root.Children())
	runs := slices.Collect(slices.Chunk(children, 16+len(children)/mostRuns))
	found := make([][]ir.OpName, len(runs))
	_ = ir.Parallel(len(runs), func(i int) error { // the work returns no error
		seen := map[*ir.OpDef]bool{}
		for _, child := range runs[i] {
			for op := range child.Walk() {
				if !seen[op.Def()] {
					seen[op.Def()], found[i] = true, append(found[i], op.Name())
				}
			}
		}
		return nil
	})
	return slices.Compact(slices.Sorted(slices.Values(append(slices.Concat(found...), root.Name()))))
}

// Outline describes the groups, attributes, traits and effects of some ops, whose names are sorted.
// That is what a pass needs of a dialect that it does not link.
func Outline(c *ir.Context, names []ir.OpName) []Dialect {
	var list []Dialect
	for len(names) > 0 {
		w := describer{Dialect: Dialect{Name: names[0].Dialect(), Partial: true}}
		for ; len(names) > 0 && names[0].Dialect() == w.Name; names = names[1:] {
			if def := c.RegisteredOp(names[0]); def != nil {
				w.Ops = append(w.Ops, w.op(def))
			}
		}
		list = append(list, w.finish())
	}
	return list
}

// DescribeDialect returns all the data of a dialect.
func DescribeDialect(d *ir.Dialect) Dialect {
	w := describer{Dialect: Dialect{Name: d.Name, Summary: d.Summary, Partial: d.Partial},
		full: true, typeRules: map[*ir.TypeRule]int{}, attrRules: map[*ir.AttrRule]int{}}
	if s, ok := d.Syntax.(*asm.DialectSyntax); ok && s != nil {
		w.SharedSyntax = s.ParseType != nil || s.ParseAttr != nil || s.PrintType != nil || s.PrintAttr != nil
	}
	if d.Ops != nil {
		for _, def := range d.Ops() {
			w.Ops = append(w.Ops, w.op(&def))
		}
	}
	w.Types, w.Attrs = w.termDefs(d.Types), w.termDefs(d.Attrs)
	return w.finish()
}

type describer struct {
	Dialect
	full      bool // with rules and syntax
	terms     Terms
	typeRules map[*ir.TypeRule]int
	attrRules map[*ir.AttrRule]int
}

func (w *describer) finish() Dialect {
	w.Terms = w.terms.Encode()
	return w.Dialect
}

func (w *describer) op(def *ir.OpDef) Op {
	op := Op{Name: def.Name, Operands: w.values(def.Operands), Results: w.values(def.Results), Attrs: w.attrs(def.Attrs),
		Regions: def.Regions, Successors: def.Successors, Traits: def.Traits, Effects: def.Effects, Parents: def.Parents,
		ImplicitTerminator: def.ImplicitTerminator}
	_, op.Loop = ir.FindInterface[dialect.Loop](def.Interfaces)
	_, op.ConstantBarrier = ir.FindInterface[rewrite.ConstantBarrier](def.Interfaces)
	if !w.full {
		return op
	}
	_, op.Arithmetic = ir.FindInterface[scalar.Semantics](def.Interfaces)
	hooks, _ := def.Syntax.(*asm.OpSyntax)
	if hooks == nil {
		hooks = new(asm.OpSyntax)
	}
	derives := slices.ContainsFunc(slices.Concat(def.Operands, def.Results), func(v ir.ValueDef) bool { return v.Derive != nil })
	op.Hooked = hooks.Parse != nil || def.Format != "" && (derives || def.InferTypes != nil || hasDirective(def.Format))
	if !op.Hooked {
		op.Format = def.Format
	}
	op.Summary, op.DefaultDialect, op.Names = def.Summary, def.DefaultDialect, def.ResultName != nil || hooks.ArgName != nil
	return op
}

func hasDirective(format string) bool { return strings.Contains(format, "custom<") }

func (w *describer) values(defs []ir.ValueDef) (list []Value) {
	for _, def := range defs {
		v := Value{Name: def.Name, Rule: w.typeRule(def.Type), Arity: def.Arity, Segments: def.Segments, Effects: def.Effects}
		if w.full && def.Derive == nil {
			v.TypeFrom = def.TypeFrom
		}
		list = append(list, v)
	}
	return list
}

func (w *describer) attrs(defs []ir.AttrDef) (list []Attr) {
	for _, def := range defs {
		list = append(list, Attr{Name: def.Name, Rule: w.attrRule(def.Is), Default: w.terms.Add(def.Default), Optional: def.Optional})
	}
	return list
}

func (w *describer) termDefs(defs func() []ir.TermDef) (list []Term) {
	if defs == nil {
		return nil
	}
	for _, def := range defs() {
		t := Term{Name: def.Name, Summary: def.Summary, Params: w.attrs(def.Params), Variadic: def.Variadic, Typed: def.Typed,
			Alias: def.Alias, Hooked: hasDirective(def.Format)}
		if hooks, ok := def.Syntax.(*asm.TermSyntax); ok && hooks != nil {
			t.Hooked, t.Names = t.Hooked || hooks.Parse != nil, hooks.Alias != nil
		}
		if !t.Hooked {
			t.Format = def.Format
		}
		list = append(list, t)
	}
	return list
}

func (w *describer) typeRule(r *ir.TypeRule) int {
	if r != nil && w.full && w.typeRules[r] == 0 {
		w.TypeRules = append(w.TypeRules, TypeRule{Summary: r.Summary, Name: r.Name, Exactly: w.terms.Add((*ir.Attr)(r.Exactly))})
		w.typeRules[r] = len(w.TypeRules)
	}
	return w.typeRules[r]
}

func (w *describer) attrRule(r *ir.AttrRule) int {
	if r != nil && w.full && w.attrRules[r] == 0 {
		rule := AttrRule{Summary: r.Summary, Name: r.Name, Kind: r.Kind, Type: w.terms.Add((*ir.Attr)(r.Type)),
			Elem: w.attrRule(r.Elem), Enum: r.Enum, SymbolName: r.SymbolName}
		w.AttrRules = append(w.AttrRules, rule)
		w.attrRules[r] = len(w.AttrRules)
	}
	return w.attrRules[r]
}

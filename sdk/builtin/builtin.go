// Package builtin is the dialect that every program has: the module, and the cast
// that stands between two types while a conversion is under way.
package builtin

import (
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The ops.
const (
	Module                   ir.OpName = "builtin.module"
	UnrealizedConversionCast ir.OpName = "builtin.unrealized_conversion_cast"
)

// Dialect declares the builtin ops.
var Dialect = &ir.Dialect{Name: "builtin", Summary: "Modules and temporary casts.", Ops: ops}

// NewContext returns a context with the builtin dialect and others, whose messages use MLIR's syntax.
func NewContext(dialects ...*ir.Dialect) *ir.Context {
	c := ir.NewContext(append([]*ir.Dialect{Dialect}, dialects...)...)
	c.Describe = asm.Describe
	return c
}

// NewModule makes a module with an empty body and no name.
func NewModule(b *ir.Builder) *ir.Op {
	module := b.Op(Module)
	module.Region(0).AddBlock(b.Loc)
	return module
}

func ops() []ir.OpDef {
	return []ir.OpDef{{
		Name:    Module,
		Summary: "Holds functions, globals and other modules.",
		Attrs: dialect.Attrs(dialect.OptionalAttr(ir.SymName, dialect.SymbolName),
			dialect.OptionalAttr(ir.SymVisibility, dialect.StringAttr)),
		Regions: dialect.Body("bodyRegion"),
		Traits: ir.Isolated | ir.Symbol | ir.SymbolTable | ir.SingleBlock | ir.NoTerminator |
			ir.NoRegionArguments | ir.GraphRegions | ir.AffineScope,
		Format:         "($sym_name^)? attr-dict-with-keyword $bodyRegion",
		DefaultDialect: "builtin",
		Verify:         verifyModule,
	}, {
		Name:     UnrealizedConversionCast,
		Summary:  "Stands for a conversion between types that a later pass must remove.",
		Operands: dialect.Values(dialect.Variadic("inputs", nil)),
		Results:  dialect.Values(dialect.Variadic("outputs", nil)),
		Traits:   ir.Pure,
		Format:   "($inputs^ ':' type($inputs))? 'to' type($outputs) attr-dict",
		Verify:   verifyCast,
		Fold:     foldCast,
	}}
}

func verifyModule(op *ir.Op) error {
	for name := range op.Discardable().Entries() {
		if !strings.Contains(name, ".") {
			return op.Errorf("has the attribute '%s', whose name needs a dialect's prefix", name)
		}
	}
	return nil
}

func verifyCast(op *ir.Op) error {
	if op.NumResults() == 0 {
		return op.Errorf("needs at least one result")
	}
	return nil
}

// foldCast removes a cast that changes nothing, or that undoes another.
func foldCast(op *ir.Op) []ir.Folded {
	values, want := op.Operands(), op.ResultTypes()
	if len(values) == 0 {
		return nil
	}
	if !slices.Equal(ir.TypesOf(values), want) {
		earlier := values[0].DefinedBy(UnrealizedConversionCast)
		if earlier == nil || !slices.Equal(earlier.Results(), values) || !slices.Equal(earlier.OperandTypes(), want) {
			return nil
		}
		values = earlier.Operands()
	}
	folded := make([]ir.Folded, len(values))
	for i, v := range values {
		folded[i].Value = v
	}
	return folded
}

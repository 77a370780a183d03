package rewrite_test

import (
	"testing"

	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/passtest"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

func toyOps() []ir.OpDef {
	result := dialect.Values(dialect.One("result", nil))
	return []ir.OpDef{
		{Name: "toy.constant", Attrs: dialect.Attrs(dialect.Attr("value", nil)), Results: result, Traits: ir.Pure | ir.ConstantLike},
		{Name: "toy.neg", Operands: dialect.Values(dialect.One("x", nil)), Results: result, Traits: ir.Pure | ir.Involution},
		{Name: "toy.add", Operands: dialect.Values(dialect.One("x", nil), dialect.One("y", nil)), Results: result,
			Traits: ir.Pure | ir.Commutative, Fold: func(op *ir.Op) []ir.Folded {
				x, y := op.Operand(0).Constant(), op.Operand(1).Constant()
				if x == nil || y == nil {
					return nil
				}
				return ir.FoldToConstant(ir.IntAttr(op.Type(), x.Int()+y.Int()))
			}},
		{Name: "toy.jump", Operands: dialect.Values(dialect.Variadic("args", nil)), Traits: ir.Terminator,
			Successors: []ir.SuccessorDef{{Name: "to", Operands: "args"}}},
	}
}

var toy = &ir.Dialect{Name: "toy", Ops: toyOps, Materialize: func(b *ir.Builder, value *ir.Attr, t *ir.Type) *ir.Value {
	return b.ValueWith("toy.constant", t, ir.Named("value", value))
}}

func greedy(_ *pass.Context, root *ir.Op) error {
	forever := func(b *ir.Builder, op *ir.Op) bool {
		b.Op("x.loops")
		b.Erase(op)
		return true
	}
	return rewrite.Greedy(root, rewrite.Config{Patterns: rewrite.Patterns{"x.loops": {forever}}})
}

type converter = rewrite.Converter[struct{}]

// widen takes x.narrow to x.wide, and i8 to i32. It has no counterpart for f16, and x.banned is not allowed.
func widen(_ *pass.Context, root *ir.Op) error {
	rename := func(name ir.OpName) rewrite.ConversionPattern[struct{}] {
		return func(c *converter, op *ir.Op) error {
			types, err := c.ResultTypes(op)
			if err == nil {
				c.Replace(op, c.Create(name, ir.State{Operands: c.Operands(), Results: types}).Results()...)
			}
			return err
		}
	}
	return (&rewrite.Conversion[struct{}]{
		Types: rewrite.NewTypeConverter(func(t *ir.Type) *ir.Type { return map[*ir.Type]*ir.Type{ir.I8: ir.I32, ir.I32: ir.I32}[t] }),
		Patterns: map[ir.OpName]rewrite.ConversionPattern[struct{}]{
			"x.narrow": rename("x.wide"), "x.indirect": rename("x.narrow"), "x.doomed": rename("x.banned"),
		},
		Required: func(_ *converter, op *ir.Op) bool { return op.Is("x.narrow") },
		Legal: func(_ *converter, op *ir.Op) error {
			if op.Is("x.banned") {
				return rewrite.ErrNoMatch
			}
			return nil
		},
	}).Apply(root)
}

func TestFiles(t *testing.T) {
	passtest.Run(t, "testdata", passtest.Config{
		Dialects: []*ir.Dialect{toy},
		Passes:   []*pass.Pass{{Name: "greedy", Run: greedy}, {Name: "widen", Run: widen}},
	})
}

package main

import (
	"fmt"
	"math"
	"strconv"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// A value of type !fixed.q<n> is an i32 that counts units of 2^-n. Arithmetic wraps.
const (
	qType = "fixed.q"

	constantOp  ir.OpName = "fixed.constant"
	fromFloatOp ir.OpName = "fixed.from_float"
	toFloatOp   ir.OpName = "fixed.to_float"
	addOp       ir.OpName = "fixed.add"
	mulOp       ir.OpName = "fixed.mul"

	unitsAttr = "units"
	maxBits   = 30
)

var fixed = &ir.Dialect{Name: "fixed", Summary: "Fixed-point numbers.", Types: types, Ops: ops, Materialize: newConstant}

func types() []ir.TermDef {
	return []ir.TermDef{{
		Name:   qType,
		Params: dialect.Attrs(dialect.Attr("bits", dialect.I32Attr)),
		Format: "'<' $bits '>'",
		Verify: func(params []*ir.Attr) error {
			if bits := params[0].Int(); bits < 1 || bits > maxBits {
				return fmt.Errorf("a fixed-point type has 1 to %d bits after the point, not %d", maxBits, bits)
			}
			return nil
		},
	}}
}

func fractionBits(t *ir.Type) int64 { return t.Params()[0].Int() }

func ops() []ir.OpDef {
	q := dialect.TypeNamed(qType)
	result := dialect.Values(dialect.One("result", q))
	binary := func(name ir.OpName, summary string, compute scalar.Semantics, fold dialect.Fold, patterns ...ir.Pattern) ir.OpDef {
		return ir.OpDef{Name: name, Summary: summary, Traits: ir.Pure | ir.Commutative | ir.SameType,
			Operands: dialect.Values(dialect.One("lhs", q), dialect.One("rhs", q)), Results: result,
			Format: "$lhs ',' $rhs attr-dict ':' qualified(type($result))", Interfaces: []ir.Interface{compute},
			Fold: fold, Canonicalize: patterns}
	}
	return []ir.OpDef{
		{
			Name: constantOp, Summary: "A number, written in decimal.", Traits: ir.Pure | ir.ConstantLike,
			Attrs: dialect.Attrs(dialect.Attr(unitsAttr, dialect.I32Attr)), Results: result,
			Syntax: &asm.OpSyntax{Parse: parseConstant, Print: printConstant}, ResultName: dialect.Named("q"),
		}, {
			Name: fromFloatOp, Summary: "Rounds a float toward zero.", Traits: ir.Pure,
			Operands: dialect.Values(dialect.One("value", dialect.F32)), Results: result,
			Format: "$value attr-dict ':' qualified(type($result))", Interfaces: []ir.Interface{scalar.Semantics(fromFloat)},
		}, {
			Name: toFloatOp, Summary: "Gives the nearest float.", Traits: ir.Pure,
			Operands: dialect.Values(dialect.One("value", q)), Results: dialect.Values(dialect.One("result", dialect.F32)),
			Format: "$value attr-dict ':' qualified(type($value))", Interfaces: []ir.Interface{scalar.Semantics(toFloat)},
		},
		binary(addOp, "Adds.", scalar.Binary(scalar.Int.Add), foldAdd),
		binary(mulOp, "Multiplies, rounding down.", multiply, foldMul, doubleByAdding),
	}
}

func newConstant(b *ir.Builder, units *ir.Attr, t *ir.Type) *ir.Value {
	return b.ValueWith(constantOp, t, ir.Named(unitsAttr, units))
}

// parseConstant reads "1.5 : !fixed.q<8>", which no declarative format can: the attribute depends on the type.
func parseConstant(p *asm.Parser, s *asm.OpState) {
	at, number := p.Pos(), p.AttrAs(dialect.F64Attr)
	p.AttrDict(s)
	p.Expect(":")
	t := p.TypeAs(dialect.TypeNamed(qType))
	units := math.Ldexp(number.Float(), int(fractionBits(t)))
	if units != math.Trunc(units) || units < math.MinInt32 || units > math.MaxInt32 {
		p.FailAt(at, "%v cannot hold %v exactly", t, number.Float())
	}
	s.SetAttr(unitsAttr, ir.I32Attr(int64(units)))
	s.AddResults(t)
}

func printConstant(p *asm.Printer, op *ir.Op) {
	number := math.Ldexp(float64(op.Attr(unitsAttr).Int()), -int(fractionBits(op.Type())))
	decimals := -1
	if number == math.Trunc(number) {
		decimals = 1
	}
	p.Text(" ").Text(strconv.FormatFloat(number, 'f', decimals, 64)).AttrDict(op, unitsAttr).Text(" : ").Type(op.Type())
}

// The arithmetic serves the folders, the reference backend and `outpass check`. The units are in the low 32 bits.

func multiply(op *ir.Op) scalar.Func {
	bits := int(fractionBits(op.Type()))
	return func(x, y, _ scalar.Int) (product, _ scalar.Int, _ scalar.Status) {
		return x.ResizeS(32).ResizeS(64).Mul(y.ResizeS(32).ResizeS(64)).RshS(bits), scalar.Int{}, scalar.OK
	}
}

func fromFloat(op *ir.Op) scalar.Func {
	f32, bits := scalar.FormatOf(ir.F32), int(fractionBits(op.Type()))
	return func(x, _, _ scalar.Int) (units, _ scalar.Int, status scalar.Status) {
		units, status = f32.ToS(f32.FromFloat64(math.Ldexp(f32.Float64(x), bits)), 32)
		return units, scalar.Int{}, status
	}
}

func toFloat(op *ir.Op) scalar.Func {
	f32, bits := scalar.FormatOf(ir.F32), int(fractionBits(op.Operand(0).Type()))
	return func(x, _, _ scalar.Int) (number, _ scalar.Int, _ scalar.Status) {
		return f32.FromFloat64(math.Ldexp(float64(x.ResizeS(32).Int64()), -bits)), scalar.Int{}, scalar.OK
	}
}

func foldAdd(op *ir.Op) []ir.Folded { return fold(op, 0) }

func foldMul(op *ir.Op) []ir.Folded { return fold(op, 1<<fractionBits(op.Type())) }

// fold need only look for the identity on the right, where the constant of a commutative op is put.
func fold(op *ir.Op, identity int64) []ir.Folded {
	y, ok := op.Operand(1).ConstantInt()
	if x, both := op.Operand(0).ConstantInt(); ok && both {
		kernel, _ := scalar.Bind(op)
		units, _, _ := kernel.Eval(uint64(x), uint64(y), 0)
		return ir.FoldToConstant(ir.I32Attr(int64(int32(units))))
	} else if ok && y == identity {
		return ir.FoldTo(op.Operand(0))
	}
	return nil
}

func doubleByAdding(b *ir.Builder, op *ir.Op) bool {
	if units, ok := op.Operand(1).ConstantInt(); !ok || units != 2<<fractionBits(op.Type()) {
		return false
	}
	b.Replace(op, b.Value(addOp, op.Type(), op.Operand(0), op.Operand(0)))
	return true
}

package transforms

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/core/index"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// SizeIndices is the pass vulkan-size-indices.
var SizeIndices = &pass.Pass{
	Name:    "vulkan-size-indices",
	Summary: "Compute a kernel's indices in i64, or in i32 where that is sure to give the same result.",
	On:      gpu.Module,
	Run: func(_ *pass.Context, module *ir.Op) error {
		for function := range module.Children() {
			if function.Has(ir.FunctionLike) && function.Body() != nil {
				widen(function)
				narrow(function)
				eraseDead(function.Region(0))
			}
		}
		return nil
	},
}

func isIndex(t *ir.Type) bool { return !t.IsMemRef() && t.ElemOrSelf() == ir.Index }

func widened(t *ir.Type) *ir.Type {
	if isIndex(t) {
		return t.WithElem(ir.I64)
	}
	return t
}

func widenAll(values []*ir.Value) {
	for _, v := range values {
		v.SetType(widened(v.Type()))
	}
}

// widen makes every index an i64. The type is left only where an op demands it, for a number that 32 bits hold.
func widen(function *ir.Op) {
	ops := slices.Collect(function.Walk())[1:]
	// These take indices where the others may take any integer. They are found before any type changes.
	var subscripts []*ir.Use
	for _, op := range ops {
		start := op.NumOperands()
		switch {
		case op.Is(vector.Extract):
			start = 1
		case op.Is(vector.Insert):
			start = 2
		case hasMemRef(op) || op.Name().Dialect() == "gpu":
			start = 0
		}
		for i := start; i < op.NumOperands(); i++ {
			if op.Operand(i).Type() == ir.Index {
				subscripts = append(subscripts, op.OperandUse(i))
			}
		}
	}
	for _, op := range append(ops, function) {
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				widenAll(block.Args())
			}
		}
		if op.NumResults() == 1 && isIndex(op.Type()) && (op.Name().Dialect() == "gpu" || op.Is(vector.Step)) {
			v, e := op.Result(0), emitter{ir.After(op)}
			wide := e.Value(arith.ExtUI, widened(v.Type()), v)
			v.ReplaceUses(wide)
			wide.Op().SetOperand(0, e.Before(wide.Op()).Value(arith.IndexCastUI, v.Type().WithElem(ir.I32), v))
		} else {
			widenAll(op.Results())
		}
	}
	type place struct {
		value *ir.Value
		block *ir.Block
	}
	casts := map[place]*ir.Value{}
	for _, use := range subscripts {
		at := place{use.Value(), use.User().Block()}
		if casts[at] == nil {
			e := before(use.User())
			casts[at] = e.Value(arith.IndexCast, ir.Index, e.Value(arith.TruncI, ir.I32, at.value))
		}
		use.Set(casts[at])
	}
	for _, op := range ops {
		repair(op)
	}
	if function.Is(fn.Func) {
		results := slices.Clone(dialect.Signature(function).Results())
		for i, t := range results {
			results[i] = widened(t)
		}
		function.SetAttr(dialect.FunctionType, ir.TypeAttr(ir.Function(function.Body().ArgTypes(), results)))
	}
}

// repair rewrites an op that is not valid with i64 in place of index.
func repair(op *ir.Op) {
	switch e := before(op); op.Name() {
	case arith.Constant, index.Constant:
		if value := op.Result(0).Constant(); value.Type() == ir.Index && op.Is(arith.Constant) {
			op.SetAttr(arith.ValueName, ir.I64Attr(value.Int()))
		} else if value.Type() == ir.Index {
			e.Replace(op, arith.ConstantInt(e.Builder, ir.I64, value.Int()))
		} else if isIndex(value.Type()) {
			e.Replace(op, arith.NewConstant(e.Builder, ir.DenseInts(op.Type(), value.Ints()...)))
		}
	case index.BoolConstant:
		e.Replace(op, arith.NewConstant(e.Builder, op.Result(0).Constant()))
	case index.SizeOf:
		e.Replace(op, arith.ConstantInt(e.Builder, ir.I64, 64))
	case arith.IndexCast, index.CastS:
		e.Replace(op, e.resize(op.Operand(0), op.Type()))
	case arith.IndexCastUI, index.CastU:
		e.Replace(op, e.resizeUnsigned(op.Operand(0), op.Type()))
	case index.Cmp:
		e.Replace(op, arith.NewCmpI(e.Builder, index.PredicateOf(op), op.Operand(0), op.Operand(1)))
	case scf.IndexSwitch:
		// The cases are numbered from 0, so that no bits of the selector are lost.
		cases := scf.IndexSwitchOp{Op: op}.Cases()
		numbers, selector := make([]int64, len(cases)), e.i32(int64(len(cases)))
		for i, value := range cases {
			numbers[i] = int64(i)
			selector = e.choose(e.compare(arith.EQ, op.Operand(0), e.like(op.Operand(0), value)), e.i32(int64(i)), selector)
		}
		op.SetAttr(scf.CasesName, ir.DenseArray(ir.I64, numbers...))
		op.SetOperand(0, e.resize(selector, ir.Index))
	default:
		if op.Name().Dialect() == "index" {
			// Each binary op has a counterpart, as index.divs has arith.divsi.
			e.Replace(op, arith.Binary(e.Builder, "arith."+op.Name()[len("index."):]+"i", op.Operand(0), op.Operand(1)))
		}
	}
}

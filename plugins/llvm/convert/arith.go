package convert

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/index"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func arithPatterns() patterns {
	return patterns{
		arith.Constant:      constant,
		arith.Select:        moving(as(llvm.Select)),
		arith.Bitcast:       bitcast,
		arith.IndexCast:     resizing(llvm.SExt),
		arith.IndexCastUI:   resizing(llvm.ZExt),
		arith.TruncF:        computing(truncateFloat),
		arith.AddUIExtended: computing(paired("uadd.with.overflow")),
		arith.MulSIExtended: computing(multiplyExtended(llvm.SExt)),
		arith.MulUIExtended: computing(multiplyExtended(llvm.ZExt)),
		arith.CeilDivSI:     yields(roundingDivision),
		arith.CeilDivUI:     yields(roundingDivision),
		arith.FloorDivSI:    yields(roundingDivision),
	}.addDirect(map[ir.OpName]ir.OpName{
		arith.AddI: llvm.Add, arith.SubI: llvm.Sub, arith.MulI: llvm.Mul,
		arith.DivUI: llvm.UDiv, arith.DivSI: llvm.SDiv, arith.RemUI: llvm.URem, arith.RemSI: llvm.SRem,
		arith.AndI: llvm.And, arith.OrI: llvm.Or, arith.XOrI: llvm.Xor,
		arith.ShLI: llvm.Shl, arith.ShRUI: llvm.LShr, arith.ShRSI: llvm.AShr,
		arith.MaxSI: intrinsic("smax"), arith.MaxUI: intrinsic("umax"), arith.MinSI: intrinsic("smin"), arith.MinUI: intrinsic("umin"),
		arith.NegF: llvm.FNeg, arith.AddF: llvm.FAdd, arith.SubF: llvm.FSub, arith.MulF: llvm.FMul, arith.DivF: llvm.FDiv, arith.RemF: llvm.FRem,
		arith.MaximumF: intrinsic("maximum"), arith.MaxNumF: intrinsic("maxnum"),
		arith.MinimumF: intrinsic("minimum"), arith.MinNumF: intrinsic("minnum"),
		arith.ExtUI: llvm.ZExt, arith.ExtSI: llvm.SExt, arith.ExtF: llvm.FPExt, arith.TruncI: llvm.Trunc,
		arith.UIToFP: llvm.UIToFP, arith.SIToFP: llvm.SIToFP, arith.FPToUI: llvm.FPToUI, arith.FPToSI: llvm.FPToSI,
		arith.CmpI: llvm.ICmp, arith.CmpF: llvm.FCmp,
	})
}

func indexPatterns() patterns {
	return patterns{
		index.Constant: yields(func(e emitter, op *ir.Op) *ir.Value { return e.integer(e.Env.index, op.Result(0).Constant().Int()) }),
		index.SizeOf:   yields(func(e emitter, _ *ir.Op) *ir.Value { return e.integer(e.Env.index, int64(e.Env.index.Width())) }),
		index.Cmp: yields(func(e emitter, op *ir.Op) *ir.Value {
			return e.compare(llvm.IntPredicate(index.PredicateOf(op)), e.Operand(0), e.Operand(1))
		}),
		index.BoolConstant: constant,
		index.CastS:        resizing(llvm.SExt),
		index.CastU:        resizing(llvm.ZExt),
		index.CeilDivS:     yields(ceilDivIndex),
		index.CeilDivU:     yields(ceilDivIndexUnsigned),
		index.FloorDivS:    yields(floorDivIndex),
	}.addDirect(map[ir.OpName]ir.OpName{
		index.Add: llvm.Add, index.Sub: llvm.Sub, index.Mul: llvm.Mul,
		index.DivS: llvm.SDiv, index.DivU: llvm.UDiv, index.RemS: llvm.SRem, index.RemU: llvm.URem,
		index.MaxS: intrinsic("smax"), index.MaxU: intrinsic("umax"), index.MinS: intrinsic("smin"), index.MinU: intrinsic("umin"),
		index.Shl: llvm.Shl, index.ShrS: llvm.AShr, index.ShrU: llvm.LShr, index.And: llvm.And, index.Or: llvm.Or, index.XOr: llvm.Xor,
	})
}

func constant(e emitter, op *ir.Op) error {
	made := e.constant(e.resultType(op), op.Result(0).Constant())
	made.Op().SetDiscardable(op.Discardable())
	return e.replace(op, made)
}

func bitcast(e emitter, op *ir.Op) error {
	if e.Operand(0).Type() == e.resultType(op) {
		return e.replace(op, e.Operand(0))
	}
	return moving(as(llvm.Bitcast))(e, op)
}

var roundingNames = [...]string{arith.ToNearestEven: "tonearest", arith.Downward: "downward", arith.Upward: "upward",
	arith.TowardZero: "towardzero", arith.ToNearestAway: "tonearestaway"}

func truncateFloat(e emitter, op *ir.Op, t *ir.Type, args []*ir.Value) []*ir.Value {
	mode, stated := arith.RoundingModeOf(op)
	if !stated {
		return as(llvm.FPTrunc)(e, op, t, args)
	}
	def := e.Context().OpDef(llvm.ConstrainedFPTrunc)
	return as(def.Name, ir.Named("roundingmode", llvm.EnumCase(def, "roundingmode", roundingNames[mode])),
		ir.Named("fpExceptionBehavior", llvm.EnumCase(def, "fpExceptionBehavior", "ignore")))(e, op, t, args)
}

func multiplyExtended(extension ir.OpName) rowwise {
	return func(e emitter, _ *ir.Op, t *ir.Type, args []*ir.Value) []*ir.Value {
		width := t.ElemOrSelf().Width()
		wide := t.WithElem(ir.Integer(2 * width))
		product := e.binary(llvm.Mul, e.Value(extension, wide, args[0]), e.Value(extension, wide, args[1]))
		low := e.Value(llvm.Trunc, t, product)
		return []*ir.Value{low, e.Value(llvm.Trunc, t, e.binary(llvm.LShr, product, e.integer(wide, int64(width))))}
	}
}

// roundingDivision expands into other ops of arith, which are then converted in their turn.
func roundingDivision(e emitter, op *ir.Op) *ir.Value {
	return arith.Expand(e.Builder, op, op.Operand(0), op.Operand(1))
}

// The divisions of the index dialect compute the same with other ops, which MLIR's users match in their tests.
// The signed ones overflow near the least number, so a program that is lowered to be run gets those of arith.

func ceilDivIndexUnsigned(e emitter, _ *ir.Op) *ir.Value {
	zero, up := e.integer(e.Env.index, 0), e.integer(e.Env.index, 1)
	quotient := e.binary(llvm.Add, e.binary(llvm.UDiv, e.binary(llvm.Sub, e.Operand(0), up), e.Operand(1)), up)
	return e.choose(e.compare(llvm.EQ, e.Operand(0), zero), zero, quotient)
}

func ceilDivIndex(e emitter, _ *ir.Op) *ir.Value {
	if e.Env.wholeHost {
		return arith.Binary(e.Builder, arith.CeilDivSI, e.Operand(0), e.Operand(1))
	}
	n, m, t := e.Operand(0), e.Operand(1), e.Env.index
	zero, up, down := e.integer(t, 0), e.integer(t, 1), e.integer(t, -1)
	positive := e.compare(llvm.SGT, m, zero)
	raised := e.binary(llvm.Add, e.binary(llvm.SDiv, e.binary(llvm.Add, n, e.choose(positive, down, up)), m), up)
	truncated := e.binary(llvm.Sub, zero, e.binary(llvm.SDiv, e.binary(llvm.Sub, zero, n), m))
	alike := e.compare(llvm.EQ, e.compare(llvm.SGT, n, zero), positive)
	return e.choose(e.binary(llvm.And, alike, e.compare(llvm.NE, n, zero)), raised, truncated)
}

func floorDivIndex(e emitter, _ *ir.Op) *ir.Value {
	if e.Env.wholeHost {
		return arith.Binary(e.Builder, arith.FloorDivSI, e.Operand(0), e.Operand(1))
	}
	n, m, t := e.Operand(0), e.Operand(1), e.Env.index
	zero, up, down := e.integer(t, 0), e.integer(t, 1), e.integer(t, -1)
	negative := e.compare(llvm.SLT, m, zero)
	lowered := e.binary(llvm.Sub, down, e.binary(llvm.SDiv, e.binary(llvm.Sub, e.choose(negative, up, down), n), m))
	truncated := e.binary(llvm.SDiv, n, m)
	unlike := e.compare(llvm.NE, e.compare(llvm.SLT, n, zero), negative)
	return e.choose(e.binary(llvm.And, unlike, e.compare(llvm.NE, n, zero)), lowered, truncated)
}

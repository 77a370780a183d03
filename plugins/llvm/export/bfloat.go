package export

import (
	"math"
	"slices"

	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// PortableText is [Text], but holds each bf16 in an i16 and computes on it as an f32, because the code
// generators of LLVM 15 to 17 crash on much use of their own type. It changes the module.
// A module that passes a bf16 to outside code, or updates one atomically, keeps LLVM's type.
func PortableText(root *ir.Op) ([]byte, error) {
	var computing []*ir.Op
	for op := range root.Walk() {
		switch {
		case !slices.ContainsFunc(op.Operands(), holdsBF16) && !slices.ContainsFunc(op.Results(), holdsBF16):
		case op.Is(llvm.AtomicRMW), op.Is(llvm.InlineAsm), op.Is(llvm.CallIntrinsic), op.Is(llvm.Call) && callsOutside(op, root):
			return Text(root)
		case computesOnFloats(op):
			computing = append(computing, op)
		}
	}
	for _, op := range computing {
		promote(op)
	}
	return (&module{root: root, softBF16: true}).write()
}

func holdsBF16(v *ir.Value) bool { return v.Type().ElemOrSelf() == ir.BF16 }

func callsOutside(call, root *ir.Op) bool {
	var symbols ir.Symbols
	callee := call.Attr("callee")
	return callee == nil || symbols.Resolve(root, callee).Body() == nil
}

func computesOnFloats(op *ir.Op) bool {
	switch op.Name() {
	case llvm.FAdd, llvm.FSub, llvm.FMul, llvm.FDiv, llvm.FRem, llvm.FNeg, llvm.FCmp, llvm.FPToSI, llvm.FPToUI:
		return true
	}
	_, isIntrinsic := ir.InterfaceOf[*llvm.Intrinsic](op)
	return isIntrinsic && op.Has(ir.NoEffects) && op.Name() != llvm.IntrinsicPrefix+"experimental.constrained.fptrunc"
}

// promote makes an op work on f32 in place of bf16.
func promote(op *ir.Op) {
	for i, v := range op.Operands() {
		if holdsBF16(v) {
			op.SetOperand(i, ir.Before(op).Value(llvm.FPExt, v.Type().WithElem(ir.F32), v))
		}
	}
	if v := op.Result(0); holdsBF16(v) {
		v.Interpose(func() *ir.Value {
			narrow := v.Type()
			v.SetType(narrow.WithElem(ir.F32))
			return ir.After(op).Value(llvm.FPTrunc, narrow, v)
		})
	}
}

func (w *writer) isSoft(t *ir.Type) bool { return w.softBF16 && t.ElemOrSelf() == ir.BF16 }

func (w *writer) splatTerm(t *ir.Type, scalar *ir.Attr) term {
	return term{t, w.capture(func() { w.constant(ir.Splat(t, scalar), t) })}
}

// toOddDouble applies sitofp or uitofp, giving an f64 that rounds to the same bf16 as the integer does.
func (w *writer) toOddDouble(name string, x term) term {
	doubles, width := x.t.WithElem(ir.F64), x.t.ElemOrSelf().Width()
	number := func(n int) term { return w.splatTerm(x.t, ir.IntAttr(x.t.ElemOrSelf(), int64(n))) }
	magnitude := w.math("fabs", w.convert(name, x, doubles))
	// A number of more than 53 bits keeps 11 to 53, of which the last tells whether any other was set.
	for bits := 53; bits < min(width, 128); bits += 42 {
		low := w.binaryOp("lshr", number(-1), number(width-bits+11))
		odd := w.binaryOp("and", w.binaryOp("or", x, w.binaryOp("add", w.binaryOp("and", x, low), low)), w.binaryOp("xor", low, number(-1)))
		x = w.choose(w.compare("fcmp oge", magnitude, w.splatTerm(doubles, ir.FloatAttr(ir.F64, math.Ldexp(1, bits)))), odd, x)
	}
	return w.convert(name, x, doubles)
}

// softConvert widens from a bf16 or rounds to one.
func (w *writer) softConvert(x term, t *ir.Type) term {
	words, floats := t.WithElem(ir.I32), t.WithElem(ir.F32)
	number := func(n int64) term { return w.splatTerm(words, ir.I32Attr(n)) }
	if w.isSoft(x.t) {
		return w.convert("fpext", w.convert("bitcast", w.binaryOp("shl", w.convert("zext", x, words), number(16)), floats), t)
	}
	single := w.convert("fptrunc", x, floats)
	bits := w.bitsOf(single)
	if x.t != floats { // rounding to odd first makes two roundings equal one
		back := w.convert("fpext", single, x.t)
		bits = w.binaryOp("sub", bits, w.convert("zext", w.compare("fcmp ogt", w.math("fabs", back), w.math("fabs", x)), words))
		bits = w.binaryOp("or", bits, w.convert("zext", w.compare("fcmp one", back, x), words))
	}
	odd := w.binaryOp("and", w.binaryOp("lshr", bits, number(16)), number(1))
	rounded := w.binaryOp("add", w.binaryOp("add", bits, number(0x7fff)), odd)
	rounded = w.choose(w.compare("fcmp uno", x, x), w.binaryOp("or", bits, number(1<<22)), rounded)
	return w.convert("trunc", w.binaryOp("lshr", rounded, number(16)), t)
}

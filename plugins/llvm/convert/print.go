package convert

import (
	"errors"

	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

var punctuationPrinters = [...]string{vector.NewLine: "printNewline", vector.Comma: "printComma", vector.Open: "printOpen", vector.Close: "printClose"}

func (e emitter) punctuate(mark vector.Punctuation) {
	if mark != vector.NoPunctuation {
		e.callLibrary(punctuationPrinters[mark], llvm.Void)
	}
}

// printValue converts vector.print to calls of the runner's functions.
func printValue(e emitter, op *ir.Op) error {
	if text := op.Attr(vector.StringLiteral); text != nil {
		e.callLibrary("printString", llvm.Void, e.cString("vector_print_str", text.Text()))
		return e.replace(op)
	}
	if op.NumOperands() > 0 {
		t := op.Operand(0).Type()
		printScalar := e.scalarPrinter(t.ElemOrSelf())
		switch {
		case printScalar == nil:
			return errors.New("only integers and floats of up to 64 bits can be printed")
		case t.IsVector():
			e.printRows(e.Operand(0), printScalar)
		default:
			printScalar(e.Operand(0))
		}
	}
	e.punctuate(vector.PunctuationOf(op))
	return e.replace(op)
}

func (e emitter) scalarPrinter(t *ir.Type) func(v *ir.Value) {
	through := func(name string, cast ir.OpName, to *ir.Type) func(*ir.Value) {
		return func(v *ir.Value) { e.callLibrary(name, llvm.Void, e.cast(cast, v, to)) }
	}
	switch {
	case t == ir.F32:
		return through("printF32", llvm.Bitcast, t)
	case t == ir.F64:
		return through("printF64", llvm.Bitcast, t)
	case t == ir.F16:
		return through("printF16", llvm.Bitcast, ir.I16)
	case t == ir.BF16:
		return through("printBF16", llvm.Bitcast, ir.I16)
	case !t.IsIntOrIndex() || t.Width() > 64:
		return nil
	case t == ir.Index || t.IsUnsigned():
		return through("printU64", llvm.ZExt, ir.I64)
	case t == ir.I1:
		return through("printI64", llvm.ZExt, ir.I64)
	}
	return through("printI64", llvm.SExt, ir.I64)
}

func (e emitter) printRows(v *ir.Value, printScalar func(*ir.Value)) {
	length := v.Type().NumElements()
	if !v.Type().IsVector() {
		length, _ = llvm.ArrayParts(v.Type())
	}
	e.punctuate(vector.Open)
	for i := range length {
		if i > 0 {
			e.punctuate(vector.Comma)
		}
		if v.Type().IsVector() {
			printScalar(e.lane(v, i))
		} else {
			e.printRows(e.extract(v, i), printScalar)
		}
	}
	e.punctuate(vector.Close)
}

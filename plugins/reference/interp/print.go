package interp

import (
	"fmt"
	"math"

	"github.com/outpass-dev/outpass/plugins/core/vector"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/printing"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// flush writes out what the thread has printed.
func (t *thread) flush() {
	if len(t.printed) == 0 {
		return
	}
	_, err := t.machine.options.Stdout.Write(t.printed)
	if t.printed = t.printed[:0]; err != nil {
		check(fmt.Errorf("cannot write the program's output: %w", err))
	}
}

// printer returns a step that prints. A kernel's threads keep their text until their block ends, so it comes thread by thread.
func printer(appendText func(f *frame, text []byte) []byte) step {
	return func(f *frame) {
		if f.printed = appendText(f, f.printed); f.block == nil {
			f.flush()
		}
	}
}

func printText(literal string) step {
	return printer(func(_ *frame, text []byte) []byte { return append(text, literal...) })
}

// marked tells a probe if a step that may print some values prints floats.
func (c *compiler) marked(print step, values []*ir.Value) step {
	if !c.options.MarkFloats || len(values) == 0 || values[0].Type().ElemOrSelf().IsIntOrIndex() {
		return print
	}
	return sequence(printText(backend.BeginFloats), print, printText(backend.EndFloats))
}

func (f *frame) printable(op *ir.Op, t *ir.Type, cells []cell) scalar.Int {
	if cells[0].poison != nil {
		f.failPoison(op, "prints", cells[0].poison)
	}
	return readInt(cells, t.Width())
}

// floatValue keeps the sign of a NaN, which C prints.
func floatValue(t *ir.Type, x scalar.Int) float64 {
	format := scalar.FormatOf(t)
	if format.IsNaN(x) && format.Signbit(x) {
		return math.Copysign(math.NaN(), -1)
	}
	return format.Float64(x)
}

func appendNumber(text []byte, t *ir.Type, x scalar.Int) []byte {
	switch {
	case t.IsFloat():
		return printing.AppendFloat(text, floatValue(t, x))
	case t == ir.Index || t == ir.I1 || t.IsUnsigned():
		return x.BigU().Append(text, 10)
	}
	return x.BigS().Append(text, 10)
}

func (c *compiler) print(op *ir.Op) step {
	if literal := op.Attr(vector.StringLiteral); literal != nil {
		return printText(literal.Text())
	}
	mark := [...]string{vector.NewLine: "\n", vector.Comma: ", ", vector.Open: "( ", vector.Close: " )"}[vector.PunctuationOf(op)]
	if op.NumOperands() == 0 {
		return printText(mark)
	}
	t, lanes := op.Operand(0).Type(), c.lanes(op.Operand(0))
	var appendPart func(f *frame, text []byte, shape []int64, n int) []byte
	appendPart = func(f *frame, text []byte, shape []int64, n int) []byte {
		if len(shape) == 0 {
			return appendNumber(text, t.ElemOrSelf(), f.printable(op, t.ElemOrSelf(), lanes.of(f, n)))
		}
		separator := "( "
		for i := range int(shape[0]) {
			text, separator = appendPart(f, append(text, separator...), shape[1:], n*int(shape[0])+i), ", "
		}
		return append(text, " )"...)
	}
	var shape []int64
	if t.IsVector() {
		if shape = t.Shape(); len(shape) == 0 {
			shape = []int64{1}
		}
	}
	return c.marked(printer(func(f *frame, text []byte) []byte { return append(appendPart(f, text, shape, 0), mark...) }), op.Operands())
}

func (c *compiler) printf(op *ir.Op) step {
	format, err := printing.ParseFormat(op.Attr("format").Text())
	check(op.Locate(err))
	if format.Len() > op.NumOperands() {
		check(op.Errorf("has a format for %d values, but is given %d", format.Len(), op.NumOperands()))
	}
	places, types := c.each(op.Operands()), op.OperandTypes()
	for i, t := range types[:format.Len()] {
		if format.WantsFloat(i) != t.IsFloat() {
			check(op.Errorf("has a format that does not suit value #%d, of the type '%v'", i, t))
		}
	}
	return printer(func(f *frame, text []byte) []byte {
		args := make([]printing.Argument, format.Len())
		for i := range args {
			x := f.printable(op, types[i], f.cells[places[i]:])
			if args[i] = (printing.Argument{Int: x.Uint64(), Width: min(x.Width(), 64)}); types[i].IsFloat() {
				args[i].Float = floatValue(types[i], x)
			}
		}
		return format.Append(text, args)
	})
}

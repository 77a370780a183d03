package transforms

import (
	"fmt"
	"strings"

	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/printing"
	"github.com/outpass-dev/outpass/plugins/memref"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/abi"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// lowerPrint makes a gpu.printf, or a cf.assert that fails, append a record to the print buffer.
func (k *kernel) lowerPrint(op *ir.Op) {
	defer op.Erase()
	e := before(op)
	if op.Is(cf.Assert) {
		message := "an assertion failed: " + op.Attr(cf.MessageName).Text()
		if file, line, column, ok := op.Loc().Position(); ok {
			message = fmt.Sprintf("%s:%d:%d: %s", file, line, column, message)
		}
		e.when(arith.Not(e.Builder, op.Operand(0)), func(e emitter) {
			k.record(e, abi.Print{Format: strings.ReplaceAll(message, "%", "%%"), Fatal: true}, nil)
		})
		return
	}
	print := abi.Print{Format: op.Attr("format").Text()}
	format, err := printing.ParseFormat(print.Format)
	if err != nil {
		k.fail(op.Errorf("%v", err))
		return
	}
	if format.Len() > op.NumOperands() {
		k.fail(op.Errorf("has a format for %d values, and is given %d", format.Len(), op.NumOperands()))
		return
	}
	var words []*ir.Value
	for i, v := range op.Operands()[:format.Len()] {
		if t := v.Type(); wordCount(t) == 0 || !t.IsScalar() || t.IsFloat() != format.WantsFloat(i) {
			k.fail(op.Errorf("is given a %v as value %d, which its format cannot print", t, i))
			return
		} else if t.IsFloat() && t.Width() < 32 {
			v = e.Value(arith.ExtF, ir.F32, v)
		}
		print.Widths = append(print.Widths, int64(v.Type().Width()))
		words = append(words, append(e.toWords(v), e.i32(0))[:2]...)
	}
	k.record(e, print, words)
}

func (k *kernel) record(e emitter, print abi.Print, values []*ir.Value) {
	if k.printBuffer == nil {
		k.printBuffer = k.addBuffer(ir.I32, &k.printBinding)
	}
	words := []*ir.Value{e.i32(int64(len(k.table.Prints)))}
	k.table.Prints = append(k.table.Prints, print)
	for _, name := range []ir.OpName{gpu.BlockID, gpu.ThreadID} {
		for _, axis := range []gpu.Dimension{2, 1, 0} {
			words = append(words, e.resize(e.id(name, axis), ir.I32))
		}
	}
	words = append(words, values...)
	below := func(e emitter, v *ir.Value, limit int) *ir.Value { return e.compare(arith.ULT, v, e.i32(int64(limit))) }
	// Once the buffer is full the count stops, so that it cannot wrap.
	e.when(below(e, memref.NewLoad(e.Builder, k.printBuffer, e.index(0)), abi.PrintBufferWords), func(e emitter) {
		used := e.ValueWith(memref.AtomicRMW, ir.I32, ir.Named(memref.Kind, ir.I64Attr(int64(arith.AtomicAddI))),
			e.i32(int64(len(words))), k.printBuffer, e.index(0))
		e.when(below(e, used, abi.PrintBufferWords-len(words)), func(e emitter) {
			for i, word := range words {
				memref.NewStore(e.Builder, word, k.printBuffer, e.resize(e.with(arith.AddI, used, int64(1+i)), ir.Index))
			}
		})
	})
}

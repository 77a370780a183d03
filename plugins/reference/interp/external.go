package interp

import (
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// external compiles a declaration to a call of a Go function, with memrefs unpacked as LLVM has them.
func (c *compiler) external(declaration *ir.Op, params, results []*ir.Value) step {
	name := declaration.SymbolName()
	callee, arity := c.options.Resolve(name), 0
	if callee == nil {
		refuse(declaration, "@%s has no body, and is none of the runner utilities", name)
	}
	for _, v := range params {
		switch t := v.Type(); {
		case !t.IsMemRef():
			arity += c.width(t)
		case t.IsRanked():
			arity += support.DescriptorWords(t.Rank())
		default:
			arity += 2
		}
	}
	if arity != callee.Arity || len(c.cells(results...)) > 1 || len(results) == 1 && results[0].Type().IsMemRef() {
		check(declaration.Errorf("does not have the type of the runner utility @%s", name))
	}
	var pass []func(*frame, *ir.Op, *wordList)
	for _, v := range params {
		pass = append(pass, c.argument(name, v))
	}
	places := c.each(results)
	return c.marked(func(f *frame) {
		call, args := f.calls[len(f.calls)-1], new(wordList)
		defer args.Unpin()
		for _, add := range pass {
			add(f, call, args)
		}
		f.flush()
		bits, err := callee.Call(args.words)
		check(call.Locate(err))
		for i, at := range places {
			if t := results[i].Type(); t.IsScalar() {
				bits &= lowBits(t.Width())
			}
			f.cells[at] = cell{bits: bits}
		}
	}, params)
}

// wordList holds the arguments of a call, and keeps what they point to.
type wordList struct {
	runtime.Pinner
	words []uint64
}

func (c *compiler) argument(callee string, param *ir.Value) func(*frame, *ir.Op, *wordList) {
	t, cells := param.Type(), c.cells(param)
	if !t.IsMemRef() {
		return func(f *frame, call *ir.Op, args *wordList) {
			for _, at := range cells {
				args.words = append(args.words, uint64(f.number(call, at)))
			}
		}
	}
	s, use := c.storage(t), support.AccessOf(callee)
	if size := support.ElementSizeOf(callee); size > int(s.size) {
		check(c.op.Errorf("gives @%s elements of %d bytes, but it works on %d", callee, s.size, size))
	}
	return func(f *frame, call *ir.Op, args *wordList) {
		v := f.memref(call, cells[0])
		switch {
		case strings.HasPrefix(callee, "printMemrefShape"):
		case use == support.Reads:
			f.checkReadable(call, v, s)
		default:
			for at := range v.offsets(s.size) {
				f.checkWritable(call, v.buffer, at, s.size)
				fill(v.buffer.state[at:][:s.size], defined)
			}
		}
		address := v.buffer.address()
		descriptor := []uint64{address, address + uint64(v.base), uint64(v.offset)}
		for _, n := range slices.Concat(v.sizes, v.strides) {
			descriptor = append(descriptor, uint64(n))
		}
		if t.IsRanked() {
			args.words = append(args.words, descriptor...)
			return
		}
		args.Pin(&descriptor[0])
		args.words = append(args.words, uint64(len(v.sizes)), uint64(uintptr(unsafe.Pointer(&descriptor[0]))))
	}
}

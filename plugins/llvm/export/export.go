// Package export writes a module of the llvm dialect as the text of LLVM IR.
//
// The text suits LLVM 15 to 22 alike. So it leaves out the optimisation hints that only newer versions
// read, and spells out the intrinsics that older ones lack or cannot compile.
package export

import (
	"bytes"
	"strconv"
	"sync"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// Translation is `outpass translate --mlir-to-llvmir`.
var Translation = &pass.Translation{Name: "mlir-to-llvmir", Summary: "Write the llvm dialect as LLVM IR.", Export: Text}

// Text returns the LLVM IR of a verified module. Besides ops of the llvm dialect it may hold
// gpu.binary and gpu.launch_func, which become calls of the mgpu* runtime.
func Text(root *ir.Op) ([]byte, error) { return (&module{root: root}).write() }

func (m *module) write() ([]byte, error) {
	root := m.root
	if !root.Has(ir.SymbolTable) {
		return nil, root.Errorf("cannot be written as LLVM IR, as it is not a module")
	}
	var parts []*writer
	for op := range root.Children() {
		parts = append(parts, &writer{module: m, at: op})
	}
	err := ir.Parallel(len(parts), func(i int) error {
		parts[i].topLevel(parts[i].at)
		return parts[i].err
	})
	if err != nil {
		return nil, err
	}
	return m.join(parts)
}

// module is what the writers of all functions share.
type module struct {
	root    *ir.Op
	symbols ir.Symbols
	types   sync.Map // *ir.Type to *spelling
	// softBF16 writes a bf16 as the i16 that holds it.
	softBF16 bool
}

// A writer makes the text of one op at the top of the module.
type writer struct {
	*module
	out []byte
	// at is the op being written, and err the first fault.
	at  *ir.Op
	err error
	// needs is what must be written once elsewhere in the module.
	needs        []definition
	needed       map[string]bool
	ctors, dtors []string
	body
}

// A definition is the line that defines or declares a name, such as "@f" or "%struct".
type definition struct{ name, text string }

func (w *writer) fail(format string, args ...any) {
	if w.err == nil {
		w.err = w.at.Errorf(format, args...)
	}
}

func (w *writer) text(parts ...string) *writer {
	for _, part := range parts {
		w.out = append(w.out, part...)
	}
	return w
}

func (w *writer) int(n int64) *writer {
	w.out = strconv.AppendInt(w.out, n, 10)
	return w
}

func (w *writer) comma(i int) *writer {
	if i > 0 {
		w.text(", ")
	}
	return w
}

// flag writes a text if the op has an attribute.
func (w *writer) flag(op *ir.Op, attr, text string) *writer {
	if op.Attr(attr) != nil {
		w.text(text)
	}
	return w
}

// capture returns what write makes, and leaves the output as it was.
func (w *writer) capture(write func()) string {
	start := len(w.out)
	write()
	text := string(w.out[start:])
	w.out = w.out[:start]
	return text
}

func (w *writer) need(name, text string) {
	if w.needed == nil {
		w.needed = map[string]bool{}
	}
	if !w.needed[text] {
		w.needed[text] = true
		w.needs = append(w.needs, definition{name, text})
	}
}

// declare returns how to name an outside function, which it declares unless the module does.
func (w *writer) declare(name, result, params string) string {
	symbol := global(name)
	if !w.symbols.In(w.root, name).Is(llvm.Func) {
		w.need(symbol, "declare "+result+" "+symbol+"("+params+")")
	}
	return symbol
}

func (w *writer) topLevel(op *ir.Op) {
	switch op.Name() {
	case llvm.Func:
		w.function(op)
	case llvm.Global:
		w.variable(op)
	case llvm.GlobalCtors:
		w.ctors = structorsOf(op)
	case llvm.GlobalDtors:
		w.dtors = structorsOf(op)
	case gpu.Binary:
		w.binary(op)
	case gpu.Module, builtin.Module: // code for another target
	default:
		w.refuse(op)
	}
}

func (w *writer) refuse(op *ir.Op) {
	switch dialect := op.Name().Dialect(); dialect {
	case "llvm":
		w.fail("cannot be written as LLVM IR here")
	case "builtin":
		w.fail("cannot be written as LLVM IR; convert the ops around it, then run --reconcile-unrealized-casts")
	default:
		w.fail("cannot be written as LLVM IR; lower the %s dialect first, as --gpu-to-llvm does for host code", dialect)
	}
}

func (m *module) join(parts []*writer) ([]byte, error) {
	head, tail := &writer{module: m}, &writer{module: m}
	for _, target := range [...]definition{{llvm.DataLayout, "datalayout"}, {llvm.TargetTriple, "triple"}} {
		if value := m.root.Attr(target.name).Text(); value != "" {
			head.text("target ", target.text, " = ").quoted(value).text("\n")
		}
	}
	texts, defined := make([][]byte, 1, len(parts)+2), map[string]string{}
	for _, part := range parts {
		for _, d := range part.needs {
			switch earlier, ok := defined[d.name]; {
			case ok && earlier != d.text && d.name[0] == '%':
				return nil, m.root.Errorf("has two different structs named %s", d.name[1:])
			case ok:
			case d.name[0] == '%': // LLVM must know a struct's size where it is used
				head.text(d.text, "\n")
			default:
				tail.text(d.text, "\n")
			}
			defined[d.name] = d.text
		}
		texts = append(texts, part.out)
		tail.ctors, tail.dtors = append(tail.ctors, part.ctors...), append(tail.dtors, part.dtors...)
	}
	tail.structors("ctors", tail.ctors)
	tail.structors("dtors", tail.dtors)
	texts[0] = head.out
	return bytes.Join(append(texts, tail.out), nil), nil
}

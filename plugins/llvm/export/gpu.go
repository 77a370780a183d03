package export

import (
	"cmp"
	"strconv"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// loadPriority makes binaries load before the program's own constructors of the default priority.
const loadPriority = 123

// private returns a name for something that belongs to a symbol, which no symbol of the program has.
func (w *writer) private(owner, role string) string {
	name := owner + "." + role
	for w.symbols.In(w.root, name) != nil {
		name += "_"
	}
	return global(name)
}

// binary embeds a device module, which the runtime loads at the start and unloads at the end.
func (w *writer) binary(op *ir.Op) {
	object, err := gpu.SelectedObject(op)
	if err != nil {
		w.err = err
		return
	}
	name, data := op.SymbolName(), object.Data
	bytes, handle := term{llvm.Ptr, w.private(name, "binary")}, w.private(name, "module")
	if object.Format == gpu.FormatAssembly {
		data += "\x00"
	}
	w.text(bytes.text, " = internal constant [").int(int64(len(data))).text(" x i8] c").quoted(data).text(", align 8\n")
	w.text(handle, " = internal global ptr null\n")

	load, unload := w.private(name, "load"), w.private(name, "unload")
	w.text("\ndefine internal void ", load, "() {\n")
	var loaded term
	if object.Format == gpu.FormatAssembly {
		loaded = w.callOutside("mgpuModuleLoadJIT", llvm.Ptr, bytes, number(ir.I32, cmp.Or(object.Properties.Get("O"), ir.I32Attr(0)).Int()))
	} else {
		loaded = w.callOutside("mgpuModuleLoad", llvm.Ptr, bytes, number(ir.I64, int64(len(data))))
	}
	w.text("  store ptr ", loaded.text, ", ptr ", handle, "\n  ret void\n}\n\ndefine internal void ", unload, "() {\n")
	w.callOutside("mgpuModuleUnload", llvm.Void, w.compute(llvm.Ptr, "load ptr, ptr ", handle))
	w.text("  ret void\n}\n\n")
	w.ctors, w.dtors = []string{structor(loadPriority, load, "null")}, []string{structor(loadPriority, unload, "null")}
}

func number(t *ir.Type, n int64) term { return term{t, strconv.FormatInt(n, 10)} }

// reserve returns stack memory from the top of the function, so that a launch in a loop does not grow the stack.
func (w *writer) reserve(t *ir.Type) term {
	var slot term
	w.stack = append(w.stack, w.capture(func() { slot = w.compute(llvm.Ptr, "alloca ", w.typeName(t)) })...)
	return slot
}

// packArguments returns an array of the addresses of the values.
func (w *writer) packArguments(args []*ir.Value) term {
	list := w.reserve(llvm.Array(int64(len(args)), llvm.Ptr))
	for i, arg := range args {
		slot := w.reserve(arg.Type())
		w.text("  store ").typed(arg).text(", ptr ", slot.text, "\n")
		entry := w.compute(llvm.Ptr, "getelementptr ptr, ptr ", list.text, ", ", w.both(number(ir.I32, int64(i))))
		w.text("  store ptr ", slot.text, ", ptr ", entry.text, "\n")
	}
	return list
}

func (w *writer) launch(op *ir.Op) {
	kernel := op.Attr("kernel")
	if !w.symbols.In(w.root, kernel.Text()).Is(gpu.Binary) {
		w.fail("launches %v, which is in no gpu.binary; run --gpu-module-to-binary first", kernel)
		return
	}
	name := term{llvm.Ptr, w.private(kernel.LeafSymbol(), "name")}
	w.need(name.text, w.capture(func() {
		text := kernel.LeafSymbol() + "\x00"
		w.text(name.text, " = private unnamed_addr constant [").int(int64(len(text))).text(" x i8] c").quoted(text)
	}))
	handle := w.compute(llvm.Ptr, "load ptr, ptr ", w.private(kernel.Text(), "module"))
	args := []term{w.callOutside("mgpuModuleGetFunction", llvm.Ptr, handle, name)}
	for _, kind := range [...]string{"clusterSize", "gridSize", "blockSize"} {
		for _, axis := range [...]string{"X", "Y", "Z"} {
			if size := op.Named(kind + axis); size != nil {
				args = append(args, w.convert("zext", w.term(size), ir.I64))
			}
		}
	}
	shared, operands := number(ir.I32, 0), op.Group("kernelOperands")
	if size := op.Named("dynamicSharedMemorySize"); size != nil {
		shared = w.term(size)
	}
	var stream term
	if given := op.Named("asyncObject"); given != nil {
		stream = w.term(given)
	} else {
		stream = w.callOutside("mgpuStreamCreate", llvm.Ptr)
	}
	args = append(args, shared, stream, w.packArguments(operands), term{llvm.Ptr, "null"})
	if op.Named("clusterSizeX") != nil {
		w.callOutside("mgpuLaunchClusterKernel", llvm.Void, args...)
	} else {
		w.callOutside("mgpuLaunchKernel", llvm.Void, append(args, number(ir.I64, int64(len(operands))))...)
	}
	if op.Named("asyncObject") == nil {
		w.callOutside("mgpuStreamSynchronize", llvm.Void, stream)
		w.callOutside("mgpuStreamDestroy", llvm.Void, stream)
	}
}
